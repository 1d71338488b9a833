"""Plays a match in chunks on a pool of threads, and stores what comes of it."""
