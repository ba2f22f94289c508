"""Steps a battle back and forth along its log. Redoing rolls nothing: it puts back what undoing took away."""

from sheets.core.paths import Record
from sheets.systems.battle.upkeep import TABLE_FIELDS


def undone(battle: Record, action: Record) -> tuple[Record, Record]:
    """The battle before its last action, and what redoing that action needs."""
    staying = battle["units"][: action["unit_count"]]
    designs = battle["designs"][: max((unit["design"] + 1 for unit in staying), default=0)]
    states = {unit["id"]: unit["state"] for unit in staying if unit["id"] in action["states"]}
    taken = {
        "action": action,
        "after": action | {name: battle[name] for name in TABLE_FIELDS} | {"steps": "", "states": states},
        "units": battle["units"][len(staying) :],
        "designs": battle["designs"][len(designs) :],
    }
    return _as_at(battle | {"units": staying, "designs": designs}, action), taken


def redone(battle: Record, taken: Record) -> Record:
    return _as_at(battle | {name: [*battle[name], *taken[name]] for name in ("units", "designs")}, taken["after"])


def _as_at(battle: Record, moment: Record) -> Record:
    units = [{**unit, "state": moment["states"].get(unit["id"], unit["state"])} for unit in battle["units"]]
    return battle | {name: moment[name] for name in TABLE_FIELDS} | {"units": units}
