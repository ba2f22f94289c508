"""Groups records under headings, by kind or by tag."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS

GROUPINGS = ("kind", "tag")
ENDED_BATTLES = "ended"
"""The key of the folder that a list starts with folded."""


@dataclass
class Folder:
    key: str
    """Such as kind:tank or tag:raiders."""
    title: str
    summaries: list[Summary] = field(default_factory=list)


def folders_of(summaries: Iterable[Summary], grouping: str) -> list[Folder]:
    """A folder keeps its records in the order given. A record is under each of its tags, and the untagged come last.

    Ended battles are under a heading of their own, after all the others.
    """
    ended = Folder(ENDED_BATTLES, "Ended battles")
    if grouping == "kind":
        folders = {name: Folder(f"kind:{name}", kind.plural) for name, kind in KINDS.items()}
        for each in summaries:
            (ended if each.has_ended else folders[each.kind]).summaries.append(each)
        return [folder for folder in (*folders.values(), ended) if folder.summaries]
    folders, untagged = {}, Folder("untagged", "Untagged")
    for each in summaries:
        if each.has_ended:
            ended.summaries.append(each)
            continue
        for key, tag in {tag.casefold(): tag for tag in each.tags}.items():
            if key not in folders:
                folders[key] = Folder(f"tag:{key}", tag)
            folders[key].summaries.append(each)
        if not each.tags:
            untagged.summaries.append(each)
    return [folders[key] for key in sorted(folders)] + [folder for folder in (untagged, ended) if folder.summaries]
