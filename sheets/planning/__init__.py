"""Designing ships, matching fleets, odds and duels."""
