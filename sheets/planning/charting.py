"""What the odds charts share."""

from dataclasses import dataclass

from sheets.core.blocks import ChartRow
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.library.library import Library
from sheets.rules.builder import Builder


@dataclass(frozen=True)
class Subject:
    record: Record
    sheet: Sheet
    library: Library


def chart_row(
    out: Builder, key: str, label: str, about: str, chance: Number, damage: Number | None, best: bool = False
) -> ChartRow:
    hit = out.stat(f"{key}.chance", "Chance", chance, style="chance", of=about)
    return ChartRow(
        label, hit, None if damage is None else out.stat(f"{key}.damage", "Average damage", damage, of=about), best
    )
