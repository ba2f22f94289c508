"""The party kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Rules

if TYPE_CHECKING:
    from sheets.engine.unit import Unit
    from sheets.systems.party.records import Party


def party() -> Rules["Party"]:
    from sheets.systems.party import members
    from sheets.systems.party.sheet import derive

    def unit() -> "type[Unit]":
        from sheets.systems.party.unit import PartyUnit

        return PartyUnit

    return Rules(
        derive,
        unit=unit,
        members=members.deployed_members,
        own_members=members.listed_members,
        within_reach=members.names_of_members,
        for_a_player=members.with_members_withheld,
    )
