"""Records that leave the library or come into it."""
