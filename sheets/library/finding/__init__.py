"""Searching, sorting, grouping and tagging, for every front end."""
