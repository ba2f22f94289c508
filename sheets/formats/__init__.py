"""The sorts of file that records are read from and written to."""
