"""A form field's name says whose sheet it is on and what it stands for, so nothing else has to survive a viewer."""

import re
from typing import Literal, NamedTuple, cast

from sheets.library.ancestry import digest

Sort = Literal["current", "running", "box", "track", "field", "notes", "jotting"]
"""A current value is written in its `current` field, and then along any `running` ones. Of `box` fields the ticks are
counted, and on a `track` the furthest tick counts. A `field` is the record's own, and a `jotting` is for the player."""

_NAME = re.compile(r"(s[0-9a-f]{10})\.(current|running|box|track|field|notes|jotting)(?:-([0-9]{1,12}))?\.(.{1,2000})")


class FieldName(NamedTuple):
    sort: Sort
    key: str
    """For notes, the key is the day of printing and then `.play_notes`."""
    number: int = 0
    """For a box, the amount that the ticks up to it stand for. Otherwise the field's place among those of its key."""

    def on(self, sheet_tag: str) -> str:
        return f"{sheet_tag}.{self.sort}{f'-{self.number}' if self.number else ''}.{self.key}"


class FilledField(NamedTuple):
    """A form field as it came back. A ticked box has the text `TICK`, and an empty box has no text."""

    name: FieldName
    text: str
    printed: str | None
    """What the field held when it was printed, or None if a PDF viewer has dropped that."""

    @property
    def is_changed(self) -> bool:
        return self.text != (self.printed or "")

    @property
    def is_a_mark(self) -> bool:
        """Whether it tells how a unit stands in play."""
        return self.name.sort in ("current", "running", "box", "track")


PRINTED_VALUES = "SheetsPrintedValues"
"""The key beside a page's attached file that says what its fields held when it was printed."""
TICK = "x"
JOTTING = FieldName("jotting", "mark")


def sheet_tag(printing: str, owner: str | int) -> str:
    """The owner is a record's id, or the number of a sheet that is no one record's. The digest hides the id."""
    return f"s{digest([printing, owner])[:10]}"


def read_name(name: str) -> tuple[str, FieldName] | None:
    """Gives the tag of the field's sheet, and its name. It gives None for a field that another program made."""
    found = _NAME.fullmatch(name)
    return (found[1], FieldName(cast(Sort, found[2]), found[4], int(found[3] or 0))) if found else None
