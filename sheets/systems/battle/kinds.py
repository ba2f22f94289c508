"""The battle kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Rules

if TYPE_CHECKING:
    from sheets.systems.battle.records import Battle


def battle() -> Rules["Battle"]:
    from sheets.systems.battle.sheet import derive

    return Rules(derive)
