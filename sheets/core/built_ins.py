"""The records that come with the program, which a field may name as it names one in the library."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from sheets.core.resources import TEMPLATES


@cache
def built_in(name: str) -> dict[str, Any]:
    """Those in one file, by id."""
    return {each["id"]: each for each in json.loads((TEMPLATES / "compendium" / f"{name}.json").read_bytes())}


def built_in_among(names: Iterable[str], entry_id: str) -> Any:
    """None if none of these files has it. The files after the one that has it are not read."""
    return next((entries[entry_id] for entries in map(built_in, names) if entry_id in entries), None)
