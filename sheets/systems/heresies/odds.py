"""Stepping dice, saves and bleeding out, exactly."""

from fractions import Fraction
from functools import cache
from itertools import product

from sheets.core.value import Number, Value, given, looked_up, total, undefined
from sheets.systems.heresies import rulings

LADDER = (20, 12, 10, 8, 6, 4)
OVERHEATS_ON = 18
FIRST_AID_TARGET = 6
SAVES_TO_DECIDE = 3


def steps_below(sides: int) -> list[int]:
    return [each for each in LADDER if each < sides]


def faces_that_hit(bonus: int, ac: int) -> int:
    return max(min(21 + bonus - ac, 20), 0)


def expected_shots(sides: int) -> Number:
    """A die shows a 1 once in as many rolls as it has sides."""
    return total(given(each, f"on the d{each}") for each in [sides, *steps_below(sides)]).per(rulings.AMMO)


def ignites_on(sides: int) -> Value:
    if sides <= LADDER[-1]:
        return undefined("A d4 never sets anything alight.").per(rulings.FLAME)
    return ((given(sides, "sides") / 2).round_down() + 1).per(rulings.FLAME)


def ignite_chance(sides: int) -> Fraction:
    return Fraction(sides - sides // 2, sides) if sides > LADDER[-1] else Fraction()


def burning(sides: int) -> list[tuple[int, Number]]:
    """After a hit with this die: each later die, and the chance that it is rolled."""
    chance, rounds = ignite_chance(sides), []
    for each in steps_below(sides):
        rounds.append((each, given(chance, f"to roll the d{each}")))
        chance *= ignite_chance(each)
    return rounds


def burning_damage(sides: int) -> Number:
    return total((chance * given(Fraction(each + 1, 2), "average") for each, chance in burning(sides)), "no fire")


def save_chance(score: Number) -> Number:
    return (score.at_least(0).at_most(20) / 20).per(rulings.SAVES)


def first_aid_chance(bonus: Number) -> Number:
    ways = sum(1 for dice in product(range(1, 7), repeat=2) if sum(dice) + int(bonus) >= FIRST_AID_TARGET)
    return looked_up(Fraction(ways, 36), f"{ways} of the 36 rolls of 2d6 reach {FIRST_AID_TARGET} with ", bonus)


def survival_chance(save: Number, passes: int = 0, failures: int = 0, aid: Number | None = None) -> Number:
    """`aid` is the chance of first aid, tried each round before the save."""
    saving, aiding = Fraction(save.amount), Fraction(aid.amount if aid else 0)

    @cache
    def survives(passed: int, failed: int, aid_is_due: bool) -> Fraction:
        if failed >= SAVES_TO_DECIDE or passed >= SAVES_TO_DECIDE:
            return Fraction(1 if failed < SAVES_TO_DECIDE else 0)
        if aid_is_due:
            return aiding * survives(passed + 1, failed, False) + (1 - aiding) * survives(passed, failed, False)
        return saving * survives(passed + 1, failed, True) + (1 - saving) * survives(passed, failed + 1, True)

    needs = f"{SAVES_TO_DECIDE - passes} passes before {SAVES_TO_DECIDE - failures} failures, at "
    helped = (", with ", aid) if aid else ()
    return looked_up(survives(passes, failures, True), needs, save, *helped).per(rulings.BLEEDING)
