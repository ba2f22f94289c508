"""Encounters: live designs with counts, labels and sides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheets.core.blocks import Boxes, Cell, FieldText, Table
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.value import fact, given, total
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.kinds import Member
from sheets.systems.battle.cards import card_for
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.battle.records import Encounter, EncounterLine
from sheets.systems.battle.units import alone, usual_side
from sheets.systems.battle.wings import wing_for
from sheets.systems.party.members import PARTY_KIND, companions_with, deployed_members


def _members(encounter: Encounter, out: Builder) -> Iterator[tuple[int, Member]]:
    """A party brings those of its members who have no line of their own."""
    kinds = schema_of("encounter").children["units"].item.children["design"].refers
    listed = {line["design"] for line in encounter["units"] if line["count"] == 1}
    for at, line in enumerate(encounter["units"]):
        if not (design := out.linked(line["design"], f"units.{at}.design", *kinds)):
            continue
        if design["kind"] == PARTY_KIND:
            others = [each for each in _party_members(design, line, at, out) if each.record["id"] not in listed]
            listed |= {each.record["id"] for each in others}
            yield from ((at, each) for each in others)
        else:
            usual = usual_side(design, out.campaign.catalog.kinds) if line["count"] == 1 else ""
            name, side = line["label"] or design["name"], line["side"] or usual or encounter["name"]
            yield at, Member(design, name, line["count"], side, is_side_named=bool(line["side"]))


def _party_members(party: Record, line: EncounterLine, at: int, out: Builder) -> list[Member]:
    if line["count"] > 1:
        out.error(f"units.{at}.count", f"There is only one of {party['name']}.")
    try:
        found = deployed_members(party, out.campaign)
    except Refusal as refusal:
        out.error(f"units.{at}.design", str(refusal))
        return []
    return [each._replace(side=line["side"], is_side_named=True) for each in found] if line["side"] else found


def members(encounter: Encounter, campaign: Campaign) -> list[Member]:
    """Refuses if a design is missing."""
    out = Builder(Sheet(encounter["id"], "encounter", encounter["name"], ""), campaign)
    found = [member for _, member in _members(encounter, out)]
    if out.sheet.problems:
        raise Refusal(f"{encounter['name']}: {out.sheet.problems[0].message}")
    return found


def _companions(master: Member, present: Sequence[Member], campaign: Campaign) -> list[Member]:
    """As in a battle, one that is there already does not come a second time."""

    def is_there(record: Record) -> bool:
        same = (each for each in present if each.record["id"] == record["id"] and each.copies == 1)
        return master.copies == 1 and any(record["individual"] or each.side == master.side for each in same)

    records = companions_with(master.record, campaign).values()
    return [Member(each, each["name"], master.copies, master.side) for each in records if not is_there(each)]


def derive(encounter: Encounter, out: Builder) -> None:
    lines = list(_members(encounter, out))
    listed = [member for _, member in lines]
    everyone: list[Member] = []
    rows: list[Sequence[Cell]] = []
    for at, member in lines:
        sheet, stats = out.campaign.sheet_of(member.record), out.item(f"units.{at}", member.name)
        out.note_house_rules(sheet.house_rules)
        if not sheet.legal:
            stats.warn("design", f"{member.name} breaks a rule. {sheet.problems[0].message}")
        count, name = stats.stat("count", "Count", fact(member.copies)), FieldText(member.name, f"units.{at}.label")
        what = sheet.summary if member.name == sheet.name else f"{sheet.name}: {sheet.summary}"
        boxes = Boxes(min(member.copies, 100))
        rows.append([name, count, member.side, what, boxes])
        # Two masters may each have a copy of one design, but not each the same individual.
        brought = [each for each in everyone if each.record.get("individual")]
        companions = _companions(member, [*listed, *brought], out.campaign)
        for each in companions:
            what = f"With {member.name}: {out.campaign.sheet_of(each.record).summary}"
            rows.append([each.name, f"{each.copies:,}", each.side, what, boxes])
        everyone += [member, *companions]
    out.number("unit_count", "Units", total((given(each.copies, each.name) for each in everyone), "no units"))
    out.sheet.is_a_roster, out.sheet.size = True, "small"
    out.headline("unit_count")
    heads = ["Who", "Count", "Side", "Figures", "Down"]
    out.add(Table("Roster", heads, rows, "", (0, 2, 3), 0 if rows else 20, pencil_columns=[4], spare_columns=[3, 2]))
    out.sheet.enclosures = lambda: list(_sheets(everyone, out.campaign))


def _sheets(lines: Sequence[Member], campaign: Campaign) -> Iterator[Sheet]:
    """A card for each design, and then the craft that need more: a wing's sheet, or a whole one for each copy."""
    totals: Counter[str] = Counter()
    for each in lines:
        totals[each.name] += each.copies
    numbered: Counter[str] = Counter()
    designs: dict[str, list[tuple[str, Combatant]]] = {}
    for each in lines:
        record: Record = each.record | ({"individual": False} if each.copies > 1 else {})
        unit = alone(record, campaign)[record["id"]]
        for _ in range(each.copies):
            numbered[each.name] += 1
            name = each.name + (f" {numbered[each.name]}" if totals[each.name] > 1 else "")
            designs.setdefault(record["id"], []).append((name, unit))
    yield from (card_for(copies) for copies in designs.values() if copies[0][1].FITS_A_CARD)
    others = (sheet for copies in designs.values() if not copies[0][1].FITS_A_CARD for sheet in _craft_sheets(copies))
    yield from sorted(others, key=lambda sheet: sheet.size != "page")


def _craft_sheets(copies: Sequence[tuple[str, Combatant]]) -> list[Sheet]:
    design = copies[0][1].sheet
    if design.craft_strip and len(copies) > 1:
        return [wing_for(design, copies)]
    return [replace(_as_it_stands(unit), name=name) for name, unit in copies]


def _as_it_stands(unit: Combatant) -> Sheet:
    is_worn = unit.changed_values or unit.conditions
    return sheet_in_play(unit, normal=unit.campaign.sheet_of(unit.record)) if is_worn else unit.sheet
