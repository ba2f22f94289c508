"""Carries the rounds over when a change resizes a clip, whether it is an edit, an import or a way back."""

from collections.abc import Iterable, Iterator

from sheets.core.paths import Record
from sheets.library.history.changes import Change
from sheets.library.reader import LibraryReader
from sheets.library.records import clean_record
from sheets.systems.kinds import CLIP_DESIGNS, KINDS


def has_other_loads(before: Record | None, after: Record | None) -> bool:
    """Whether two versions of an individual differ in the fields that hold things with clips or racks."""
    if not (before and after and before["kind"] == after["kind"]):
        return False
    if not (before.get("individual") and after.get("individual")):
        return False
    return any(before.get(name) != after.get(name) for name in KINDS[after["kind"]].rules.loaded_fields)


def refitted_holders(library: LibraryReader, change: Change) -> Iterator[Record]:
    """Each individual whose rounds the change has yet to carry over, as that individual should now be stored."""
    earlier = {after["id"]: before for before, after in reversed(change.differences) if before and after}
    holder_ids = _holders_of(library, (key for key, each in earlier.items() if each["kind"] in CLIP_DESIGNS))
    holder_ids += [each.record["id"] for each in change.differences if has_other_loads(*each)]
    if not holder_ids:
        return
    from sheets.systems.battle.carried_loads import refitted_to_new_sizes  # Few changes need the code of play.

    campaign = library.campaign()
    old_campaign = campaign.around(lambda each: earlier.get(each) or campaign.find(each))
    for holder in filter(None, map(library.get, dict.fromkeys(holder_ids))):
        refitted = refitted_to_new_sizes(earlier.get(holder["id"], holder), old_campaign, holder, campaign)
        if refitted != holder:
            yield clean_record(refitted)


def _holders_of(library: LibraryReader, design_ids: Iterable[str]) -> list[str]:
    """The individuals whose guns are based on these guns or attachments, directly or by way of another design."""
    designs = set(design_ids)
    while designs:
        users = library.users_of(*designs)
        if not (further := {each.id for each in users if each.kind in CLIP_DESIGNS} - designs):
            ids = (each.id for each in users if library.may_change(each.id))
            return [each for each in ids if library.require(each).get("individual")]
        designs |= further
    return []
