"""Joining a party makes a record one of a kind, whether by an edit, an import or a way back."""

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.history.changes import Change
from sheets.systems.kinds import PARTIES
from sheets.systems.party.members import listed_members, parties_in


def members_made_individual(campaign: Campaign, change: Change) -> list[Record]:
    """Each member that the change leaves as a design, as it should now be stored."""
    changed = [after for _, after in change.differences if after]
    parties = {each["id"] for each in changed if each["kind"] in PARTIES}
    # An edit to what was a design already need not read every party.
    designs = {after["id"] for before, after in change.differences if after and _has_become_a_design(before, after)}
    if not (parties or designs):
        return []
    found: dict[str, Record] = {}
    for party in parties_in(campaign):
        reached = [each for each in party["members"] if party["id"] in parties or each in designs]
        found |= listed_members({"members": reached}, campaign)
    return [each | {"individual": True} for each in found.values() if not each["individual"]]


def _has_become_a_design(before: Record | None, after: Record) -> bool:
    was_one = before is not None and before.get("individual") is False
    return after.get("individual") is False and not was_one
