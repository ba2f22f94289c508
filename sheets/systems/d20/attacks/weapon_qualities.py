"""What a weapon's entry says of its hits, besides their damage. It serves characters, NPCs and guns."""

from collections.abc import Mapping
from typing import Any

from sheets.core.dice import Dice
from sheets.core.typed_dice import TypedDice, parse_typed_dice, typed_dice_text
from sheets.core.value import fact
from sheets.engine.scope import Scope
from sheets.systems.d20.attacks.harm import MAGIC
from sheets.systems.d20.attacks.weapon_properties import Properties, fault_in

BULLET = frozenset(("piercing",))


def extra_damage_of(entry: Mapping[str, Any]) -> tuple[TypedDice, ...]:
    typed = parse_typed_dice(entry["extra_damage"]) if "extra_damage" in entry else ()
    return (*typed, *Properties.of(entry).on_every_hit)


def counts_as(entry: Mapping[str, Any]) -> frozenset[str]:
    """Gives the qualities that DR judges the weapon by, whoever holds it."""
    magic = MAGIC if entry.get("enhancement") or entry.get("magic") else None
    qualities = (*entry.get("damage_types", ()), entry.get("material"), entry.get("alignment"), magic)
    return frozenset(filter(None, (*qualities, *Properties.of(entry).counts_as)))


def derive_extra_damage(entry: Mapping[str, Any], stats: Scope) -> None:
    properties = Properties.of(entry)
    if text := ", ".join(filter(None, [typed_dice_text(extra_damage_of(entry)), *properties.on_some_hits])):
        source = "from its properties" if properties.keys else "as typed"
        stats.stat("extra_damage", "Extra damage", fact(text, f"{source}, and never multiplied"))
    if fault := fault_in(properties, entry.get("enhancement", 0), entry):
        stats.error("properties", fault)


def hint_at_extra_dice(damage: str, stats: Scope) -> None:
    """Damage that is typed as several sorts of dice often includes a flame's, which a critical should not multiply."""
    if len(Dice.parse(damage).terms) > 1:
        stats.hint("damage", f"A critical multiplies all of {damage}. Dice such as a flame's go in Extra damage.")
