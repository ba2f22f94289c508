"""Works out which entry of an edited list was which entry before, however they were moved, changed or renamed."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any

from sheets.core.entries import has_fresh_id, without_id
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Path
from sheets.library.history.deltas import shared_ends

_ALIKE = 0.85


def paired(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, its place in the old list, or None if it was added."""
    old_places = {_id(entry): place for place, entry in enumerate(old) if _id(entry)}
    places = [old_places.pop(_id(entry), None) for entry in new]
    # The rest may have come from a file or a table that has no ids, unless the program has made them as new.
    unpaired = [at for at, place in enumerate(places) if place is None and not has_fresh_id(new[at])]
    left = sorted(set(range(len(old))).difference(places))
    guesses = _paired_by_contents([without_id(old[place]) for place in left], [without_id(new[at]) for at in unpaired])
    for at, guess in zip(unpaired, guesses, strict=True):
        places[at] = None if guess is None else left[guess]
    return places


def _id(entry: Any) -> str:
    return str(entry.get(ENTRY_ID, "")) if isinstance(entry, dict) else ""


def _paired_by_contents(old: list[Any], new: list[Any]) -> list[int | None]:
    start, end = shared_ends(old, new)
    places: list[int | None] = [*range(start), *[None] * (len(new) - start - end), *range(len(old) - end, len(old))]
    free = set(range(start, len(old) - end))

    def pair(at: int, place: int) -> None:
        places[at] = place
        free.remove(place)

    def grouped(by: Callable[[Any], str]) -> list[tuple[int, deque[int]]]:
        groups: dict[str, deque[int]] = defaultdict(deque)
        for place in sorted(free):
            groups[by(old[place])].append(place)
        return [(at, groups[by(new[at])]) for at, place in enumerate(places) if place is None]

    for at, same in grouped(lambda entry: json.dumps(entry, sort_keys=True)):
        if same:
            pair(at, same.popleft())
    for known_by in (_label, _pick):
        rivals = [(at, place) for at, alike in grouped(known_by) for place in alike if known_by(new[at])]
        for at, place in sorted(
            rivals, key=lambda each: (_fields_that_differ(old[each[1]], new[each[0]]), abs(each[0] - each[1]))
        ):
            if places[at] is None and place in free:
                pair(at, place)
    following = 0
    for at, found in enumerate(places):
        if found is not None:
            following = found + 1
        elif following in free and _is_renamed(old[following], new[at]):
            pair(at, following)
            following += 1
    return places


def followed(path: Path, old: Any, new: Any) -> Path:
    """Where a path into the old value leads in the new, whose list entries may have moved."""
    if not path or type(old) is not type(new):
        return path
    step = path[0]
    if isinstance(old, dict):
        return (step, *followed(path[1:], old.get(step), new.get(step)))
    if isinstance(old, list) and isinstance(step, int) and step in (places := paired(old, new)):
        return (places.index(step), *followed(path[1:], old[step], new[places.index(step)]))
    return path


def identity_of(entry: Any) -> str:
    """Two new entries with one identity are one entry. The identity is empty if there is nothing to tell by."""
    return f"{_pick(entry)} {_name(entry)}".strip()


def are_one_addition(one: Any, other: Any) -> bool:
    return one == other or identity_of(one) == identity_of(other) != ""


def _name(entry: Any) -> str:
    return str(entry.get("name", "")).casefold() if isinstance(entry, dict) else ""


def _pick(entry: Any) -> str:
    return f"{entry['ref']}:{entry.get('choice', '')}" if isinstance(entry, dict) and entry.get("ref") else ""


def _label(entry: Any) -> str:
    """What an entry is known by: its name, or else its first field, such as a bonus's stat."""
    if not isinstance(entry, dict):
        return f"={entry}"
    return f"={_name(entry) if 'name' in entry else next(iter(entry.values()), '')}"


def _fields_that_differ(old: Any, new: Any) -> int:
    return sum(old.get(key) != new.get(key) for key in old | new) if isinstance(old, dict) else int(old != new)


def _is_renamed(old: Any, new: Any) -> bool:
    """In doubt the entry counts as another, since the other side's edits to the old one would land on it."""
    if not isinstance(old, dict):
        return True
    shorter, longer = sorted((_name(old), _name(new)), key=len)
    is_within = re.search(rf"(?<!\w){re.escape(shorter)}(?!\w)", longer)
    return bool(shorter and (is_within or SequenceMatcher(None, shorter, longer).ratio() >= _ALIKE))
