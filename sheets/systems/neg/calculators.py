"""Calculators for Neg."""

from sheets.core.value import Number, dice, fact, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import choice, flag, whole
from sheets.systems.neg import rulings
from sheets.systems.neg.armor import DAMAGE_TYPES, halved, health_lost
from sheets.systems.neg.open_rolls import chance_of_at_least, chance_to_win, fumble_for
from sheets.systems.neg.tables import LOCATIONS

_BONUS = whole("Bonus", -100, 200, default=0)
_TARGET = whole("Target number", -100, 500, example=20)


@calculator("neg-check", "Neg: check", bonus=_BONUS, target=_TARGET)
def check(out: Builder, bonus: Number, target: Number) -> None:
    """The chance to meet a target number with the open-ended 20."""
    needed = out.number("needed", "Roll needed", target - bonus)
    chance = looked_up(chance_of_at_least(int(needed)), "an open d20 reaching ", needed).per(rulings.OPEN_20)
    out.number("chance", "Chance", chance, style="chance")
    out.stat("automatic", "No roll when calm", fact(needed <= 10, needed, " against 10"))


@calculator(
    "neg-opposed",
    "Neg: opposed check",
    bonus=_BONUS,
    other=whole("Opponent's bonus", -100, 200, default=0),
    target=whole("Target number", -100, 500, about="If the winner must also reach one. Otherwise leave it empty."),
)
def opposed(out: Builder, bonus: Number, other: Number, target: Number | None) -> None:
    """Each side's chance to roll higher. Someone who only has to notice you also wins the draws."""
    least = None if target is None else int(target)
    wins = looked_up(
        chance_to_win(int(bonus), int(other), least), "an open d20 with ", bonus, " beating one with ", other
    )
    loses = looked_up(
        chance_to_win(int(other), int(bonus), least), "an open d20 with ", other, " beating one with ", bonus
    )
    wins = out.number("wins", "You win", wins.per(rulings.OPEN_20), style="chance")
    loses = out.number("loses", "You lose", loses.per(rulings.OPEN_20), style="chance")
    out.number("draws", "Draw", 1 - wins - loses, style="chance")


@calculator("neg-critical", "Neg: critical hit", total=whole("Attack total", -100, 2000, example=41), target=_TARGET)
def critical(out: Builder, total: Number, target: Number) -> None:
    """The extra damage for beating the target by 10 or more."""
    tens = (out.number("margin", "Over the target", total - target) / 10).round_down()
    extra = dice(tens, 6) if tens >= 1 else undefined("It takes 10 over the target.")
    out.stat("extra_damage", "Extra damage", extra.per(rulings.CRITICALS))


@calculator(
    "neg-critical-miss",
    "Neg: critical miss",
    roll=whole("Further roll", 1, 1000, about="The d20 after the natural 1, with any open 20s added up.", example=14),
    bonus=whole("Attack bonus", -100, 200, default=0),
)
def critical_miss(out: Builder, roll: Number, bonus: Number) -> None:
    """What a natural 1 costs."""
    if int(roll) % 20 == 0:
        out.warn("roll", "A 20 is rolled again. Add the next die to it.")
    result = out.number("result", "Result", 1 - roll + bonus)
    out.stat("effect", "Effect", fact(fumble_for(int(result)), "from the chart").per(rulings.CRITICALS))


@calculator(
    "neg-damage",
    "Neg: damage through armor",
    damage=whole("Damage", 0, 100_000, about="With Strength and criticals, but without precision damage.", example=12),
    precision=whole("Precision damage", 0, 100_000, default=0),
    type=choice("Damage type", DAMAGE_TYPES, default="slashing"),
    armor=whole(
        "Armor", 0, 10_000, about="The target's general figure, physical or energy to suit the type.", default=0
    ),
    special=whole("Armor against this type", 0, 10_000, about="If it has a figure of its own for the type."),
    armor_piercing=flag("Armor piercing"),
    location=choice("Location", list(LOCATIONS), default="center"),
    surprise=flag("Target unaware"),
)
def damage(
    out: Builder,
    damage: Number,
    precision: Number,
    type: str,
    armor: Number,
    special: Number | None,
    armor_piercing: bool,
    location: str,
    surprise: bool,
) -> None:
    """The health that a hit costs."""
    rating = armor if special is None else special
    is_halved = armor_piercing or (type == "eyon" and special is None)
    rating = out.number("armor", "Armor that counts", halved(rating) if is_halved else rating)
    out.number("health", "Health lost", health_lost(damage, precision, rating, location, surprise))
    if effect := LOCATIONS[location].effect:
        out.stat("effect", "Also", fact(effect, f"for the {location}"))
