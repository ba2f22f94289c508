"""How tables of weapons, armor and gear are written, and what each row shows itself to be."""

import re
from collections.abc import Collection, Iterator, Sequence

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence, squash
from sheets.engine.notation import Assumption, CellReading, Notation, WrittenCell, WrittenColumn, WrittenRow
from sheets.systems.d20.notation import figures
from sheets.systems.d20.notation.figures import DICE, plain
from sheets.systems.d20.notation.weapon_words import (
    descriptions,
    gun_type_named,
    has,
    is_listed_as_melee,
    meaning_described,
    meanings_in,
    name_parts,
    use_named,
)

_PHYSICAL_TYPES = {"bludgeoning": "b|bludg(?:eoning)?", "piercing": "p|pierc(?:e|ing)", "slashing": "s|slash(?:ing)?"}
_TRAININGS = {"simple": "simple", "martial": "martial|archaic", "exotic": "exotic"}
_HEFTS = {"light": "light|unarmed", "one_handed": "one[ -]handed", "two_handed": "two[ -]handed"}
_BULKS = {"light": "light", "medium": "medium", "heavy": "heavy"}
_REACHES = {"melee": "melee|unarmed", "ranged": "ranged|thrown|grenade|explosive|splash"}
_WORN = {"armor": "armou?r", "shield": "shield"}
_AMMUNITION = {"bow": "arrows", "composite_bow": "arrows", "crossbow": "bolts", "sling": "bullets"}
_PACK = re.compile(r"(arrows|bolts|bullets)(?:, (?:crossbow|sling))? \((\d{1,3})\)")
_ARMOR_FIELDS = ("bonus", "max_dex", "check_penalty", "spell_failure")
_LONGEST_THROW_FT = 30
_BARE_AC = 10


def _damage(cell: WrittenCell) -> CellReading | None:
    text = plain(cell.text)
    if ends := re.fullmatch(rf"({DICE}) ?/ ?({DICE})", text):
        return CellReading({"damage": ends[1], "other_end": ends[2]}, "Two damages are read as a double weapon's")
    energies = "|".join(schema_of("item").children["extra_damage"].schema["x-dice-types"])
    if extra := re.fullmatch(rf"({DICE}) ?(?:\+|plus) ?(\d*d\d+ (?:{energies}))", text):
        return CellReading({"damage": extra[1], "extra_damage": extra[2]})
    typed = re.fullmatch(rf"({DICE}) (.+)", text)
    if typed and figures.names_damage_types(typed[2]) and (types := meanings_in(typed[2], _PHYSICAL_TYPES)):
        return CellReading({"damage": typed[1], "damage_types": types})
    return figures.damage(cell)


def _damage_types(cell: WrittenCell) -> CellReading | None:
    if not figures.names_damage_types(cell.text):
        return None
    types = meanings_in(cell.text, _PHYSICAL_TYPES)
    return CellReading({"damage_types": types}) if types else figures.left_out(cell)


def _range(cell: WrittenCell) -> CellReading | None:
    if plain(cell.text) in ("melee", "touch", "reach"):
        return CellReading({}, is_kept=True)
    return figures.range_increment(cell)


def _category(cell: WrittenCell) -> CellReading | None:
    """Words such as "Martial melee" are left for `_assumptions`, which reads all that they say."""
    if squash(cell.text) in schema_of("item").children["category"].spellings:
        return None
    groups = "|".join([*_TRAININGS.values(), *_REACHES.values(), *_WORN.values(), *_BULKS, "weapon|gear|ammunition"])
    return CellReading({}, is_kept=True) if has(groups, cell.text) else None


def _field_of(column: WrittenColumn) -> str:
    if not column.field and re.fullmatch(r"type\d?", plain(column.heading)):
        if figures.is_mostly(column, figures.names_damage_types):
            return "damage_types"
        categories = schema_of("item").children["category"].spellings
        return "category" if column.texts and all(squash(text) in categories for text in column.texts) else ""
    return figures.field_of(column)


def _assumptions(row: WrittenRow, item: Record) -> list[Assumption]:
    row = row._replace(captions=[*filter(None, [row.cells.get("category")]), *row.captions])
    category = item.get("category") or _category_shown(row, item)
    if category == "gear":
        return list(_ammunition(item))
    shown = _weapon(row, item) if category == "weapon" else _armor(row, category)
    values = {field: value for field, value in {"category": category, **shown}.items() if value and field not in item}
    fields = schema_of("item").children
    words = [in_sentence(fields[name].choices[value]) for name, value in values.items() if fields[name].choices]
    details = [word for word in words if word != category]
    title = category if category == "armor" else f"a {category}"
    told = f"Taken as {title} ({', '.join(details)})" if details else f"Taken as {title}"
    return [
        Assumption(values, told if words else "", is_plain=not _is_shot_by_guess(row, values)),
        *_doubts(row, category, item),
    ]


def _is_shot_by_guess(row: WrittenRow, assumed: Record) -> bool:
    return assumed.get("use") == "crossbow" and not use_named(row)


def _category_shown(row: WrittenRow, item: Record) -> str:
    worn = meaning_described(row, _WORN)
    is_a_shield = worn == "shield" or has("shield|buckler", item["name"])
    if "bonus" in item and is_a_shield:
        return "shield"
    if row.cells.get("damage") or item.keys() & {"threat", "multiplier", "training", "heft", "use"}:
        return "weapon"
    if any(item.get(field) for field in _ARMOR_FIELDS) and (row.cells.get("bonus") or "bonus" not in row.cells):
        return "shield" if is_a_shield else "armor"
    is_listed_as_a_weapon = has("weapon|melee|ranged", row.cells.get("category", ""))
    if is_listed_as_a_weapon or ("range_increment" in item and "damage" in row.cells):
        return "weapon"
    return next(iter(meanings_in(row.cells.get("category", ""), _WORN)), "gear")


def _weapon(row: WrittenRow, item: Record) -> Record:
    use = item.get("use") or _use(row, item)
    trainings = [each for part in name_parts(row)[:-1] for each in meanings_in(part, _TRAININGS)]
    is_drawn = use in ("bow", "composite_bow") or (has("crossbow", item["name"]) and not has("hand", item["name"]))
    return {
        "training": trainings[0] if trainings else meaning_described(row, _TRAININGS),
        "heft": "two_handed" if is_drawn else meaning_described(row, _HEFTS),
        "use": use,
        "ammunition": _ammunition_taken(row, use),
    }


def _ammunition_taken(row: WrittenRow, use: str) -> str:
    if use != use_named(row) or has("blowgun", row.cells.get("name", "")):
        return ""
    is_a_repeater = use == "crossbow" and has("repeating", row.cells.get("name", ""))
    return "repeater_bolts" if is_a_repeater else _AMMUNITION.get(use, "")


def _use(row: WrittenRow, item: Record) -> str:
    """The use is empty for a melee weapon. Whatever else is shot counts as a crossbow, which adds no Strength."""
    reach, feet = meaning_described(row, _REACHES), item.get("range_increment", 0)
    if reach == "melee" or has("whip", item["name"]):
        return ""
    if use := use_named(row):
        return use
    if gun_type_named(row) or feet > _LONGEST_THROW_FT:
        return "crossbow"
    if reach == "ranged":
        return "thrown"
    return "melee" if feet else ""


def _armor(row: WrittenRow, category: str) -> Record:
    if category == "shield":
        return {"bulk": "heavy" if has("tower", row.cells.get("name", "")) else None}
    return {"bulk": meaning_described(row, _BULKS)}


def _ammunition(item: Record) -> Iterator[Assumption]:
    if (pack := _PACK.fullmatch(plain(item["name"]))) and not item.keys() & {"ammunition", "rounds"}:
        yield Assumption({"ammunition": pack[1], "rounds": int(pack[2])}, "Taken as ammunition", is_plain=True)


def _doubts(row: WrittenRow, category: str, item: Record) -> Iterator[Assumption]:
    if category == "weapon" and "damage" not in item:
        if "damage" in row.cells:
            yield Assumption({"damage": "0"}, "No damage is given, so it deals none")
        else:
            usual = schema_of("item").children["damage"].schema["default"]
            yield Assumption({}, f"No damage is given, so it is the usual {usual}")
    if category == "armor" and item.get("bonus", 0) > _BARE_AC:
        yield Assumption({}, f"The bonus is added to AC. If the table gives the whole AC, take {_BARE_AC} off")


def _is_shown_by(fields: Collection[str], rows: Sequence[WrittenRow]) -> bool:
    has_a_price_or_weight = "price" in fields or "weight" in fields
    is_of_weapons = "damage" in fields and ("multiplier" in fields or has_a_price_or_weight)
    is_of_armor = sum(field in fields for field in _ARMOR_FIELDS) > 1
    is_called_gear = any(has("item|gear|goods|equipment|ammunition", text) for text in descriptions(rows[0]))
    return is_of_weapons or is_of_armor or (has_a_price_or_weight and is_called_gear)


def _other_kind_of(row: WrittenRow) -> str:
    is_a_gun = gun_type_named(row) and row.cells.get("damage") and not use_named(row) and not is_listed_as_melee(row)
    return "firearm" if is_a_gun else ""


_READERS = figures.with_no_figure_left_out(
    figures.READERS
    | {"damage": _damage, "damage_types": _damage_types, "range_increment": _range, "category": _category}
    | {field: figures.figure_for(field) for field in _ARMOR_FIELDS}
)
NOTATION = Notation(_READERS, _field_of, _assumptions, _is_shown_by, _other_kind_of)
