"""An entry of a log, as it is stored and as someone reads it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec

from sheets.core.paths import Record
from sheets.engine.events import (
    Acted,
    Audience,
    Event,
    Note,
    RoundBegan,
    TurnBegan,
)
from sheets.play.log.knowledge import Viewer, known_to
from sheets.play.log.released_entries import events_in_released_entry
from sheets.play.log.sentences import NameOf, heading_and_lines

_MOST_EVENTS = 5_000


class Told(NamedTuple):
    """An entry, for one viewer."""

    heading: str
    steps: Sequence[str]
    events: Sequence[Event]
    round: int
    by: str
    own_dice: bool
    name_of: NameOf

    @property
    def begins_a_turn(self) -> bool:
        """It is drawn as a divider between the other entries."""
        first = self.events[0]
        is_passing = isinstance(first, Acted) and first.passes_the_turn and not first.unit
        return is_passing and any(isinstance(each, TurnBegan) for each in self.events)

    def lines(self, in_rounds: bool) -> list[str]:
        """For a terminal: the heading, and then the steps."""
        heading = f"Round {self.round}. {self.heading}" if in_rounds else self.heading
        return [f"{heading} · own dice" if self.own_dice else heading, *self.steps]


def without_idle_turns(newest_first: Sequence[Told]) -> list[Told]:
    """Leaves out each turn in which there was nothing to tell, so that a crowd's turns do not fill a short log."""
    pairs = zip(newest_first, [None, *newest_first], strict=False)
    return [each for each, later in pairs if each.steps or not (each.begins_a_turn and later and later.begins_a_turn)]


def as_stored(events: Sequence[Event]) -> list[dict[str, Any]]:
    if len(events) > _MOST_EVENTS:
        events = [*events[:_MOST_EVENTS], Note("", "And so on.", Audience.EVERYONE)]
    stored: list[dict[str, Any]] = msgspec.json.decode(msgspec.json.encode(events))
    return stored


def events_in(entry: Record, hidden: Iterable[str] = ()) -> list[Event]:
    if "events" not in entry:
        return events_in_released_entry(entry, tuple(hidden))
    try:
        return msgspec.convert(entry["events"], list[Event])
    except msgspec.ValidationError as fault:
        return [Note("", "This entry cannot be read: {fault}.", Audience.GM, {"fault": str(fault)})]


def told_in_full(entry: Record, name_of: NameOf) -> Told:
    """For the GM."""
    if "events" not in entry:
        return _told(entry, events_in(entry), [entry["title"], *filter(None, entry["steps"].split("\n"))], name_of)
    events = events_in(entry)
    return _told(entry, events, heading_and_lines(events, name_of) or ["Nothing happens"], name_of)


def told_to(viewer: Viewer, entry: Record, name_of: NameOf) -> Told | None:
    """None if the viewer may know nothing of it. A unit that was hidden then stays unknown in it for good."""
    was_hidden = entry.get("hidden") or entry.get("witnessed", {}).get("hidden", ())
    viewer = replace(viewer, hidden=viewer.hidden.union(was_hidden))
    events = known_to(viewer, events_in(entry, viewer.hidden))
    lines = heading_and_lines(events, name_of)
    return _told(entry, events, lines, name_of) if lines else None


def _told(entry: Record, events: Sequence[Event], lines: Sequence[str], name_of: NameOf) -> Told:
    round_number = max([entry["round"], *(each.round for each in events if isinstance(each, RoundBegan))])
    return Told(lines[0], lines[1:], events, round_number, entry.get("actor", ""), bool(entry.get("own_dice")), name_of)
