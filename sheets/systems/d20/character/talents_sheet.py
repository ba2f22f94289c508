"""How a character's feats, features, spells and particulars are arranged."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Boxes, Cell, FieldText, Stats, Table, Text
from sheets.core.schemas import schema_of
from sheets.core.value import looked_up
from sheets.core.words import in_sentence, listed
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_text, with_notes
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.wording import name_of
from sheets.systems.d20.records import Character, HeldFeat


def feats_and_features(build: Build, out: Builder) -> Iterator[Block]:
    feats = build.character["feats"]
    rows: list[Sequence[Cell]] = [
        [
            FieldText(feat_title(each, out), f"feats.{at}.name"),
            field_text(each, f"feats.{at}", "notes"),
        ]
        for at, each in enumerate(feats)
    ]
    yield Table("Feats and abilities", ["Name", "Notes"], rows, text_columns=(0, 1), least_rows=3)
    figures = [out[key] for key in out.sheet.stats if key.startswith("features.")]
    yield Stats("Features", [*figures, *(each for each in out.pick("dr", "spell_resistance") if each.value.amount)])
    lines = [(f"{each.name}:", each.summary) for each in build.gains.features.values() if each.summary]
    free = (entry_of("feat", ref, out.campaign) for ref in build.gains.free_feats)
    lines += [
        (f"{each['name']}:", each["summary"])
        for each in free
        if each and all(f"{each['name']}:" != lead for lead, _ in lines)
    ]
    items = (each for each in (*build.weapons, *build.armor, *build.gear) if each and each["effects"])
    lines += [(f"{each['name']}:", each["summary"]) for each in items if each["summary"]]
    yield Text("" if figures else "Features", lines + _proficiencies(build, out))


def feat_title(feat: HeldFeat, out: Builder) -> str:
    choice = feat.get("choice", "")
    usual = schema_of("firearm").children["type"].choices.get(choice) or name_of("item", choice, out.campaign)
    skill = schema_of("character").children["skills"].children.get(choice)
    return feat["name"] + f" ({skill.title if skill else in_sentence(usual)})" * bool(choice)


def _proficiencies(build: Build, out: Builder) -> list[tuple[str, str]]:
    field = schema_of("class").children["proficiencies"].item
    names = [
        in_sentence(label) for key, label in field.choices.items() if key.replace("_", "") in build.gains.proficiencies
    ]
    return [("Proficient with", f"{listed([*names, 'firearms'])}.")] if build.knows_every_class else []


def spell_tables(build: Build, out: Builder) -> Iterator[Block]:
    for key, (entry, _) in build.class_levels.items():
        if f"spell_dc.{key}" not in out.sheet.stats:
            continue
        slots, known = out[f"spells_per_day.{key}"], out.sheet.stats.get(f"spells_known.{key}")
        rows: list[Sequence[Cell]] = []
        for level, count in enumerate(out.sheet.series(slots.key)):
            if domain := entry["domain_slot"] and level > 0:
                count += 1
            if count:
                title = f"{entry['name']} level {level}"
                per_day = looked_up(count, slots.value, f" at level {level}", ", and a domain slot" * domain)
                rows.append(
                    [
                        str(level),
                        out.loose(f"spell_dcs.{key}.{level}", f"{title} save DC", out.value(f"spell_dc.{key}") + level),
                        out.loose(f"spell_slots.{key}.{level}", f"{title} slots", per_day),
                        str(dict(enumerate(out.sheet.series(known.key))).get(level, "")) if known else "",
                        Boxes(count, (f"spent.spell_slots.{key}.{level}",)),
                    ]
                )
        notes = [
            f"Caster level {out[f'caster_level.{key}'].figure}.",
            "One slot at each level is for a domain spell." * entry["domain_slot"],
        ]
        notes += (
            [f"Arcane spell failure {out['spell_failure'].figure}%."]
            if entry["is_arcane"] and out.value("spell_failure")
            else []
        )
        heads = ["Level", "Save DC", "A day", "Known" * bool(known), "Cast"]
        yield Table(f"{entry['name']} spells", heads, rows, " ".join(filter(None, notes)), text_columns=(4,))
    spells = list(enumerate(build.character["spells"]))
    levels = sorted({each["level"] for _, each in spells})
    named = (
        (level, [with_notes(each, f"spells.{at}") for at, each in spells if each["level"] == level]) for level in levels
    )
    yield Text("Spells", [(f"Level {level}:", f"{'; '.join(names)}.") for level, names in named], is_reminder=False)


def about(character: Character, out: Builder) -> Iterator[Block]:
    yield Stats("About", out.pick("xp", "next_level_xp"))
    alignment = schema_of("character").children["alignment"].choices.get(character.get("alignment"))
    lines = [(f"{alignment}.", "")] if alignment else []
    lines += [("Speaks", f"{out['languages'].value.amount}.")] if out["languages"].applies else []
    yield Text("", lines + [("", each) for each in character["description"].splitlines()], is_reminder=False)
