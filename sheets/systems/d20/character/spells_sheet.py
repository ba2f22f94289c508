"""How a character's spell slots and spells are arranged."""

from collections.abc import Iterator, Sequence
from typing import cast

from sheets.core.blocks import Boxes, Cell, FieldText, Table, Text, WriteIn
from sheets.core.panels import Panel
from sheets.core.value import looked_up
from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import with_notes
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.spell_lists import DOMAIN, Caster
from sheets.systems.d20.character.spells import caster_level, spell_dc
from sheets.systems.d20.powers.ability_facts import is_automated
from sheets.systems.d20.powers.ability_words import ability_in_brief
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import Ability, Spell
from sheets.systems.d20.talents import Casting, OwnSpell, SpellSlots, talents_of

_REMINDER = "†"
_LEAST_CAST_BOXES = 3


def slot_tables(build: Build, out: Builder) -> Iterator[Table]:
    for caster in (each for each in build.casters if each.per_day):
        casting = talents_of(out.sheet).castings[caster.key]
        rows = [_slot_row(each, casting, caster.known, out) for each in casting.slots.values()]
        notes, has_picks = list(_notes(caster, out)), _prepares_picks(casting)
        heads = [
            "Level",
            "Save DC",
            "A day",
            "Known" if caster.known else "",
            "Other spells cast" if has_picks else "Cast",
        ]
        if all(row[4] == "" for row in rows):
            heads, rows = heads[:4], [row[:4] for row in rows]
        pencil = [4] if has_picks and len(heads) > 4 else []
        yield Table(f"{caster.name} spells", heads, rows, " ".join(notes), (4,), pencil_columns=pencil, is_dense=True)


def _prepares_picks(casting: Casting) -> bool:
    return casting.prepares and any(each.pick for each in casting.spells)


def _slot_boxes(slots: SpellSlots, casting: Casting) -> Cell:
    """A slot that holds a prepared pick has its box beside that spell, so that nothing is ticked twice."""
    if not _prepares_picks(casting):
        return Boxes(slots.count, (f"spent.{slots.gauge}",))
    unfilled = slots.count - sum(each.prepared for each in casting.spells_at(slots.level) if each.pick)
    return Boxes(unfilled, (slots.open_mark,)) if unfilled > 0 else ""


def _notes(caster: Caster, out: Builder) -> Iterator[str]:
    yield f"Caster level {out[f'caster_level.{caster.key}'].figure}."
    if caster.entry["domain_slot"]:
        chosen = f" of {listed(map(str.capitalize, caster.domains), 'or')}" if caster.domains else ""
        yield f"One slot at each level is for a domain spell{chosen}."
    if caster.specialty:
        yield f"One slot at each level is for {caster.specialty}."
        if prohibited := caster.character["prohibited_schools"]:
            yield f"No {listed(prohibited, 'or')}."
    if caster.entry["is_arcane"] and out.value("spell_failure"):
        yield f"Arcane spell failure {out['spell_failure'].figure}%."


def _slot_row(slots: SpellSlots, casting: Casting, counts_known: Sequence[int], out: Builder) -> Sequence[Cell]:
    key, level = slots.class_key, slots.level
    further = {"": "", DOMAIN: ", and a domain slot"}.get(slots.reserved_for, ", and a specialist's slot")
    per_day = looked_up(slots.count, out[f"spells_per_day.{key}"].value, f" at level {level}", further)
    dc = out.value(f"spell_dc.{key}") + level
    return [
        str(level),
        out.table_cell(f"spell_dcs.{key}.{level}", f"{slots.class_name} level {level} save DC", dc),
        out.table_cell(slots.gauge, slots.title, per_day),
        str(counts_known[level]) if level < len(counts_known) else "",
        _slot_boxes(slots, casting),
    ]


def spells_in_brief(out: Builder) -> Iterator[tuple[str, str]]:
    """A line for each class and spell level. Of a class that prepares, it has the spells that are prepared."""
    talents = talents_of(out.sheet)
    for casting in talents.castings.values():
        for level, slots in casting.slots.items():
            spells = [each for each in casting.spells_at(level) if not each.why_beyond]
            ready = [each for each in spells if each.prepared or not (each.pick and casting.prepares)]
            if spells or slots.count:
                none = "none prepared" if casting.prepares else "none known"
                names = ", ".join(_with_count_and_dc(each, out) for each in ready)
                yield f"{slots.class_name} level {level} ({slots.count} a day):", names or none
    if talents.classless_spells:
        yield "Other spells:", ", ".join(each.name for each in talents.classless_spells)


def _with_count_and_dc(spell: OwnSpell, out: Builder) -> str:
    count = f" ×{spell.prepared}" if spell.prepared > 1 else ""
    may_allow_a_save = not spell.pick or _has_a_dc(spell.pick)
    return spell.name + count + (f" (DC {int(spell_dc(spell, out.sheet))})" if may_allow_a_save else "")


def blank_spell_table() -> Table:
    rows = [[str(level), "", "", ""] for level in range(10)]
    return Table("Spells", ["Level", "DC", "A day", "Known or prepared"], rows, text_columns=(3,))


def spell_tables(out: Builder) -> Iterator[Table]:
    """Each class has a table of its picked spells."""
    talents = talents_of(out.sheet)
    for casting in talents.castings.values():
        if casting.entry["has_a_spellbook"]:
            sort = "spellbook"
        else:
            sort = "spells prepared" if casting.prepares else "spells known"
        yield from _table(f"{casting.entry['name']} {sort}", casting.spells, casting, out)
    yield from _table("Other spells", talents.classless_spells, None, out)


def _table(title: str, spells: Sequence[OwnSpell], casting: Casting | None, out: Builder) -> Iterator[Table]:
    if not (picks := sorted((each for each in spells if each.pick), key=lambda each: (each.slot_level, each.name))):
        return
    has_boxes = casting is not None and casting.prepares
    heads = ["Lv", "Spell", *(["Prepared", "Cast"] if has_boxes else []), "Range", "DC", "What it does"]
    rows = [
        [cells[head] for head in heads] for cells in (_cells(each, out) | _boxes(each, casting, out) for each in picks)
    ]
    has_reminders = any(each.pick and not is_automated(each.pick.get("ability")) for each in picks)
    note = f"{_REMINDER} A reminder: casting spends it, and the GM says what comes of it." if has_reminders else ""
    texts = [at for at, head in enumerate(heads) if head not in ("Lv", "Prepared", "DC")]
    pencil = [heads.index("Prepared")] if has_boxes else []
    yield Table(title, heads, rows, note, texts, pencil_columns=pencil, is_dense=True)


def _boxes(spell: OwnSpell, casting: Casting | None, out: Builder) -> dict[str, Cell]:
    """Paper lasts for many days, so a spell that is not prepared today has its boxes too."""
    slots = casting.slots.get(spell.slot_level) if casting else None
    if not slots or spell.why_beyond:
        return {"Prepared": "", "Cast": Boxes(spell.prepared, (f"spent.{spell.gauge}",)) if spell.prepared else ""}
    # The count of a spell that is listed twice is no one field of the record, so it prints as a plain figure.
    is_one_field = out.sheet.filled["spells"][spell.place].get("prepared", 0) == spell.prepared
    box = WriteIn(f"spells.{spell.place}.prepared", spell.prepared or None, is_field=True)
    return {
        "Prepared": box if is_one_field else str(spell.prepared),
        "Cast": Boxes(spell.prepared, (f"spent.{spell.gauge}",), least_on_paper=min(slots.count, _LEAST_CAST_BOXES)),
    }


def _cells(spell: OwnSpell, out: Builder) -> dict[str, Cell]:
    pick = spell.pick
    assert pick
    ability = pick["ability"] if is_automated(pick.get("ability")) else None
    cells: dict[str, Cell] = {
        "Lv": str(spell.slot_level),
        "Spell": FieldText(spell.name if ability else f"{spell.name} {_REMINDER}", f"spells.{spell.place}.name"),
        "Range": pick["range"],
        "DC": "",
    }
    figures = ""
    if not spell.why_beyond:
        level = caster_level(spell.class_key, pick, out.sheet)
        cells["Range"] = _range(pick["range"], level)
        figures = _figures(ability, level, out) if ability else ""
        if _has_a_dc(pick):
            cells["DC"] = out.table_cell(
                f"spells.{spell.place}.dc", f"{spell.name} save DC", spell_dc(spell, out.sheet)
            )
    terms = "; ".join(filter(None, [pick["save"] if cells["DC"] else "", pick["duration"]]))
    return cells | {
        "What it does": " ".join(filter(None, [figures, pick["summary"], terms and f"{terms}.", spell.notes]))
    }


def _has_a_dc(spell: Spell) -> bool:
    ability = spell.get("ability")
    if ability and "save" in ability:
        return True
    return bool(spell["save"]) and not (ability and ability["is_harmless"])


def _figures(ability: Ability, level: int, out: Builder) -> str:
    """Words the spell's dice at this caster level. The caller adds the save and the duration."""
    if not any(name in ability for name in ("damage", "healing", "temporary")):
        return ""
    dice = cast(Ability, {name: each for name, each in ability.items() if name not in ("save", "condition")})
    usable = Usable("", "", ability=dice | {"effects": [], "traits": []}, level=level)
    return f"{ability_in_brief(usable, out.sheet)}."


def _range(text: str, level: int) -> str:
    feet = {"close": 25 + 5 * (level // 2), "medium": 100 + 10 * level, "long": 400 + 40 * level}.get(text.casefold())
    return f"{feet} ft" if feet else text


def typed_spells(build: Build) -> Text:
    spells = [(at, each) for at, each in enumerate(build.character["spells"]) if not build.spells[at]]
    levels = sorted({each["level"] for _, each in spells})
    named = (
        (level, [with_notes(each, f"spells.{at}") for at, each in spells if each["level"] == level]) for level in levels
    )
    return Text(
        "Spells",
        [(f"Level {level}:", f"{'; '.join(names)}.") for level, names in named],
        is_reminder=False,
        panel=Panel.SPELLS,
    )
