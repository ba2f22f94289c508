"""Fighters and gunboats."""
