"""Calculators for driving, and for blasts and strafing from the air."""

from sheets.core.dice import Dice
from sheets.core.value import Number, dice, fact, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import decimal, flag, whole
from sheets.systems.d20.ground import motion, rulings
from sheets.systems.d20.ground.blasts import blast_damage, strafing_dr
from sheets.systems.d20.open_d20 import check_chance

_SPEED = whole("Speed", 0, 2000, "MPH", example=40)
_PILOTING = whole("Piloting bonus", -100, 200, default=0)
_D20 = whole("d20", 1, 20, example=14)
_SQUARES = whole("Squares covered", 1, 100_000, about="How many of the target's squares are in the blast.", default=1)
_DR = whole("DR", 0, 100_000, default=0)
_SAVED = flag("Reflex save made", "It halves the damage to every square.")


def _rate(speed: Number, used: Number, out: Builder) -> Number:
    rate = motion.squares_per_round(speed).named("squares a round")
    if used > rate:
        out.warn("used", f"At {int(speed)} MPH a round has only {int(rate)} squares.")
    return rate


@calculator(
    "speed-change",
    "Changing speed",
    speed=whole("Speed", 0, 2000, "MPH", example=20),
    used=whole("Squares used", 0, 10_000, about="So far this round.", default=0),
    new_speed=whole("New speed", 0, 2000, "MPH", example=40),
)
def speed_change(out: Builder, speed: Number, used: Number, new_speed: Number) -> None:
    """The squares left this round after speeding up or slowing down."""
    rate = _rate(speed, used, out)
    new_rate = out.number("squares_per_round", "New squares a round", motion.squares_per_round(new_speed))
    if abs(int(new_speed - speed)) > motion.FREE_SPEED_CHANGE:
        out.warn("new_speed", "A car gains or sheds 20 MPH a round at most. To shed more, brake.")
    unused = (rate - used).at_least(0) / rate if rate else looked_up(1, "from a standstill").named("whole round")
    out.number("squares_left", "Squares left", (unused * new_rate).round_down().per(rulings.SPEED_CHANGE))


@calculator(
    "braking",
    "Braking hard",
    speed=_SPEED,
    divisor=whole("Divide by", 2, 25, about="It is also the Piloting DC.", example=4),
    used=whole("Squares used", 0, 10_000, about="So far this round.", default=0),
    piloting=_PILOTING,
)
def braking(out: Builder, speed: Number, divisor: Number, used: Number, piloting: Number) -> None:
    """The speed and squares left after hard braking, and the chance not to veer."""
    out.number("new_speed", "New speed", (speed / divisor).round_down(), "MPH")
    left = (_rate(speed, used, out) - used).at_least(0)
    out.number("squares_left", "Squares left", (left / divisor).round_down())
    out.number("dc", "Piloting DC", divisor)
    out.number("chance", "Chance to keep control", check_chance(int(divisor - piloting)), style="chance")


@calculator(
    "turning",
    "Hard turn",
    speed=_SPEED,
    piloting=_PILOTING,
    roll=whole("Die rolled", 1, 20, about="The hard-turn die. Leave empty before rolling."),
    needed=whole("Radius of the bend", 0, 10_000, "squares", "Leave empty for the radius alone."),
)
def turning(out: Builder, speed: Number, piloting: Number, roll: Number | None, needed: Number | None) -> None:
    """The tightest turn that a driver can make."""
    die = out.stat("turn_die", "Hard-turn die", motion.driver_turn_die(piloting)).value
    assert isinstance(die.amount, Dice)
    if roll is None:
        out.stat("radius", "Radius", motion.turn_radius(die, speed), "squares")
    else:
        if roll > die.amount.maximum:
            out.warn("roll", f"This driver rolls a {die.amount}, which cannot show {int(roll)}.")
        radius = out.number("radius", "Radius", motion.tightest_radius(roll, speed), "squares")
        if needed is not None:
            out.stat("veers", "It veers", fact(radius > needed, radius, " against ", needed))
    if needed is not None:
        sides = die.amount.maximum
        radii = (motion.tightest_radius(Number(face), speed) for face in range(1, sides + 1))
        faces = given(sum(1 for each in radii if each <= needed), "tight enough faces")
        out.number("chance", "Chance to make the bend", faces / sides, style="chance")


@calculator(
    "reaction-distance",
    "Reaction distance",
    speed=_SPEED,
    roll=_D20,
    initiative=whole("Initiative bonus", -100, 100, default=0),
)
def reaction_distance(out: Builder, speed: Number, roll: Number, initiative: Number) -> None:
    """How far a vehicle travels before its driver can respond."""
    out.number("squares", "Distance", motion.reaction_distance(roll, initiative, speed), "square|squares")


@calculator(
    "veering",
    "Veering",
    roll=_D20,
    piloting=_PILOTING,
    direction=whole("d6", 1, 6, about="Leave empty before rolling."),
)
def veering(out: Builder, roll: Number, piloting: Number, direction: Number | None) -> None:
    """Where a vehicle goes once it is out of control."""
    result = out.number("result", "Result", roll - piloting)
    rolls_over = result > motion.WORST_DRIFT
    out.stat("outcome", "Outcome", fact("rolls" if rolls_over else "drifts", result, ", and 11 or more rolls"))
    out.number("distance", "Distance", motion.veer_distance(result), "ft")
    if direction is not None:
        out.stat("direction", "Direction", fact(motion.veer_line(int(direction)), "for ", direction))
    hurt = fact(Dice.of(1, 6), "for rolling over") if rolls_over else undefined("A drift hurts nobody.")
    out.stat("occupant_damage", "Damage to occupants", hurt)


@calculator("crash", "Crash", speed=_SPEED, tons=decimal("Weight", 0.001, 10_000, "tons", default=1))
def crash(out: Builder, speed: Number, tons: Number) -> None:
    """The damage when an automotive hits something, or someone jumps out."""
    if speed < 10:
        out.warn("speed", "Under 10 MPH there is no damage.")
    out.stat("damage", "To the vehicle and what it hits", motion.crash_damage(speed, tons))
    out.stat("occupant_damage", "To occupants (Reflex DC 15 halves)", motion.occupant_damage(speed))
    out.stat("jump_damage", "For jumping out (Reflex DC 15 quarters)", motion.impact_damage(speed))


def _area_damage(out: Builder, damage: Number, squares: Number, dr: Number, saved: bool) -> Number:
    damage = (damage / 2).round_down().named("after the save") if saved else damage
    return blast_damage(damage, squares, dr, out.house_rule("area_damage"))


@calculator(
    "area-damage",
    "Area damage",
    damage=whole("Damage", 0, 1_000_000, example=30),
    squares=_SQUARES,
    dr=_DR,
    saved=_SAVED,
)
def area_damage(out: Builder, damage: Number, squares: Number, dr: Number, saved: bool) -> None:
    """What a blast deals to something that fills several squares."""
    out.number("damage", "Damage taken", _area_damage(out, damage, squares, dr, saved))


@calculator(
    "strafe",
    "Strafing",
    boxes=whole("Hit boxes", 0, 1000, about="What the attack would deal to a fighter.", example=4),
    touch_ac=whole("Touch AC", -100, 500, default=10),
    armor=whole("Armor bonus", 0, 100, about="Worn armor, without a shield.", default=0),
    roll=whole("Damage rolled", 0, 10_000, about="The total of the d10s. Leave empty before rolling."),
)
def strafe(out: Builder, boxes: Number, touch_ac: Number, armor: Number, roll: Number | None) -> None:
    """A fighter's cannon against everyone in 3 × 5 squares, at close range but without its +1."""
    out.number("defensive_value", "Defensive value", touch_ac)
    dr = out.number("dr", "DR", strafing_dr(armor))
    out.stat("dice", "Damage dice", dice(boxes, 10))
    if roll is not None:
        out.number("damage", "Damage taken", (roll - dr).at_least(0))


@calculator(
    "missile",
    "Missile on the ground",
    roll=whole("Damage rolled", 8, 96, about="The total of 8d12. Leave empty before rolling."),
    squares=_SQUARES,
    dr=_DR,
    saved=_SAVED,
    reflex=whole("Reflex bonus", -100, 100, default=0),
)
def missile(out: Builder, roll: Number | None, squares: Number, dr: Number, saved: bool, reflex: Number) -> None:
    """One Silent Death missile, which bursts over 25 ft."""
    out.stat("dice", "Damage dice", fact(Dice.of(8, 12), "for each square"))
    out.number("cover_chance", "Chance to reach cover (DC 20)", check_chance(20 - int(reflex), False), style="chance")
    out.number("save_chance", "Chance to halve (DC 15)", check_chance(15 - int(reflex), False), style="chance")
    if roll is not None:
        out.number("damage", "Damage taken", _area_damage(out, roll, squares, dr, saved))
