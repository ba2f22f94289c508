"""Calculators for fighters."""

from sheets.core.value import Number, dice, looked_up
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import whole
from sheets.systems.d20.fighter import flight, rulings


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
