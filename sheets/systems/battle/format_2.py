"""Format 2 stored ties as text under keys that were partly text too. This gives them their types.

It works on plain data, and leaves alone whatever is typed already, since a log file does not say its format.
"""

import re
from collections.abc import Callable
from typing import Any

from sheets.core.paths import Record

_FLAGS = {
    "hidden": "is_hidden",
    "removed": "is_removed",
    "counted": "has_count",
    "off guard": "is_off_guard",
    "delaying": "is_delaying",
    "acted": "has_acted",
    "turn used": "is_turn_used",
}
_RENAMED = {"side": "side", "target": "target", "attack": "last_attack", "dodging": "dodged_foe"}
_SEATS = {"passenger": "passenger", "": "passenger", "driver": "driver", "spare gunner": "gunner"}
_STANCES = {"dodge": "dodge", "dodge spent": "spent_dodge"}


def upgraded_battle(battle: Record) -> Record:
    return battle | {
        "units": list(map(_upgraded_unit, battle["units"])),
        "log": list(map(upgraded_entry, battle["log"])),
        "undone": list(map(upgraded_entry, battle["undone"])),
    }


def upgraded_entry(entry: Any) -> Any:
    """An action in a log, or one that was undone. A log file may be damaged, and whoever uses the entry checks it."""

    def each_state(states: Any) -> Any:
        return {key: _typed_state(state) for key, state in states.items()} if isinstance(states, dict) else states

    def each_unit(units: Any) -> Any:
        return list(map(_upgraded_unit, units)) if isinstance(units, list) else units

    if isinstance(entry, dict) and "states" in entry:
        entry = {"ended": False, "hidden": []} | entry
    entry = _with_part(_with_part(entry, "states", each_state), "later_states", each_state)
    entry = _with_part(_with_part(entry, "action", upgraded_entry), "after", upgraded_entry)
    return _with_part(entry, "units", each_unit)


def _upgraded_unit(unit: Any) -> Any:
    """Format 2 knew a unit's group only by its name, less the number."""
    if isinstance(unit, dict) and isinstance(unit.get("name"), str) and not unit.get("group"):
        unit = unit | {"group": re.sub(r" [0-9]+$", "", unit["name"])}
    return with_typed_ties(unit)


def with_typed_ties(holder: Any) -> Any:
    """For whatever has a state: an individual's record, or a battle's unit."""
    return _with_part(holder, "state", _typed_state)


def _typed_state(state: Any) -> Any:
    return _with_part(state, "ties", _typed_ties)


def _with_part(whole: Any, name: str, change: Callable[[Any], Any]) -> Any:
    return whole | {name: change(whole[name])} if isinstance(whole, dict) and name in whole else whole


def _typed_ties(ties: Any) -> Any:
    is_all_text = isinstance(ties, dict) and all(isinstance(each, str) for each in ties.values())
    if not is_all_text:
        return ties
    old = dict(ties)
    typed = _table_ties(old) | _d20_ties(old) | _neg_ties(old)
    return old | typed


# Each of these takes the keys that it knows out of `old`.


def _table_ties(old: dict[str, str]) -> Record:
    ties: Record = {new: True for name, new in _FLAGS.items() if old.pop(name, None) is not None}
    ties |= {new: old.pop(name) for name, new in _RENAMED.items() if name in old}
    old.pop("boarded", None)
    seat = old.pop("seat", "")
    if "aboard" in old:
        ties["aboard"] = {"vehicle": old.pop("aboard"), "post": _post(seat)}
    if manned := _take_all(old, "manned "):
        ties["manned"] = list(map(_post, manned))
    if distances := _take_all(old, "distance "):
        ties["distances"] = {unit_id: _number(text) for unit_id, text in distances.items()}
    if ahead := _number(old.pop("ahead", "")):
        ties["ahead"] = ahead
    return ties


def _d20_ties(old: dict[str, str]) -> Record:
    ties: Record = {}
    mode, _, bullets = old.pop("mode", "single").partition(" ")
    distance = _number(old.pop("distance", ""))
    if "weapon" in old:
        ties["last_shot"] = {"weapon": old.pop("weapon"), "mode": mode, "distance": distance}
        ties["last_shot"] |= {"mode": "single", "is_full_attack": True} if mode == "full" else {}
        ties["last_shot"] |= {"bullets": _number(bullets)} if bullets else {}
    if "blow" in old:
        weapon, _, once = old.pop("blow").partition(" ")
        ties["last_blow"] = {"weapon": weapon} | ({"is_held_back": True} if once else {})
    bid, repeats = old.pop("bid", None), {deed: _number(times) for deed, times in _take_all(old, "did ").items()}
    if "grapple" in old:
        ties["grapple"] = {"defender": old.pop("grapple")}
        ties["grapple"] |= {} if bid is None else {"bid": _number(bid)}
        ties["grapple"] |= {"repeats": repeats} if repeats else {}
    return ties


def _neg_ties(old: dict[str, str]) -> Record:
    """A maneuver and a plain dodge are written as they were."""
    ties: Record = {}
    if feet := _number(old.pop("charged", "")):
        ties["feet_charged"] = feet
    if old.get("stance", "").startswith("parry "):
        ties |= {"stance": "parry", "parries_with": old.pop("stance").removeprefix("parry ")}
    elif old.get("stance") in _STANCES:
        ties["stance"] = _STANCES[old.pop("stance")]
    return ties


def _take_all(old: dict[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): old.pop(name) for name in list(old) if name.startswith(prefix)}


def _post(seat: str) -> Record:
    return {"seat": _SEATS[seat]} if seat in _SEATS else {"seat": "crew", "link": seat}


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0
