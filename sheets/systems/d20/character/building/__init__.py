"""The pickers and guides with which a character is built."""
