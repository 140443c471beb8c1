"""Words to syllables."""
