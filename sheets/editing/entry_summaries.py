"""How an entry of a list reads while its fields are folded away: as a thing with a name and a few figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sheets.core.built_ins import built_in
from sheets.core.errors import Refusal
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Path, dotted
from sheets.core.sheet import Problem
from sheets.core.stat import Stat
from sheets.core.words import in_sentence
from sheets.editing.form_parts import Cell, EntryList, EntryRow
from sheets.editing.forms import entry_at
from sheets.editing.record_model import RecordModel


class SummaryFigure(NamedTuple):
    label: str
    text: str


@dataclass(frozen=True)
class EntrySummary:
    identity: str
    """It stays with the entry when the list is reordered, if the entry has an id."""
    name: str
    """It is empty until the entry has a name."""
    figures: Sequence[SummaryFigure]
    words: Sequence[str]
    """What was chosen for it or written about it."""
    count: Cell | None
    """The one number that is changed often enough to stay in sight, such as a quantity."""
    advice: Sequence[Problem]


def summary_of(model: RecordModel, entry: EntryRow) -> EntrySummary:
    naming = _naming_cell(entry)
    others = [each for each in entry.cells[1:] if each.applies and each is not naming]
    counts = [each for each in others if each.steps and not model.field(each.path).is_from_pick]
    count = counts[0] if len(counts) == 1 else None
    stats = _stats(model, entry)
    told = [each for each in others if each.text and each is not count and each.path[-1] not in stats]
    figures = [SummaryFigure(each.label, each.text) for each in stats.values()]
    figures += [_figure(each) for each in told if each.holds in ("number", "dice")]
    words = [entry.cells[0].text] if naming is not entry.cells[0] else []
    words += [_in_words(model, each) for each in told if each.holds not in ("number", "dice")]
    words += [_name(inner) for part in entry.beneath if isinstance(part, EntryList) for inner in part.entries]
    words.append(_description(model, entry, has_figures=bool(stats)))
    value, here = model.value(entry.path), dotted(entry.path)
    own_id = value.get(ENTRY_ID) if isinstance(value, dict) else None
    return EntrySummary(
        dotted((*entry.path[:-1], own_id)) if own_id else here,
        _name(entry),
        figures,
        list(filter(None, words)),
        count,
        [each for each in (*model.sheet.problems, *model.sheet.hints) if f"{each.path}.".startswith(f"{here}.")],
    )


def name_of_entry(model: RecordModel, path: Path) -> str:
    return _name(entry_at(model, path)) or f"the {in_sentence(model.field(path).title)}"


def _naming_cell(entry: EntryRow) -> Cell:
    """A name that its holder gave it comes before the name of its design."""
    return next((each for each in entry.cells if each.path[-1] == "name" and each.text), entry.cells[0])


def _name(entry: EntryRow) -> str:
    cell = _naming_cell(entry)
    return f"{cell.title} {cell.text}" if cell.holds == "number" and cell.text else cell.text


def _stats(model: RecordModel, entry: EntryRow) -> dict[str, Stat]:
    names = model.field(entry.path[:-1]).schema.get("x-figures", ())
    found = {name: model.sheet.stats.get(dotted((*entry.path, name))) for name in names}
    return {name: stat for name, stat in found.items() if stat and stat.applies}


def _figure(cell: Cell) -> SummaryFigure:
    unit = cell.unit.split("|")[0 if cell.text == "1" else -1]
    return SummaryFigure("", f"{cell.text} {unit}") if unit else SummaryFigure(cell.short_title, cell.text)


def _in_words(model: RecordModel, cell: Cell) -> str:
    """A choice that stands at its default says nothing of this entry."""
    field = model.field(cell.path)
    if field.choices and cell.text == field.choices.get(field.schema.get("default")):
        return ""
    return cell.title if cell.action == "tick" else cell.text


def _description(model: RecordModel, entry: EntryRow, has_figures: bool) -> str:
    """What its pick says of it, or else the main figures of the record that it stands for."""
    if "ref" in model.field(entry.path).children:
        path = (*entry.path, "ref")
        built_ins = (built_in(name).get(model.value(path)) for name in model.field(path).schema.get("x-built-in", ()))
        pick = next(filter(None, built_ins), None) or model.linked(path) or {}
        return str(pick.get("summary") or "")
    link = entry.cells[0].path
    if has_figures or not (model.field(link).refers and (linked := model.linked(link))):
        return ""
    try:
        return model.campaign.sheet_of(linked).summary
    except Refusal:
        return "It cannot be read."
