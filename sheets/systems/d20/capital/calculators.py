"""Calculators for capital ships."""

from sheets.core.value import Number, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import whole
from sheets.systems.d20.capital import hull, rulings


@calculator(
    "capital-hit",
    "Capital weapon to hit",
    distance=whole("Distance", 0, 100_000, "hexes", example=10),
    speed=whole("Target speed", 0, 10_000, about="Current drive, or the hexes a capital ship last moved.", example=2),
    sensors=whole("Sensors", 0, 1_000_000, about="Powered sensors in the section that fires.", example=40),
)
def capital_hit(out: Builder, distance: Number, speed: Number, sensors: Number) -> None:
    """The d% that a capital weapon needs, and its chance."""
    if not sensors:
        reason = "A section without powered sensors cannot fire."
        out.stat("to_beat", "Number to beat", undefined(reason))
        out.stat("roll", "Roll needed", undefined(reason))
        out.number("chance", "Chance to hit", looked_up(0, reason).per(rulings.TO_HIT), style="chance")
        return
    to_beat = out.number("to_beat", "Number to beat", hull.number_to_beat(distance * speed, sensors))
    roll = hull.lowest_hit(to_beat)
    out.stat("roll", "Roll needed", roll if roll <= 100 else undefined("No d% is high enough."), style="or_more")
    out.number("chance", "Chance to hit", hull.chance_to_hit(to_beat), style="chance")
