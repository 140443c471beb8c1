"""A stand-in for Discord on the loopback address, and a real `barsmith run` process to point at it."""
