"""Lists where a sheet's bonuses come from. The attached record has that text, so the page must show it too."""

from collections.abc import Iterator
from dataclasses import replace

from sheets.core.blocks import Band, Text
from sheets.core.paths import Record, dotted, value_at
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.library.sharing.outgoing_copies import parts_of
from sheets.systems.kinds import KINDS


def with_bonus_sources(sheet: Sheet, chosen: Chosen) -> Sheet:
    parts = parts_of(chosen.record, chosen.campaign)
    lines = [
        *_sources(chosen.record, chosen.campaign, ""),
        *(line for part in parts for line in _sources(part, chosen.campaign, part["name"])),
    ]
    if not lines:
        return sheet
    return replace(sheet, bands=[*sheet.bands, Band([[Text("Bonuses", [("", "; ".join(lines) + ".")])]], [1])])


def _sources(record: Record, campaign: Campaign, owner: str) -> Iterator[str]:
    for path, field, _ in KINDS[record["kind"]].schema.walk(record):
        bonus = value_at(record, path[:-1]) if field.name == "source" else None
        if bonus and (about := ", ".join(filter(None, [bonus["type"], bonus["source"]]))):
            sheet, amount = campaign.sheet_of(record), f"{bonus['amount']:+}"
            source = f"({about}{', off' if bonus.get('off', False) else ''})"
            # The title of a stat of one entry, such as a gun, names that entry.
            if (entry := path[:-3]) and (stat := sheet.stats.get(f"{dotted(entry)}.{bonus['to']}")):
                yield ", ".join(filter(None, [owner, f"{stat.title} {amount} {source}"]))
            else:
                title = sheet.bonus_targets.get(dotted(path[:-2]), {}).get(bonus["to"], bonus["to"])
                yield ": ".join(filter(None, [owner, f"{amount} {in_sentence(title)} {source}"]))
