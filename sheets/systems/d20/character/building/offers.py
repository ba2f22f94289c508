"""What a character's pickers offer, and why an option is out of reach."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction

from sheets.core.built_ins import built_in
from sheets.core.numbers import as_exact
from sheets.core.paths import Path
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.words import listed, squash
from sheets.engine.campaign import Campaign
from sheets.engine.questions import Option
from sheets.systems.d20.character import item_sizes
from sheets.systems.d20.character.armor import proficiency_for
from sheets.systems.d20.character.build import Build, build_of
from sheets.systems.d20.character.building.spell_offers import OUT_OF_REACH, class_options, own_spell_options
from sheets.systems.d20.character.building.ware_options import grade_options, spell_options
from sheets.systems.d20.character.feats import Qualifications, fits, open_bonus_slots
from sheets.systems.d20.character.proficiency import is_proficient
from sheets.systems.d20.character.skills import ranks_of
from sheets.systems.d20.character.spell_lists import SCHOOLS
from sheets.systems.d20.compendium import entry_words
from sheets.systems.d20.compendium.entries import entry_of, offered
from sheets.systems.d20.compendium.qualities import is_armor
from sheets.systems.d20.records import Character, Class, Item

_CATEGORIES = {"melee_weapons": ("weapon",), "armor": ("armor", "shield"), "gear": ("gear",)}
_FEAT_GROUPS = {
    "general": "General",
    "fighter": "Combat",
    "metamagic": "Metamagic",
    "item_creation": "Item creation",
    "wizard": "General",
}


class ShopCategory(StrEnum):
    """The categories of the shop, in order."""

    GUNS = "Guns"
    MELEE = "Melee"
    RANGED = "Ranged"
    ARMOR = "Armor"
    AMMUNITION = "Ammo"
    GEAR = "Gear"
    SUPPLIES = "Supplies"
    MAGIC = "Magic"


def offers(character: Character, sheet: Sheet, campaign: Campaign, path: Path) -> list[Option] | None:
    """Gives None for a field whose options the schema already lists."""
    if path[0] == "gear" and path[-1] in ("enhancement", "spell"):
        item = entry_of("item", character["gear"][int(path[1])].get("ref"), campaign)
        if item is None:
            return []
        return grade_options(item) if path[-1] == "enhancement" else spell_options(item, campaign)
    if path[-1] not in ("ref", "species_ref", "choice", "cast_as"):
        return None
    build = build_of(character, campaign)
    match path:
        case ("species_ref",):
            options = (
                Option(e["id"], e["name"], entry_words.species_figures(e), about=e["summary"])
                for e in offered("species", campaign)
            )
        case ("classes", _, "ref"):
            options = (_class_option(each, character) for each in offered("class", campaign))
        case ("feats", int(at), "ref"):
            return sorted(_feat_options(build, sheet, campaign, at), key=lambda each: each.is_out_of_reach)
        case ("feats", int(at), "choice"):
            return list(_choices(build, campaign, at))
        case ("spells", _, "ref"):
            return list(own_spell_options(build, sheet, campaign))
        case ("spells", int(at), "cast_as"):
            return list(class_options(build, at))
        case (str(name), _, "ref"):
            return item_options((e for e in offered("item", campaign) if e["category"] in _CATEGORIES[name]), build)
        case _:
            return None
    return sorted(options, key=lambda each: each.is_out_of_reach)


def _class_option(entry: Class, character: Character) -> Option:
    allowed = entry["alignments"]
    is_barred = bool(allowed) and character.get("alignment", allowed[0]) not in allowed
    note = "not for this alignment" if is_barred else entry_words.class_figures(entry)
    return Option(entry["id"], entry["name"], note, about=entry["summary"], is_out_of_reach=is_barred)


def item_options(items: Iterable[Item], build: Build) -> list[Option]:
    """Sorts by shop category, and then by price.

    Plain gear is looked for by name, so it keeps the compendium's order.
    """

    def place(option: Option) -> tuple[int, bool, Fraction]:
        price = option.price if option.price and option.group != ShopCategory.GEAR else Fraction(0)
        return list(ShopCategory).index(ShopCategory(option.group)), option.is_out_of_reach, price

    return sorted((_item_option(each, build) for each in items), key=place)


def _shelf_of(item: Item) -> ShopCategory:
    if item["category"] == "weapon":
        return ShopCategory.MELEE if item["use"] == "melee" else ShopCategory.RANGED
    if item["category"] != "gear":
        return ShopCategory.ARMOR
    if item["ammunition"]:
        return ShopCategory.AMMUNITION
    if item["id"] in built_in("magic_items") or "holds" in item or "worn_on" in item:
        return ShopCategory.MAGIC
    return ShopCategory.SUPPLIES if "spent" in item else ShopCategory.GEAR


def _item_option(item: Item, build: Build) -> Option:
    sized: Item = {
        **item,
        "weight": item_sizes.weight_for(item, build.size),
        "price": item_sizes.price_for(item, build.size),
    }
    sized["damage"] = item_sizes.damage_for(item["damage"], build.size)
    if is_armor(item):
        can_use = squash(proficiency_for(item["category"], item["bulk"])) in build.benefits.proficiencies
    else:
        can_use = item["category"] == "gear" or is_proficient(build, item, in_two_hands=True)
    is_untrained = build.knows_every_class and not can_use
    figures = entry_words.figures_in_use(sized)
    if item["category"] == "gear":
        figures = f"{item['summary']} {figures}" if item["weight"] else item["summary"]
    return Option(
        item["id"],
        item["name"],
        f"not proficient; {figures}" if is_untrained else figures,
        [item["category"]],
        about=item["summary"],
        is_out_of_reach=is_untrained,
        group=_shelf_of(item),
        price=as_exact(min((each["price"] for each in item["grades"]), default=sized["price"])),
        may_cost_more=len(item["grades"]) > 1 or "holds" in item,
    )


def _feat_options(build: Build, sheet: Sheet, campaign: Campaign, at: int) -> Iterator[Option]:
    qualifications, own = Qualifications(build, sheet, campaign), build.feats[at] if at < len(build.feats) else None
    empty = open_bonus_slots(build, [feat for place, feat in enumerate(build.feats) if feat and place != at])
    left = 0
    if build.knows_every_class:
        left = int(sheet.number("feats_left")) + (1 if own else 0)  # A feat that is replaced gives up its slot.
    for feat in offered("feat", campaign):
        if unmet := qualifications.unmet(feat):
            reason = f"needs {listed(unmet)}"
        elif feat != own and qualifications.has(feat) and not (feat["repeats"] or "takes" in feat):
            reason = "already has it"
        elif 0 < left <= len(empty) and not any(fits(slot, feat) for slot in empty):
            reason = f"not a bonus feat of {empty[0].source}"
        else:
            reason = ""
        yield Option(
            feat["id"],
            feat["name"],
            reason or feat["summary"],
            about=feat["summary"],
            is_out_of_reach=bool(reason),
            group=OUT_OF_REACH if reason else _FEAT_GROUPS[feat["category"]],
        )


def _choices(build: Build, campaign: Campaign, at: int) -> Iterator[Option]:
    """The weapons that the character carries come first."""
    feat, character = build.feats[at], build.character
    takes = feat.get("takes") if feat else None
    if takes == "skill":
        yield from (Option(e.name if e.path.startswith("custom") else e.key, e.name) for e in ranks_of(character))
    elif takes == "school":
        yield from (Option(each, each.capitalize()) for each in SCHOOLS)
    elif takes == "weapon":
        guns = filter(None, (campaign.find(each["firearm"]) for each in character["firearms"]))
        carried = {gun.get("type") for gun in guns} | {
            each.get("ref", each["name"]) for each in character["melee_weapons"]
        }
        names = {each["name"]: each["name"] for each in character["melee_weapons"] if "ref" not in each}
        names |= schema_of("firearm").children["type"].choices
        names |= {each["id"]: each["name"] for each in offered("item", campaign) if each["category"] == "weapon"}
        options = (Option(key, name, "carried" if key in carried else "") for key, name in names.items())
        yield from sorted(options, key=lambda each: not each.note)
