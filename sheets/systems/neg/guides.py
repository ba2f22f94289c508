"""A Neg character's guide. The rules have no way to build one, so every figure in it is only a suggestion."""

from functools import partial

from sheets.core.schemas import schema_of
from sheets.engine.guides import FirstGuide, Guide, StepsInOrder, Workbench
from sheets.engine.questions import Flow
from sheets.engine.typed_steps import AddEntries, Figures, Outfit, asking, money_and_gear

_SUGGESTED_LEVEL = 1
_ADJUSTMENTS = Figures(
    "Adjustments", ["adjustments", "base_offense", "defense_levels"], "Ask the GM what to share out. 0 is ordinary."
)
_BODY = Figures(
    "Health and speed",
    ["health", "movement", "height_ft", "action_rank", "seconds"],
    "These are suggestions. The rules leave them to the GM.",
    {"health": 20, "movement": 30, "seconds": [1, 6]},
)
_WEAPONS = AddEntries("weapons", "weapon", ["damage", "damage_type", "ranged", "group"], needs_one=True)
_ARMOR = Outfit(
    "armor",
    "armor_name",
    [
        (
            name,
            f"stops {physical} physical and {energy} energy" + (f", Defense {defense}" if defense else ""),
            {"armor": {"physical": physical, "energy": energy}, "armor_defense": defense},
        )
        for name, physical, energy, defense in (
            ("Leather jacket", 2, 1, 0),
            ("Scale coat", 4, 2, -1),
            ("Plate", 6, 3, -2),
        )
    ],
    Figures("Armor", ["armor_name", "armor_defense", "mental_armor", "armor"], "The GM gives its figures."),
)
_SKILLS = AddEntries(
    "skills",
    "skill",
    ["adjustment"],
    {"levels": _SUGGESTED_LEVEL},
    [
        {"name": "Combat sense", "adjustment": "dex"},
        {"name": "Perception"},
        {"name": "Stealth", "adjustment": "dex"},
        {"name": "Camouflage", "adjustment": "dex"},
        {"name": "Climb", "adjustment": "str"},
        {"name": "Persuade", "adjustment": "cha"},
    ],
)


def _weapons(bench: Workbench) -> Flow[None]:
    """A weapon of a group that the character lacks brings that group with it."""
    field = schema_of("neg_character").children["weapon_groups"].item.children["level"]
    while weapon := (yield from _WEAPONS.adding(bench)):
        known = [each["name"].casefold() for each in bench.record["weapon_groups"]]
        if (group := weapon.get("group")) and group.casefold() not in known:
            level = yield from asking(f"Your level with {group}", field, _SUGGESTED_LEVEL, "group_level")
            bench.set(("weapon_groups", len(bench.record["weapon_groups"])), {"name": group, "level": level or 0})


_BELONGINGS = partial(money_and_gear, money_field="money")
_WHOLE = StepsInOrder(
    {
        "Adjustments": _ADJUSTMENTS,
        "Health": _BODY,
        "Weapons": _weapons,
        "Armor": _ARMOR,
        "Skills": _SKILLS,
        "Gear": _BELONGINGS,
    }
).as_guide("all of those below")

FOR_A_NEW_ONE = FirstGuide(
    "The guide goes through adjustments, health, weapons, armor, skills and gear. Its figures are suggestions.",
    lambda character: not character["weapons"],
    _WHOLE,
)
GUIDES = (
    _WHOLE,
    Guide("adjustments", "Adjustments", _ADJUSTMENTS, "str, dex, cha, ego, base_offense, defense_levels"),
    Guide("health", "Health and speed", _BODY, "health, movement, height_ft, action_rank, seconds"),
    Guide(
        "weapons",
        "Weapons",
        _weapons,
        "weapon (or own: name, damage, damage_type, ranged, group), group_level",
    ),
    Guide("armor", "Armor", _ARMOR, "armor (or own: armor_name, armor_defense, physical, energy)"),
    Guide("skills", "Skills", _SKILLS, "skill (or own: name, adjustment), skill_levels"),
    Guide("gear", "Money and gear", _BELONGINGS, "money, item (or own: name)"),
)
