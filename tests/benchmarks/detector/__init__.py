"""Benchmarks of analysis and suggestions. Run each with `python -m`; it prints its usage."""
