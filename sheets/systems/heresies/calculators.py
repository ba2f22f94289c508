"""Calculators for Heresies Without Number."""

from sheets.core.dice import Dice
from sheets.core.value import Number, fact, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.calculator import calculator
from sheets.engine.inputs import choice, flag, whole
from sheets.systems.heresies import odds, rulings


@calculator(
    "burning",
    "Heresies: burning",
    die=choice(
        "Flame die", [f"d{sides}" for sides in odds.LADDER], "The die just rolled, or about to be.", example="d8"
    ),
    roll=whole("Roll", 1, 20, about="What it showed. Leave empty for the odds alone."),
)
def burning(out: Builder, die: str, roll: Number | None) -> None:
    """Whether a Flame hit catches, and how much fire follows."""
    sides = int(die[1:])
    lowest = out.stat("ignites_on", "Burns on", odds.ignites_on(sides), style="or_more")
    out.number(
        "chance", "Chance to burn", looked_up(odds.ignite_chance(sides), "the upper half of the die"), style="chance"
    )
    out.number(
        "expected_rounds", "Average further rounds", total((chance for _, chance in odds.burning(sides)), "no fire")
    )
    out.number("expected_damage", "Average further damage", odds.burning_damage(sides))
    if roll is not None:
        if roll > sides:
            out.warn("roll", f"A {die} cannot show {int(roll)}.")
        burns = lowest.applies and roll >= out.value("ignites_on")
        next_die = (
            fact(Dice.of(1, odds.steps_below(sides)[0]), "one step down") if burns else undefined("The fire is out.")
        )
        out.stat("next_die", "Next turn", next_die.per(rulings.FLAME))


@calculator(
    "blast-save",
    "Heresies: blast save",
    dexterity=whole("Dexterity", 0, 30, about="10 for anything without a score.", default=10),
    targets=whole("Targets", 1, 1000, default=1),
)
def blast_save(out: Builder, dexterity: Number, targets: Number) -> None:
    """The chance to get clear of a Blast or Autofire."""
    chance = out.number("chance", "Chance to save", odds.save_chance(dexterity), style="chance")
    out.number("expected_hits", "Average number hit", targets * (1 - chance))


@calculator(
    "heresies-first-aid",
    "Heresies: first aid",
    bonus=whole("Skill and modifier", -10, 30, default=0),
    supplies=flag("Medical supplies"),
)
def first_aid(out: Builder, bonus: Number, supplies: bool) -> None:
    """The chance that a round of first aid gives a passed death save."""
    chance = looked_up(1, "supplies always work") if supplies else odds.first_aid_chance(bonus)
    out.number("chance", "Chance", chance, style="chance")


@calculator(
    "bleeding-out",
    "Heresies: bleeding out",
    toughness=whole("Toughness", 0, 30, example=12),
    passes=whole("Saves passed", 0, 2, default=0),
    failures=whole("Saves failed", 0, 2, default=0),
    aid=whole(
        "First aid bonus", -10, 30, about="If someone tries each round, before the save. Otherwise leave it empty."
    ),
)
def bleeding_out(out: Builder, toughness: Number, passes: Number, failures: Number, aid: Number | None) -> None:
    """The exact chance to survive."""
    save = out.number("save_chance", "Chance for each save", odds.save_chance(toughness), style="chance")
    helped = None if aid is None else odds.first_aid_chance(aid).named("for first aid")
    out.number(
        "chance", "Chance to survive", odds.survival_chance(save, int(passes), int(failures), helped), style="chance"
    )
