"""One compact card for several copies of a design, with a line of boxes for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheets.core.blocks import Band, Block, Boxes, Cell, Table, Text, Tiles, WriteIn
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.words import capitalised
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.pencil_tables import round_step
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import changes_of, states_of
from sheets.systems.battle.panels import panels_of
from sheets.systems.battle.units import alone

_MOST_BOXES = 30
_MOST_TILES = 11


def card_for(copies: Sequence[tuple[str, Combatant]]) -> Sheet:
    """Each copy comes with its name. The figures are the design's own, under no condition."""
    first = copies[0][1]
    design = alone({**first.record, "individual": False}, first.campaign)[first.record["id"]]
    panels = dict(panels_of(design))
    pools = [key for key in design.VITALS if key in design.gauges and design.gauges[key].is_pool]
    stats = [design.sheet.stats[design.gauges[key].stat] for key in pools]
    # A tile stands under no heading, so it needs the whole title, such as "Armor: physical".
    stats += [replace(each.stat, label=each.stat.title) for each in panels.get(Panel.DEFENSE, ()) if each.stat]
    rolls = [each for each in panels.get(Panel.ROLLS, ()) if each.stat]
    tiled = [each for each in rolls if each.stat and "." not in each.stat.key][: _MOST_TILES - len(stats)]
    others = ", ".join(f"{each.label} {each.figure}" for each in rolls if each not in tiled)
    attacks = [(f"{each.label}:", _attack_in_words(each)) for each in panels.get(Panel.ATTACKS, ())]
    lines = [*attacks, *([("Rolls:", others)] if others else []), *design.sheet.in_brief]
    blocks: list[Block] = [
        Tiles("", [*stats, *(each.stat for each in tiled if each.stat)]),
        Text("", lines, is_reminder=False),
        _lines_of_boxes(copies, pools[:2]),
    ]
    return replace(
        design.sheet, bands=[Band([[each]], [1]) for each in blocks], size="small", hints=[], enclosures=tuple
    )


def _attack_in_words(control: Control) -> str:
    figures = control.attack or AttackFigures()
    bonus = figures.bonus if control.stat and control.stat.applies else ""
    hit = " for ".join(filter(None, [bonus, figures.damage]))
    return ", ".join(filter(None, [hit, control.about]))


def _lines_of_boxes(copies: Sequence[tuple[str, Combatant]], pools: Sequence[str]) -> Table:
    gauges = copies[0][1].gauges
    pools = [key for key in pools if gauges[key].sort == "harm" and gauges[key].most]
    steps = {key: round_step(gauges[key].most, _MOST_BOXES // len(pools)) for key in pools}

    def cells(unit: Combatant) -> Iterator[Cell]:
        for key, step in steps.items():
            gauge, left = unit.gauges[key], unit.values[key]
            count = -(-gauge.most // step)
            yield Boxes(count, crossed=count if left <= 0 else (gauge.most - left) // step)
        yield capitalised(", ".join([*states_of(unit), *changes_of(unit)])) or WriteIn()

    heads = [
        "Who",
        *(gauges[key].title + (f", {step} a box" if step > 1 else "") for key, step in steps.items()),
        "Ammo and conditions",
    ]
    return Table("", heads, [[name, *cells(unit)] for name, unit in copies], text_columns=(0, len(heads) - 1))
