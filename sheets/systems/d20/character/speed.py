"""How fast a character moves in armor and under a load."""

from sheets.core.value import Number, given, looked_up
from sheets.engine.builder import Builder
from sheets.engine.effects import Modifier
from sheets.systems.d20.character import rulings
from sheets.systems.d20.character.build import USUAL_SPEED, Build

_STAGGERING_FEET = 5


def derive_speed(build: Build, out: Builder) -> None:
    character, load = build.character, out["load"].figure
    speed = out.typed("base_speed", "Base speed", character["base_speed"], "ft")
    burdens = [
        each["name"]
        for each in character["armor"]
        if each["worn"] and each["type"] == "armor" and each["bulk"] != "light"
    ]
    burdens += [f"a {load} load"] if load != "light" else []
    modifiers = out.modifiers("speed")
    if "speed" in character:
        speed = given(character["speed"], "speed")
    elif load == "overloaded":
        modifiers = [each for each in modifiers if not _adds_to_the_base(each)]
        speed = speed.at_most(looked_up(_STAGGERING_FEET, "overloaded").named("overloaded")).per(rulings.SPEED)
    elif burdens and not build.benefits.has("not_slowed"):
        modifiers = [_under_a_burden(each, speed) for each in modifiers]
        speed = _slowed(speed).noting(f"slowed by {burdens[0]}").per(rulings.SPEED)
    speed = out.number("speed", "Speed", speed, "ft", least=0, instead=modifiers)
    is_burdened = not {"not_heavy_armor", "not_heavy_load"} <= out.circumstances
    times = looked_up(3, "in heavy armor or under a heavy load") if is_burdened else looked_up(4, "as usual")
    times = out.number("run_multiplier", "Running multiplier", times, least=1)
    can_run = "cannot_run" not in out.circumstances and load != "overloaded"
    out.number("run_speed", "Run", speed * times if can_run else looked_up(0, "unable to run"), "ft", least=0)


def _slowed(speed: Number) -> Number:
    return 5 * (speed * 2 / 3 / 5).round_up()


def _adds_to_the_base(modifier: Modifier) -> bool:
    """An enhancement adds to the base speed, so a burden slows it too. Haste, which adds to any movement, is apart."""
    return (modifier.type, modifier.does) == ("enhancement", "add")


def _under_a_burden(modifier: Modifier, base: Number) -> Modifier:
    if not _adds_to_the_base(modifier):
        return modifier
    return modifier._replace(amount=(_slowed(base + modifier.amount) - _slowed(base)).named(modifier.amount.label))


def jump_modifier(speed: Number) -> Number:
    if speed < USUAL_SPEED:
        return (-6 * ((USUAL_SPEED - speed) / 10).round_down()).per(rulings.SPEED).named("slow speed")
    return (4 * ((speed - USUAL_SPEED) / 10).round_down()).per(rulings.SPEED).named("fast speed")
