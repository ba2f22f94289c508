"""The Heresies kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Combat, Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.heresies.records import HeresiesCharacter


def character() -> Rules["HeresiesCharacter"]:
    from sheets.systems.heresies.stats import derive

    return Rules(derive, _combat, groups("saves.*", "skills.*.check", "weapons.*.attack", "*.damage_bonus"))


def _combat() -> Combat:
    from sheets.systems.heresies import attacks, charts, tactics

    return Combat(attacks.Unit, tactics.character, charts.WEAPONS)
