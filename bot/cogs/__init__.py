"""One thin cog a feature."""
