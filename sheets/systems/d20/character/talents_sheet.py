"""How a character's feats, switches, features and spells are arranged."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Boxes, Cell, Stats, Table, Text, WriteIn
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence
from sheets.engine.builder import Builder
from sheets.engine.state import HOLDS
from sheets.systems.d20.character.belongings_sheet import item_reminders
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.entry_words import name_of
from sheets.systems.d20.defenses.defense_words import defense_lines
from sheets.systems.d20.powers.ability_words import ability_in_brief
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import HeldFeat
from sheets.systems.d20.switch_words import switch_told
from sheets.systems.d20.talents import talents_of

_MOST_USE_BOXES = 20
_FOR_BUILDING = (" feat", " feats", "skilled", " languages", "favored class")
"""Features whose names end so have done their work once she is built."""


def feats(build: Build, out: Builder) -> Block:
    if out.sheet.is_blank:
        return Table("Feats", [], [["", ""]] * 4, text_columns=(0, 1), is_dense=True)
    lines = []
    for held, pick in zip(build.character["feats"], build.feats, strict=True):
        is_told_by_its_switch = pick is not None and "switch" in pick and held["notes"] == pick["summary"]
        notes = "(a switch)" if is_told_by_its_switch else held["notes"]
        lines.append((feat_title(held, out) + (":" if notes and not is_told_by_its_switch else ""), notes))
    return Text("Feats", lines)


def switches(build: Build, out: Builder) -> Table:
    """One that takes an amount has room for it in place of a tick box."""
    rows: list[Sequence[Cell]] = []
    for entry in filter(
        None, (entry_of("condition", ref, out.campaign) for ref in dict.fromkeys(build.gains.switches))
    ):
        mark = HOLDS + entry["id"]
        box = WriteIn(mark) if entry["setting"] else Boxes(1, (mark,))
        rows.append([entry["name"], box, switch_told(entry, out.sheet, out.campaign)])
    return Table("Switches", [], rows, text_columns=(0, 2), pencil_columns=[1], is_dense=True, subject="Switches")


def daily_uses(out: Builder) -> Table:
    rows: list[Sequence[Cell]] = []
    uses = talents_of(out.sheet).daily_uses
    for use in uses:
        if count := int(out.value(use.stat)):
            stat, is_few = out[use.stat], count <= _MOST_USE_BOXES
            boxes = Boxes(count, (f"spent.{use.gauge}",)) if is_few else ""
            rows.append(
                [
                    f"{stat.label}, a week" if use.is_weekly else stat.label,
                    stat,
                    boxes,
                    "" if is_few else WriteIn(use.gauge),
                ]
            )
    heads = ["Feature", "Uses" if any(each.is_weekly for each in uses) else "A day", "Used", "Left"]
    heads = heads[: 3 + any(row[3] != "" for row in rows)]
    rows = [row[: len(heads)] for row in rows]
    return Table("Uses", heads, rows, text_columns=(0, 2), pencil_columns=(2, 3), is_dense=True, subject="Uses")


def _what_they_do(out: Builder) -> dict[str, str]:
    """By feature, for those that do more in play than turn on a switch, which has a row of its own."""

    def modifier_of(score: str) -> int:
        return int(out.value(f"modifiers.{score}"))

    told = {}
    for each in talents_of(out.sheet).features:
        if not (each.ability and each.ability.get("condition") in talents_of(out.sheet).switches):
            dc = int(out.value(each.dc_stat)) if each.dc_stat in out.sheet.stats else None
            usable = Usable(
                each.key, each.name, ability=each.ability, level=each.level, dc=dc, is_in_points=each.is_in_points
            )
            told[each.key] = ability_in_brief(usable, modifier_of)
    return {key: f"{text}." for key, text in told.items() if text}


def features(build: Build, out: Builder) -> Iterator[Block]:
    if out.sheet.is_blank:
        yield Table("Class and species features", [], [["", ""]] * 4, text_columns=(0, 1), is_dense=True)
        return
    stats, daily = out.sheet.stats, {each.feature for each in talents_of(out.sheet).daily_uses}
    figures = [
        stats[f"features.{key}"] for key in build.gains.features if f"features.{key}" in stats and key not in daily
    ]
    figures += (each for each in out.pick("sneak_attack", "dr", "spell_resistance") if each.value.amount)
    figures += [stats["turning_check"]] if "turning_check" in stats else []
    figures += (stats[f"favored_enemy.{each}"] for each in talents_of(out.sheet).favored_enemies)
    yield Stats("Features", figures)
    inborn = {each["name"] for each in build.species["features"]} if build.species else set()
    class_first, does = (
        sorted(build.gains.features.items(), key=lambda each: each[1].name in inborn),
        _what_they_do(out),
    )
    in_play = ((key, each) for key, each in class_first if not each.name.casefold().endswith(_FOR_BUILDING))
    # A feat's own line is among the feats.
    texts = ((each.name, ["" if each.ability_level else each.summary, does.get(key, "")]) for key, each in in_play)
    lines = defense_lines(talents_of(out.sheet).defenses)
    lines += [(f"{name}:", " ".join(filter(None, parts))) for name, parts in texts if any(parts)]
    free = (entry_of("feat", ref, out.campaign) for ref in build.gains.free_feats)
    lines += [
        (f"{each['name']}:", each["summary"])
        for each in free
        if each and all(f"{each['name']}:" != lead for lead, _ in lines)
    ]
    lines += item_reminders(build)
    yield Text("" if figures else "Features", lines)


def feat_title(feat: HeldFeat, out: Builder) -> str:
    choice = feat.get("choice", "")
    usual = schema_of("firearm").children["type"].choices.get(choice) or name_of("item", choice, out.campaign)
    skill = schema_of("character").children["skills"].children.get(choice)
    return feat["name"] + (f" ({skill.title if skill else in_sentence(usual)})" if choice else "")
