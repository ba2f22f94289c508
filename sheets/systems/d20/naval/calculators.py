"""Calculators for ships."""

from sheets.core.schemas import schema_of
from sheets.core.value import Number, Value, fact, looked_up
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import like, whole
from sheets.systems.d20 import sizes
from sheets.systems.d20.naval import rulings
from sheets.systems.d20.naval.gunnery import DAMAGE_PER_PIP

_SIZE = schema_of("ship").children["size"]


@calculator(
    "naval-gun",
    "Naval gun",
    roll=whole("Accuracy roll", -100, 1000, example=4),
    distance=whole("Distance", 0, 10_000, "hexes", example=6),
    component=like(_SIZE, "Size of the component", "Leave empty to aim at the hull."),
    ship=like(_SIZE, "Size of the ship", example="colossal++"),
    damage_roll=whole("Damage roll", 0, 10_000, about="Leave empty before rolling."),
    hardness=whole("Hardness", 0, 100_000, default=0),
)
def naval_gun(
    out: Builder,
    roll: Number,
    distance: Number,
    component: str | None,
    ship: str,
    damage_roll: Number | None,
    hardness: Number,
) -> None:
    """Whether a shot hits the component, the hull or nothing."""
    hit: Value = fact("miss", "no total is above ", distance)
    for target, size in (("hull", ship), ("component", component)):
        if not size:
            continue
        result = out.number(f"{target}_total", f"Total against the {target}", roll + sizes.naval_bonus(size))
        if result > distance:
            hit = fact(target, result, " is above ", distance)
    out.stat("hit", "Hit", hit.per(rulings.NAVAL_GUNS))
    if damage_roll is not None:
        out.number(
            "damage",
            "Damage",
            looked_up(0, "a miss") if hit.amount == "miss" else (DAMAGE_PER_PIP * damage_roll - hardness).at_least(0),
        )
