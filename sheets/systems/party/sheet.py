"""The party's sheet: the GM's screen for the night."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import shorten

from sheets.core.blocks import Cell, GaugeText, RecordName, Table, Text, Tiles, WriteIn
from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.core.value import fact, given
from sheets.core.words import capitalised
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import states_of
from sheets.systems.battle.units import alone
from sheets.systems.party.members import member_kinds, members_of
from sheets.systems.party.records import JournalEntry, Party
from sheets.systems.party.stash import add_stash

_ENTRIES_ON_PAPER = 6
_LETTERS_ON_PAPER = 1000
_LETTERS_A_LINE = 120


def derive(party: Party, out: Builder) -> None:
    for at, record_id in enumerate(party["members"]):
        out.linked(record_id, f"members.{at}", *member_kinds())
    members = members_of(party, out.campaign)
    names = {record_id: record["name"] for record_id, record in members.items()}
    units = [alone(record, out.campaign, names.copy)[record["id"]] for record in members.values()]
    for unit in units:
        out.note_house_rules(unit.sheet.house_rules)

    out.stat("day", "Day", given(party["day"], "day"))
    out.stat("money", "Purse", given(party["money"], "money"))
    others = party.get("other_members", [])
    out.stat("unit_count", "Members", fact(len(units) + len(others), "with their companions"))
    out.headline("unit_count", "money", "day")
    out.sheet.is_a_roster = True
    if not party["members"]:
        out.hint("members", "Add the characters, and any vehicles that they own.")

    out.add(Tiles("", out.pick("day", "money", "unit_count"), is_slim=True))
    for table in _tables_of_members(units, out):
        out.add(table)
    if others:
        out.add(Text("Also in the party", [("", ", ".join(others))], is_reminder=False, panel=Panel.MEMBERS))
    add_stash(party, out)
    _add_journal(party["journal"], out)


def _tables_of_members(units: Sequence[Combatant], out: Builder) -> Iterator[Table]:
    """One for the people of each rule set, and one for all the vehicles."""
    kinds = out.campaign.catalog.kinds
    people: dict[str, list[Combatant]] = {}
    for person in (each for each in units if not each.is_vehicle):
        people.setdefault(kinds[person.sheet.kind].system, []).append(person)
    for some in people.values():
        yield _table("People" if len(people) == 1 else kinds[some[0].sheet.kind].plural, some, _figures_of_person, out)
    if vehicles := [each for each in units if each.is_vehicle]:
        yield _table("Vehicles", vehicles, _figures_of_vehicle, out)
    if not units:
        heads = ["Who", "Hit points", "AC", "Fort", "Ref", "Will", "Spot", "Listen", "Conditions"]
        yield Table("People", heads, [], least_rows=10, text_columns=(0, len(heads) - 1))


def _table(
    title: str, units: Sequence[Combatant], figures_of: Callable[[Combatant, Scope], dict[str, Cell]], out: Builder
) -> Table:
    figures = [figures_of(unit, out.item(f"members.{unit.id}", unit.name)) for unit in units]
    headings = list(dict.fromkeys(heading for each in figures for heading in each))
    rows: list[Sequence[Cell]] = [
        [
            RecordName(unit.name, unit.id),
            *(own.get(each, "") for each in headings),
            capitalised(", ".join(states_of(unit))),
            WriteIn(),
        ]
        for unit, own in zip(units, figures, strict=True)
    ]
    last = len(headings) + 2
    heads = ["Who", *headings, "Conditions", "Since printing"]
    return Table(title, heads, rows, text_columns=(0, last - 1, last), pencil_columns=[last], panel=Panel.MEMBERS)


def _figures_of_person(person: Combatant, scope: Scope) -> dict[str, Cell]:
    """By heading."""
    figures: dict[str, Cell] = {person.gauges[key].title: _reading(person, key) for key in person.VITALS}
    return figures | {heading: _as_cell(stat, scope) for heading, stat in person.at_a_glance().items() if stat}


def _reading(person: Combatant, key: str) -> GaugeText:
    return GaugeText(person.reading(key), person.values[key], person.gauges[key].most)


def _figures_of_vehicle(vehicle: Combatant, scope: Scope) -> dict[str, Cell]:
    standing = vehicle.standing
    state = GaugeText(vehicle.vitals, standing.left or 0, standing.whole or 0)
    return {"State": state, "To hit it": _as_cell(vehicle.sheet.stats[vehicle.DEFENSES[0]], scope)}


def _as_cell(stat: Stat, scope: Scope) -> Stat:
    return scope.table_cell(stat.key, stat.title, stat.value, stat.style)


def _add_journal(journal: Sequence[JournalEntry], out: Builder) -> None:
    """The newest come first. Paper has only those, so that the sheet stays on one page."""
    entries = [(f"Day {each['day']}." if "day" in each else "", each["text"]) for each in reversed(journal)]
    latest = entries[:_ENTRIES_ON_PAPER]
    while latest and sum(len(text) + _LETTERS_A_LINE * text.count("\n") for _, text in latest) > _LETTERS_ON_PAPER:
        latest.pop()
    rest, title = entries[len(latest) :], "Earlier in the journal"
    if entries and not latest:
        day, text = entries[0]
        latest, title = [(day, shorten(text, _LETTERS_ON_PAPER, placeholder="…"))], "The journal in full"
    if latest:
        out.add(Text("Journal", latest, is_reminder=False, panel=Panel.JOURNAL))
    if rest:
        out.add(Text(title, rest, is_reminder=False, panel=Panel.JOURNAL), on_paper=False)
