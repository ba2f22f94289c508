"""How a character's armor, gear, money and particulars are arranged."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sheets.core.blocks import Block, Cell, FieldText, Stats, Table, Text
from sheets.core.schemas import schema_of
from sheets.core.value import given, show
from sheets.core.words import in_sentence, listed
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_now, with_notes
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.weapons_sheet import with_quality
from sheets.systems.d20.records import Character

_GEAR_ON_A_BLANK = 18


@lru_cache(maxsize=2048)
def _weight_of(each: float, quantity: int) -> str:
    return show((given(each, "") * quantity).amount)


def possessions(character: Character, out: Builder) -> Iterator[Block]:
    armor: list[Sequence[Cell]] = [
        [
            FieldText(with_quality(piece) + (" (not worn)" if not piece["worn"] else ""), f"armor.{index}.name"),
            out[f"armor.{index}.bonus"],
            out.sheet.stats.get(f"armor.{index}.max_dex", "–"),
            out[f"armor.{index}.check_penalty"],
        ]
        for index, piece in enumerate(character["armor"])
    ]
    yield Table("Armor", ["Armor", "AC", "Max Dex", "Penalty"], armor, least_rows=1)
    gear: list[Sequence[Cell]] = [
        [
            with_notes(item, f"gear.{index}"),
            FieldText(f"{item['quantity']:,}", f"gear.{index}.quantity"),
            _weight_of(item["weight"], item["quantity"]) if item["carried"] else "stowed",
        ]
        for index, item in enumerate(character["gear"])
    ]
    least = _GEAR_ON_A_BLANK if out.sheet.is_blank else max(len(gear) + 4, 10)
    yield Table("Gear", ["Item", "Qty", "lb"], gear, least_rows=least)
    yield Stats("", out.pick("money"))
    if not out.sheet.is_blank:
        yield field_now("Money now", "money")
    yield Stats("", out.pick("weight", "load", "light_load", "medium_load", "heavy_load", "check_penalty", "run_speed"))


def about(build: Build, out: Builder) -> Iterator[Block]:
    character = build.character
    yield Stats("About", out.pick("xp", "next_level_xp"))
    if out.sheet.is_blank:
        yield Table("", [], [[label, ""] for label in ("Languages", "Description", " ")], text_columns=(1,))
        return
    yield field_now("XP now", "xp")
    alignment = schema_of("character").children["alignment"].choices.get(character.get("alignment"))
    lines = [("Alignment:", f"{alignment}.")] if alignment else []
    lines += [("Languages:", f"{out['languages'].value.amount}.")] if out["languages"].applies else []
    lines += _proficiencies(build)
    yield Text("", lines + [("", each) for each in character["description"].splitlines()], is_reminder=False)


def _proficiencies(build: Build) -> list[tuple[str, str]]:
    field = schema_of("class").children["proficiencies"].item
    names = [
        in_sentence(label) for key, label in field.choices.items() if key.replace("_", "") in build.gains.proficiencies
    ]
    return [("Proficient with", f"{listed([*names, 'firearms'])}.")] if build.knows_every_class else []
