"""Fills in what is psychic and what each skill is for, in a record that does not say."""

from sheets.core.paths import Record
from sheets.engine.kinds import ReadFromWords

_PSYCHIC = "psychic"
_SKILLS = {"stealth": {"adds_size": True}, "camouflage": {"adds_size": True}, "combat sense": {"is_combat_sense": True}}


def read_usual_names(character: Record) -> ReadFromWords:
    """A name is read only here. A field that is set stays as it is, whatever is renamed later."""
    names = (each["name"] for each in character["weapon_groups"])
    group = character.get("psychic_group") or next((each for each in names if each.casefold() == _PSYCHIC), None)
    psychic_names = {_PSYCHIC, (group or _PSYCHIC).casefold()}
    weapons = [
        {"psychic": True} | each if each.get("group", "").casefold() in psychic_names else each
        for each in character["weapons"]
    ]
    skills = [_SKILLS.get(each["name"].casefold(), {}) | each for each in character["skills"]]
    fields = {"psychic_group": group, "weapons": weapons, "skills": skills}
    return ReadFromWords({name: each for name, each in fields.items() if each != character.get(name)}, ())
