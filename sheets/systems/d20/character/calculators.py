"""Calculators for healing, gravity and air."""

from sheets.core.dice import Dice
from sheets.core.value import Number, fact, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import decimal, flag, whole
from sheets.systems.d20 import environment
from sheets.systems.d20.character import medicine, rulings

_LEVEL = whole("Patient's level", 0, 3000, example=5)


@calculator(
    "first-aid",
    "First aid",
    level=_LEVEL,
    check=whole("Heal check", -100, 500, example=30),
    kit=flag("Medical kit", "Adds 10 to the check."),
    on_self=flag("On yourself", "Takes 5 off the check."),
)
def first_aid(out: Builder, level: Number, check: Number, kit: bool, on_self: bool) -> None:
    """Hit points restored by a DC 25 Heal check, once in 24 hours."""
    check = out.number(
        "total", "Check", total([check, *([medicine.KIT] if kit else []), *([medicine.ON_SELF] if on_self else [])])
    )
    out.number("healed", "Healed", medicine.first_aid(level, check), "HP")


@calculator(
    "surgery",
    "Surgery",
    level=_LEVEL,
    con_modifier=whole("Patient's Con modifier", -5, 100, default=0),
    check=whole("Heal check", -100, 500, example=24),
    threshold_bonus=whole("Threshold bonuses", -100, 100, about="Any bonuses to the patient's threshold.", default=0),
)
def surgery(out: Builder, level: Number, con_modifier: Number, check: Number, threshold_bonus: Number) -> None:
    """Hit points restored by an hour and a DC 20 Heal check, or lost if it fails."""
    out.number("healed", "Healed", medicine.surgery(medicine.surgery_rate(level, con_modifier), check), "HP")
    threshold = (10 + con_modifier + threshold_bonus).at_least(0).per(rulings.THRESHOLD)
    out.number(
        "damage", "Damage", threshold if check < medicine.SURGERY_DC else looked_up(0, "the check was made"), "HP"
    )


@calculator(
    "gravity",
    "Gravity",
    g=decimal("Gravity", 0, 1000, "G", example=10),
    home=decimal("Home gravity", 0, 1000, "G", default=1),
    strength_check=whole("Strength check", -100, 500, about="Leave empty if there is none."),
)
def gravity(out: Builder, g: Number, home: Number, strength_check: Number | None) -> None:
    """What gravity does to Dexterity, Strength checks and health."""
    out.number("dex", "Change to the Dexterity score", environment.dexterity_change(g, home), style="signed")
    save = out.stat("fortitude_dc", "Fortitude DC", environment.gravity_dc(g))
    out.stat(
        "damage",
        "Nonlethal damage",
        fact(Dice.of(1, 10), "if the save fails") if save.applies else undefined("There is no save to fail."),
    )
    if strength_check is not None:
        weightless = undefined("Nothing has weight. Whoever pushes a greater mass is moved instead.")
        out.stat("strength_result", "Strength result", (strength_check / g).round_down() if g else weightless)


@calculator("vacuum", "Thin air", density=decimal("Air density", 0, 100, about="1 is the air of home.", example=0.1))
def vacuum(out: Builder, density: Number) -> None:
    """The Fortitude save, each round, to survive without a suit."""
    out.stat("fortitude_dc", "Fortitude DC", environment.thin_air_dc(density))
    out.stat("certain_death", "Certain death", fact(not density, "only with no air at all").per(rulings.VACUUM))
