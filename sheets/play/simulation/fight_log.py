"""The log of one simulated fight, laid out as a battle's is: a heading for each deed, and its steps beneath."""

from collections.abc import Iterator, Sequence

from sheets.engine.events import Acted, Event
from sheets.play.log.sentences import NameOf, heading_and_lines, lines_of


def fight_log(events: Sequence[Event], name_of: NameOf) -> Iterator[str]:
    """Each deed starts with an `Acted`, and so does what the table does between deeds."""
    starts = [at for at, each in enumerate(events) if isinstance(each, Acted)]
    for start, end in zip([0, *starts], [*starts, len(events)], strict=True):
        part = events[start:end]
        if part and isinstance(part[0], Acted) and part[0].unit:
            heading, *steps = heading_and_lines(part, name_of)
            yield from (heading, *(f"  {each}" for each in steps))
        else:
            yield from lines_of(part, name_of)
