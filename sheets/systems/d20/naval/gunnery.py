"""The figures of naval guns."""

DAMAGE_A_PIP = 100
LISTING_PENALTY = -4
