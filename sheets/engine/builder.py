"""What a rules module is handed: the sheet to fill in, and the campaign around the record."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheets.core.blocks import Band, Block
from sheets.core.errors import Refusal
from sheets.core.paths import undotted
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.words import listed, quoted, suggestion
from sheets.engine.campaign import Campaign
from sheets.engine.crew import Crew, Occupant
from sheets.engine.effects import Effects, StatGroup
from sheets.engine.scope import Scope
from sheets.engine.state import Condition

_DAMAGED_RULES = "The file of house rules cannot be read, so these figures follow the default rules. Mend it."

_MOST_KINDS_NAMED = 4


class Builder(Scope):
    def __init__(
        self,
        sheet: Sheet,
        campaign: Campaign,
        groups: Mapping[str, StatGroup] | None = None,
        conditions: Sequence[Condition] = (),
        crew: Crew = (),
    ) -> None:
        super().__init__(sheet, campaign.catalog.stacking, Effects(groups or {}))
        self.campaign, self.conditions = campaign, conditions
        self.crew = dict(crew)
        """By place, those who are seated in a vehicle in play."""
        self.affect(effect for each in conditions for effect in each.effects)

    def aside(self, kind: str) -> "Builder":
        """For working something out without putting it, or its problems, on this sheet."""
        return Builder(Sheet("", kind, "", ""), self.campaign)

    def linked(self, record_id: str, path: str, *kinds: str) -> Any:
        """The record that a field refers to. If it is missing, that is a problem and the result is None."""
        titles = [self.campaign.catalog.kinds[kind].noun for kind in kinds]
        wanted = listed(titles, "or") if len(titles) <= _MOST_KINDS_NAMED else "record"
        try:
            record = self.campaign.find(record_id)
        except Refusal:
            self.error(path, f"The file of the {wanted} {quoted(record_id)} is damaged. Mend it, or pick another.")
            return None
        if record is None:
            field = schema_of(self.sheet.kind).at(undotted(path))
            advice = suggestion(record_id, field.choices) or " Pick another."
            self.error(path, f"The {wanted} {quoted(record_id)} is missing from the library.{advice}")
        elif record["kind"] not in kinds:
            self.error(path, f"{record['name']} is no {wanted}. Pick another.")
            return None
        return record

    def linked_sheet(self, record_id: str | None, path: str, *kinds: str) -> Sheet | None:
        record = self.linked(record_id, path, *kinds) if record_id else None
        return self.campaign.sheet_of(record) if record else None

    def person_at(self, place: str, record_id: str | None) -> Occupant | Sheet | None:
        """Whoever is seated there, or else the person whom the record links to."""
        people = (name for name, kind in self.campaign.catalog.kinds.items() if kind.is_person)
        return self.crew.get(place, self.linked_sheet(record_id, place, *people))

    def house_rule(self, name: str) -> str:
        """The campaign's choice. The sheet names it if it is not the default."""
        field = schema_of("house_rules").children[name]
        choice = self.campaign.house_rule(name)
        if self.campaign.house_rules_are_damaged and all(
            each.message != _DAMAGED_RULES for each in self.sheet.problems
        ):
            self.error("name", _DAMAGED_RULES)
        if choice != field.schema["default"]:
            self.note_house_rules([f"{field.title} ({choice.replace('_', ' ')})"])
        return choice

    def note_house_rules(self, house_rules: Sequence[str]) -> None:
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
