"""Steps a battle back and forth along its log. Redoing rolls nothing: it puts back what undoing took away."""

from sheets.core.errors import Refusal
from sheets.core.paths import Record

_TABLE = ("round", "gravity", "air")


def undone(battle: Record) -> Record:
    if not battle["log"]:
        raise Refusal("There is nothing to undo.")
    *log, last = battle["log"]
    staying = battle["units"][: last["unit_count"]]
    designs = battle["designs"][: max((unit["design"] + 1 for unit in staying), default=0)]
    states = {unit["id"]: unit["state"] for unit in staying if unit["id"] in last["states"]}
    taken = {
        "action": last,
        "after": {name: battle[name] for name in _TABLE} | {"states": states},
        "units": battle["units"][len(staying) :],
        "designs": battle["designs"][len(designs) :],
    }
    earlier = _as_at(battle | {"units": staying}, last)
    return earlier | {"designs": designs, "log": log, "undone": [*battle["undone"], taken]}


def redone(battle: Record) -> Record:
    if not battle["undone"]:
        raise Refusal("There is nothing to redo.")
    *rest, taken = battle["undone"]
    larger = battle | {name: [*battle[name], *taken[name]] for name in ("units", "designs")}
    return _as_at(larger, taken["after"]) | {"log": [*battle["log"], taken["action"]], "undone": rest}


def _as_at(battle: Record, moment: Record) -> Record:
    units = [{**unit, "state": moment["states"].get(unit["id"], unit["state"])} for unit in battle["units"]]
    return battle | {name: moment[name] for name in _TABLE} | {"units": units}
