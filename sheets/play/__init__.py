"""Battles: deploying, acting and undoing."""
