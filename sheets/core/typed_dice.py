"""Dice with a type, such as "1d6 fire, 2d6 cold"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.words import listed, quoted


class TypedDice(NamedTuple):
    dice: Dice
    type: str = ""

    def __str__(self) -> str:
        return f"{self.dice} {self.type}".strip()


@lru_cache(maxsize=1024)
def parse_typed_dice(text: str) -> tuple[TypedDice, ...]:
    parts = re.split(r"[,;]|\b(?:plus|and)\b|(?<=[a-z]{2}) ?\+", text.casefold())
    found = []
    for part in filter(None, (each.strip().removeprefix("+").removesuffix(" damage") for each in parts)):
        dice, _, last_word = part.rpartition(" ")
        is_typed = bool(dice) and last_word.isalpha()
        found.append(TypedDice(Dice.parse(dice), last_word) if is_typed else TypedDice(Dice.parse(part)))
    return tuple(found)


def typed_dice_text(parts: Sequence[TypedDice]) -> str:
    return ", ".join(map(str, parts))


def tidy_typed_dice(text: str, types: Sequence[str]) -> str:
    """Refuses a type that is not listed."""
    if not (parts := parse_typed_dice(text)):
        raise Refusal(f"{quoted(text)} has no dice in it.")
    for each in parts:
        if each.type and each.type not in types:
            raise Refusal(f"{quoted(each.type)} is no type of damage. Use {listed(types, 'or')}, or only the dice.")
    return typed_dice_text(parts)
