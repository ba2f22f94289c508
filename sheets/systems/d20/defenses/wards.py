"""Bonuses to saves and to AC that count only against some threats, such as a dwarf's against spells."""

from collections.abc import Collection, Mapping, Sequence

from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.bonuses import STACKING
from sheets.systems.d20.defenses.creature_types import INCORPOREAL

SAVES, AC, SPELLS = "saves_against", "ac_against", "spells"
_SIDES = {each: f"{each} foes" for each in ("good", "evil", "lawful", "chaotic")}
_DANGERS = {SPELLS: "spells", "enchantment": "enchantments", "illusion": "illusions"}
_DANGERS |= {each: each for each in ("fear", "poison", "disease", "sleep")}
_LABELS = {f"{SAVES}.{threat}": f"Saves against {words}" for threat, words in (_DANGERS | _SIDES).items()}
_LABELS |= {f"{AC}.{threat}": f"AC against {words}" for threat, words in _SIDES.items()}
_LABELS[f"{AC}.{INCORPOREAL}"] = "AC against an incorporeal touch"

Wards = Mapping[str, Sequence[Modifier]]
"""The modifiers are listed by the key of their stat, such as `saves_against.fear`."""


def derive_wards(out: Builder) -> Wards:
    wards = {}
    for key, label in _LABELS.items():
        if modifiers := out.modifiers(key):
            wards[key] = modifiers
        out.number_if_any(key, label, least=None)
    return wards


def ward_bonus(wards: Wards, sort: str, threats: Collection[str], sheet: Sheet, key: str) -> int:
    """Gives what the wards add to the stat with this key. Each competes with the stat's bonuses of the same type."""
    modifiers = [each for threat in threats for each in wards.get(f"{sort}.{threat}", ())]
    usual = sheet.stats[key].value
    return int(STACKING.stacked(usual, modifiers)) - int(usual) if modifiers and isinstance(usual, Number) else 0
