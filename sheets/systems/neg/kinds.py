"""The Neg kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Combat, Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.neg.records import NegCharacter


def character() -> Rules["NegCharacter"]:
    from sheets.systems.neg.stats import derive

    return Rules(
        derive,
        _combat,
        groups(skills="skills.*.total", attack_rolls="weapons.*.attack psychic_attack", damage_rolls="*.damage_bonus"),
    )


def _combat() -> Combat:
    from sheets.systems.neg import combat, odds, tactics

    return Combat(combat.Unit, tactics.character, odds.WEAPONS)
