"""Rhymes to features and a ranking."""
