"""Help while writing: suggestions, coaching and pronunciations."""
