"""The Heresies kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.core.schemas import schema_of
from sheets.engine.kinds import Forecasts, Guidance, Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.engine.unit import Unit
    from sheets.systems.heresies.records import HeresiesCharacter


def character() -> Rules["HeresiesCharacter"]:
    from sheets.systems.heresies import medical_skills, stats

    shared = groups("saves.*", "skills.*.check", "weapons.*.attack", "*.damage_bonus")
    names = {each: f"attributes.{each}" for each in schema_of("heresies_character").children["attributes"].children}
    return Rules(
        stats.derive,
        shared,
        unit=_unit,
        forecasts=_forecasts,
        guidance=_guidance,
        read_words=medical_skills.read_medical_skills,
        everyday_names=names,
    )


def _unit() -> type["Unit"]:
    from sheets.systems.heresies import attacks

    return attacks.HeresiesUnit


def _guidance() -> Guidance:
    from sheets.systems.heresies import guides

    return Guidance(guides=guides.GUIDES, first_guide=guides.FOR_A_NEW_ONE)


def _forecasts() -> Forecasts:
    from sheets.systems.heresies import charts, tactics

    return Forecasts(tactics.character, charts.WEAPONS)
