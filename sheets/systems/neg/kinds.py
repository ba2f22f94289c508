"""The Neg kind. It imports its rules when it is first used."""

from typing import TYPE_CHECKING

from sheets.engine.kinds import Forecasts, Guidance, Rules
from sheets.systems.bonuses import groups

if TYPE_CHECKING:
    from sheets.engine.unit import Unit
    from sheets.systems.neg.records import NegCharacter


def character() -> Rules["NegCharacter"]:
    from sheets.systems.neg import stats, usual_names

    shared = groups(
        skills="skills.*.total",
        attack_rolls="weapons.*.attack psychic_attack shove_attack",
        damage_rolls="*.damage_bonus",
    )
    names = {each: f"adjustments.{each}" for each in ("str", "dex", "cha", "ego")}
    return Rules(
        stats.derive,
        shared,
        unit=_unit,
        forecasts=_forecasts,
        guidance=_guidance,
        read_words=usual_names.read_usual_names,
        everyday_names=names,
    )


def _unit() -> type["Unit"]:
    from sheets.systems.neg import combat

    return combat.NegUnit


def _guidance() -> Guidance:
    from sheets.systems.neg import guides

    return Guidance(guides=guides.GUIDES, first_guide=guides.FOR_A_NEW_ONE)


def _forecasts() -> Forecasts:
    from sheets.systems.neg import odds, tactics

    return Forecasts(tactics.character, odds.WEAPONS)
