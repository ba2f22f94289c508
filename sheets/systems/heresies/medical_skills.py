"""Fills in which skills are medical, for a record that does not say."""

import re

from sheets.core.paths import Record
from sheets.engine.kinds import ReadFromWords

_USUAL_NAMES = re.compile("medic|heal|first aid|surg|chirurg", re.IGNORECASE)


def read_medical_skills(character: Record) -> ReadFromWords:
    """A name is read only here. A field that is set stays as it is, whatever is renamed later."""
    skills = [{"medical": True} | each if _USUAL_NAMES.search(each["name"]) else each for each in character["skills"]]
    return ReadFromWords({} if skills == character["skills"] else {"skills": skills}, ())
