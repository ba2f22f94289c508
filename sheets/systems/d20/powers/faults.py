"""Finds the parts of an ability that can never work, whoever uses it."""

from collections.abc import Iterator

from sheets.systems.d20.records import Ability


def faults_of(ability: Ability) -> Iterator[tuple[str, str]]:
    """Gives the name of each field that is at fault, with what is wrong."""

    def has(*names: str) -> bool:
        return any(ability.get(name) for name in names)

    energy = ability.get("damage_type")
    can_harm = has("damage") or (has("healing") and energy == "positive")
    lasts = has("condition", "effects", "traits")
    # With a nature, such as a suggestion's, the save is against something that the GM then plays out.
    if has("save") and not (can_harm or lasts or has("kills", "check", "natures")):
        yield "save", "The save has nothing to avoid. Give damage, a condition or an effect, or leave the save empty."
    elif has("save") and ability["save_does"] == "half" and not can_harm:
        yield "save_does", "There is no damage for the save to halve."
    if has("damage") and has("healing"):
        yield "healing", "It can deal damage or heal, and not both. Leave one of them empty."
    if has("damage") and has("save", "attack") and ability["is_harmless"] and energy != "negative":
        yield "is_harmless", "It is marked harmless, so its damage has no attack roll and no save."
    if has("duration") and not (lasts or has("temporary", "feeds_its_user")):
        yield "duration", "Nothing lasts for the duration. Give a condition or an effect."
    if has("blast_radius") and not has("damage"):
        yield "blast_radius", "The blast has no damage."
    if has("worse_for") != has("worse_damage"):
        yield "worse_damage", "Give both the types that it is worse for, and their damage."
