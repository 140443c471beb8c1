"""A small language model under a search that guarantees the form."""
