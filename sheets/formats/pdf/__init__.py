"""Sheets on paper, with their records attached."""
