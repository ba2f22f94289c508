"""Area damage to something that fills several squares."""

from functools import lru_cache

from sheets.core.value import Number, on_integers
from sheets.engine.builder import Builder
from sheets.systems.d20.character.rulings import STRAFING
from sheets.systems.d20.ground import rulings

_FEET_A_SQUARE = 5


def blast_damage(damage: Number, squares: Number, dr: Number, rule: str) -> Number:
    if rule == "per_square":
        return ((damage - dr).at_least(0) * squares).per(rulings.AREA_PER_SQUARE)
    return (damage * squares - dr).at_least(0).per(rulings.AREA_DAMAGE)


plain_blast_damage = on_integers(blast_damage)


@lru_cache(maxsize=64)
def squares_covered(radius: int) -> int:
    """Counts the squares in a blast of so many feet around a corner. Every second diagonal counts double."""
    steps, in_a_quarter = radius // _FEET_A_SQUARE, 0
    for far in range(1, steps + 1):
        near = min(far, 2 * (steps - far) + 1)
        in_a_quarter += 2 * near - 1 if near == far else 2 * near  # The square on the diagonal counts once.
    return max(4 * in_a_quarter, 1)


def least_roll_to_deal(damage: int, squares: int, dr: int, rule: str) -> int:
    """The reverse of `blast_damage`."""
    return -(-damage // squares) + dr if rule == "per_square" else -(-(damage + dr) // squares)


def blast_in_words(radius: int) -> str:
    return (
        f"{radius} ft. Others in it take half on Reflex DC 15. A vehicle takes it for each of its squares, "
        f"up to {squares_covered(radius):,}."
    )


def blast_reminder(out: Builder) -> tuple[str, str]:
    when = "after" if out.house_rule("area_damage") == "per_square" else "before"
    return "Blasts:", f"multiply by the squares covered, {when} DR. One save serves for all."


def strafing_dr(armor: Number) -> Number:
    return (2 * armor).per(STRAFING)
