"""Takes what a player typed and ticked in a PDF into the records that it carries."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from sheets.core.errors import Refusal
from sheets.core.numbers import as_stored, read_number, read_whole_number
from sheets.core.paths import Record, undotted, value_at, with_value
from sheets.core.sums import typed_sum
from sheets.core.words import in_sentence, listed, quoted
from sheets.engine.campaign import Campaign
from sheets.engine.gains import with_gains
from sheets.engine.marks import SheetMarker, gauge_of_mark, take_marks, title_of_mark, value_marked
from sheets.formats.file_format import UnreadEntry
from sheets.formats.pdf.field_names import TICK, FilledField
from sheets.library.ancestry import ancestry_of, restamped_if_edited
from sheets.library.records import clean_record
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.play_notes import with_play_notes
from sheets.systems.battle.carried_loads import gauge_readings
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.units import alone
from sheets.systems.kinds import CATALOG, KINDS


def with_fields_taken(bundle: Bundle, entries: Mapping[str, Sequence[FilledField]], source: str) -> Bundle:
    """`entries` go by record id. A record that was filled in is a new version, which follows the printed one."""
    by_id = {each["id"]: each for each in bundle.records if "id" in each}
    rules = next((each for each in bundle.records if each["kind"] == "house_rules"), None)
    campaign = Campaign(CATALOG, by_id.get, lambda: rules)

    marks_read: dict[int, Callable[[Record | None], list[str]]] = {}

    def filled(at: int, record: Record) -> Record:
        own, called = entries[record["id"]], f"{source}: {record['name']}"
        with _naming_the_sheet(called):
            new = _with_fields(record, own)
        new = clean_record(new, called)  # Fields come first, since what is prepared says what can be cast.
        with _naming_the_sheet(called):
            new, moved, overruled = _with_state(new, own, campaign)
        marks_read[at] = partial(_remarks_on_marks, new, moved, campaign)
        bundle.remarks.extend(f"{called}: {each}" for each in overruled)
        if notes := [each for each in own if each.name.sort == "notes" and each.text]:
            if "notes" in ancestry_of(record).left_out:
                bundle.remarks.append(f"{called}: Notes from play are taken only with the sheet's last page.")
            else:
                day, text = notes[0].name.key.partition(".")[0], "\n".join(each.text for each in notes)
                new = new | {"notes": with_play_notes(new["notes"], day, text)}
        return restamped_if_edited(clean_record(new, called))

    records = [filled(at, each) if each.get("id") in entries else each for at, each in enumerate(bundle.records)]
    as_printed = {key: by_id[key] for key in entries if key in by_id}
    return replace(bundle, records=records, marks_read=marks_read, as_printed=as_printed)


@contextmanager
def _naming_the_sheet(called: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise UnreadEntry(f"{called}: {refusal} Correct that in the PDF.") from None


def _with_fields(record: Record, entries: Sequence[FilledField]) -> Record:
    """A figure that was printed and then rubbed out is 0."""
    for entry in (each for each in entries if each.name.sort == "field" and each.is_changed):
        path, text = undotted(entry.name.key), entry.text or "0"
        field = KINDS[record["kind"]].schema.at(path) if value_at(record, path) is not None else None
        if field is None or field.type not in ("integer", "number"):
            raise Refusal(f"It has no number called {quoted(entry.name.key)}.")
        try:
            total = typed_sum(field, value_at(record, path), text)
            unit = record.get("currency", "")
            number = None if total else read_number(text, field.type == "integer", unit, field.is_money)
        except Refusal as refusal:
            raise Refusal(f"{field.title}: {refusal}") from None
        if total is None and number is None:
            raise Refusal(f"{field.title}: {quoted(entry.text)} is not a number.")
        record = with_value(record, path, total.result if total else as_stored(number or 0))
    return record


def _with_state(
    record: Record, entries: Sequence[FilledField], campaign: Campaign
) -> tuple[Record, dict[str, str], list[str]]:
    """Gives the record, words for each moved gauge by its stored name, and a remark on each overruled mark."""
    marks = [each for each in entries if each.is_a_mark]
    if not any(each.is_changed for each in marks) or not KINDS[record["kind"]].can_fight:
        return record, {}, []
    unit = alone(record, campaign)[record["id"]]
    before, on_paper = dict(unit.values), SheetMarker(unit)
    marks = [_with_what_was_printed(each, on_paper) if each.printed is None else each for each in marks]
    ticked, written = dict(_ticked(marks)), dict(_written(marks, unit))
    take_marks(unit, ticked | written)
    overruled = list(_overruled(unit, [*ticked.items(), *written.items()], marks))
    moved = [key for key, value in unit.values.items() if value != before.get(key)]
    told = {
        unit.gauges[key].stored_as or key: f"{in_sentence(unit.gauges[key].title)} {unit.reading(key)}" for key in moved
    }
    # A merge adds up both sides' changes to a quantity, which it could not do with a count of ticks.
    unit.discard_what_is_used(moved)
    new = with_gains({name: value for name, value in record.items() if name != "state"}, unit.gains)
    if state := unit.state.as_data():
        new["state"] = state
    return new | {"individual": True} if state or unit.gains else new, told, overruled


def _remarks_on_marks(
    record: Record, moved: Mapping[str, str], campaign: Campaign, sent_before: Record | None
) -> list[str]:
    """What an earlier import of this PDF took is not told again."""
    if moved and sent_before:
        now, earlier = gauge_readings(record, campaign), gauge_readings(sent_before, campaign)
        moved = {name: words for name, words in moved.items() if now.get(name) != earlier.get(name)}
    return [f"Filled in for {record['name']}: {listed(moved.values(), most=12)}."] if moved else []


def _overruled(
    unit: Combatant, taken: Sequence[tuple[str, int | None]], entries: Sequence[FilledField]
) -> Iterator[str]:
    """A figure overrules a track, and the rules overrule both. A track is only as exact as its first box."""
    for mark, amount in taken:
        if key := gauge_of_mark(unit, mark):
            gauge = unit.gauges[key]
            track = (each.name.number for each in entries if each.name.sort == "track" and each.name.key == mark)
            value = value_marked(gauge, mark, amount)
            if abs(value - unit.values[key]) >= min(track, default=1):
                yield f"{gauge.title} is marked as {value:,}, but the rest of the sheet makes it {unit.reading(key)}."


def _with_what_was_printed(entry: FilledField, on_paper: SheetMarker) -> FilledField:
    """Works out from the record what a field held when printed, where a viewer has dropped that."""
    amount = on_paper.amount_of(entry.name.key.split("+"))
    if entry.name.sort in ("box", "track"):
        return entry._replace(printed=TICK if entry.name.number <= amount else "")
    return entry._replace(printed=entry.text if entry.text == str(amount) else "")


def _ticked(entries: Sequence[FilledField]) -> Iterator[tuple[str, int | None]]:
    rows: dict[str, list[FilledField]] = defaultdict(list)
    for entry in sorted(entries, key=lambda each: each.name.number):
        if entry.name.sort in ("box", "track"):
            rows[entry.name.key].append(entry)
    for key, boxes in rows.items():
        if any(each.is_changed for each in boxes):
            ticked = [each for each in boxes if each.text]
            counted = ticked if boxes[0].name.sort == "track" else boxes[: len(ticked)]
            amount = counted[-1].name.number if counted else 0
            if len(keys := key.split("+")) > 1:
                yield from ((each, int(at < amount)) for at, each in enumerate(keys))
            else:
                yield key, amount


def _written(entries: Sequence[FilledField], unit: Combatant) -> Iterator[tuple[str, int | None]]:
    """A later figure replaces an earlier one. A rubbed-out figure counts only if no figure or tick is left for it."""
    still_marked = {gauge_of_mark(unit, each.name.key) or each.name.key for each in entries if each.text}
    changed = (each for each in entries if each.name.sort in ("current", "running") and each.is_changed)
    for entry in sorted(changed, key=lambda each: each.name.number):
        if not entry.text and (gauge_of_mark(unit, entry.name.key) or entry.name.key) in still_marked:
            continue
        try:
            if entry.text.startswith("+"):
                raise Refusal(f"{quoted(entry.text)} could be a change or a total. Write the new total.")
            yield entry.name.key, read_whole_number(entry.text) if entry.text else None
        except Refusal as refusal:
            raise Refusal(f"{title_of_mark(unit, entry.name.key)}: {refusal}") from None
