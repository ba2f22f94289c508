"""The formulas of a moving automotive."""

from sheets.core.value import Number, Value, dice, fact, show
from sheets.systems.d20.fighter.flight import flight_level, turn_die
from sheets.systems.d20.ground import rulings

FREE_SPEED_CHANGE = 20
WORST_DRIFT = 10
VEER_DIRECTIONS = (("1", -1, 1), ("2", -1, 2), ("3-4", 0, 1), ("5", 1, 2), ("6", 1, 1))
"""The faces of the d6, and the squares across for so many ahead."""


def squares_per_round(speed: Number) -> Number:
    return (speed * 8 / 5).round_down().per(rulings.SPEEDS)


def tens(speed: Number) -> Number:
    return (speed / 10).round_down()


def driver_turn_die(piloting: Number, own: str | None = None) -> Value:
    return turn_die(flight_level(10 + piloting).named("level, taking 10"), own).per(rulings.DRIVER)


def times(roll: Value, factor: Number) -> Value:
    """Dice whose total is multiplied, perhaps by a fraction."""
    if factor.amount == 1:
        return roll
    return fact(f"{roll.amount}×{show(factor.amount)}", roll, " × ", factor)


def turn_radius(die: Value, speed: Number) -> Value:
    return times(die, speed / 5).per(rulings.TURN_RADIUS)


def tightest_radius(roll: Number, speed: Number) -> Number:
    return (roll * speed / 5).round_down().per(rulings.TURN_RADIUS)


def reaction_distance(roll: Number, initiative: Number, speed: Number) -> Number:
    return (roll - initiative).at_least(0) * speed / 20


def occupant_damage(speed: Number) -> Value:
    return dice(tens(speed), 4)


def impact_damage(speed: Number) -> Value:
    """It is the damage for jumping out, and for each ton of a crash."""
    return dice(tens(speed), 6)


def crash_damage(speed: Number, tons: Number) -> Value:
    return times(impact_damage(speed), tons)


def veer_distance(result: Number) -> Number:
    return (10 * (result - WORST_DRIFT if result > WORST_DRIFT else result.at_least(0))).per(rulings.VEERING)


def veer_line(face: int) -> str:
    _, across, ahead = next(way for way in VEER_DIRECTIONS if str(face) in way[0])
    return f"1 {'left' if across < 0 else 'right'} for {ahead} ahead" if across else "straight ahead"
