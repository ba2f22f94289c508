"""Applies the conditions and switches that a d20 creature is under."""

from sheets.engine.builder import Builder
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import entry_of


def take_conditions(level: int, out: Builder) -> None:
    """A condition that carries its own effects has had them applied already."""
    for held in out.conditions:
        out.circumstances |= set(held.traits)
        if not held.effects and (entry := entry_of("condition", held.id, out.campaign)):
            out.affect(effects_of(entry["effects"], Holding(entry["name"], level, setting=held.amount)))
            out.circumstances |= set(entry["traits"])
