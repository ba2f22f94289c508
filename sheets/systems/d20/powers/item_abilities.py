"""What an item does when it is used, with the spell that it may hold."""

from dataclasses import replace

from sheets.core.panels import Panel
from sheets.systems.d20.powers.ability_facts import is_for_friends
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import Ability
from sheets.systems.d20.talents import UsableItem


def usable_of(held: UsableItem, users_level: int) -> Usable:
    """The usable has no cost yet, since that depends on the other entries of the gear."""
    item, stored = held.ware.item, held.ware.stored
    usable = Usable(
        f"items.{held.entry_id}",
        held.name,
        ability=item.get("ability"),
        summary=item["summary"],
        level=users_level,
        effect_id=item["id"],
        is_magic="magic" in item["tags"] or stored is not None,
        is_thrown=held.is_used_up and not stored,
        panel=Panel.ITEMS,
    )
    if not stored:
        return usable
    spell = stored.spell
    return replace(
        usable,
        ability=_as_the_item_casts(held, spell["ability"], spell["meets_resistance"]) if "ability" in spell else None,
        summary=" ".join(filter(None, [held.check_needed, spell["summary"]])),
        level=stored.caster_level,
        dc=stored.dc,
        effect_id=spell["id"],
        effect_name=spell["name"],
        meets_resistance=spell["meets_resistance"],
        school=spell["school"],
        is_for_its_user=item.get("holds") == "potion",
    )


def _as_the_item_casts(held: UsableItem, ability: Ability, meets_resistance: bool) -> Ability:
    """A potion is for one drinker, and a helpful ring for its wearer."""
    if held.ware.item.get("holds") == "potion":
        return {**ability, "reaches": "one"}
    if "worn_on" in held.ware.item and is_for_friends(ability, meets_resistance):
        return {**ability, "reaches": "self"}
    return ability
