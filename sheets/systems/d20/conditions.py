"""Applies the conditions and switches that a d20 creature is under."""

from collections.abc import Iterator

from sheets.engine.builder import Builder
from sheets.engine.effects import Effect
from sheets.systems.d20 import sizes
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import entry_of


def take_conditions(level: int, size: str, out: Builder) -> str:
    """Gives the size that the creature has now. A condition that carries its own effects has had them applied."""
    out.circumstances.update(trait for held in out.conditions for trait in held.traits)
    is_outlined = "outlined" in out.circumstances
    for held in out.conditions:
        entry = None if held.effects else entry_of("condition", held.id, out.campaign)
        if entry and not (is_outlined and "unseen" in entry["traits"]):
            out.affect(effects_of(entry["effects"], Holding(entry["name"], level, setting=held.amount)))
            out.circumstances |= set(entry["traits"])
    if is_outlined:
        out.circumstances.discard("unseen")
    size_now = sizes.size_under(size, out.circumstances)
    if size_now != size:
        out.affect(_effects_of_a_new_size(size, size_now))
    return size_now


def _effects_of_a_new_size(usual: str, now: str) -> Iterator[Effect]:
    source = f"now {sizes.size_title(now)}"
    for stats, modifier in (
        (("ac", "melee_attack", "ranged_attack"), sizes.ac_modifier),
        (("grapple",), sizes.grapple_modifier),
        (("skills.hide",), sizes.hide_modifier),
    ):
        yield from (Effect(each, int(modifier(now) - modifier(usual)), source) for each in stats)
