"""What the user has decided about an import."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sheets.library.merging.three_way import Conflict

OnClash = Literal["refuse", "merge", "replace", "keep_both", "keep_mine"]


@dataclass(frozen=True)
class Plan:
    on_clash: OnClash = "refuse"
    """What to do where the library has another version of a record."""
    file_wins: Callable[[str, Conflict], bool | None] = lambda _record_id, _conflict: None
    """In a merge, this settles a field that both sides changed. An answer of None refuses the import."""
    takes_house_rules: bool = False
