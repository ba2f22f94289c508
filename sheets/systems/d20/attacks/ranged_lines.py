"""What Point Blank Shot and Rapid Shot make of a ranged attack, as further lines for a sheet."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from sheets.core.dice import Dice
from sheets.core.stat import Stat
from sheets.core.value import Number, fact, given
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.firearms.range_and_modes import POINT_BLANK_BONUS, POINT_BLANK_FEET, RAPID_SHOT_PENALTY
from sheets.systems.d20.talents import talents_of

_POINT_BLANK = given(POINT_BLANK_BONUS, "Point Blank Shot")
_RAPID_SHOT = given(-RAPID_SHOT_PENALTY, "Rapid Shot")


class RangedLine(NamedTuple):
    label: str
    attacks: Stat
    damage: Stat


def ranged_lines(path: str, can_shoot_again: bool, out: Builder) -> Iterator[RangedLine]:
    """`path` is that of the weapon's stats. Like its usual line, these lines leave out the penalty for range."""
    attacks, damage = out[f"{path}.attacks"], out[f"{path}.damage"]
    usual = RangedLine("", attacks, damage)
    has_point_blank = "point_blank_shot" in out.circumstances
    if has_point_blank:
        yield _at_point_blank(f"within {POINT_BLANK_FEET} ft", f"{path}.point_blank", usual, out)
    if can_shoot_again and _may_turn_on_rapid_shot(out):
        series = out.sheet.series(attacks.key)
        shots = tuple(each + int(_RAPID_SHOT) for each in (series[0], *series))
        value = fact(shots, attacks.value, " and one more, each with ", _RAPID_SHOT)
        stat = out.table_cell(f"{path}.rapid_shot.attacks", f"{attacks.title}, Rapid Shot", value, "signed")
        yield (rapid := RangedLine("Rapid Shot", stat, damage))
        if has_point_blank:
            yield _at_point_blank(f"Rapid Shot, {POINT_BLANK_FEET} ft", f"{path}.rapid_point_blank", rapid, out)


def _may_turn_on_rapid_shot(out: Builder) -> bool:
    """While the switch is on, the usual line has it already."""
    switches = (entry_of("condition", ref, out.campaign) for ref in talents_of(out.sheet).switches)
    return "rapid_shot" not in out.circumstances and any(each and "rapid_shot" in each["traits"] for each in switches)


def _at_point_blank(label: str, key: str, line: RangedLine, out: Builder) -> RangedLine:
    series, dice = line.attacks.value.amount, line.damage.value.amount
    assert isinstance(series, tuple)
    assert isinstance(dice, Dice)
    shots = fact(tuple(each + POINT_BLANK_BONUS for each in series), line.attacks.value, " + ", _POINT_BLANK)
    attacks = out.table_cell(f"{key}.attacks", f"{line.attacks.title}, point blank", shots, "signed")
    if not dice.maximum:
        return RangedLine(label, attacks, line.damage)
    harm = fact(dice.plus(POINT_BLANK_BONUS), line.damage.value, " + ", _POINT_BLANK)
    return RangedLine(label, attacks, out.table_cell(f"{key}.damage", f"{line.damage.title}, point blank", harm))


def spared_rapid_shot(attack: Number, stats: Scope, traits: Collection[str]) -> Number:
    """Gives the attack of a weapon that shoots once a round, which Rapid Shot neither helps nor hinders."""
    if "rapid_shot" not in traits:
        return attack
    talents_of(stats.sheet).spared_rapid_shot.add(stats.path)
    return attack + given(RAPID_SHOT_PENALTY, "no Rapid Shot")
