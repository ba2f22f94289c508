"""Which weapons and armor a character is trained to use."""

from sheets.core.words import squash
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.records import Item

MARTIAL_IN_TWO_HANDS = ("sword_bastard", "waraxe_dwarven")


def names_for(weapon_id: str) -> list[str]:
    """To feats and proficiencies, a composite bow is the plain one too."""
    plain = weapon_id.removesuffix("_composite")
    return [plain, f"{plain}_composite"]


def is_proficient(build: Build, item: Item, in_two_hands: bool = False) -> bool:
    is_familiar = build.species is not None and item["id"] in build.species["familiar_weapons"]
    is_martial = is_familiar or (in_two_hands and item["id"] in MARTIAL_IN_TWO_HANDS)
    ways = [*names_for(item["id"]), item["name"], item["training"], *(["martial"] if is_martial else [])]
    return item["training"] == "none" or not build.benefits.proficiencies.isdisjoint(map(squash, ways))
