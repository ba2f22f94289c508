"""What a unit's play screen has: vitals, attacks, rolls and conditions."""

from collections.abc import Iterator

from sheets.core.panels import CHECK_PANELS, Panel
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Value, fact, given, looked_up, show
from sheets.core.words import capitalised
from sheets.engine.controls import Control
from sheets.engine.rolls import Roll
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import places_of
from sheets.systems.battle.group import Group

_MOST_HURTS_SHOWN = 8


def panels_of(unit: Combatant) -> list[tuple[Panel, list[Control]]]:
    own = list(unit.controls())
    if isinstance(unit, Group):
        controls = own
    else:
        controls = [*_vitals(unit), *_defenses(unit), *_rolls(unit), *_conditions(unit, own), *own]
    found: dict[Panel, list[Control]] = {panel: [] for panel in Panel}
    for each in controls:
        found[each.panel].append(each)
    return [(panel, controls) for panel, controls in found.items() if controls]


def checks_of(unit: Combatant) -> list[tuple[Panel, list[Control]]]:
    """Every skill and ability check. The panels have only the main ones."""
    found: dict[Panel, list[Control]] = {panel: [] for panel in CHECK_PANELS}
    normal = unit.campaign.sheet_of(unit.record)
    for key, roll in unit.rolls().items():
        if roll.check_panel and roll.stat.applies:
            found[roll.check_panel].append(_roll_control(key, roll, normal))
    for skills in (found[Panel.TRAINED_SKILLS], found[Panel.OTHER_SKILLS]):
        skills.sort(key=lambda each: each.label.casefold())
    return [(panel, controls) for panel, controls in found.items() if controls]


def current_stat(unit: Combatant, key: str) -> Stat:
    """A current value, with its working and its ruling."""
    gauge, now = unit.gauges[key], unit.values[key]
    value: Value = fact(gauge.shown(now), "as it stands in play")
    if gauge.is_pool:
        full = unit.sheet.stats[gauge.stat].value if gauge.stat in unit.sheet.stats else None
        value = looked_up(now, (full or given(gauge.most, "")).named("in all"), " - ", given(gauge.most - now, "lost"))
    return Stat(f"current.{key}", gauge.title, gauge.title, value.per(gauge.ruling) if gauge.ruling else value)


def _vitals(unit: Combatant) -> Iterator[Control]:
    changed = unit.changed_values
    hurt = (key for key in changed if unit.gauges[key].sort == "harm" and not unit.gauges[key].is_flag)
    for key in dict.fromkeys([*unit.VITALS, *list(hurt)[:_MOST_HURTS_SHOWN]]):
        if gauge := unit.gauges.get(key):
            figure = show(gauge.shown(unit.values[key])) + (f"/{show(gauge.most)}" if gauge.is_pool else "")
            action = "hit" if key in unit.VITALS and gauge.sort == "harm" else "correct"
            values = {"key": key} if action == "correct" else {}
            yield Control(
                Panel.VITALS,
                gauge.title,
                figure,
                action,
                values,
                current_stat(unit, key),
                asks=True,
                is_highlighted=key in changed,
                pool=unit.pool(key),
                is_minor=key not in unit.VITALS,
            )


def _is_moved(normal: Sheet, stat: Stat) -> bool:
    at_rest = normal.stats.get(stat.key)
    return at_rest is not None and at_rest.figure != stat.figure


def _defenses(unit: Combatant) -> Iterator[Control]:
    normal = unit.campaign.sheet_of(unit.record)
    for stat in filter(None, map(unit.sheet.stats.get, unit.DEFENSES)):
        if stat.applies and (stat.value.amount or stat.key == unit.DEFENSES[0]):
            yield Control(Panel.DEFENSE, stat.label, stat.text, stat=stat, is_highlighted=_is_moved(normal, stat))


def _rolls(unit: Combatant) -> Iterator[Control]:
    normal = unit.campaign.sheet_of(unit.record)
    for key, roll in unit.rolls().items():
        if roll.is_main and roll.stat.applies:
            yield _roll_control(key, roll, normal)


def _roll_control(key: str, roll: Roll, normal: Sheet) -> Control:
    return Control(
        Panel.ROLLS,
        roll.short or roll.title,
        roll.stat.figure,
        "roll",
        {"stat": key},
        roll.stat,
        is_highlighted=_is_moved(normal, roll.stat),
        check_panel=roll.check_panel,
        rolls_at_once=True,
    )


def _conditions(unit: Combatant, own_controls: list[Control]) -> Iterator[Control]:
    switches = {each.values.get("off") for each in own_controls if each.panel is Panel.SWITCHES}
    held = [each for each in unit.conditions if each.id not in switches]
    for status in unit.statuses:
        yield Control(Panel.CONDITIONS, capitalised(status), is_highlighted=True)
    for place in ["hidden", *places_of(unit)] if unit.ties.is_hidden else places_of(unit):
        yield Control(Panel.CONDITIONS, capitalised(place), is_highlighted=True, is_minor=True)
    for each in held:
        values = {"remove": each.id}
        yield Control(
            Panel.CONDITIONS, unit.described(each), "", "condition", values, is_highlighted=True, note="Enter ends it."
        )
    yield Control(Panel.CONDITIONS, "+ Add", action="condition", asks=True)
