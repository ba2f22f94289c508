"""Fills in what is psychic, for a record that does not say."""

from sheets.core.paths import Record
from sheets.engine.kinds import ReadFromWords

_USUAL_NAME = "psychic"


def read_what_is_psychic(character: Record) -> ReadFromWords:
    """The usual name is read only here. A field that is set stays as it is, whatever is renamed later."""
    names = (each["name"] for each in character["weapon_groups"])
    group = character.get("psychic_group") or next((each for each in names if each.casefold() == _USUAL_NAME), None)
    psychic_names = {_USUAL_NAME, (group or _USUAL_NAME).casefold()}
    weapons = [
        {"psychic": True} | each if each.get("group", "").casefold() in psychic_names else each
        for each in character["weapons"]
    ]
    fields = {"psychic_group": group, "weapons": weapons}
    return ReadFromWords({name: each for name, each in fields.items() if each != character.get(name)}, ())
