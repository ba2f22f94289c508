"""Creatures whose figures are typed in."""
