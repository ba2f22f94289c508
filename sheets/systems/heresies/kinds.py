"""The Heresies kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.core.schemas import schema_of
from sheets.engine.kinds import Combat, Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.systems.heresies.records import HeresiesCharacter


def character() -> Rules["HeresiesCharacter"]:
    from sheets.systems.heresies import medical_skills, stats

    shared = groups("saves.*", "skills.*.check", "weapons.*.attack", "*.damage_bonus")
    names = {each: f"attributes.{each}" for each in schema_of("heresies_character").children["attributes"].children}
    return Rules(
        stats.derive,
        shared,
        combat=_combat,
        read_words=medical_skills.read_medical_skills,
        everyday_names=names,
    )


def _combat() -> Combat:
    from sheets.systems.heresies import attacks, charts, tactics

    return Combat(attacks.Unit, tactics.character, charts.WEAPONS)
