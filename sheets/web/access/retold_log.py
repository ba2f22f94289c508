"""A screen's log is drawn again after each tap, and all but its newest entry read as they did before."""

from typing import NamedTuple

from sheets.core.paths import Record
from sheets.play.log.entries import Told, told_to
from sheets.play.log.knowledge import Viewer
from sheets.play.log.sentences import NameOf

_ENTRIES_KEPT = 24


class _Telling(NamedTuple):
    entry: Record
    viewer: Viewer
    names: dict[str, str]
    """By id, what the units in its sentences were called."""
    told: Told | None


class RetoldLog:
    """It keeps how the latest entries were told to one visitor."""

    def __init__(self) -> None:
        self._by_revision: dict[int, _Telling] = {}

    def told_to(self, viewer: Viewer, entry: Record, name_of: NameOf) -> Told | None:
        """An entry is worded again only if it, the viewer or a name in it has changed."""
        revision = entry.get("revision", 0)
        known = self._by_revision.get(revision)
        if not (known and _still_holds(known, viewer, entry, name_of)):
            known = self._by_revision[revision] = _tell(viewer, entry, name_of)
            if len(self._by_revision) > _ENTRIES_KEPT:
                del self._by_revision[next(iter(self._by_revision))]
        return known.told and known.told._replace(name_of=name_of)


def _still_holds(known: _Telling, viewer: Viewer, entry: Record, name_of: NameOf) -> bool:
    has_same_names = all(name_of(unit_id) == name for unit_id, name in known.names.items())
    return known.entry == entry and known.viewer == viewer and has_same_names


def _tell(viewer: Viewer, entry: Record, name_of: NameOf) -> _Telling:
    names: dict[str, str] = {}
    told = told_to(viewer, entry, lambda unit_id: names.setdefault(unit_id, name_of(unit_id)))
    # What is kept must not hold on to `name_of`, which would keep its whole battle in memory.
    return _Telling(entry, viewer, names, told and told._replace(name_of=names.__getitem__))
