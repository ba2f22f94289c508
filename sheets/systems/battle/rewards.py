"""Loot and XP, for the characters of any rule set."""

from collections.abc import Callable, Mapping
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.numbers import as_exact
from sheets.core.schemas import schema_of
from sheets.core.value import show
from sheets.core.words import in_sentence
from sheets.engine.action import Action, When, Who
from sheets.engine.gains import Gain
from sheets.engine.inputs import Schema, decimal, text, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant

Find = tuple[Gain, str]
"""Where an item goes, and what the log calls it."""


def as_gear(name: str, quantity: int) -> Find:
    return Gain("gear", quantity, {"name": name}), name + (f" ×{quantity}" if quantity > 1 else "")


def is_enough_for_a_level(unit: Combatant, xp: int) -> bool:
    """It is never so in a rule set that has no table of levels."""
    needed = unit.sheet.stats.get("next_level_xp")
    return needed is not None and needed.applies and xp > 0 and xp >= unit.figure("next_level_xp")


def reward_actions(
    unit: Combatant, money_field: str = "", place_for: Callable[[str, int], Find] = as_gear
) -> list[Action]:
    """Only an individual has a record on which to keep loot and XP."""
    if not unit.is_individual:
        return []
    fields = schema_of(unit.sheet.kind).children

    def loot(referee: Referee, item: str | None, quantity: int = 1, money: float | None = None) -> None:
        if not (item or money):
            raise Refusal("Give an item, or some money.")
        if money:
            unit.gains.append(Gain(money_field, money))
            now = as_exact(unit.record[money_field]) + as_exact(money)
            if now < fields[money_field].schema["minimum"]:
                raise Refusal(f"{unit.name} has only {unit.record[money_field]:,}.")
            change = "{unit} gains {money}, and has {now}." if money > 0 else "{unit} spends {money}, and has {now}."
            referee.note(unit, change, money=show(as_exact(abs(money))), now=show(now))
        if item:
            gain, called = place_for(item, quantity)
            unit.gains.append(gain)
            place = in_sentence(fields[gain.field_name].title)
            referee.note(unit, "{unit} takes {item}, under {place}.", item=called, place=place)

    def gain_xp(referee: Referee, amount: int) -> None:
        now = max(unit.record["xp"] + amount, 0)
        unit.gains.append(Gain("xp", now - unit.record["xp"]))
        change = (
            "{unit} gains {amount:,} XP, and has {now:,}."
            if amount >= 0
            else "{unit} loses {amount:,} XP, and has {now:,}."
        )
        referee.note(unit, change, amount=abs(now - unit.record["xp"]), now=now)
        if is_enough_for_a_level(unit, now):
            referee.note(unit, "That is enough for a new level.")

    inputs: dict[str, Schema] = {"item": text("Item")}
    if "quantity" in fields["gear"].item.children:
        inputs["quantity"] = whole("How many", 1, 100_000, default=1)
    if money_field:
        number: Any = whole if fields[money_field].type == "integer" else decimal
        money = number(fields[money_field].title, -(10**9), 10**9, about="A minus spends.")
        inputs = {"money": money | {"x-money": True}, **inputs}
    xp: Mapping[str, Schema] = {"amount": whole("XP", -(10**7), 10**7, example=0)}
    return [
        Action("loot", "Loot", loot, inputs, when=When.TRADING, by=Who.PLAYER),
        *([Action("xp", "Gain XP", gain_xp, xp, when=When.TRADING, by=Who.PLAYER)] if "xp" in fields else []),
    ]
