"""The battle and encounter kinds. Each imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Rules

if TYPE_CHECKING:
    from sheets.systems.battle.records import Battle, Encounter


def battle() -> Rules["Battle"]:
    from sheets.systems.battle.format_2 import upgraded_battle
    from sheets.systems.battle.sheet import derive

    return Rules(derive, from_format_2=upgraded_battle)


def encounter() -> Rules["Encounter"]:
    from sheets.systems.battle import encounters

    return Rules(encounters.derive, members=encounters.members)
