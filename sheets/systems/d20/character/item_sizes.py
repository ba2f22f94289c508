"""A picked weapon, armor or piece of gear, as it is made for its bearer's size."""

import re
from fractions import Fraction
from typing import Any

from sheets.systems.d20.records import Item
from sheets.systems.d20.sizes import SIZES

_SMALLER = {"1d2": "1", "1d3": "1d2", "1d4": "1d3", "1d6": "1d4", "1d8": "1d6", "1d10": "1d8", "1d12": "1d10"}
_SMALLER |= {"2d4": "1d6", "2d6": "1d10", "2d8": "2d6", "2d10": "2d8"}
_LARGER = {
    "1": "1d2",
    "1d2": "1d3",
    "1d3": "1d4",
    "1d4": "1d6",
    "1d6": "1d8",
    "1d8": "2d6",
    "1d10": "2d8",
    "1d12": "3d6",
}
_LARGER |= {
    "2d4": "2d6",
    "2d6": "3d6",
    "2d8": "3d8",
    "2d10": "4d8",
    "3d6": "4d6",
    "3d8": "4d8",
    "4d6": "6d6",
    "4d8": "6d8",
}
_LARGER |= {"6d6": "8d6", "6d8": "8d8"}
# Where two sets of dice lead to the same one, the way back is to the commoner.
_UP_TO_MEDIUM = {small: usual for usual, small in _SMALLER.items()} | {"1d6": "1d8", "1d10": "2d6"}
_DOWN_TO_MEDIUM = {large: usual for usual, large in _LARGER.items()} | {"2d6": "1d8", "3d6": "2d6"}
_ARMOR_WEIGHTS = (*[Fraction(1, 10)] * 3, Fraction(1, 2), *map(Fraction, (1, 2, 5, 8, 12)))
_ARMOR_PRICES = (*[Fraction(1, 2)] * 3, 1, 1, 2, 4, 8, 16)


def _steps(size: str) -> int:
    return SIZES.index(size) - SIZES.index("medium")


def damage_for(damage: str, size: str, made_for: str = "medium") -> str:
    """Only the first dice are the weapon's own, so only they change. Dice that the table lacks stay as they are."""
    start, end = _steps(made_for), _steps(size)
    growing = [_UP_TO_MEDIUM if step < 0 else _LARGER for step in range(start, end)]
    shrinking = [_DOWN_TO_MEDIUM if step > 0 else _SMALLER for step in range(start, end, -1)]
    if not (first := re.match(r"\d+d\d+|1$", damage)):
        return damage
    dice = first[0]
    for table in (*growing, *shrinking):
        dice = table.get(dice, dice)
    return dice + damage[first.end() :]


def weight_factor(category: str, size: str) -> Fraction:
    """Gives how many times a Medium one's weight a weapon, a suit or a shield of this size has."""
    return Fraction(2) ** _steps(size) if category == "weapon" else _ARMOR_WEIGHTS[SIZES.index(size)]


def weight_for(item: Item, size: str) -> float:
    if item["category"] == "gear":
        factor = Fraction(1, 4) if item["sized"] and _steps(size) < 0 else Fraction(1)
    else:
        factor = weight_factor(item["category"], size)
    return _scaled(item["weight"], factor)


def price_for(item: Item, size: str) -> float:
    by_category = {"gear": 1, "weapon": 2 ** max(_steps(size), 0)}
    return _scaled(item["price"], by_category.get(item["category"], _ARMOR_PRICES[SIZES.index(size)]))


def _scaled(amount: float, factor: Fraction | int) -> float:
    exact = Fraction(str(amount)) * factor
    return int(exact) if exact.denominator == 1 else float(exact)


def as_gear(item: Item, size: str) -> dict[str, Any]:
    return {"name": item["name"], "weight": weight_for(item, size)}


def as_weapon(item: Item, size: str) -> dict[str, Any]:
    grip = "two_handed" if item["heft"] == "two_handed" else "one_handed"
    own = {"damage": damage_for(item["damage"], size), "grip": grip, "light": item["heft"] == "light"}
    return {**item, **as_gear(item, size), **own}


def as_armor(item: Item, size: str) -> dict[str, Any]:
    bonus = item["bonus"] // 2 if _steps(size) < -1 else item["bonus"]
    return {**item, **as_gear(item, size), "type": item["category"], "bonus": bonus}
