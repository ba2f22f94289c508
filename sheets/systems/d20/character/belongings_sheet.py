"""How a character's armor, gear, money and particulars are arranged."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sheets.core.blocks import Block, Boxes, Cell, FieldText, Stats, Table, Text, WriteIn
from sheets.core.panels import Panel
from sheets.core.schemas import schema_of
from sheets.core.value import given, show
from sheets.core.words import in_sentence, listed
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_now, with_notes
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.weapons_sheet import with_quality
from sheets.systems.d20.powers.ability_words import ability_in_brief
from sheets.systems.d20.powers.item_abilities import usable_of
from sheets.systems.d20.records import Character
from sheets.systems.d20.talents import UsableItem, talents_of

_GEAR_ON_A_BLANK = 18
_SPARE_GEAR_ROWS = 4
_MOST_BOXES = 100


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
    least = _GEAR_ON_A_BLANK if out.sheet.is_blank else len(gear) + _SPARE_GEAR_ROWS
    # An item's button has no room for the player's own notes on it.
    usable = [each.place for each in talents_of(out.sheet).items if each.count]
    said = [place for place in usable if not character["gear"][place]["notes"]]
    yield Table("Gear", ["Item", "Qty", "lb"], gear, least_rows=least, rows_with_controls=said)
    yield Stats("", out.pick("money"))
    if not out.sheet.is_blank:
        yield field_now("Money now", "money")
    yield Stats("", out.pick("weight", "load", "light_load", "medium_load", "heavy_load", "check_penalty", "run_speed"))


def usable_items(out: Builder) -> Table:
    """Lists what each item does, with a box for every dose, charge or daily use."""
    rows: list[Sequence[Cell]] = [
        [f"{each.name}: {_what_it_does(each, out)}", _boxes_for(each)]
        for each in talents_of(out.sheet).items
        if each.count
    ]
    return Table(
        "Items", ["Item", "Used"], rows, text_columns=(0, 1), pencil_columns=[1], is_dense=True, panel=Panel.ITEMS
    )


def _what_it_does(held: UsableItem, out: Builder) -> str:
    usable = usable_of(held, int(out.value("level")))
    does = ability_in_brief(usable, out.sheet)
    daily = "It comes back with rest." if held.ware.item.get("spent") == "daily" else ""
    parts = [f"{does}.", held.check_needed] if does else [usable.summary]
    spell = f"{usable.effect_name}." if usable.effect_name and "holds" not in held.ware.item else ""
    return " ".join(filter(None, [spell, *parts, daily]))


def _boxes_for(held: UsableItem) -> Cell:
    if not held.gauge:
        return "at will"
    return Boxes(held.count, (f"spent.{held.gauge}",)) if held.count <= _MOST_BOXES else WriteIn(held.gauge)


def item_reminders(build: Build) -> list[tuple[str, str]]:
    """Gives the summary of each item that works all the time."""
    named = [(each["name"], each) for each in (*build.weapons, *build.armor) if each and each["effects"]]
    for ware in filter(None, (build.wares[at] for at in build.gear_in_use)):
        item = ware.item
        is_only_a_line = "worn_on" in item and not (ware.stored or "spent" in item)
        named += [(ware.name, item)] if item["effects"] or item["traits"] or is_only_a_line else []
    return [(f"{name}:", item["summary"]) for name, item in named if item["summary"]]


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
    lines += [("Home gravity:", f"{character['home_gravity']:g} G.")] if character["home_gravity"] != 1 else []
    lines += _proficiencies(build)
    yield Text("", lines + [("", each) for each in character["description"].splitlines()], is_reminder=False)


def _proficiencies(build: Build) -> list[tuple[str, str]]:
    field = schema_of("class").children["proficiencies"].item
    names = [
        in_sentence(label)
        for key, label in field.choices.items()
        if key.replace("_", "") in build.benefits.proficiencies
    ]
    return [("Proficient with", f"{listed([*names, 'firearms'])}.")] if build.knows_every_class else []
