"""How bonuses add up, and the groups of stats that one can name. Every rule set shares these."""

from sheets.core.value import Ruling
from sheets.engine.effects import Stacking, StatGroup

STACKING_RULING = Ruling(
    "Stacking bonuses",
    "Untyped, dodge, racial, synergy and circumstance bonuses all add up. Of each other type, a roll gets one bonus "
    "and one penalty: the largest.",
)
STACKING = Stacking(
    {"dodge", "racial", "synergy", "circumstance"},
    {"naturalarmor": "natural", "naturalarmorenhancement": "enhancement", "untyped": "", "none": ""},
    STACKING_RULING,
)
WORN_TYPES = ("armor", "shield", "natural")
"""Bonuses to AC that a mere touch ignores."""


def groups(saves: str = "", skills: str = "", attack_rolls: str = "", damage_rolls: str = "") -> dict[str, StatGroup]:
    """Each takes the keys of its stats, with spaces between them."""
    keys = {"saves": saves, "skills": skills, "attack_rolls": attack_rolls, "damage_rolls": damage_rolls}
    return {name: StatGroup(f"All {name.replace('_', ' ')}", each.split()) for name, each in keys.items() if each}
