"""Calculators for grapples."""

from sheets.core.value import Number, fact, looked_up
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import whole
from sheets.systems.d20.character import rulings


@calculator(
    "grapple",
    "Starting a grapple",
    attack=whole("Attack roll", -100, 500, about="The attacker's total.", example=17),
    touch_ac=whole("Touch AC", -100, 500, example=13),
    reflex=whole("Reflex save", -100, 500, about="The defender's total. Leave empty if there is no resistance."),
)
def grapple(out: Builder, attack: Number, touch_ac: Number, reflex: Number | None) -> None:
    """Whether a grapple begins. Anyone may join one without a roll."""
    to_beat = out.number("to_beat", "Number to beat", touch_ac if reflex is None else touch_ac.at_least(reflex))
    out.stat("starts", "The grapple begins", fact(attack > to_beat, attack, " against ", to_beat).per(rulings.GRAPPLE))


@calculator(
    "grapple-action",
    "Acting in a grapple",
    initiative=whole("Initiative", -100, 500, about="What the grappler has left this round.", example=15),
    cost=whole("Cost", 0, 100, about="The action's usual cost, as the GM sets it.", example=4),
    repeats=whole("Times done", 0, 100, about="How often it was already done this round.", default=0),
)
def grapple_action(out: Builder, initiative: Number, cost: Number, repeats: Number) -> None:
    """What an action costs in initiative. Whoever has the most left acts next."""
    price = out.number("cost", "Cost now", (cost + repeats).per(rulings.GRAPPLE))
    out.stat("affordable", "Enough is left", fact(price <= initiative, price, " against ", initiative))
    left = initiative - price if price <= initiative else looked_up(initiative.amount, "unchanged")
    out.number("initiative_left", "Initiative left", left)
