"""The records that come with the program, which a field may name as it names one in the library."""

import json
from functools import cache
from typing import Any

from sheets.core.resources import TEMPLATES


@cache
def built_in(name: str) -> dict[str, Any]:
    """Those in one file, by id."""
    return {each["id"]: each for each in json.loads((TEMPLATES / "compendium" / f"{name}.json").read_bytes())}
