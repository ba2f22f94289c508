"""What a player wrote on her PDF. It is added to the record's notes, and so never conflicts with them."""

import re

_HEADING = "From play, on the sheet printed "
_ADDITION = re.compile(rf"\s*({_HEADING}[0-9-]{{10}}:\n).*", re.DOTALL)


def with_play_notes(notes: str, day: str, text: str) -> str:
    return _joined(notes, f"{_HEADING}{day}:\n{text}")


def merged_notes(base: str, mine: str, theirs: str) -> str | None:
    """None unless their only change is such an addition. A sheet that is sent again adds only what is new on it."""
    found = _ADDITION.fullmatch(theirs.removeprefix(base.rstrip())) if theirs.startswith(base.rstrip()) else None
    if found is None:
        return None
    addition, at = found[0].strip(), mine.rfind(found[1])
    if addition in mine:
        return mine
    goes_on = at >= 0 and addition.startswith(mine[at:].rstrip())
    return mine[:at] + addition if goes_on else _joined(mine, addition)


def _joined(notes: str, addition: str) -> str:
    return "\n\n".join(filter(None, [notes.rstrip(), addition]))
