"""Calculators for checks, attacks, guns and grapples."""

from sheets.core.value import Number, Value, fact, given, looked_up, undefined
from sheets.rules.builder import Builder
from sheets.rules.calculator import calculator
from sheets.rules.d20 import character_rulings as rulings
from sheets.rules.d20 import shooting
from sheets.rules.d20.rolling import attack_odds, check_chance
from sheets.rules.inputs import flag, rolls, whole

_BONUS = whole("Bonus", -100, 200, default=0)
_OWN_DICE = rolls("Dice rolled", 20, "The d20s in order, such as 20,11. Leave empty for the odds alone.")


def _total_of(dice: list[int], bonus: Number, enough: Number | None, out: Builder) -> tuple[Number, int] | None:
    """The total and the last die used. A 20 is rolled again, unless the total is already enough."""
    result = bonus
    for used, face in enumerate(dice, 1):
        if face < 20 or (enough is not None and result + face >= enough):
            if used < len(dice):
                out.warn("dice", f"The roll ends with die {used}, so the rest are not used.")
            return result + given(face, "rolled"), face
        result += given(19, "for a natural 20")
    if dice:
        out.warn("dice", "That 20 is rolled again. Add the next die.")
    return None


@calculator(
    "check",
    "Skill check",
    bonus=_BONUS,
    target=whole("DC", -100, 500, example=28),
    reroll=flag("Reroll 20s", "Not for Jump, saves, initiative or Strength checks.", default=True),
    dice=_OWN_DICE,
)
def check(out: Builder, bonus: Number, target: Number, reroll: bool, dice: list[int]) -> None:
    """The chance to make a DC, with natural 20s rolled again."""
    needed = out.number("needed", "Roll needed", target - bonus)
    out.number("chance", "Chance", check_chance(int(needed), reroll), style="chance")
    if rolled := _total_of(dice, bonus, None if reroll else bonus, out):
        result = out.number("total", "Total", rolled[0])
        out.stat("success", "Success", fact(result >= target, result, " against ", target))


@calculator(
    "attack",
    "Attack",
    bonus=_BONUS,
    ac=whole("AC", -100_000, 500, example=18),
    threat=whole("Threatens on", 2, 20, default=20),
    dice=_OWN_DICE,
)
def attack(out: Builder, bonus: Number, ac: Number, threat: Number, dice: list[int]) -> None:
    """The chance to hit, to threaten and to confirm a critical."""
    odds = attack_odds(int(out.number("needed", "Roll needed", ac - bonus)), int(threat))
    out.number("chance", "Chance to hit", odds.hit, style="chance")
    out.number("threat_chance", "Chance to threaten", odds.threat, style="chance")
    out.number("critical_chance", "Chance of a critical", odds.critical, style="chance")
    if rolled := _total_of(dice, bonus, ac, out):
        result = out.number("total", "Total", rolled[0])
        hit = result >= ac and dice[0] != 1
        out.stat("hit", "Hit", fact(hit, result, " against ", ac).per(rulings.NATURAL_20))
        out.stat(
            "threatens", "Threat", fact(hit and threat <= rolled[1], f"a last die of {rolled[1]} against ", threat)
        )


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
    increment = (2 * increment).named("increment in a vacuum") if vacuum else increment
    increments = out.number("increments", "Whole increments", (distance / increment).round_down().per(rulings.RANGE))
    penalty: Value = shooting.range_penalty(increments, out.house_rule("scope") if scope else None)
    if increments >= shooting.RANGE_BANDS:
        penalty = undefined("Ten increments or more is out of range.").per(rulings.RANGE)
    out.stat("penalty", "Penalty", penalty, style="signed")
    out.number("max_range", "Out of range at", shooting.RANGE_BANDS * increment, "ft")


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
    penalties = out.stat("penalties", "Penalties", shooting.auto_penalties(int(bullets), out.house_rule("auto_fire")))
    out.stat("attacks", "Attacks", shooting.shifted(penalties.value, bonus), style="signed")


@calculator(
    "chain-gun",
    "Chain fire",
    rate=whole("Rate of fire", 1, 10_000, example=40),
    spread=whole("Spread", 1, 400, "squares", "Usually 4, 9, 16 or 25.", example=9),
    tripod=flag("Tripod"),
)
def chain_gun(out: Builder, rate: Number, spread: Number, tripod: bool) -> None:
    """The bullets and penalties in each square of a machine gun's spread."""
    bullets = out.number("bullets_per_square", "Bullets a square", shooting.bullets_per_square(rate, spread))
    if not bullets:
        out.warn("rate", f"{int(rate)} bullets cannot cover {int(spread)} squares.")
    out.number("cone_depth", "Cone depth", shooting.cone_depth(spread), "square|squares")
    out.stat(
        "penalties", "Penalties in each square", shooting.auto_penalties(int(bullets), out.house_rule("auto_fire"))
    )
    out.stat("strength_dc", "Strength DC", undefined("No check is needed.") if tripod or not bullets else bullets)


@calculator("penetration", "Penetration", damage=whole("Damage", 0, 2000, example=20))
def penetration(out: Builder, damage: Number) -> None:
    """What a bullet deals to each body in its line."""
    hits = tuple(range(int(damage), 0, -shooting.PENETRATION_LOSS))
    out.stat("hits", "Damage to each in turn", fact(hits, damage, ", then 8 less each time").per(rulings.PENETRATION))


@calculator(
    "grapple",
    "Starting a grapple",
    attack=whole("Attack roll", -100, 500, about="The attacker's total.", example=17),
    touch_ac=whole("Touch AC", -100, 500, example=13),
    reflex=whole("Reflex save", -100, 500, about="The defender's total. Leave empty if she does not resist."),
)
def grapple(out: Builder, attack: Number, touch_ac: Number, reflex: Number | None) -> None:
    """Whether a grapple begins. Anyone may join one without a roll."""
    to_beat = out.number("to_beat", "Number to beat", touch_ac if reflex is None else touch_ac.at_least(reflex))
    out.stat("starts", "The grapple begins", fact(attack > to_beat, attack, " against ", to_beat).per(rulings.GRAPPLE))


@calculator(
    "grapple-action",
    "Acting in a grapple",
    initiative=whole("Initiative", -100, 500, about="What she has left this round.", example=15),
    cost=whole("Cost", 0, 100, about="The action's usual cost, as the GM sets it.", example=4),
    repeats=whole("Times done", 0, 100, about="How often she has done this already this round.", default=0),
)
def grapple_action(out: Builder, initiative: Number, cost: Number, repeats: Number) -> None:
    """What an action costs in initiative. Whoever has the most left acts next."""
    price = out.number("cost", "Cost now", (cost + repeats).per(rulings.GRAPPLE))
    out.stat("affordable", "She can afford it", fact(price <= initiative, price, " against ", initiative))
    left = initiative - price if price <= initiative else looked_up(initiative.amount, "unchanged")
    out.number("initiative_left", "Initiative left", left)
