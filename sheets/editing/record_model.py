"""A library record under a form."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Path, Record, dotted, value_at, with_value
from sheets.core.sheet import Sheet
from sheets.core.words import in_sentence, squash
from sheets.editing.consequences import with_consequences
from sheets.editing.draft import Draft, Sums
from sheets.editing.followed_lists import followed_list, with_own_list
from sheets.editing.form_model import FormModel, NewRecord
from sheets.editing.moved_stats import moved_in_words
from sheets.editing.new_records import describe_sample
from sheets.engine.kinds import Tool
from sheets.engine.questions import Option
from sheets.library.lookup import built_in_records
from sheets.library.records import clean_record
from sheets.library.storage.index import Summary
from sheets.library.templates import starters
from sheets.systems.kinds import KINDS

_MOST_OPTIONS_WITH_STATS = 40


class _Typing(NamedTuple):
    group: object
    before: Record
    saved: Record


class RecordModel(FormModel):
    sheet: Sheet

    def __init__(self, draft: Draft, changed: Callable[[object], None]) -> None:
        kind = KINDS[draft.record["kind"]]
        super().__init__(kind.schema, draft.record, changed)
        self.draft, self.library, self.tools = draft, draft.library, kind.rules.tools
        self.is_mirrored = True
        self._typing: _Typing | None = None
        self.derive()

    def derive(self) -> None:
        self.values = self.draft.record
        self.campaign = self.library.campaign()
        self.sheet = self.campaign.recalled(self.values)
        # Once the sides differ it stays off, even if typing makes them equal for a moment.
        self.is_mirrored = self.is_mirrored and any(self.is_symmetric((name,)) for name in self.schema.children)

    @property
    def is_behind(self) -> bool:
        """Whether the record, a linked one or the house rules have changed since the sheet was derived."""
        return self.values != self.draft.record or self.campaign.is_out_of_date()

    def catch_up(self) -> bool:
        if has_changed := self.draft.catch_up() or self.is_behind:
            self.saved()
        return has_changed

    def saved(self, group: object = None) -> None:
        self.derive()
        self._changed(group)

    def value(self, path: Path) -> Any:
        if followed := followed_list(self.schema, self.values, path):
            return value_at(self.inherited(followed) or [], path[len(followed) :])
        return value_at(self.values, path)

    def linked(self, path: Path) -> Record | None:
        record_id = self.value(path)
        try:
            is_built_in = isinstance(record_id, str) and record_id in self.field(path).choices
            record = self.campaign.find(record_id) if isinstance(record_id, str) and not is_built_in else None
        except Refusal:
            return None
        return record if record and record["kind"] in self.field(path).refers else None

    def is_shown(self, path: Path) -> bool:
        """An empty field may be of a group that the house rules hide."""
        group = self.field(path).hidden_with
        if group and group in self.campaign.hidden and not self.is_filled_in(path):
            return False
        return super().is_shown(path)

    def can_open(self, path: Path) -> bool:
        linked = self.linked(path) if self.field(path).refers else None
        return linked is not None and self.library.may_change(linked["id"])

    def set(self, path: Path, value: Any, group: object = None) -> None:
        start = self._start_of_typing(group)
        edited = with_consequences(start.values, start._edited(path, value), self.campaign)
        self.draft.apply([(self.values, edited)], path, group)
        self._typing = _Typing(group, start.values, edited) if isinstance(group, Sums) else None
        self.saved(group)

    def _start_of_typing(self, group: object) -> "RecordModel":
        """Each key starts from the record as it was before the first, so that the 1 of a level 12 loses no levels."""
        start = copy(self)
        if self._typing and self._typing.group is group and self._typing.saved == self.values:
            start.values = self._typing.before
        return start

    def _edited(self, path: Path, value: Any) -> Record:
        followed = followed_list(self.schema, self.values, path)
        start = with_own_list(self.values, followed, self.sheet.filled) if followed else self.values
        record: Record = with_value(start, path, value)
        twin = self._twins(path[:1]).get(str(path[1])) if len(path) > 2 and self.is_mirrored else None
        return with_value(record, (path[0], twin), value_at(record, path[:2])) if twin else record

    def supposing(self, path: Path, value: Any) -> "RecordModel":
        """A model to look at, as this one would be after an edit to the record. Nothing is saved."""
        supposed = copy(self)
        supposed.values = clean_record(self._edited(path, value))
        supposed.sheet = self.campaign.derive(supposed.values)
        return supposed

    def suited_to(self, path: Path, new: Record) -> Record:
        """A record that is being made for this field, as its rules fit it to the place."""
        made_for = KINDS[new["kind"]].rules.made_for
        return made_for(new, self.values, path, self.campaign) if made_for else new

    def price_of(self, path: Path, picked: str | NewRecord, choices: Record | None = None) -> Fraction:
        """`choices` are those made along with the pick, such as its grade."""
        price_of, kinds = KINDS[self.values["kind"]].guidance.price_of, self.field(path).refers
        if not (price_of and kinds):
            return Fraction(0)
        if isinstance(picked, NewRecord):
            return price_of(self.values, starters()[picked.template], self.campaign, {})
        built_in = built_in_records(kinds[0]).get(picked)
        ware = clean(KINDS[kinds[0]].schema, built_in, is_validated=True) if built_in else self.campaign.find(picked)
        return price_of(self.values, ware, self.campaign, choices or {}) if ware else Fraction(0)

    def use(self, tool: Tool[Any]) -> None:
        if (changed := tool.apply(self.values, self.campaign)) == self.values:
            raise Refusal(f"{tool.title}: there is nothing to change.")
        self.draft.replace(changed)
        self.saved()

    def _twins(self, path: Path) -> dict[str, str]:
        pairs: dict[str, str] = self.field(path).schema.get("x-mirror", {})
        return pairs | {right: left for left, right in pairs.items()}

    def is_symmetric(self, path: Path) -> bool:
        sides, twins = self.value(path), self._twins(path)
        return bool(twins) and all(sides[one] == sides[other] for one, other in twins.items())

    def toggle_mirror(self, path: Path) -> None:
        self.is_mirrored = not self.is_mirrored
        if self.is_mirrored:
            sides = self.value(path)
            self.set(path, sides | {right: sides[left] for left, right in self.field(path).schema["x-mirror"].items()})

    def label(self, path: Path) -> str:
        field, value = self.field(path), self.value(path)
        if value is None or value in field.choices or "x-names-from" in field.schema:
            return super().label(path)
        if field.widget == "offered":
            same = (each.label for each in self.options(path) if squash(str(each.value)) == squash(str(value)))
            return next(same, str(value))
        if field.refers:
            return str(linked["name"]) if (linked := self.linked(path)) else "(missing)"
        titles = {squash(key): title for key, title in self._stat_targets(path).items()}
        key = KINDS[self.values["kind"]].rules.stat_key(value)
        return titles.get(squash(value)) or titles.get(squash(key), f"{value} (unknown)")

    def options(self, path: Path) -> list[Option]:
        field = self.field(path)
        if source := field.schema.get("x-names-from"):
            return [Option(entry["name"], entry["name"]) for entry in self.values[source]]
        if field.widget == "stat":
            targets = sorted(self._stat_targets(path).items(), key=lambda each: ":" in each[1])
            names = KINDS[self.values["kind"]].rules.everyday_names or field.spellings
            return [Option(key, title, also=[e for e in names if names[e] == key]) for key, title in targets]
        offers = KINDS[self.values["kind"]].guidance.offers
        offered = offers(self.values, self.sheet, self.campaign, path) if offers else None
        if offered is not None:
            return offered + [
                Option(NewRecord(kind), f"New {KINDS[kind].noun} for the library…", always=True)
                for kind in field.refers
            ]
        others = [each for each in self.library.listing(field.refers).summaries if each.id != self.values["id"]]
        is_short = len(others) <= _MOST_OPTIONS_WITH_STATS
        stored = [
            self._described(path, each) if is_short else Option(each.id, each.name, also=each.tags) for each in others
        ]
        if is_short and any(KINDS[kind].rules.made_for for kind in field.refers):  # Such a part may not fit.
            stored = sorted((self._judged(path, each) for each in stored), key=lambda each: each.is_out_of_reach)
        templates = {key: record for key, record in starters().items() if record["kind"] in field.refers}
        ready = [
            Option(
                NewRecord(key), f"New {in_sentence(each['name'])}", price=self.price_of(path, NewRecord(key)) or None
            )
            for key, each in templates.items()
            if key not in KINDS
        ]
        plain = [Option(NewRecord(kind), f"New {KINDS[kind].noun}…", always=True) for kind in field.refers]
        return [*super().options(path), *stored, *ready, *plain]

    def _judged(self, path: Path, option: Option) -> Option:
        """Marks a part that would bring a problem with it."""
        try:
            problems = self.supposing(path, option.value).sheet.problems
        except Refusal:
            return option
        if all(each in self.sheet.problems or each.level != "error" for each in problems):
            return option
        return replace(option, note=f"does not fit · {option.note}", is_out_of_reach=True)

    def _described(self, path: Path, listed: Summary) -> Option:
        try:
            record = self.campaign.find(listed.id)
            note, price = self.campaign.sheet_of(record).summary if record else "", self.price_of(path, listed.id)
        except Refusal:
            return Option(listed.id, listed.name, "cannot be read", listed.tags)
        return Option(listed.id, listed.name, note, listed.tags, price=price or None)

    def _stat_targets(self, path: Path) -> dict[str, str]:
        return self.sheet.bonus_targets.get(dotted(path[:-2]), {})

    def preview(self, path: Path, value: Any) -> str:
        """What the edit would do: any new problem first, then the stats that it moves."""
        if isinstance(value, NewRecord):
            if value.template in KINDS:
                return "Makes one and opens it."
            return describe_sample(self.library, self.suited_to(path, starters()[value.template]))
        try:
            changed = with_consequences(self.values, self._edited(path, value), self.campaign)
        except Refusal:
            return ""
        known = self.campaign
        after = known.around(lambda each: changed if each == changed["id"] else known.find(each)).derive(changed)
        problems = [each.message for each in after.problems if each not in self.sheet.problems]
        return "\n".join(filter(None, [*problems[:1], moved_in_words(self.sheet, after)]))
