"""A Silent Death cannon: reading its figures as they are typed, and rolling it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sheets.core.dice import Dice
from sheets.core.numbers import with_plain_minus
from sheets.core.sheet import Sheet
from sheets.core.value import Number, Value, fact
from sheets.core.words import quoted
from sheets.engine.events import AttackRolled, DamageRolled, Outcome
from sheets.engine.referee import Referee, RefereedUnit
from sheets.engine.scope import Scope
from sheets.systems.d20.fighter.rulings import CANNON

if TYPE_CHECKING:  # A sheet needs this module, and should not load the code of play.
    from sheets.systems.d20.fighter.spacecraft import Spacecraft

_DAMAGE = re.compile(r"(l|lo|low|m|med|medium|h|hi|high|all)\.?([+-][0-9]{1,4})?")
_BAND = r"(?:[0-9]{1,4}-)?([0-9]{1,4})"
_RANGE = re.compile(rf"{_BAND}[/,;]{_BAND}[/,;]{_BAND}(?:hex|hexes)?")
_RANGE_MODIFIERS = (1, 0, -1)
"""For short, medium and long range."""
_RULES = {"l": "Low", "m": "Medium", "h": "High", "a": "All"}


def _tidied(text: str) -> str:
    return "".join(with_plain_minus(text).lower().split())


def read_damage(text: str) -> tuple[str, int] | None:
    match = _DAMAGE.fullmatch(_tidied(text))
    return (_RULES[match[1][0]], int(match[2] or 0)) if match else None


def read_range(text: str) -> tuple[int, ...] | None:
    """The furthest hex of each band."""
    match = _RANGE.fullmatch(_tidied(text))
    ends = tuple(map(int, match.groups())) if match else ()
    return ends if ends and list(ends) == sorted(ends) else None


def check_figures(weapon: Mapping[str, Any], stats: Scope) -> None:
    for field, read, example in (
        ("damage", read_damage, "Low+1, Medium, High+2 or All"),
        ("range", read_range, "3/9/10"),
    ):
        if weapon[field] and not read(weapon[field]):
            trouble = f"the {field} {quoted(weapon[field])} cannot be read, so it is rolled at the table"
            stats.warn(field, f"{weapon['name']}: {trouble}. Write it like {example}.")


def attack_dice(own: str | None, gunner: Value, to_hit: Number) -> Value:
    assert isinstance(gunner.amount, Dice)
    roll = Dice.parse(own).and_also(gunner.amount) if own else gunner.amount
    return fact(roll.plus(int(to_hit)), *([f"{own} weapon dice + "] if own else []), gunner, " + ", to_hit).per(CANNON)


@dataclass(frozen=True)
class Cannon:
    key: str
    name: str
    dice: Dice
    """The weapon's dice and then the gunner's die, plus the weapon's to-hit."""
    rule: str
    plus: int
    ranges: tuple[int, ...]

    def range_modifier(self, distance: int) -> int | None:
        """None if it does not reach."""
        bands = zip(self.ranges, _RANGE_MODIFIERS, strict=True)
        return next((modifier for furthest, modifier in bands if distance <= furthest), None)

    def damage(self, faces: Sequence[int], adds_matches: bool) -> int:
        ordered = sorted(faces)
        if self.rule == "All":
            return max(sum(ordered) + self.plus, 0)
        die = ordered[{"Low": 0, "Medium": (len(ordered) - 1) // 2, "High": -1}[self.rule]]
        return max(die * (ordered.count(die) if adds_matches else 1) + self.plus, 0)

    def roll(
        self, referee: Referee, by: RefereedUnit, target: RefereedUnit, defense: int, modifier: int, adds_matches: bool
    ) -> int | None:
        """Gives the hit boxes, or None for a miss."""
        purpose, first = f"for the {self.name}", len(referee.faces)
        total, faces = self.dice.roll(lambda sides: referee.roll(sides, purpose, by))
        boxes = self.damage(faces, adds_matches) if total + modifier >= defense else None
        if referee.is_listening:
            outcome = Outcome.MISS if boxes is None else Outcome.HIT
            throw = referee.thrown_since(first, total, self.dice)
            referee.tell(AttackRolled(by.id, target.id, outcome, throw, modifier or None, self.name))
            if boxes is not None:
                extras = ((self.rule, boxes - self.plus), *((("plus", self.plus),) if self.plus else ()))
                referee.tell(DamageRolled(by.id, boxes, extras=extras, joins=True))
        return boxes

    def fire_at(
        self, referee: Referee, by: RefereedUnit, craft: "Spacecraft", hexes: int, section: str, adds_matches: bool
    ) -> int | None:
        """Gives the damage that got through, or None for a miss. The caller then calls `after_hits`."""
        defense, modifier = craft.figure("defensive_value"), self.range_modifier(hexes) or 0
        boxes = self.roll(referee, by, craft, defense, modifier, adds_matches)
        return None if boxes is None else craft.absorb(referee, boxes, "fighter", section)


def cannon_at(sheet: Sheet, key: str, weapon: Mapping[str, Any]) -> Cannon | None:
    """None if nobody fires it, or its figures cannot be read."""
    damage, ranges, attack = (
        read_damage(weapon["damage"]),
        read_range(weapon["range"]),
        sheet.stats.get(f"{key}.attack"),
    )
    if not (damage and ranges and "dice" in weapon and attack and attack.applies):
        return None
    return Cannon(key, weapon["name"], sheet.dice(attack.key), *damage, ranges)
