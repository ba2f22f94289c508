"""A Heresies character's guide. The rules have no way to build one, so every figure in it is only a suggestion."""

from dataclasses import replace
from functools import partial

from sheets.engine.guides import FirstGuide, Guide, StepsInOrder, Workbench
from sheets.engine.questions import Flow
from sheets.engine.typed_steps import AddEntries, Figures, Outfit, money_and_gear

_ATTRIBUTES = Figures("Attributes", ["attributes"], "Roll or choose them as the GM says. 9 to 12 is ordinary.")
_CAREER = Figures(
    "Career and health",
    ["career", "level", "guts", "blood", "attack_bonus", "psychic"],
    "These are suggestions. The rules leave them to the GM.",
    {"guts": 6, "blood": 6},
)
_WEAPONS = AddEntries("weapons", "weapon", ["damage", "melee", "ammo_die"], needs_one=True)
_ARMOR = Outfit(
    "armor",
    "armor_name",
    [
        (name, f"AC {bonus:+}", {"armor_bonus": bonus})
        for name, bonus in (("Flak vest", 2), ("Mesh suit", 3), ("Carapace", 5))
    ],
    Figures("Armor", ["armor_name", "armor_bonus"], "The GM gives its bonus."),
)
_SKILLS = AddEntries(
    "skills",
    "skill",
    ["attribute"],
    {"level": 1},
    [
        {"name": "Athletics", "attribute": "strength"},
        {"name": "Stealth", "attribute": "dexterity"},
        {"name": "Medicine", "attribute": "intelligence"},
        {"name": "Lore", "attribute": "intelligence"},
        {"name": "Perception", "attribute": "willpower"},
        {"name": "Persuade", "attribute": "fellowship"},
    ],
)


def _career(bench: Workbench) -> Flow[None]:
    yield from replace(_CAREER, suggested={**_CAREER.suggested, "level": bench.campaign.starting_level})(bench)


_BELONGINGS = partial(money_and_gear, money_field="credits")
_WHOLE = StepsInOrder(
    {
        "Attributes": _ATTRIBUTES,
        "Career": _career,
        "Weapons": _WEAPONS,
        "Armor": _ARMOR,
        "Skills": _SKILLS,
        "Gear": _BELONGINGS,
    }
).as_guide("all of those below")

FOR_A_NEW_ONE = FirstGuide(
    "The guide goes through attributes, Guts and Blood, weapons, armor, skills and gear. Its figures are suggestions.",
    lambda character: not character["weapons"],
    _WHOLE,
)
GUIDES = (
    _WHOLE,
    Guide(
        "attributes", "Attributes", _ATTRIBUTES, "strength, dexterity, toughness, intelligence, willpower, fellowship"
    ),
    Guide("health", "Career and health", _career, "career, level, guts, blood, attack_bonus, psychic"),
    Guide("weapons", "Weapons", _WEAPONS, "weapon (or own: name, damage, melee, ammo_die)"),
    Guide("armor", "Armor", _ARMOR, "armor (or own: armor_name, armor_bonus)"),
    Guide("skills", "Skills", _SKILLS, "skill (or own: name, attribute), skill_level"),
    Guide("gear", "Credits and gear", _BELONGINGS, "money, item (or own: name)"),
)
