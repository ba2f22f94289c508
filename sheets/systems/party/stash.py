"""The party's stash: what it can hold, and how its sheet shows that."""

from collections.abc import Sequence
from fractions import Fraction

from sheets.core.blocks import Cell, Table, Text
from sheets.core.panels import Panel
from sheets.core.value import fact, show
from sheets.engine.builder import Builder
from sheets.systems.battle.belongings import belongings_on
from sheets.systems.battle.shelves import Belonging, Shelf, Sort
from sheets.systems.d20 import descriptions as d20
from sheets.systems.d20.stash_entries import filled_in
from sheets.systems.heresies import shelves as heresies
from sheets.systems.neg import shelves as neg
from sheets.systems.party.records import Party

_DESCRIBERS = {
    Sort.GUN: d20.gun,
    Sort.WEAPON: d20.weapon_or_armor,
    Sort.ARMOR: d20.weapon_or_armor,
    Sort.NEG_WEAPON: neg.describe_weapon,
    Sort.NEG_ARMOR: neg.describe_armor,
    Sort.HERESIES_WEAPON: heresies.describe_weapon,
    Sort.HERESIES_ARMOR: heresies.describe_armor,
    Sort.GEAR: d20.gear,
}
SHELVES = tuple(Shelf(sort, sort.value, describe) for sort, describe in _DESCRIBERS.items())
_MOST_ON_PAPER, _ABREAST = 42, 3
_LETTERS_ON_PAPER = 48
_LEDGER_SHOWN = 8


def add_stash(party: Party, out: Builder) -> None:
    out.sheet.filled = {**party, **filled_in(party, out)}
    things = list(belongings_on(SHELVES, party, out.campaign))
    worth = sum((each.worth for each in things), Fraction(0))
    out.stat("worth", "Stash's worth", fact(worth, "at full price, for all that has one"))
    if things:
        note = f"Worth {show(worth)} in all. Selling gives half." if worth else ""
        out.add(
            Table("Stash", ["Item", "Qty", "Worth"], list(map(_row, things)), note, panel=Panel.GEAR), on_paper=False
        )
        out.add(_on_paper(things, note))
    if ledger := party["ledger"][::-1][:_LEDGER_SHOWN]:
        lines = [(f"Day {each['day']}." if "day" in each else "", each["text"]) for each in ledger]
        out.add(Text("Lately in and out", lines, is_reminder=False, panel=Panel.GEAR), on_paper=False)


def _row(thing: Belonging) -> Sequence[Cell]:
    name = " – ".join(filter(None, [thing.name, thing.description.details]))
    return [name, f"{thing.count:,}", show(thing.worth) if thing.description.price else "–"]


def _short_label(thing: Belonging) -> str:
    """It fits on one line of its column. The details go first, and the count always stays."""
    if len(thing.label) <= _LETTERS_ON_PAPER:
        return thing.label
    count = f" ×{thing.count:,}" if thing.count > 1 else ""
    room = _LETTERS_ON_PAPER - len(count)
    return (thing.name if len(thing.name) <= room else f"{thing.name[: room - 1]}…") + count


def _on_paper(things: Sequence[Belonging], note: str) -> Table:
    """Several to a row, so that the sheet stays on one page."""
    labels = [_short_label(each) for each in things]
    if len(labels) > _MOST_ON_PAPER:
        labels[_MOST_ON_PAPER - 1 :] = [f"and {len(labels) - _MOST_ON_PAPER + 1:,} more"]
    labels += [""] * (-len(labels) % _ABREAST)
    rows: list[Sequence[Cell]] = [labels[at : at + _ABREAST] for at in range(0, len(labels), _ABREAST)]
    columns = range(_ABREAST)
    return Table("Stash", [], rows, note, text_columns=columns, pencil_columns=columns, is_dense=True)
