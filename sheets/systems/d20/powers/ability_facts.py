"""What can be told of an ability from its fields alone."""

from sheets.systems.d20.records import Ability, Feature

CHOSEN_RESISTANCE = "resistance.chosen"
_OUTCOMES = ("damage", "healing", "temporary", "condition", "effects", "traits", "removes", "kills", "turns")
_STEPS = ("attack", "save", "check")


def is_automated(ability: Ability | None) -> bool:
    """Says whether the program does anything with the ability, besides taking its cost."""
    return ability is not None and any(ability.get(name) for name in (*_OUTCOMES, *_STEPS))


def is_for_friends(ability: Ability, meets_resistance: bool) -> bool:
    is_hostile = meets_resistance or any(ability.get(name) for name in ("damage", "attack", "save", "kills", "turns"))
    return ability["is_harmless"] or ability["reaches"] == "self" or not is_hostile


def chooses_an_energy(ability: Ability) -> bool:
    return any(each["to"] == CHOSEN_RESISTANCE for each in ability["effects"])


def is_spent(feature: Feature) -> bool:
    return feature.get("comes_back") in ("daily", "weekly")
