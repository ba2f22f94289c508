"""The log of one simulated fight, laid out as a battle's is: a heading for each deed, and its steps beneath."""

from collections.abc import Iterator, Sequence

from sheets.engine.events import Acted, Event, RoundBegan
from sheets.play.log.sentences import NameOf, heading_and_lines, lines_of


class RoundHeading(str):
    """The line with which a round begins. A screen sets it apart."""


def fight_log(events: Sequence[Event], name_of: NameOf) -> Iterator[str]:
    """Each deed starts with an `Acted`, and so does what the table does between deeds."""
    starts = [at for at, each in enumerate(events) if isinstance(each, Acted | RoundBegan)]
    for start, end in zip([0, *starts], [*starts, len(events)], strict=True):
        part = events[start:end]
        if part and isinstance(part[0], Acted) and part[0].unit:
            heading, *steps = heading_and_lines(part, name_of)
            yield from (heading, *(f"  {each}" for each in steps))
        elif part and isinstance(part[0], RoundBegan):
            heading, *steps = lines_of(part, name_of)
            yield from (RoundHeading(heading), *steps)
        else:
            yield from lines_of(part, name_of)
