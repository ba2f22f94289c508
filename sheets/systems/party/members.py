"""Who is in a party, and which parties a record is in."""

from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import quoted
from sheets.engine.campaign import Campaign
from sheets.engine.kinds import Member
from sheets.engine.references import companions_in
from sheets.systems.battle.sides import PARTY

PARTY_KIND = "party"


def member_kinds() -> list[str]:
    return schema_of(PARTY_KIND).children["members"].item.refers


def _readable(record_ids: Iterable[str], kinds: Iterable[str], campaign: Campaign) -> dict[str, Record]:
    found = {}
    for record_id in record_ids:
        with suppress(Refusal):  # The party's sheet reports a damaged file.
            if (record := campaign.find(record_id)) and record["kind"] in kinds:
                found[record_id] = record
    return found


def listed_members(party: Mapping[str, Any], campaign: Campaign) -> dict[str, Record]:
    """By id, those that are in the library and can be read."""
    return _readable(party["members"], member_kinds(), campaign)


def companions_with(master: Record, campaign: Campaign) -> dict[str, Record]:
    """By id, those that are in the library and can be read."""
    return _readable(companions_in(master).values(), schema_of(master["kind"]).referred_kinds, campaign)


def members_of(party: Mapping[str, Any], campaign: Campaign) -> dict[str, Record]:
    """By id, the listed members, each followed by any companions that the party does not list."""
    listed, found = listed_members(party, campaign), {}
    for record_id, record in listed.items():
        found[record_id] = record
        found |= {key: each for key, each in companions_with(record, campaign).items() if key not in listed}
    return found


def names_of_members(party: Mapping[str, Any], campaign: Campaign) -> dict[str, str]:
    return {record_id: record["name"] for record_id, record in members_of(party, campaign).items()}


def with_members_withheld(party: Record, shown: Container[str], campaign: Campaign) -> Record:
    """A player's copy. It has only the names of those who are not shown, since its sheet would give their figures."""
    copy = party | {"members": [each for each in party["members"] if each in shown]}
    if copy == party:
        return party
    known = members_of(copy, campaign)
    others = [each["name"] for key, each in members_of(party, campaign).items() if key not in known]
    return copy | {"other_members": [*party.get("other_members", ()), *others]}


def with_members_restored(copy: Record, own: Record) -> Record:
    """A player's copy cannot tell who has left, so it takes nobody off the list of the party that it came from."""
    if "other_members" not in copy or "other_members" in own:
        return copy
    members = list(dict.fromkeys([*own["members"], *copy["members"]]))
    return {name: each for name, each in copy.items() if name != "other_members"} | {"members": members}


def parties_in(campaign: Campaign) -> list[Record]:
    return list(_readable(campaign.list_ids([PARTY_KIND]), [PARTY_KIND], campaign).values())


def parties_of(record_id: str, campaign: Campaign) -> list[Record]:
    """Those that list the record."""
    return [party for party in parties_in(campaign) if record_id in party["members"]]


def deployed_members(party: Mapping[str, Any], campaign: Campaign) -> list[Member]:
    """Refuses if one is missing. Companions come with their masters, as they always do."""
    listed = listed_members(party, campaign)
    if missing := next((each for each in party["members"] if each not in listed), None):
        raise Refusal(
            f"{party['name']} lists {quoted(missing)}, which is missing. Restore it, or take it off the list."
        )
    return [Member(record, record["name"], 1, PARTY) for record in listed.values()]
