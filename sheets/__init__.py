"""Character and vehicle sheets for tabletop games."""

__version__ = "0.2.0"
