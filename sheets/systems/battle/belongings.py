"""What a unit carries as it stands, and how a thing or money leaves one unit and reaches another.

It serves any unit: a person, a party or a battle's copy. A change goes into the unit's gains and state, so it is saved,
rehearsed and undone with the action that made it. Only an individual has a record to keep it on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sheets.core.entries import fresh_id, without_id
from sheets.core.errors import Refusal
from sheets.core.fields import ENTRY_ID
from sheets.core.numbers import as_exact, as_stored
from sheets.core.paths import Record, with_value
from sheets.core.schemas import schema_of
from sheets.core.value import show
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.gains import NewValue, with_gains
from sheets.engine.unit_state import UnitState
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.shelves import Belonging, HolderRecord, Shelf


def belongings_of(unit: Combatant) -> list[Belonging]:
    """Entries that are alike in every way make one belonging."""
    return list(belongings_on(unit.SHELVES, record_of(unit), unit.campaign))


def money_of(unit: Combatant) -> Fraction:
    """It is 0 for a unit that has no purse."""
    return as_exact(record_of(unit)[unit.PURSE]) if unit.PURSE else Fraction(0)


def receive(unit: Combatant, thing: Belonging) -> str:
    """Adds all of it, or refuses. Gives a remark for the unit's player, which may be empty."""
    if not (shelf := next((each for each in unit.SHELVES if each.takes(thing, unit.campaign)), None)):
        raise Refusal(f"The sheet of {unit.name} has no place for {thing.name}. The party's stash can hold it.")
    before = holder = record_of(unit)
    entry = shelf.as_received(holder, thing, unit.campaign)
    if shelf.counts_its_entries(holder):
        stack = _stacked(shelf, holder, replace(thing, entry=entry), unit.campaign)
        holder = shelf.with_entry(holder, stack, unit.campaign)
    else:
        for _ in range(thing.count):
            holder = shelf.with_entry(holder, entry | {ENTRY_ID: fresh_id()}, unit.campaign)
    _revise(unit, before, holder)
    return shelf.remark(holder, thing, has_come=True)


def part_with(unit: Combatant, key: str, count: int) -> tuple[Belonging, str]:
    """Takes some of one belonging away, or refuses. Gives what has left, and a remark for the unit's player."""
    before = holder = record_of(unit)
    shelf, thing, entries = _found(unit, before, key)
    if count > thing.count:
        raise Refusal(f"{unit.name} has only {thing.count:,} of {thing.name}.")
    wanted, used = count, 0
    for entry in reversed(entries):
        if not wanted:
            break
        left = max(_count(entry) - wanted, 0)
        wanted -= _count(entry) - left
        # One that has been begun is the last to go.
        still_used = min(entry.get("used", 0), left * thing.description.holds)
        used += entry.get("used", 0) - still_used
        if left:
            holder = shelf.with_entry(holder, entry | {"quantity": left, "used": still_used}, unit.campaign)
        else:
            holder = shelf.without(holder, entry[ENTRY_ID], unit.campaign)
    _revise(unit, before, holder)
    leaving = _with_amounts(thing.entry, count, used)
    gone = replace(thing, entry=leaving, count=count, description=shelf.describe(leaving, before, unit.campaign))
    return gone, shelf.remark(before, thing, has_come=False)


def _found(unit: Combatant, holder: HolderRecord, key: str) -> tuple[Shelf, Belonging, Sequence[Record]]:
    for shelf in unit.SHELVES:
        for thing, entries in _groups(shelf, holder, unit.campaign):
            if thing.key == key:
                return shelf, thing, entries
    raise Refusal(f"{unit.name} no longer has that.")


def add_money(unit: Combatant, amount: Fraction) -> None:
    """A negative amount is paid out. It refuses to make a debt, or to round."""
    if not unit.PURSE:
        raise Refusal(f"The sheet of {unit.name} has no place for money. The party's purse can hold it.")
    purse, had = schema_of(unit.record["kind"]).children[unit.PURSE], money_of(unit)
    if amount < 0 and had + amount < 0:
        raise Refusal(f"{unit.name} has only {show(had)}." if had > 0 else f"{unit.name} has no money.")
    if purse.type == "integer" and amount.denominator != 1:
        raise Refusal(f"{unit.name} counts whole {in_sentence(purse.title)}, so {show(abs(amount))} will not do.")
    unit.gains.append(NewValue(unit.PURSE, as_stored(had + amount)))


def record_of(unit: Combatant) -> Record:
    """With its state, and with all that the action under way has done to it."""
    record = with_gains(unit.record, unit.gains)
    state = _with_stores_under_their_ids(unit).as_data()
    holder: Record = with_value(record, ("state",), state or None)
    return holder


def belongings_on(shelves: Iterable[Shelf], holder: HolderRecord, campaign: Campaign) -> Iterator[Belonging]:
    return (thing for shelf in shelves for thing, _ in _groups(shelf, holder, campaign))


def _groups(shelf: Shelf, holder: HolderRecord, campaign: Campaign) -> Iterator[tuple[Belonging, Sequence[Record]]]:
    """Each belonging, with the entries that make it up."""
    alike: dict[str, list[Record]] = {}
    for entry in filter(_count, shelf.entries(holder, campaign)):
        alike.setdefault(repr(without_id(entry) | {"quantity": None}), []).append(entry)
    for entries in alike.values():
        count, used = sum(map(_count, entries)), sum(each.get("used", 0) for each in entries)
        together = _with_amounts(without_id(entries[0]), count, used)
        key = f"{shelf.sort}:{entries[0][ENTRY_ID]}"
        yield Belonging(key, shelf.sort, together, count, shelf.describe(together, holder, campaign)), entries


def _count(entry: Mapping[str, Any]) -> int:
    return int(entry.get("quantity", 1))


def _with_amounts(entry: Mapping[str, Any], count: int, used: int) -> Record:
    return {**entry, "quantity": count, "used": used} if "quantity" in entry else dict(entry)


def _stacked(shelf: Shelf, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
    """The entry that it joins, as that will be, or else a new one."""
    wanted = _with_amounts(thing.entry, 0, 0)
    stacks = shelf.open_stacks(holder, campaign)
    alike = (each for each in stacks if _with_amounts(without_id(each), 0, 0) == wanted)
    if not (thing.description.stacks and (held := next(alike, None))):
        return {**thing.entry, ENTRY_ID: fresh_id()}
    # Two packs that have been begun may add up to an empty one.
    emptied, used = divmod(held["used"] + thing.entry["used"], thing.description.holds)
    return _with_amounts(held, held["quantity"] + thing.count - emptied, used)


def _with_stores_under_their_ids(unit: Combatant) -> UnitState:
    """A release stored a gun's rounds by its place or its design, which a move would make another gun's."""
    state = unit.state
    stores = (key for key in unit.changed_values if unit.gauges[key].sort == "stores" and unit.gauges[key].stored_as)
    released = {key for key in stores if unit.gauges[key].stored_as not in state.values}
    if not released:
        return state
    rest = unit.state_with({key: value for key, value in unit.values.items() if key not in released})
    values, spent = unit.view.as_stored(unit.values, rest)
    return replace(state, values=values, spent=spent)


def _revise(unit: Combatant, before: Record, after: Record) -> None:
    unit.gains += (NewValue(name, value) for name, value in after.items() if name != "state" and value != before[name])
    unit.take_state(UnitState.read(after.get("state", {}), unit.TIES))
