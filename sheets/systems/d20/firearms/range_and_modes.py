"""Range, fire modes and penetration."""

import math
from collections.abc import Collection

from sheets.core.value import Number, Value, fact, looked_up
from sheets.systems.d20.firearms import rulings

RANGE_BANDS = 10
THROWN_RANGE_BANDS = 5
BURST_SHOTS = 3
PENETRATION_LOSS = 8
SNEAK_ATTACK_FEET = 30
RAPID_SHOT_PENALTY = 2
"""The ranged attack on the sheet has this penalty. A fire mode that gains no shot by it gets it back."""
POINT_BLANK_FEET = 30
POINT_BLANK_BONUS = 1


def range_penalty(increments: Number, scope_rule: str | None) -> Number:
    """`scope_rule` is the house rule for scopes, or None without one."""
    if scope_rule == "halve":
        return (-1 * increments).per(rulings.HALVED_RANGE)
    if scope_rule:
        return (-2 * (increments - looked_up(1, "the scope").named("scope")).at_least(0)).per(rulings.SCOPE)
    return (-2 * increments).per(rulings.RANGE)


def auto_penalties(bullets: int, rule: str) -> Value:
    if rule == "flat":
        return fact((-2 * bullets,) * bullets, f"-2 × {bullets} bullets, for each").per(rulings.FLAT_FIRE)
    free = rule == "first_free"
    first = 0 if free else -2
    penalties = tuple(first - 2 * earlier for earlier in range(bullets))
    return fact(penalties, "each bullet is 2 worse than the last").per(
        rulings.FIRST_FREE if free else rulings.AUTO_FIRE
    )


def auto_fire_bonuses(bullets: int, rule: str, attack: int) -> tuple[int, ...]:
    """The attack bonus of each bullet in auto fire."""
    penalties = auto_penalties(bullets, rule).amount
    assert isinstance(penalties, tuple)
    return tuple(attack + each for each in penalties)


def far_shot(increment: Number, is_thrown: bool = False) -> Number:
    return (2 * increment if is_thrown else (increment * 3 / 2).round_down()).noting("Far Shot")


def burst_of(attack: int) -> tuple[int, ...]:
    return (attack - 1,) * BURST_SHOTS


def bullets_per_square(rate: Number, spread: Number) -> Number:
    return (rate / spread).round_down().per(rulings.CHAIN_FIRE)


def cone_depth(spread: Number) -> Number:
    return looked_up(math.isqrt(int(spread)), "the square root of ", spread).per(rulings.CHAIN_FIRE)


def shifted(penalties: Value, bonus: Number) -> Value:
    """The attack bonus for each of a list of penalties."""
    assert isinstance(penalties.amount, tuple)
    return fact(tuple(int(bonus) + each for each in penalties.amount), bonus, " with ", penalties.named("penalties"))


def critical_text(threat: int, multiplier: int) -> str:
    return f"{'20' if threat >= 20 else f'{threat}-20'}/×{multiplier}"


def critical(threat: Number, multiplier: Number) -> Value:
    return fact(critical_text(int(threat), int(multiplier)), threat, ", and a second hit confirms for ", multiplier)


def extra_attacks(traits: Collection[str], is_ranged: bool = False) -> int:
    """How many more a full attack has at its highest bonus, from haste and from Rapid Shot."""
    from_haste = 1 if "extra_attack" in traits else 0
    return from_haste + 1 if is_ranged and "rapid_shot" in traits else from_haste


def further_attacks(first: Number, base_attack: Number, extra: int = 0) -> Value:
    """Gives the bonuses of a full attack, in which `extra` more attacks come at the highest bonus."""
    count = min(max((int(base_attack) + 4) // 5, 1), 4)
    more = (", then 5 lower each time, as often as ", base_attack, " allows") if count > 1 else ()
    return fact((int(first),) * extra + tuple(int(first) - 5 * each for each in range(count)), first, *more)


def off_hand_attacks(first: Number, count: int) -> Value:
    more = [", then 5 lower"] if count > 1 else []
    return fact(tuple(int(first) - 5 * each for each in range(count)), first, *more)
