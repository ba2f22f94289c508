"""Reads and writes the stat blocks of 3.5."""
