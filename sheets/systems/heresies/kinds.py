"""The Heresies kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.core.schemas import schema_of
from sheets.engine.kinds import Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.heresies.records import HeresiesCharacter


def character() -> Rules["HeresiesCharacter"]:
    from sheets.systems.heresies import attacks, charts, medical_skills, stats, tactics

    shared = groups("saves.*", "skills.*.check", "weapons.*.attack", "*.damage_bonus")
    names = {each: f"attributes.{each}" for each in schema_of("heresies_character").children["attributes"].children}
    return Rules(
        stats.derive,
        shared,
        unit=attacks.Unit,
        tactics=tactics.character,
        odds=charts.WEAPONS,
        read_words=medical_skills.read_medical_skills,
        everyday_names=names,
    )
