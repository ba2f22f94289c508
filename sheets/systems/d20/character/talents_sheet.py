"""How a character's feats, switches, features and spells are arranged."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Boxes, Cell, Stats, Table, Text, WriteIn
from sheets.core.panels import Panel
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
from sheets.systems.d20.powers.usable import usable_feature
from sheets.systems.d20.records import HeldFeat
from sheets.systems.d20.switch_words import switch_told
from sheets.systems.d20.talents import talents_of

_MOST_USE_BOXES = 20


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
    """A switch that takes an amount has room for it in place of a tick box."""
    rows: list[Sequence[Cell]] = []
    entries = (entry_of("condition", ref, out.campaign) for ref in dict.fromkeys(build.benefits.switches))
    for entry in filter(None, entries):
        mark = HOLDS + entry["id"]
        box = WriteIn(mark) if entry["setting"] else Boxes(1, (mark,))
        rows.append([entry["name"], box, switch_told(entry, out.sheet, out.campaign)])
    return Table("Switches", [], rows, text_columns=(0, 2), pencil_columns=[1], is_dense=True, panel=Panel.SWITCHES)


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
    if all(row[-1] == "" for row in rows):
        heads, rows = heads[:-1], [row[:-1] for row in rows]
    return Table("Uses", heads, rows, text_columns=(0, 2), pencil_columns=(2, 3), is_dense=True, panel=Panel.USES)


def _what_they_do(out: Builder) -> dict[str, str]:
    """Gives what each feature does in play, by its key. One that only turns on a switch has that switch's row."""
    talents, told = talents_of(out.sheet), {}
    for each in talents.features:
        if not (each.ability and each.ability.get("condition") in talents.switches):
            told[each.key] = ability_in_brief(usable_feature(each, out.sheet), out.sheet)
    return {key: f"{text}." for key, text in told.items() if text}


def features(build: Build, out: Builder) -> Iterator[Block]:
    if out.sheet.is_blank:
        yield Table("Class and species features", [], [["", ""]] * 4, text_columns=(0, 1), is_dense=True)
        return
    stats, daily = out.sheet.stats, {each.feature for each in talents_of(out.sheet).daily_uses}
    figures = [
        stats[f"features.{key}"] for key in build.benefits.features if f"features.{key}" in stats and key not in daily
    ]
    figures += (each for each in out.pick("sneak_attack", "dr", "spell_resistance") if each.value.amount)
    figures += [stats["turning_check"]] if "turning_check" in stats else []
    figures += (stats[f"favored_enemy.{each}"] for each in talents_of(out.sheet).favored_enemies)
    yield Stats("Features", figures)
    lines, does = defense_lines(talents_of(out.sheet).defenses), _what_they_do(out)
    for key, feature in sorted(build.benefits.features.items(), key=lambda each: each[1].is_from_the_species):
        summary = "" if feature.is_a_feat else feature.summary  # A feat's summary is among the feats.
        text = " ".join(filter(None, [summary, does.get(key)]))
        if text and not feature.is_only_for_building:
            lines.append((f"{feature.name}:", text))
    for feat in filter(None, (entry_of("feat", ref, out.campaign) for ref in build.benefits.free_feats)):
        if all(lead != f"{feat['name']}:" for lead, _ in lines):
            lines.append((f"{feat['name']}:", feat["summary"]))
    lines += item_reminders(build)
    yield Text("" if figures else "Features", lines)


def feat_title(feat: HeldFeat, out: Builder) -> str:
    choice = feat.get("choice", "")
    usual = schema_of("firearm").children["type"].choices.get(choice) or name_of("item", choice, out.campaign)
    skill = schema_of("character").children["skills"].children.get(choice)
    return feat["name"] + (f" ({skill.title if skill else in_sentence(usual)})" if choice else "")
