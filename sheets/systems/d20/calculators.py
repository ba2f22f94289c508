"""Calculators for any d20 check or attack."""

from sheets.core.value import Number, fact, given
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import flag, rolls, whole
from sheets.systems.d20.character.rulings import NATURAL_20
from sheets.systems.d20.open_d20 import attack_odds, check_chance

_BONUS = whole("Bonus", -100, 200, default=0)
_OWN_DICE = rolls("Dice rolled", 20, "The d20s in order, such as 20,11. Leave empty for the odds alone.")


def _total_of(dice: list[int], bonus: Number, enough: Number | None, out: Builder) -> tuple[Number, int] | None:
    """Gives the total and the last die used. A 20 is rolled again, unless the total is already enough."""
    result = bonus
    for used, face in enumerate(dice, 1):
        if face < 20 or (enough is not None and result + face >= enough):
            if used < len(dice):
                out.warn("dice", f"The roll ends with die {used}, so the rest are not used.")
            return result + given(face, "rolled"), face
        result += given(19, "for a natural 20")
    if dice:
        out.warn("dice", "That 20 is rolled again. Add the next die.")
    return None


@calculator(
    "check",
    "Skill check",
    bonus=_BONUS,
    target=whole("DC", -100, 500, example=28),
    reroll=flag("Reroll 20s", "Not for Jump, saves, initiative or Strength checks.", default=True),
    dice=_OWN_DICE,
)
def check(out: Builder, bonus: Number, target: Number, reroll: bool, dice: list[int]) -> None:
    """The chance to make a DC, with natural 20s rolled again."""
    needed = out.number("needed", "Roll needed", target - bonus)
    out.number("chance", "Chance", check_chance(int(needed), reroll), style="chance")
    if rolled := _total_of(dice, bonus, None if reroll else bonus, out):
        result = out.number("total", "Total", rolled[0])
        out.stat("success", "Success", fact(result >= target, result, " against ", target))


@calculator(
    "attack",
    "Attack",
    bonus=_BONUS,
    ac=whole("AC", -100_000, 500, example=18),
    threat=whole("Threatens on", 2, 20, default=20),
    dice=_OWN_DICE,
)
def attack(out: Builder, bonus: Number, ac: Number, threat: Number, dice: list[int]) -> None:
    """The chance to hit, to threaten and to confirm a critical."""
    odds = attack_odds(int(out.number("needed", "Roll needed", ac - bonus)), int(threat))
    out.number("chance", "Chance to hit", odds.hit, style="chance")
    out.number("threat_chance", "Chance to threaten", odds.threat, style="chance")
    out.number("critical_chance", "Chance of a critical", odds.critical, style="chance")
    if rolled := _total_of(dice, bonus, ac, out):
        result = out.number("total", "Total", rolled[0])
        hit = result >= ac and dice[0] != 1
        out.stat("hit", "Hit", fact(hit, result, " against ", ac).per(NATURAL_20))
        out.stat(
            "threatens", "Threat", fact(hit and threat <= rolled[1], f"a last die of {rolled[1]} against ", threat)
        )
