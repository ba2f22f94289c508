"""Area damage to something that fills several squares."""

from sheets.core.value import Number, on_integers
from sheets.engine.builder import Builder
from sheets.systems.d20.character.rulings import STRAFING
from sheets.systems.d20.ground import rulings


def blast_damage(damage: Number, squares: Number, dr: Number, rule: str) -> Number:
    if rule == "per_square":
        return ((damage - dr).at_least(0) * squares).per(rulings.AREA_PER_SQUARE)
    return (damage * squares - dr).at_least(0).per(rulings.AREA_DAMAGE)


plain_blast_damage = on_integers(blast_damage)


def blast_reminder(out: Builder) -> tuple[str, str]:
    when = "after" if out.house_rule("area_damage") == "per_square" else "before"
    return "Blasts:", f"multiply by the squares covered, {when} DR. One save serves for all."


def strafing_dr(armor: Number) -> Number:
    return (2 * armor).per(STRAFING)
