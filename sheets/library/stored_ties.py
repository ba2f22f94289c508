"""Checks the ties in a record. The schemas leave that to the class that each kind's unit names."""

from collections.abc import Iterator

from sheets.core.errors import Malformed
from sheets.core.paths import Path, Record
from sheets.systems.kinds import KINDS


def check_ties(record: Record, source: str) -> None:
    states = _states_in(record) if record["kind"] == "battle" else _own_states_in(record)
    try:
        for path, kind, state in states:
            if state and "ties" in state:
                KINDS[kind].ties.read(state["ties"], (*path, "ties"))
    except Malformed as malformed:
        raise Malformed(malformed.faults, source) from None


def _own_states_in(record: Record) -> Iterator[tuple[Path, str, Record]]:
    yield ("state",), record["kind"], record.get("state", {})
    for key, entry in record.get("state", {}).get("craft", {}).items():
        yield ("state", "craft", key, "state"), record["kind"], entry.get("state", {})


def _states_in(battle: Record) -> Iterator[tuple[Path, str, Record]]:
    """Each state with its unit's kind. Those of units that an undo took away are checked when a redo stores them."""
    kinds = {unit["id"]: battle["designs"][unit["design"]][0]["kind"] for unit in battle["units"]}
    for at, unit in enumerate(battle["units"]):
        yield ("units", at, "state"), kinds[unit["id"]], unit["state"]
    entries: list[tuple[Path, Record]] = [(("log", at), entry) for at, entry in enumerate(battle["log"])]
    for at, taken in enumerate(battle["undone"]):
        entries += [(("undone", at, part), taken[part]) for part in ("action", "after")]
    for path, entry in entries:
        for part in ("states", "later_states"):
            for unit_id, state in entry[part].items():
                if unit_id in kinds:
                    yield (*path, part, unit_id), kinds[unit_id], state
