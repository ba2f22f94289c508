"""Tags many records at once. Letter case does not tell two tags apart."""

from collections.abc import Iterable, Sequence

from sheets.core.errors import Refusal
from sheets.core.words import quoted
from sheets.library.history.changes import Change
from sheets.library.library import Library


def retag(library: Library, record_ids: Iterable[str], add: Sequence[str] = (), remove: Sequence[str] = ()) -> int:
    """Changes all of them or none, and gives how many needed changing."""
    if not all(tag.strip() for tag in (*add, *remove)):
        raise Refusal("A tag cannot be empty.")
    added, removed = ({tag.strip().casefold(): tag.strip() for tag in tags} for tags in (add, remove))
    if both := added.keys() & removed.keys():
        raise Refusal(f"{quoted(added[min(both)])} cannot be both added and removed.")
    changed = 0
    with library.recording(Change(library.author)):
        in_use = {tag.casefold(): tag for each in library.listing().summaries for tag in each.tags}
        for record_id in dict.fromkeys(record_ids):
            old = library.require(record_id)["tags"]
            had = {tag.casefold() for tag in old}
            tags = [tag for tag in old if tag.casefold() not in removed]
            tags += [in_use.get(key, tag) for key, tag in added.items() if key not in had]
            if tags != old:
                _set_tags(library, record_id, tags)
                changed += 1
    return changed


def _set_tags(library: Library, record_id: str, tags: list[str]) -> None:
    library.update(record_id, lambda record: record | {"tags": tags})
