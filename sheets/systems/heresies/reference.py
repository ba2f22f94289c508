"""Heresies Without Number on one page."""

from sheets.core.blocks import Table, Text
from sheets.core.stat import whole_percent
from sheets.core.value import given, show
from sheets.engine.builder import Builder
from sheets.systems.heresies import odds
from sheets.systems.heresies.stats import BLEEDING_OUT, FIRST_AID, ON_FIRE

_ROLLING = Text(
    "Rolling",
    [
        ("Attack:", "d20 + attack bonus + Strength in melee, or Dexterity at range. Damage adds the same modifier."),
        ("AC:", "10 + armor + Dexterity."),
        ("Save:", "d20 at or under the score."),
        ("Skill:", "2d6 + skill + modifier."),
        ("Damage", "takes Guts first, then Blood."),
    ],
)
_MODIFIERS = Table(
    "Modifiers",
    ["Score", "To 3", "4-5", "6-8", "9-12", "13-15", "16-17", "18+"],
    [["Modifier", *(f"{each:+}" for each in range(-3, 4))]],
)
_TRAITS = Table(
    "Weapon traits",
    [],
    [
        [
            "Flame",
            "A bare die in its upper half sets fire. Each turn roll the next die down, and test again. A d4 ends it.",
        ],
        [
            "Blast",
            "No attack roll. Three or four close targets, by the weapon, each save by Dexterity (10 if unlisted).",
        ],
        ["Shock", "Choose: stun, which takes only Guts and knocks out at 0, or wound with the smaller die."],
        ["Power", "Ignore the armor in AC. Some creatures, such as demons, are proof against this."],
        ["Force", "A psychic uses Willpower for Strength. It gets past the immunities of demons."],
        ["Plasma", "On a bare 18 or more to hit, the user takes half of its damage."],
        ["Autofire", "Spend all the ammunition to attack as a Blast. Larger magazines catch more."],
        ["Chain", "Loud enough to draw a crowd, and cuts through most objects in time."],
    ],
    text_columns=(0, 1),
)


def lay_out(out: Builder) -> None:
    out.columns((1, [_ROLLING]), (1, [Text("Hurt", [BLEEDING_OUT, FIRST_AID, ON_FIRE])]))
    out.add(_MODIFIERS, _TRAITS)
    rows = [
        ["Shots to expect", *(show(odds.expected_shots(sides).amount) for sides in odds.LADDER)],
        ["Flame burns on", *(f"{sides // 2 + 1}+" for sides in odds.LADDER[:-1]), "never"],
    ]
    note = "Roll the ammo die with each shot. A 1 steps it down, and a 1 on the d4 leaves the gun empty."
    out.add(Table("The dice ladder", ["Die", *(f"d{sides}" for sides in odds.LADDER)], rows, note))
    scores = range(4, 20, 2)
    chances = (odds.survival_chance(odds.save_chance(given(score, "Toughness"))).amount for score in scores)
    out.add(
        Table("Bleeding out, unaided", ["Toughness", *map(str, scores)], [["Survives", *map(whole_percent, chances)]])
    )
