"""Benchmarks of a real `barsmith run` process against the loopback stand-in. Each ends by itself."""
