"""Turns a record of an earlier format into one of the current format, wherever it is read from."""

from collections.abc import Callable

from sheets.core.paths import Record
from sheets.systems.battle.format_2 import with_typed_ties
from sheets.systems.kinds import KINDS


def _from_format_1(record: Record) -> Record:
    """The schemas have filled in the fields that format 2 adds."""
    upgrade = KINDS[record["kind"]].rules.from_format_1
    return {**(upgrade(record) if upgrade else record), "format": 2}


def _from_format_2(record: Record) -> Record:
    """Cleaning has given each list entry its id."""
    upgrade = KINDS[record["kind"]].rules.from_format_2
    record = with_typed_ties(record)
    return {**(upgrade(record) if upgrade else record), "format": 3}


_STEPS: dict[int, Callable[[Record], Record]] = {1: _from_format_1, 2: _from_format_2}


def upgraded(record: Record) -> Record:
    """Takes a record that the current schema has cleaned. A step must give the same result on every machine."""
    while step := _STEPS.get(record["format"]):
        record = step(record)
    return record


def with_states_upgraded(record: Record) -> Record:
    """This step comes last, since it needs the fields that are read from words, and a battle's upgraded designs."""

    def upgraded_in(holder: Record, design: Record) -> Record:
        upgrade = KINDS[design["kind"]].rules.state_from_format_2
        return holder | {"state": upgrade(design, holder["state"])} if upgrade and holder.get("state") else holder

    if record["kind"] != "battle":
        return upgraded_in(record, record)
    return record | {"units": [upgraded_in(each, record["designs"][each["design"]][0]) for each in record["units"]]}
