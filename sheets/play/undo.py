"""Steps back and forth along a log. Redoing rolls nothing: it reverses the undo.

`Library.reverse` puts the individuals back, since they may have changed elsewhere. A battle's own units change only
through its log, so each goes back to the state that the entry noted.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from graphlib import TopologicalSorter

from sheets.core.errors import Refusal
from sheets.core.paths import Record, with_value
from sheets.engine.craft import without_unchanged_craft
from sheets.engine.gains import Gain
from sheets.engine.references import references
from sheets.engine.unit_state import UnitState
from sheets.library.history.changes import UNNAMED_RUN, Change, Difference
from sheets.library.history.reversed_records import reversed_fields
from sheets.library.records import clean_record
from sheets.library.storage.taken_ids import with_free_pick
from sheets.library.stores import PlayStore
from sheets.play.fight import Fight, Played
from sheets.systems.battle.own_state import split_state
from sheets.systems.battle.units import absence_of, alone, craft_alone, craft_of, is_a_craft
from sheets.systems.battle.upkeep import TABLE_FIELDS

_TABLE = ""
"""In an entry's differences, it stands in place of a unit's id for the battle's own fields."""


def undone(library: PlayStore, fight: Fight, action: Record) -> Played:
    """The battle before its last action. In place of an action, it has what redoing that one needs."""
    battle = fight.battle
    staying = battle["units"][: action["unit_count"]]
    designs = battle["designs"][: max((unit.get("design", 0) + 1 for unit in staying), default=0)]
    gains = [(each["unit"], Gain.read(each).reversed()) for each in reversed(action["gains"])]
    logged = action.get("differences") or _from_older_entry(
        fight, action, action["states"], action["later_states"], gains
    )
    kept = [Difference(None, record) for record in _parts_first(map(library.get, action["kept"].values()))]
    earlier, reversal = _reverse(library, fight, action, logged, kept)

    units = []
    for unit in staying:
        state = action["states"].get(unit["id"], unit["state"])
        if (unit["individual"] or is_a_craft(unit)) and unit["id"] in action["later_states"] and fight.units.is_battle:
            state = _split(fight, unit["id"], state)[1]
        units.append(unit | {"state": state} | ({"individual": ""} if unit["id"] in action["kept"] else {}))
    states = {unit["id"]: unit["state"] for unit in staying if unit["id"] in action["states"]}
    undo = action | {name: battle[name] for name in TABLE_FIELDS} | {"steps": "", "events": [], "states": states}
    taken = {
        "action": action,
        "after": undo | {"differences": logged_differences(reversal, battle, earlier)},
        "units": battle["units"][len(staying) :],
        "designs": battle["designs"][len(designs) :],
    }
    return Played(earlier | {"units": units, "designs": designs}, taken)


def redone(library: PlayStore, fight: Fight, taken: Record) -> Played:
    battle, action, undo = fight.battle, taken["action"], taken["after"]
    gains = [(each["unit"], Gain.read(each)) for each in action["gains"]]
    logged = undo.get("differences") or _from_older_entry(fight, undo, action["later_states"], action["states"], gains)
    lost = [library.last_deleted(each) for each in action["kept"].values() if not library.get(each)]
    if not all(lost):
        raise Refusal("That cannot be redone, because a record that it made is not in the bin. Do it anew.")
    kept = [Difference(record, None) for record in lost if record]
    later, reversal = _reverse(library, fight, undo, logged, kept)

    units = [
        unit
        | {"state": undo["states"].get(unit["id"], unit["state"])}
        | {"individual": action["kept"].get(unit["id"], unit["individual"])}
        for unit in battle["units"]
    ]
    later |= {"units": [*units, *taken["units"]], "designs": [*battle["designs"], *taken["designs"]]}
    return Played(later, action | {"differences": logged_differences(reversal, battle, later)})


def _parts_first(records: Iterable[Record | None]) -> list[Record]:
    """A change is reversed from its end, and a record cannot be taken away while another uses it."""
    by_id = {each["id"]: each for each in records if each}
    uses = {key: [used for _, used in references(each) if used in by_id] for key, each in by_id.items()}
    return [by_id[key] for key in TopologicalSorter(uses).static_order()]


def logged_differences(change: Change, battle_before: Record, battle_after: Record) -> Record:
    """By unit, the fields of its record that the change altered. An import may give the record itself another id.

    A record that is no unit here, such as a party, is named in its difference. Its id could also be a unit's.
    """
    unit_ids: dict[str, str] = {unit["individual"]: unit["id"] for unit in battle_before["units"]}
    logged = {_TABLE: _altered(battle_before, battle_after, TABLE_FIELDS)}
    for before, after in change.differences:
        if before and after:
            before, after = without_unchanged_craft(before, after)
            run = {"run": change.runs[after["id"]]} if after["id"] in change.runs else {}
            altered = _altered(before, after, list(before | after)) | run
            if after["id"] in unit_ids:
                logged[unit_ids[after["id"]]] = altered
            else:
                logged[f"record {after['id']}"] = altered | {"record": after["id"]}
    return logged


def _altered(before: Record, after: Record, names: Sequence[str]) -> Record:
    names = [name for name in names if before.get(name) != after.get(name)]
    sides = {"before": before, "after": after}
    return {side: {name: record[name] for name in names if name in record} for side, record in sides.items()}


def _reverse(
    library: PlayStore, fight: Fight, entry: Record, logged: Record, kept: list[Difference]
) -> tuple[Record, Change]:
    """Gives the battle with its own fields put back, and the change that put the records back."""
    battle, table = fight.battle, logged.get(_TABLE, {"before": {}, "after": {}})
    # Survivors come first, so that they are reversed last, once their party no longer lists them.
    change = Change(entry["actor"], list(kept), is_play=True)
    others = {key: _required(fight, each["record"]) for key, each in logged.items() if "record" in each}
    for key, record in [*_individuals(fight, [key for key in logged if key not in others]), *others.items()]:
        change.differences.append(Difference(*_sides(record, logged[key])))
        change.runs[record["id"]] = logged[key].get("run", "")
    reversal = library.reverse(change)
    return reversed_fields(*_sides(battle, table), battle, fight.campaign), reversal


def _sides(now: Record, altered: Record) -> tuple[Record, Record]:
    rest = {name: value for name, value in now.items() if name not in altered["before"] | altered["after"]}
    return rest | altered["before"], rest | altered["after"]


def _individuals(fight: Fight, unit_ids: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """The record of each of these units that is not a copy."""
    units = {unit["id"]: unit for unit in fight.battle["units"]}
    for unit_id in (each for each in unit_ids if each != _TABLE):
        # Outside a battle, an action may reach a companion who is not at the table.
        record_id = units[unit_id]["individual"] if unit_id in units else unit_id
        if fight.units.is_battle and (absence := absence_of(units[unit_id], fight.battle, fight.campaign)):
            raise Refusal(absence)
        if record_id:
            yield unit_id, _required(fight, record_id)


def _required(fight: Fight, record_id: str) -> Record:
    if record := fight.campaign.find(record_id):
        return record
    raise Refusal("That reached someone who is no longer in the library.")


def _split(fight: Fight, unit_id: str, state: Record) -> tuple[Record, Record]:
    """What belongs on the individual's record, and what belongs to the battle."""
    if not fight.units.is_battle:
        return state, {}
    stored = next(each for each in fight.battle["units"] if each["id"] == unit_id)
    if absence := absence_of(stored, fight.battle, fight.campaign):
        raise Refusal(absence)
    if craft := craft_of(stored, fight.campaign):
        unit = craft_alone(craft, fight.campaign)
    else:
        [(_, record)] = _individuals(fight, [unit_id])
        unit = alone(record, fight.campaign.at_rest())[record["id"]]
    unit.take_state(UnitState.read(state, unit.TIES))
    own, local = split_state(unit)
    return own.as_data(), local.as_data()


def _from_older_entry(
    fight: Fight, entry: Record, states_before: Record, states_after: Record, gains_back: list[tuple[str, Gain]]
) -> Record:
    """The differences of an entry from formats 1 and 2, which logged only states and gains."""
    logged = {_TABLE: _altered(entry, fight.battle, TABLE_FIELDS)}
    for unit_id, record in _individuals(fight, [key for key in states_before if key in states_after]):
        before, after = (
            with_value(record, ("state",), _split(fight, unit_id, states[unit_id])[0] or None)
            for states in (states_before, states_after)
        )
        gains = [gain for owner, gain in gains_back if owner == unit_id]
        for gain in gains:
            before = replace(gain, entry=with_free_pick(gain.entry)).applied_to(before)
        logged[unit_id] = _altered(clean_record(before), after, list(before | after))
        if any(gain.field_name != "individual" for gain in gains):
            logged[unit_id]["run"] = UNNAMED_RUN
    return logged
