"""Rhyme analysis and verse writing. Start from `engine.engine.Engine`."""
