"""Protection by damage type, and what gets through it."""

from collections.abc import Mapping
from typing import cast

from sheets.core.value import Number, given, total
from sheets.engine.builder import Builder
from sheets.systems.neg import rulings
from sheets.systems.neg.records import NegCharacter
from sheets.systems.neg.tables import LOCATIONS

FALLS_BACK_ON = {
    **dict.fromkeys(("piercing", "blunt", "slashing", "acid"), "physical"),
    "thermal": "energy",
    "fire": "thermal",
    "cold": "thermal",
    "electricity": "energy",
    "eyon": "energy",
}
DAMAGE_TYPES = [name for name in FALLS_BACK_ON if name != "thermal"]
MENTAL = "mental"
"""A type of damage that no armor or block stops."""


def type_title(name: str) -> str:
    return "Ey'on" if name == "eyon" else name.capitalize()


def halved(armor: Number) -> Number:
    return (armor / 2).round_down().per(rulings.ARMOR)


def derive_protection(character: NegCharacter, out: Builder) -> None:
    typed = cast(Mapping[str, int], character["armor"])
    for name in ("physical", "energy", *FALLS_BACK_ON):
        usual = None if name in typed else out.value(f"armor.{FALLS_BACK_ON[name]}")
        if usual is None:
            value = given(typed[name], type_title(name))
        else:
            value = halved(usual) if name == "eyon" else usual.per(rulings.ARMOR)
        value = out.number(f"armor.{name}", type_title(name), value, of="Armor", least=0)
        pierced = value if name == "eyon" and usual is not None else halved(value)
        out.number(f"pierced_armor.{name}", type_title(name), pierced, of="Pierced armor", least=0)


def health_lost(damage: Number, precision: Number, armor: Number, location: str, surprised: bool) -> Number:
    through = (damage - armor).at_least(0).named("past armor")
    if LOCATIONS[location].times != 1:
        through = through * given(LOCATIONS[location].times, f"for the {location}")
    through = through * given(2, "for surprise") if surprised else through
    precise = (precision - (armor - damage).at_least(0).named("armor left")).at_least(0).named("precision past armor")
    return total([through.round_down(), precise] if precision else [through.round_down()]).per(rulings.DAMAGE)
