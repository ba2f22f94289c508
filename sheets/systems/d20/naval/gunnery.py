"""The figures of naval guns."""

DAMAGE_PER_PIP = 100
LISTING_PENALTY = -4
