"""Joining a party makes a record one of a kind, whether by an edit, an import or a way back."""

from typing import TYPE_CHECKING

from sheets.core.paths import Record
from sheets.library.history.changes import Change
from sheets.systems.party.members import PARTY_KIND, listed_members, parties_in

if TYPE_CHECKING:
    from sheets.library.library import Library


def members_made_individual(library: "Library", change: Change) -> list[Record]:
    """Each member that the change leaves as a design, as it should now be stored."""
    changed = [after for _, after in change.differences if after]
    parties = {each["id"] for each in changed if each["kind"] == PARTY_KIND}
    designs = {each["id"] for each in changed if each.get("individual") is False}
    if not (parties or designs):
        return []
    campaign = library.campaign()
    found: dict[str, Record] = {}
    for party in parties_in(campaign):
        reached = [each for each in party["members"] if party["id"] in parties or each in designs]
        found |= listed_members({"members": reached}, campaign)
    return [each | {"individual": True} for each in found.values() if not each["individual"]]
