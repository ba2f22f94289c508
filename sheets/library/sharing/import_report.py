"""What an import tells the user."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted, listed
from sheets.library.sharing.arrived_versions import ArrivedVersions

_MOST_TOLD = 20


class Clash(Refusal):
    def __init__(self, clashes: Sequence[ArrivedVersions]) -> None:
        self.clashes = clashes
        lines = []
        for each in clashes[:_MOST_TOLD]:
            lines.append(f"The library has a different version of {each.mine['name']} ({each.mine['id']}).")
            for heading, told in each.told():
                lines.append(f"  {heading}: {listed(told, most=_MOST_TOLD)}." if told else f"  {heading}.")
            lines += [f"  Conflict: {each.conflict_told(conflict)}." for conflict in each.conflicts]
        lines += [f"...and of {len(clashes) - _MOST_TOLD:,} more."] if clashes[_MOST_TOLD:] else []
        super().__init__("\n".join(lines))


@dataclass
class ImportReport:
    added: list[Record] = field(default_factory=list)
    merged: list[Record] = field(default_factory=list)
    replaced: list[Record] = field(default_factory=list)
    skipped: list[Record] = field(default_factory=list)
    repeated: list[Record] = field(default_factory=list)
    """The records that this import had added already, from an earlier row or file."""
    outcomes: list[str] = field(default_factory=list)
    """What became of single records, where it is more than the counts tell."""
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """A line for each row, stat block or record that did not come in."""
    declined_rules: Record | None = None
    """House rules that came too, differ from the library's, and were not taken."""
    import_id: str = ""
    """The id that `undo_import` takes. It is empty if there is nothing to undo."""

    def __str__(self) -> str:
        return "\n".join(self.lines)

    @property
    def came_in(self) -> list[Record]:
        return [*self.added, *self.merged, *self.replaced]

    @property
    def count_that_came_in(self) -> int:
        return len(self.added) + len(self.merged) + len(self.replaced)

    @property
    def lines(self) -> list[str]:
        """The counts come first."""
        counts = [f"Added {counted(len(self.added), 'record')}"]
        counts += [f"merged {len(self.merged):,}"] if self.merged else []
        counts += [f"replaced {len(self.replaced):,}"] if self.replaced else []
        counts += [f"skipped {len(self.skipped):,} already in the library"] if self.skipped else []
        counts += [f"skipped {counted(len(self.repeated), 'repeat')}"] if self.repeated else []
        counts += [f"left out {len(self.left_out):,}"] if self.left_out else []
        left_out = [f"Left out: {each}" for each in self.left_out]
        more = [f"...and {len(self.outcomes) - _MOST_TOLD:,} more."] if self.outcomes[_MOST_TOLD:] else []
        return [f"{', '.join(counts)}.", *left_out, *self.outcomes[:_MOST_TOLD], *more, *dict.fromkeys(self.remarks)]
