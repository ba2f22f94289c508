"""Calculators for fighters and capital ships."""

from sheets.core.value import Number, dice, looked_up, undefined
from sheets.rules.builder import Builder
from sheets.rules.calculator import calculator
from sheets.rules.d20 import flight, hull
from sheets.rules.d20 import space_rulings as rulings
from sheets.rules.inputs import whole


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


@calculator("flight-skill", "Piloting and Gunnery level", check=whole("Piloting check", -100, 1000, example=21))
def flight_skill(out: Builder, check: Number) -> None:
    """The Silent Death level that a Piloting check gives, with its dice."""
    level = out.number("level", "Level", flight.flight_level(check))
    out.stat("attack_die", "Attack die", flight.attack_die(level))
    out.stat("turn_die", "Hard-turn die", flight.turn_die(level))


@calculator(
    "parachute",
    "Parachute",
    fall=whole("Fall", 0, 1_000_000, "ft", "The whole drop, from ejecting to the ground.", example=2000),
    height=whole("Opening height", 0, 1_000_000, "ft", "How far above the ground the chute opens.", example=1500),
    drive=whole("Drive", 0, 100, about="The drive that the fighter was moving at.", default=0),
)
def parachute(out: Builder, fall: Number, height: Number, drive: Number) -> None:
    """Falling damage after ejecting, and the lowest safe opening."""
    if height > fall:
        out.warn("height", f"The chute cannot open above the start of the fall, so it opens at {int(fall):,} ft.")
    falling = (fall / 10).round_down().named("falling dice")
    removed = ((height.at_most(fall) - 50 * drive) / 5).round_down().at_least(0).named("dice removed")
    left = out.number("dice", "Dice left", (falling - removed).at_least(0).per(rulings.PARACHUTE))
    out.stat("damage", "Damage", dice(left, 6))
    safe = 5 * falling + 50 * drive if falling else looked_up(0, "so short a fall does no damage")
    if out.number("safe_height", "Lowest safe opening", safe.per(rulings.PARACHUTE), "ft") > fall:
        out.warn("fall", "The fall is too short for a safe landing at this drive.")
