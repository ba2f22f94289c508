"""What a player wrote on a PDF. It is added to the record's notes, and so never conflicts with them."""

import re

_HEADING = "From play, on the sheet printed "
_DATED_HEADING = re.compile(rf"{_HEADING}[0-9-]{{10}}:\n")


def with_play_notes(notes: str, day: str, text: str) -> str:
    return _joined(notes, f"{_HEADING}{day}:\n{text}")


def notes_to_merge_from(last_taken: str, sent_again: str) -> str:
    """Notes from play are only ever added, so rubbing some out to make room is not a change."""
    as_printed = last_taken[: _last_addition_at(last_taken)].rstrip()
    was_rubbed_out = sent_again.rstrip() == as_printed or _addition_to(as_printed, sent_again)
    return as_printed if was_rubbed_out and not sent_again.startswith(last_taken) else last_taken


def merged_notes(base: str, mine: str, theirs: str) -> str | None:
    """Gives None unless the file only adds notes from play. A sheet that is sent again adds only what is new."""
    if addition := _addition_to(base, theirs):
        return mine if addition in mine else _joined(mine, addition)
    taken = base[_last_addition_at(base) :]
    if not (taken and theirs.startswith(base)):
        return None
    more = theirs.removeprefix(base)
    before, found, after = mine.rpartition(taken)
    return before + taken + more + after if found else _joined(mine, f"{taken.splitlines()[0]}\n{more.strip()}")


def _addition_to(base: str, notes: str) -> str:
    rest = notes.removeprefix(base.rstrip()).strip() if notes.startswith(base.rstrip()) else ""
    return rest if _DATED_HEADING.match(rest) else ""


def _last_addition_at(notes: str) -> int:
    return max((each.start() for each in _DATED_HEADING.finditer(notes)), default=len(notes))


def _joined(notes: str, addition: str) -> str:
    return "\n\n".join(filter(None, [notes.rstrip(), addition]))
