"""How the guns in someone's hands are arranged: across the page, or down one column of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sheets.core.blocks import Block, Table, Text, Tiles, in_panel
from sheets.core.panels import Panel
from sheets.core.stat import BLANK
from sheets.core.terms import terms_of, terms_text
from sheets.core.words import capitalised
from sheets.engine.builder import Builder
from sheets.systems.d20.attacks.ranged_lines import ranged_lines
from sheets.systems.d20.compendium.qualities import Quality
from sheets.systems.d20.firearms.tables import (
    ammunition,
    auto_ladder,
    counted_ammunition,
    range_table,
    reminders,
    spare_boxes,
)
from sheets.systems.d20.firearms.wielded_gun import Wielded
from sheets.systems.d20.records import Firearm


def add_guns(guns: Sequence[Wielded], out: Builder) -> None:
    for held, title in _titled(guns):
        ranges, *ladder = _to_hit(held, out)
        tables = [replace(ranges, title="By range"), *ladder, ammunition(_clip(held), _path(held))]
        figures: list[Block] = [_tiles(held, title), _notes(held, out)]
        out.columns((4, in_panel(Panel.ATTACKS, figures)), (6, in_panel(Panel.ATTACKS, tables)), keep_together=True)


def guns_in_a_column(guns: Sequence[Wielded], spare: Mapping[str, int], out: Builder) -> Iterator[Block]:
    """`spare` has the rounds that are carried, by type of gun. They get their boxes under the first of that type."""
    unshown, titled = dict(spare), list(_titled(guns))
    for held, title in titled:
        yield replace(_tiles(held, title), is_slim=True)
        ranges, *ladders = _to_hit(held, out)
        yield replace(ranges, is_dense=True)
        for each in ladders:
            row = [each.title.split()[0], *each.rows[0][1:]]
            yield replace(each, title="", rows=[row], is_dense=True)
        sort, clip = held.gun["type"], _clip(held)
        if sort in spare:
            rounds = unshown.pop(sort, 0)
            smallest_clip = min(_clip(each) for each, _ in titled if each.gun["type"] == sort)
            yield counted_ammunition(clip, _path(held), spare_boxes(sort, rounds, smallest_clip) if rounds else None)
        else:
            yield ammunition(clip, _path(held))
        (lead, first), *rest = _notes(held, out).paragraphs
        attack = held.stats["attack"].value
        has_parts = len(terms_of(attack)) > 1 and not out.sheet.is_blank
        parts = [f"Attack is {terms_text(attack)}."] if has_parts else []
        yield Text("", [(lead, " ".join([*_with_feats(held, out), *parts, first, *map(" ".join, rest)]))])


def _with_feats(held: Wielded, out: Builder) -> list[str]:
    """Rapid Shot is only for single shots from the main hand."""
    can_shoot_again = _clip(held) > 1 and "single" in held.gun["modes"] and not held.is_in_off_hand
    lines = ranged_lines(held.stats.path, can_shoot_again, out)
    return [f"{capitalised(each.label)}: {each.attacks.figure} for {each.damage.figure}." for each in lines]


def _titled(guns: Sequence[Wielded]) -> Iterator[tuple[Wielded, str]]:
    for each in guns:
        yield each, _title(each)
        if each.underslung:
            yield each.underslung, f"{each.underslung.gun['name']}, slung under"


def _title(held: Wielded) -> str:
    assert held.own
    name = Quality.of(held.own.entry).naming(held.gun["name"] or "Firearm")
    return f"{name}, off hand" if held.is_in_off_hand else name


def _clip(held: Wielded) -> int:
    return int(held.stats.value("clip"))


def _path(held: Wielded) -> str:
    return held.stats["clip"].key.removesuffix("clip")


def _as_loaded(held: Wielded) -> Firearm:
    return {**held.gun, "modes": ["single"]} if _clip(held) == 1 or held.is_in_off_hand else held.gun


def _tiles(held: Wielded, title: str) -> Tiles:
    stats, modes = held.stats, _as_loaded(held)["modes"]
    lead = stats["attacks"] if "single" in modes or "burst" in modes else replace(stats["attack"], label="Base")
    extra = stats.pick("extra_damage") if f"{stats.path}.extra_damage" in stats.sheet.stats else []
    return Tiles(title, [lead, stats["damage"], *extra, stats["critical"]])


def _to_hit(held: Wielded, out: Builder) -> list[Table]:
    gun, attack = _as_loaded(held), held.stats.value("attack")
    ladder = auto_ladder(gun, held.sheet, attack.plus_any(held.rapid_shot_offset), held.stats, out)
    return [range_table(gun, held.sheet, attack, held.stats, held.rapid_shot_offset), *ladder]


def _notes(held: Wielded, out: Builder) -> Text:
    if out.sheet.is_blank:
        return Text("", [("Gun:", BLANK * 5), ("Holds:", BLANK), ("Fitted:", BLANK * 5)])
    reload = held.sheet.stats["reload"].figure
    sort = held.own.design["name"] if held.own and "name" in held.own.entry else held.sheet.caption
    handling = (f"{sort}.", f"Holds {_clip(held)}. Reloading is a {reload} action.")
    return Text("", [handling, *reminders(_as_loaded(held), held.sheet, held.fitting, out)])
