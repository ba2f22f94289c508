"""Putting conditions on a creature, and taking them off."""

from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.words import counted, in_sentence
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from sheets.systems.d20.records import Condition as Entry

LENDS_HIT_POINTS = "lends_hit_points"
"""This trait marks the condition that a creature's temporary hit points came from. They end with it."""


def entry_for(unit: Combatant, condition_id: str) -> Entry | None:
    """A battle's copy of a record carries the homebrew that it needs, and the library has the rest."""
    found = (entry_of("condition", condition_id, each) for each in (unit.table.campaign, unit.campaign))
    return next(filter(None, found), None)


def ability_damaged_by(unit: Combatant, held: Condition) -> str | None:
    entry = entry_for(unit, held.id)
    return entry.get("damages") if entry else None


def held_from(unit: Combatant, entry: Entry, amount: int = 1, rounds: int | None = None) -> Condition:
    """A homebrew condition's effects are copied in, so that it works in any library that the record goes to."""
    if entry["id"] in built_in_entries("condition"):
        return Condition(entry["id"], rounds, amount)
    effects = tuple(effects_of(entry["effects"], Holding(entry["name"], unit.figure("level"), setting=amount)))
    return Condition(entry["id"], rounds, amount, effects, tuple(entry["traits"]), entry["name"])


def give(unit: Combatant, referee: Referee, new: Condition) -> None:
    """A condition that stacks adds to what the unit has of it. No condition cuts an earlier one's duration short."""
    earlier, entry = unit.holds(new.id), entry_for(unit, new.id)
    if earlier and entry and entry["stacks"]:
        if bool(earlier.rounds) != bool(new.rounds):
            lasting = f"lasts {counted(earlier.rounds, 'round')}" if earlier.rounds else "has no duration"
            raise Refusal(f"What {unit.name} has of it {lasting}, so this cannot join it. Make a buff or penalty.")
        new = held_from(unit, entry, new.amount + earlier.amount, new.rounds)
    outlasts_it = bool(earlier and new.rounds and (earlier.rounds or 0) > new.rounds)
    if earlier and new.rounds:
        new = replace(new, rounds=earlier.rounds and max(new.rounds, earlier.rounds))
    if earlier and LENDS_HIT_POINTS in earlier.traits:
        new = replace(new, traits=(*new.traits, LENDS_HIT_POINTS))
    for rival in filter(None, map(unit.holds, entry["excludes"] if entry else ())):
        unit.end_condition(referee, rival)
    unit.add_condition(referee, new, keeps_its_time=outlasts_it)
    if earlier and entry and (worse := entry_for(unit, entry.get("worsens_to", ""))):
        referee.note(unit, "From a second cause, it would be {worse} instead.", worse=in_sentence(worse["name"]))


def note_lender(unit: Combatant, condition_id: str | None) -> None:
    """The unit has new temporary hit points, which end with this condition and no longer with any other."""
    marked = []
    for held in unit.conditions:
        traits = tuple(each for each in held.traits if each != LENDS_HIT_POINTS)
        marked.append(replace(held, traits=(*traits, LENDS_HIT_POINTS) if held.id == condition_id else traits))
    unit.set_conditions(marked)


def lessen(unit: Combatant, referee: Referee, held: Condition, amount: int) -> None:
    entry = entry_for(unit, held.id)
    if amount < held.amount and entry:
        unit.add_condition(referee, held_from(unit, entry, held.amount - amount, held.rounds), keeps_its_time=True)
    else:
        unit.end_condition(referee, held)
