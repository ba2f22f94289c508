"""Calculators for guns."""

from sheets.core.value import Number, Value, fact, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import flag, whole
from sheets.systems.d20.environment import in_vacuum
from sheets.systems.d20.firearms import range_and_modes, rulings

_BONUS = whole("Bonus", -100, 200, default=0)


@calculator(
    "range",
    "Range penalty",
    distance=whole("Distance", 0, 10_000_000, "ft", example=50),
    increment=whole("Range increment", 1, 100_000, "ft", example=20),
    scope=flag("Scope"),
    vacuum=flag("Vacuum"),
)
def range_penalty(out: Builder, distance: Number, increment: Number, scope: bool, vacuum: bool) -> None:
    """The penalty for a shot at a distance."""
    increment = in_vacuum(increment).named("increment in a vacuum") if vacuum else increment
    increments = out.number("increments", "Whole increments", (distance / increment).round_down().per(rulings.RANGE))
    penalty: Value = range_and_modes.range_penalty(increments, out.house_rule("scope") if scope else None)
    if increments >= range_and_modes.RANGE_BANDS:
        penalty = undefined("Ten increments or more is out of range.").per(rulings.RANGE)
    out.stat("penalty", "Penalty", penalty, style="signed")
    out.number("max_range", "Out of range at", range_and_modes.RANGE_BANDS * increment, "ft")


@calculator(
    "auto-fire",
    "Auto fire",
    bullets=whole("Bullets", 1, 1000, example=4),
    bonus=whole("Attack bonus", -100, 200, about="With any range penalty.", default=0),
    clip=whole("Rounds left", 1, 20_000, about="Leave empty if there are plenty."),
)
def auto_fire(out: Builder, bullets: Number, bonus: Number, clip: Number | None) -> None:
    """The penalty and attack bonus of each bullet."""
    if clip is not None and bullets > clip:
        out.warn("bullets", f"The clip has only {int(clip)} left to fire.")
        bullets = clip
    penalties = out.stat(
        "penalties", "Penalties", range_and_modes.auto_penalties(int(bullets), out.house_rule("auto_fire"))
    )
    out.stat("attacks", "Attacks", range_and_modes.shifted(penalties.value, bonus), style="signed")


@calculator(
    "chain-gun",
    "Chain fire",
    rate=whole("Rate of fire", 1, 10_000, example=40),
    spread=whole("Spread", 1, 400, "squares", "Usually 4, 9, 16 or 25.", example=9),
    tripod=flag("Tripod"),
)
def chain_gun(out: Builder, rate: Number, spread: Number, tripod: bool) -> None:
    """The bullets and penalties in each square of a machine gun's spread."""
    bullets = out.number("bullets_per_square", "Bullets a square", range_and_modes.bullets_per_square(rate, spread))
    if not bullets:
        out.warn("rate", f"{int(rate)} bullets cannot cover {int(spread)} squares.")
    out.number("cone_depth", "Cone depth", range_and_modes.cone_depth(spread), "square|squares")
    out.stat(
        "penalties",
        "Penalties in each square",
        range_and_modes.auto_penalties(int(bullets), out.house_rule("auto_fire")),
    )
    out.stat("strength_dc", "Strength DC", undefined("No check is needed.") if tripod or not bullets else bullets)


@calculator("penetration", "Penetration", damage=whole("Damage", 0, 2000, example=20))
def penetration(out: Builder, damage: Number) -> None:
    """What a bullet deals to each body in its line."""
    hits = tuple(range(int(damage), 0, -range_and_modes.PENETRATION_LOSS))
    out.stat("hits", "Damage to each in turn", fact(hits, damage, ", then 8 less each time").per(rulings.PENETRATION))
