"""A unit's sheet as it stands, with its damage marked."""

from dataclasses import replace
from functools import partial

from sheets.core.blocks import Band, Hull, Text
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value
from sheets.core.words import capitalised, in_sentence
from sheets.engine.chosen import Chosen
from sheets.engine.marks import SheetMarker
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.units import alone, individuals_aboard

KEEPS_DAMAGE = "*"
KEEPS_DAMAGE_LEGEND = f"{KEEPS_DAMAGE} keeps its damage after the battle"


def keeps_damage_sign(unit: Combatant) -> str:
    """It follows the unit's name in a battle's list."""
    return KEEPS_DAMAGE if unit.keeps_its_damage else ""


def states_of(unit: Combatant, tells_if_hidden: bool = True) -> list[str]:
    """Words for all that holds for it now. "Hidden" is first, so that a narrow list never cuts it off."""
    conditions = [unit.described(each, is_in_a_sentence=True) for each in unit.conditions] if not unit.is_out else []
    hidden = ["hidden"] if tells_if_hidden and unit.ties.is_hidden else []
    return [*hidden, *unit.statuses, *conditions, *places_of(unit)]


def places_of(unit: Combatant) -> list[str]:
    """Words for its ties that anyone at the table should know of."""
    places = ["delaying"] if unit.ties.is_delaying else []
    if vehicle := unit.vehicle:
        is_driving = vehicle.driver is unit and not unit.is_helpless
        places.append(f"{'driving' if is_driving else 'in'} {vehicle.name}")
    return places


def changes_of(unit: Combatant) -> list[str]:
    """Words for each value that has moved, such as "missiles 2 of 4"."""
    changed = (key for key in unit.changed_values if key != "initiative" and not unit.gauges[key].is_flag)
    return [f"{in_sentence(unit.gauges[key].title)} {unit.reading(key)}" for key in changed]


def state_line(unit: Combatant) -> str:
    """For the order of battle. A unit that is out has no vitals worth showing."""
    return ", ".join([*([] if unit.is_out else [unit.vitals]), *states_of(unit)])


def sheet_as_it_stands(chosen: Chosen, for_paper: bool = False) -> Sheet:
    """A design has no state, so its sheet is the plain one."""
    if not chosen.record.get("individual"):
        return chosen.sheet()
    aboard = partial(individuals_aboard, chosen.record, chosen.campaign)
    unit = alone(chosen.record, chosen.campaign, aboard)[chosen.record["id"]]
    return sheet_in_play(unit, normal=chosen.campaign.sheet_of(chosen.record) if for_paper else None)


def hull_in_play(unit: Combatant) -> Hull | None:
    """With its damage marked. It is None for a unit whose sheet draws no hull."""
    hulls = [new for old in unit.sheet.blocks if isinstance(old, Hull) for new in unit.redrawn(old)]
    marked = SheetMarker(unit).on_band(Band([hulls], [1])).columns[0] if hulls else ()
    return next((each for each in marked if isinstance(each, Hull)), None)


def _current_stats(unit: Combatant) -> dict[str, Stat]:
    """These are for scripts. No block shows them."""
    current = {key: each.shown(unit.values[key]) for key, each in unit.gauges.items()} | unit.derived()
    current |= {"has_turn": unit.table.turn == unit.id, "conditions": ", ".join(each.id for each in unit.conditions)}
    current |= {"has_count": unit.has_initiative, "keeps_damage": unit.keeps_its_damage}
    return {f"current.{key}": Stat(f"current.{key}", key, key, Value(amount)) for key, amount in current.items()}


def sheet_in_play(unit: Combatant, for_screen: bool = False, normal: Sheet | None = None) -> Sheet:
    """On a screen, a hull comes first. Paper outlasts conditions, so it may be given the `normal` figures."""
    design, marks = normal or unit.sheet, SheetMarker(unit, normal)
    changes = changes_of(unit)
    lines = [(f"{capitalised(', '.join(states))}.", "")] if (states := states_of(unit)) else []
    bands = list(design.bands)
    if unit.table.is_battle or changes or unit.conditions:
        redrawn = (
            replace(band, columns=[[new for old in column for new in unit.redrawn(old)] for column in band.columns])
            for band in bands
        )
        bands = list(map(marks.on_band, redrawn))
    has_hull = any(isinstance(block, Hull) for block in design.blocks)
    now = [("Now:", f"{unit.vitals if has_hull else ', '.join(changes)}.")] if changes else []
    usual = design.stats | design.cells
    if resized := [f"{in_sentence(usual[key].title)} {usual[key].figure}" for key in marks.resized]:
        now.append(("Normally:", f"{', '.join(resized)}."))
    if has_hull and for_screen:
        losses = Band([[Text("Since deployment", [("", capitalised(each)) for each in changes])]], [1])
        hulls = [band for band in bands if any(isinstance(block, Hull) for block in band.columns[0])]
        bands = [*hulls, losses, *(band for band in bands if band.on_paper and band not in hulls)]
    if lines or now:
        bands = [Band([[Text("", lines + now, is_reminder=False, panel=Panel.VITALS)]], [1]), *bands]
    caption = " · ".join(filter(None, ["" if design.name == unit.name else design.name, design.caption, unit.side]))
    design = replace(design, hints=[]) if unit.table.is_battle or for_screen else design
    return replace(
        design, id=unit.id, name=unit.name, caption=caption, stats=design.stats | _current_stats(unit), bands=bands
    )
