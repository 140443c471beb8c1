"""Typed text to bars and words, with offsets into the original."""
