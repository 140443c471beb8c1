"""Syllables to rhymes, families and a scheme."""
