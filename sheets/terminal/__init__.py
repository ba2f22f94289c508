"""Sheets as lines of text, shared by the command line and the TUI."""
