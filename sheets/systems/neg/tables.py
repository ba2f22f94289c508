"""The fixed charts of Neg, and the formulas that both the sheet and an attack need."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

from sheets.core.blocks import Table, Text
from sheets.core.dice import Dice
from sheets.core.value import Number, given, looked_up
from sheets.systems.neg import rulings

_INCHES = (Fraction(1, 2), 1, Fraction(9, 4), Fraction(9, 2), 9, 18, 36, 60, 108, 216, 360, 600, 900, 1800, 3600)


@dataclass(frozen=True)
class Location:
    to_hit: int
    times: Fraction
    effect: str = ""


LOCATIONS = {
    "center": Location(0, Fraction(1)),
    "belly": Location(-4, Fraction(1), "may stun or bleed"),
    "shoulder": Location(-4, Fraction(1, 2)),
    "arm": Location(-4, Fraction(1, 2), "may disarm"),
    "leg": Location(-4, Fraction(1, 2), "costs 5 ft of movement"),
    "head": Location(-8, Fraction(2)),
    "hand": Location(-10, Fraction(1, 2), "may disarm"),
    "foot": Location(-10, Fraction(1, 2), "costs 10 ft of movement"),
    "eye": Location(-14, Fraction(2), "blinds"),
}

FUMBLES = {
    -5: "Stumble, and lose the next move.",
    -10: "Fall, and lose the next move.",
    -15: "Fall, and lose the next turn.",
    -20: "Fall, and lose the next turn and your weapon.",
}
"""Each effect is listed under the lowest result that gives it."""
WORST_FUMBLE = "Anything that the GM likes."

TARGET_NUMBERS = Table(
    "Target numbers",
    ["Easy", "Routine", "Difficult", "Expert", "Heroic", "Epic", "Legendary"],
    [["12", "15", "20", "30", "40+", "50+", "75+"]],
    "Meet it on d20 + your total. A natural 20 adds another roll. Out of danger, a needed 10 or less is not rolled.",
    text_columns=(),
)
HIT_LOCATIONS = Table(
    "Hit locations",
    ["Aim at", "Attack", "Damage", "Also"],
    [[name.capitalize(), f"{each.to_hit:+}", f"×{each.times}", each.effect] for name, each in LOCATIONS.items()],
    "Damage is multiplied after armor, and precision damage never is.",
    text_columns=(0, 3),
)
CRITICAL_MISSES = Table(
    "Critical misses",
    [],
    [*([f"{low + 4} to {low}", effect] for low, effect in FUMBLES.items()), ["-21 or less", WORST_FUMBLE]],
    "On a natural 1, subtract another open d20 and add your attack.",
    text_columns=(1,),
)
CRITICAL_HITS = Text("Critical hits", [("Each full 10", "over the target number adds 1d6 damage.")])
TIMING = Text(
    "Acting out of turn",
    [
        ("Each turn", "gives a swift, a move and an attack action, in any order."),
        ("Hold:", "keep an action for a later second, until your next turn."),
        ("Ready:", "name an action and take it at any moment. Rivals go in the order of a combat sense roll."),
        ("Dropped while ready,", "you still act, unless you rolled 10 or more below your attacker."),
        ("Abort:", "block, dodge or dive now, and give up your next move. A full abort costs the whole turn."),
        (
            "Order:",
            "highest initiative first, and ties act together.",
        ),
    ],
)


def size_adjustment(height: Number) -> Number:
    row = max(bisect_right(_INCHES, 12 * height.amount) - 1, 0)
    return looked_up(14 - 2 * row, "the size chart at ", height).per(rulings.SIZE)


def strength_in_a_charge(usual: Number, feet: int, weapon_dice: Dice) -> Number:
    """A run adds Str damage up to the weapon's best roll. It never takes away what a bonus has given past that."""
    strength = usual + given(feet // 5 if feet >= 10 else 0, "for the run")
    return strength.at_most(given(max(weapon_dice.maximum, 0, int(usual)), "best roll")).per(rulings.STRENGTH)
