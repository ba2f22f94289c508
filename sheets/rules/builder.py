"""What a rules module is handed: the sheet to fill in, and the campaign around the record."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from sheets.core.blocks import Band, Block, Text
from sheets.core.errors import Refusal
from sheets.core.paths import Record, undotted
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence, listed, quoted, suggestion
from sheets.rules.kinds import KINDS
from sheets.rules.scope import Scope

_DAMAGED_RULES = "The file of house rules cannot be read, so these figures follow the default rules. Mend it."


class Campaign:
    """The records around a sheet, as they stand at one moment."""

    def __init__(self, find: Callable[[str], Record | None], house_rules: Callable[[], Record | None]) -> None:
        self._find = find
        self.house_rules_are_damaged = False
        self.in_vacuum = False
        self.is_blank = False
        self._house_rules = house_rules
        self._records: dict[str, Record | None] = {}
        self._sheets: dict[str, Sheet] = {}

    @cached_property
    def own_house_rules(self) -> Record | None:
        try:
            return self._house_rules()
        except Refusal:
            self.house_rules_are_damaged = True
            return None

    def is_out_of_date(self) -> bool:
        """Whether anything that it has read has changed since."""
        if any(self._find(record_id) != record for record_id, record in self._records.items()):
            return True
        return Campaign(self._find, self._house_rules).own_house_rules != self.own_house_rules

    def around(self, find: Callable[[str], Record | None]) -> "Campaign":
        """Other records, under the same house rules."""
        own = self.own_house_rules
        return Campaign(find, self._house_rules if self.house_rules_are_damaged else lambda: own)

    def house_rule(self, name: str) -> str:
        chosen = self.own_house_rules or {}
        return str(chosen.get(name, KINDS["house_rules"].schema.children[name].schema["default"]))

    def find(self, record_id: str) -> Record | None:
        if record_id not in self._records:
            self._records[record_id] = self._find(record_id)
        return self._records[record_id]

    def derive(self, record: Mapping[str, Any]) -> Sheet:
        kind = KINDS[record["kind"]]
        out = Builder(
            Sheet(record["id"], kind.name, record["name"], kind.title, is_blank=self.is_blank),
            self,
            record.get("bonuses", ()),
        )
        kind.rules.derive(record, out)
        out.check_bonuses()
        out.sheet.problems.sort(key=lambda problem: problem.level)
        if record["notes"].strip():
            paragraphs = [("", paragraph) for paragraph in record["notes"].strip().split("\n")]
            out.add(Text("Notes", paragraphs, is_reminder=False))
        return out.sheet

    def sheet_of(self, record: Mapping[str, Any]) -> Sheet:
        """The sheet of an unchanged record of this campaign, derived once."""
        if record["id"] not in self._sheets:
            self._sheets[record["id"]] = self.derive(record)
        return self._sheets[record["id"]]


class Builder(Scope):
    def __init__(self, sheet: Sheet, campaign: Campaign, bonuses: Sequence[Mapping[str, Any]] = ()) -> None:
        super().__init__(sheet, bonuses)
        self.campaign = campaign

    def aside(self, kind: str) -> "Builder":
        """For working something out without putting it, or its problems, on this sheet."""
        return Builder(Sheet("", kind, "", ""), self.campaign)

    def linked(self, record_id: str, path: str, *kinds: str) -> Any:
        """The record that a field refers to. If it is missing, that is a problem and the result is None."""
        wanted = listed((in_sentence(KINDS[kind].title) for kind in kinds), "or")
        try:
            record = self.campaign.find(record_id)
        except Refusal:
            self.error(path, f"The file of the {wanted} {quoted(record_id)} is damaged. Mend it, or pick another.")
            return None
        if record is None:
            field = KINDS[self.sheet.kind].schema.at(undotted(path))
            advice = suggestion(record_id, field.choices) or " Pick another."
            self.error(path, f"The {wanted} {quoted(record_id)} is missing from the library.{advice}")
        elif record["kind"] not in kinds:
            self.error(path, f"{record['name']} is no {wanted}. Pick another.")
            return None
        return record

    def linked_sheet(self, record_id: str | None, path: str, kind: str) -> Sheet | None:
        record = self.linked(record_id, path, kind) if record_id else None
        return self.campaign.sheet_of(record) if record else None

    def house_rule(self, name: str) -> str:
        """The campaign's choice. The sheet names it if it is not the default."""
        field = KINDS["house_rules"].schema.children[name]
        choice = self.campaign.house_rule(name)
        if self.campaign.house_rules_are_damaged and all(
            each.message != _DAMAGED_RULES for each in self.sheet.problems
        ):
            self.error("name", _DAMAGED_RULES)
        if choice != field.schema["default"]:
            self.mention([f"{field.title} ({choice.replace('_', ' ')})"])
        return choice

    def mention(self, house_rules: Sequence[str]) -> None:
        self.sheet.house_rules = list(dict.fromkeys([*self.sheet.house_rules, *house_rules]))

    def headline(self, *keys: str) -> None:
        self.sheet.headline = self.pick(*keys)

    def add(self, *blocks: Block, on_paper: bool = True, keep_together: bool = False) -> None:
        self.sheet.bands.append(Band([blocks], [1], on_paper, keep_together))

    def columns(self, *columns: tuple[int, Sequence[Block]], keep_together: bool = False) -> None:
        """Adds blocks side by side, each column with its share of the width."""
        filled = [(width, blocks) for width, blocks in columns if blocks]
        self.sheet.bands.append(
            Band([blocks for _, blocks in filled], [width for width, _ in filled], True, keep_together)
        )
