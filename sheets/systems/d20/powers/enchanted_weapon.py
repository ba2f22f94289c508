"""An ability whose effects are on one weapon of its target, such as Magic Weapon."""

from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.engine.inputs import Schema, one_weapon
from sheets.engine.state import Condition
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.view import MAGIC_WEAPONS, magic_trait

_LONGEST = 200
"""What a stored condition's id and name may hold."""


def weapons_to_enchant(holder: CreatureBody, sort: str = "any") -> dict[str, str]:
    """Their names by tag. If the sheet marks none as of that sort, any will do."""
    weapons = [each for each in holder.weapons.values() if not each.is_slung_under]
    of_the_sort = {
        "any": [],
        "melee": [each for each in weapons if each.is_melee],
        "natural": [each for each in weapons if each.is_natural or each.is_unarmed],
    }
    names: dict[str, str] = {}
    for each in of_the_sort[sort] or weapons:
        names.setdefault(holder.view.tag_of(each), each.name)
    return names


def weapon_input(names: dict[str, str]) -> dict[str, Schema]:
    about = "The one that is enchanted. If it is left empty, the first."
    return {"weapon": one_weapon("Weapon", names, about)} if names else {}


def weapon_field(names: dict[str, str]) -> dict[str, Schema]:
    """For a dialog that knows whose weapons they are, and so can start on the first."""
    return {"weapon": one_weapon("Weapon", names, default=next(iter(names)))} if names else {}


def on_one_weapon(lasting: Condition, holder: CreatureBody, sort: str, chosen: str) -> Condition:
    """Each weapon has a condition of its own, so that the spell can be on two at once."""
    names = weapons_to_enchant(holder, sort)
    if (tag := chosen or next(iter(names), "")) not in names:
        raise Refusal(f"{holder.name} has no such weapon for {lasting.name}.")
    return replace(
        lasting,
        id=f"{lasting.id} {tag}"[:_LONGEST],
        name=f"{lasting.name} ({names[tag]})"[:_LONGEST],
        effects=tuple(replace(each, when=(*each.when, tag)) for each in lasting.effects),
        traits=tuple(magic_trait(tag) if each == MAGIC_WEAPONS else each for each in lasting.traits),
    )
