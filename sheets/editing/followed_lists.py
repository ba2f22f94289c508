"""A list that follows its design's until it is first changed, as the attachments of a carried gun do."""

from collections.abc import Mapping
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.core.paths import Path, Record, value_at, with_value


def followed_list(schema: Field, record: Record, path: Path) -> Path:
    """The start of the path, as far as a list that still follows its design's. Empty if it meets none."""
    field = schema
    for end, step in enumerate(path, 1):
        field = field.at((step,))
        if field.follows_design and value_at(record, path[:end]) is None and value_at(record, path[: end - 1]):
            return path[:end]
    return ()


def with_own_list(record: Record, followed: Path, filled: Mapping[str, Any]) -> Record:
    """`filled` is the record as its sheet filled it in."""
    if (entries := value_at(filled, followed)) is None:
        raise Refusal("Its design is missing or cannot be read, so its list is not known. Mend it, or pick another.")
    own: Record = with_value(record, followed, entries)
    return own
