"""Comparing and joining versions of a record."""
