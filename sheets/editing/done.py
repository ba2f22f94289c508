"""What an edit tells the front end once it is made."""

from dataclasses import dataclass

from sheets.core.paths import Path


@dataclass(frozen=True)
class Done:
    """What the user would want to see next. An edit that was given up gives None in place of this."""

    go_to: Path = ()
    type_in: str = ""
    """Text that was typed as a search, and belongs in the field at `go_to`."""
    advance: bool = False
    """The cursor goes on to the next field."""
    expand: Path = ()
    open_record: str = ""
    shifted: Path = ()
    """A list whose entries have changed places."""
    to_end: bool = False
    """The cursor goes to the end of the list at `go_to`, where the next entry is added."""
