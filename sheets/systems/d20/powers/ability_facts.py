"""What can be told of an ability from its fields alone."""

from sheets.systems.d20.compendium.entries import built_in_entries
from sheets.systems.d20.records import Ability, Feature

CHOSEN_RESISTANCE = "resistance.chosen"
_OUTCOMES = ("damage", "healing", "temporary", "condition", "effects", "traits", "removes", "kills", "turns")
_STEPS = ("attack", "save", "check")


def is_automated(ability: Ability | None) -> bool:
    """Says whether the program does anything with the ability, besides taking its cost."""
    return ability is not None and any(ability.get(name) for name in (*_OUTCOMES, *_STEPS))


def is_for_friends(ability: Ability, meets_resistance: bool) -> bool:
    is_hostile = meets_resistance or any(ability.get(name) for name in ("damage", "attack", "save", "kills", "turns"))
    return ability["is_harmless"] or ability["reaches"] == "self" or not (is_hostile or _only_hinders(ability))


def _only_hinders(ability: Ability) -> bool:
    """Web allows no roll against it, and is still no help. A homebrew condition may be a gift that has a drawback."""
    if ability["effects"]:
        return all(each["amount"] < 0 for each in ability["effects"])
    condition = built_in_entries("condition").get(ability.get("condition", ""))
    if not condition or "use" in condition:  # One that has a use is a switch, as rage is.
        return False
    has_a_penalty = any(each.get("amount", 0) < 0 for each in condition.get("effects", ()))
    return has_a_penalty or "cannot_act" in condition.get("traits", ()) or "kept_off_by" in condition


def picks_targets(ability: Ability) -> bool:
    return ability["reaches"] == "one" or "shots" in ability or ability["picks_targets"]


def fills_an_area(ability: Ability) -> bool:
    return "blast_radius" in ability or (ability["reaches"] == "several" and not picks_targets(ability))


def chooses_an_energy(ability: Ability) -> bool:
    return any(each["to"] == CHOSEN_RESISTANCE for each in ability["effects"])


def is_spent(feature: Feature) -> bool:
    return feature.get("comes_back") in ("daily", "weekly")
