"""Everything a person touches: the Discord bot, the terminal command and their storage."""
