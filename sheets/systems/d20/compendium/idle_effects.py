"""Finds the effects that can never apply, whoever holds them."""

from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence, listed, squash
from sheets.systems.d20.compendium.effects import OF_A_WEAPON, on_each_weapon
from sheets.systems.d20.records import Effect
from sheets.systems.d20.scores import SCORES

_WEAPON_STATS = (squash("weapon_attacks"), squash("damage_rolls"))
_SORTS_OF_WEAPON = (
    {"melee", "unarmed"},
    {"melee", "one_handed"},
    {"melee", "two_handed"},
    {"ranged", "thrown"},
    {"ranged", "bow"},
    {"ranged", "sling"},
    {"ranged", "firearm"},
)
_OF_THE_LOAD = {"light_load", "not_heavy_load"}


def why_idle(effect: Effect, takes_a_weapon: bool) -> str:
    """The reason is empty if the effect could apply to some character."""
    to, when = on_each_weapon(effect["to"], effect["when"])
    of_a_weapon = OF_A_WEAPON.intersection(when)
    if "chosen_weapon" in when and not takes_a_weapon:
        return "it holds with the chosen weapon, and no weapon is chosen for this."
    if of_a_weapon and squash(to) not in _WEAPON_STATS:
        return f"only attack rolls and damage rolls can be {_told(of_a_weapon)}."
    if not any(of_a_weapon - {"chosen_weapon", "proficient"} <= sort for sort in _SORTS_OF_WEAPON):
        return f"no attack is both {_told(of_a_weapon)}."
    ability = next((key for key in SCORES if squash(to) in (f"abilities.{key}", f"modifiers.{key}")), None)
    if ability and _OF_THE_LOAD.intersection(when):
        return "the abilities are worked out before the load."
    if ability and effect.get("by") in SCORES[SCORES.index(ability) :]:
        return "the modifier that multiplies it is worked out later."
    return ""


def _told(circumstances: frozenset[str]) -> str:
    labels = schema_of("feat").children["effects"].item.children["when"].item.choices
    return listed(in_sentence(label) for key, label in labels.items() if key in circumstances)
