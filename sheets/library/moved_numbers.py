"""Which numbers of a record moved when it was read from format 1."""

import json
import re

from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS, PEOPLE

MOVED_HEADING = "Some rules were corrected, and these numbers moved:"


def numbers_that_moved(stored: Record, upgraded: Record, campaign: Campaign) -> list[str]:
    from sheets.systems.moved_numbers import moved_numbers  # It loads the rules, which most commands never need.

    kind = KINDS[upgraded["kind"]]
    has_typed_bonus = re.search("racial|synergy|circumstance", json.dumps(stored), re.IGNORECASE)
    if kind.name == "battle" or not (has_typed_bonus or PEOPLE & {kind.name, *kind.schema.referred_kinds}):
        return []
    return moved_numbers(clean_record(stored, upgrade=False) | {"id": upgraded["id"]}, upgraded, campaign)
