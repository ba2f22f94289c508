"""Putting conditions on a creature, and taking them off."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.action import Action, Who
from sheets.engine.inputs import Schema, labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.shared_actions import ROUNDS
from sheets.systems.d20.compendium.effects import Holding, effects_of
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of, offered
from sheets.systems.d20.records import Condition as Entry

_WORSE = {"shaken": "frightened", "frightened": "panicked", "fatigued": "exhausted"}


def entry_for(unit: Combatant, condition_id: str) -> Entry | None:
    """A copy carries the homebrew that it needs, and the library has the rest."""
    found = (entry_of("condition", condition_id, each) for each in (unit.table.campaign, unit.campaign))
    return next(filter(None, found), None)


def ability_damaged_by(unit: Combatant, held: Condition) -> str | None:
    entry = entry_for(unit, held.id)
    return entry.get("damages") if entry else None


def _conditions(unit: Combatant) -> dict[str, Entry]:
    return {each["id"]: each for each in offered("condition", unit.table.campaign) if each["use"] == "condition"}


def held_from(unit: Combatant, entry: Entry, amount: int = 1, rounds: int | None = None) -> Condition:
    """Homebrew is copied in, so that it works wherever she goes."""
    if entry["id"] in built_in_entries("condition"):
        return Condition(entry["id"], rounds, amount)
    effects = tuple(effects_of(entry["effects"], Holding(entry["name"], unit.figure("level"), setting=amount)))
    return Condition(entry["id"], rounds, amount, effects, tuple(entry["traits"]), entry["name"])


def condition_action(unit: Combatant) -> Action:
    known = _conditions(unit)
    held = {each.id: unit.title_of(each) for each in unit.conditions}
    names = {key: each["name"] for key, each in known.items()}
    inputs = {
        "add": labelled("Add", names),
        "amount": whole("Amount", 1, 1000, about="Points or levels. When removing, all if it is left empty."),
        "rounds": ROUNDS,
        "remove": labelled("Remove", names | held),
    }

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        entry = known.get(values.get("add") or values.get("remove") or "")
        shown = {name: inputs[name] for name in ("add", *["amount"] * bool(entry and entry["setting"]), "rounds")}
        return shown | ({"remove": labelled("Remove", held)} if held else {})

    return Action(
        "condition",
        "Add or remove a condition",
        partial(_change, unit, known),
        inputs,
        by=Who.PLAYER,
        narrowed=narrowed,
    )


def _change(
    unit: Combatant,
    known: Mapping[str, Entry],
    referee: Referee,
    add: str | None,
    amount: int | None,
    rounds: int | None,
    remove: str | None,
) -> None:
    if not (add or remove):
        raise Refusal("Give a condition to add, or one to remove.")
    if remove:
        if not (held := unit.holds(remove)):
            raise Refusal(f"{unit.name} is not under {known[remove]['name']}.")
        lessen(unit, referee, held, held.amount if add or amount is None else amount)
    if add:
        entry, earlier = known[add], unit.holds(add)
        if amount and not entry["setting"]:
            raise Refusal(f"{entry['name']} takes no amount.")
        if earlier and entry["stacks"] and bool(earlier.rounds) != bool(rounds):
            lasting = f"lasts {counted(earlier.rounds, 'round')}" if earlier.rounds else "has no duration"
            raise Refusal(f"What {unit.name} has of it {lasting}, so this cannot join it. Make a buff or penalty.")
        total = (amount or 1) + (earlier.amount if earlier and entry["stacks"] else 0)
        outlasts_it = bool(earlier and rounds and (earlier.rounds or 0) > rounds)
        if earlier and rounds:
            rounds = earlier.rounds and max(rounds, earlier.rounds)
        unit.add_condition(referee, held_from(unit, entry, total, rounds), keeps_its_time=outlasts_it)
        if earlier and add in _WORSE:
            referee.note(unit, "From a second cause, it would be {worse} instead.", worse=_WORSE[add])
        if entry["summary"]:
            referee.note(unit, "{summary}", summary=entry["summary"])


def lessen(unit: Combatant, referee: Referee, held: Condition, amount: int) -> None:
    entry = entry_for(unit, held.id)
    if amount < held.amount and entry:
        unit.add_condition(referee, held_from(unit, entry, held.amount - amount, held.rounds), keeps_its_time=True)
    else:
        unit.end_condition(referee, held)
