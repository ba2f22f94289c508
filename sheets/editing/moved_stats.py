"""Which stats an edit has moved."""

from collections.abc import Mapping

from sheets.core.sheet import Sheet
from sheets.core.stat import Stat


def moved_stats(before: Sheet, after: Sheet) -> dict[str, str]:
    """The old figure of each stat that changed. A list entry that only changed places has another title."""
    earlier = before.stats | before.cells
    pairs = ((earlier.get(key), stat) for key, stat in (after.stats | after.cells).items())
    return {new.key: old.figure for old, new in pairs if old and old.title == new.title and old.figure != new.figure}


def most_telling(sheet: Sheet, moved: Mapping[str, str]) -> list[Stat]:
    """The stats that moved, those of the whole record before those of its parts."""
    return sorted(
        (sheet.stats[key] for key in moved if key in sheet.stats and key not in sheet.minor_stats),
        key=lambda stat: (
            stat not in sheet.headline,
            stat.key.count(".") and not stat.key.startswith(sheet.leading_stats),
        ),
    )


def moved_in_words(before: Sheet, after: Sheet) -> str:
    """The few stats that tell the most, such as "AC 15→17, Threatens on 19→20"."""
    moved = moved_stats(before, after)
    short = [each for each in most_telling(after, moved) if len(each.figure) < 12][:6]
    labels = [each.label for each in short]
    names = [each.title if labels.count(each.label) > 1 else each.label for each in short]
    return ", ".join(f"{name} {moved[each.key]}→{each.figure}" for name, each in zip(names, short, strict=True))
