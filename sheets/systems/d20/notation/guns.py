"""What a table of guns shows beyond its cells: each gun's type and fire modes, and which rows are no guns."""

import re
from collections.abc import Collection, Iterator, Sequence

from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence, listed, quoted
from sheets.engine.notation import Assumption, Gap, Notation, WrittenColumn, WrittenRow
from sheets.systems.d20.firearms.range_and_modes import BURST_SHOTS
from sheets.systems.d20.notation import figures
from sheets.systems.d20.notation.gun_cells import BELT, BELT_WORDS, LONG_GUNS, READERS, is_a_group, type_title
from sheets.systems.d20.notation.weapon_words import (
    descriptions,
    gun_type_named,
    gun_types_in,
    has,
    is_listed_as_melee,
    meaning_described,
    use_named,
)

_LEAST_AUTOMATIC_RATE = 10
_HEAVIEST_PISTOL_LB = 5
_LIGHTEST_MACHINE_GUN_LB = 14
_LONGEST_PISTOL_RANGE_FT = 50
_GUN_COLUMNS = {"clip", "modes", "rate_of_fire"}
_GROUPS = {
    "gun": r"\w*gun|firearm|longarm|sidearm|pistol|rifle|ranged|weapons? (?:and|&) \w+|(?:and|&) weapon",
    "other": r"melee|unarmed|armou?r|shield|explosive|splash",
}
_SUPPLIES = r"ammunition|ammo|gear|accessor(?:y|ie)|equipment|item|bullet|cartridge|powder|arrows|bolts|cell"
_MULTIPLIER_IN_A_TITLE = re.compile(r"(?:[,;] |\bcrit(?:ical)?s?:? )[x×]([2-5])\b")
_LOADS_SINGLY = re.compile(r"(?i)(?:^|, )loading(?:,|$)")
_IN_PROPERTIES = {
    "range_increment": re.compile(r"(?i)\branged? \(?(\d{1,4})(?:/\d+|\)| ?ft\b)"),
    "clip": re.compile(r"(?i)\breload ?\(?(\d{1,4})\b"),
}


def _field_of(column: WrittenColumn) -> str:
    """Under Type, Pathfinder gives the type of damage. Under Ammo, many tables give the calibre."""
    if column.field == "type" and not any(gun_types_in(text) or is_a_group(text) for text in column.texts):
        return "" if figures.is_mostly(column, figures.names_damage_types) else "type"
    if column.field == "clip" and figures.plain(column.heading).startswith("amm"):
        is_no_count = figures.is_mostly(column, lambda text: figures.names_a_calibre(text) or text[0].isalpha())
        return "" if is_no_count else "clip"
    return figures.field_of(column)


def _assumptions(row: WrittenRow, read: Record) -> Sequence[Assumption | Gap]:
    if "damage" not in read and (row.cells.get("damage") or row.is_on_a_page):
        words = f"{quoted(row.cells['damage'])} gives no dice" if row.cells.get("damage") else "No damage is given"
        return [Gap("damage", f"{words}. Put in dice such as 2d6, or 0 for none.")]
    assumptions: list[Assumption] = []
    gun = dict(read)
    for step in (_from_properties, _from_title, _type, _modes, _belt, _usual_figures):
        for assumption in list(step(row, gun)):
            assumptions.append(assumption)
            gun |= assumption.values
    return assumptions


def _from_properties(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    for field, pattern in _IN_PROPERTIES.items():
        found = ((heading, match) for heading, text in row.others.items() if (match := pattern.search(text)))
        if field not in gun and (first := next(found, None)):
            heading, match = first
            told = f"The {_title(field)} is taken from {quoted(heading)}"
            yield Assumption({field: int(match[1])}, told, is_plain=True)
        elif field == "clip" and field not in gun and any(map(_LOADS_SINGLY.search, row.others.values())):
            yield Assumption({"clip": 1}, 'The clip is taken as 1, from "loading"')


def _from_title(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    """A column that would be the same in every row may be given once, above the table."""
    for title in row.captions[:2] if "multiplier" not in row.cells else ():
        if found := _MULTIPLIER_IN_A_TITLE.search(title):
            yield Assumption({"multiplier": int(found[1])}, f"The critical is taken as x{found[1]}, from the title")
            return


def _type(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    if "type" in gun:
        return
    group = _nearest_group(row)
    is_plain = bool(gun_type_named(row) or gun_types_in(group))
    if gun_type := gun_type_named(row):
        reason = "from the name"
    elif types := gun_types_in(group):
        gun_type, reason = types[0], f"from {quoted(group)}"
    else:
        gun_type, reason = _type_by_figures(row, gun)
    yield Assumption({"type": gun_type}, f"Taken as {type_title(gun_type)}, {reason}", is_plain)


def _nearest_group(row: WrittenRow) -> str:
    """The nearest description that names one type, or long guns of any type."""
    for text in descriptions(row):
        types = gun_types_in(text)
        if len(types) == 1 or (not types and has(LONG_GUNS, text)):
            return text
    return ""


def _type_by_figures(row: WrittenRow, gun: Record) -> tuple[str, str]:
    """Gives the type, and the reason for choosing it."""
    modes, rate, weight = gun.get("modes", ()), gun.get("rate_of_fire", 0), gun.get("weight", 0)
    size = next((text for heading, text in row.others.items() if has("size", heading) and has("large|huge", text)), "")
    hands = [text for text in row.others.values() if has("(?:one|two)[ -]handed", text)]
    two_handed = "two-handed" if any(has("two[ -]handed", text) for text in hands) else ""
    long_gun = _nearest_group(row) or size or two_handed
    if hands and not long_gun:
        return "pistol", 'from "one-handed"'
    has_a_blast = gun.get("blast_radius") or has("burst|blast|radius", row.cells.get("damage", ""))
    if has_a_blast or has(r"flame[ -]?thrower|cannon", gun["name"]):
        return "launcher", "as the nearest type"
    if "chain" in modes or has(BELT_WORDS, row.cells.get("clip", "")):
        return "machine_gun", "from the belt or the chain fire"
    if rate >= _LEAST_AUTOMATIC_RATE and gun.get("clip", rate) >= rate and not 0 < weight < _LIGHTEST_MACHINE_GUN_LB:
        return "machine_gun", "from the rate of fire"
    if rate >= _LEAST_AUTOMATIC_RATE or "auto" in modes or "burst" in modes:
        if gun.get("clip", 0) >= BELT or weight >= _LIGHTEST_MACHINE_GUN_LB:
            return "machine_gun", "from the automatic fire and the clip or weight"
        if 0 < weight < _HEAVIEST_PISTOL_LB and not long_gun:
            return "pistol", "from the weight"
        return "assault_rifle", "from the automatic fire"
    if any(has("scatter|buckshot", text) for text in row.others.values()):
        return "shotgun", "since it scatters"
    if long_gun:
        return "rifle", f"from {quoted(long_gun)}"
    if weight:
        return "rifle" if weight > _HEAVIEST_PISTOL_LB else "pistol", "from the weight"
    if "range_increment" in gun:
        return "rifle" if gun["range_increment"] > _LONGEST_PISTOL_RANGE_FT else "pistol", "from the range"
    return "pistol", "since nothing shows the type"


def _modes(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    if "modes" in gun:
        return
    rate = gun.get("rate_of_fire")
    reason = "from the rate of fire" if rate else "since none are given"
    is_a_machine_pistol = any(has("machine[ -]?pistol", text) for text in [gun["name"], *descriptions(row)[:1]])
    is_automatic = rate >= _LEAST_AUTOMATIC_RATE if rate else gun["type"] == "assault_rifle" or is_a_machine_pistol
    if not rate and any(has("burst fire", text) for text in row.others.values()):
        modes, reason = ["single", "burst"], 'from "burst fire"'
    elif gun["type"] == "machine_gun" and (not rate or rate > BURST_SHOTS):
        modes = ["chain"]
    elif is_automatic:
        modes = ["single", "auto"]
    elif rate and rate >= BURST_SHOTS:
        modes = ["single", "burst"]
    else:
        modes = ["single"]
    is_plain = modes == ["single"] and not rate
    yield Assumption({"modes": modes}, f"Fire modes are taken as {listed(modes)}, {reason}", is_plain)


def _belt(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    if gun["type"] == "machine_gun" and "clip" not in gun:
        yield Assumption({"clip": BELT}, f"No clip is given, so it is a belt of {BELT}")


def _usual_figures(row: WrittenRow, gun: Record) -> Iterator[Assumption]:
    """A gun needs these figures. The user is told of each default, which could pass for the table's own figure."""
    needed = ["damage", "range_increment", "clip", *(["rate_of_fire"] if "chain" in gun["modes"] else [])]
    for name in needed:
        if name not in gun:
            field = schema_of("firearm").children[name]
            usual = f"{field.schema['default']} {field.unit}".strip()
            yield Assumption({}, f"No {_title(name)} is given, so it is the usual {usual}")
    if "multiplier" in row.cells and not {"threat", "multiplier"} & gun.keys():
        yield Assumption({}, "No critical is given, so it is the usual 20/x2")


def _title(field: str) -> str:
    return in_sentence(schema_of("firearm").children[field].title)


def _is_called_a_gun(row: WrittenRow) -> bool:
    return bool(gun_type_named(row) or any(map(gun_types_in, descriptions(row)[:1])))


def _is_listed_as_a_gun(row: WrittenRow) -> bool:
    return _is_called_a_gun(row) or any(has("gun|firearm", text) for text in descriptions(row)[:2])


def _is_shown_by(fields: Collection[str], rows: Sequence[WrittenRow]) -> bool:
    has_gun_columns = not _GUN_COLUMNS.isdisjoint(fields)
    return "damage" in fields and (has_gun_columns or 2 * sum(map(_is_listed_as_a_gun, rows)) >= len(rows))


def _other_kind_of(row: WrittenRow) -> str:
    name, has_figures = row.cells.get("name", ""), any(map(row.cells.get, ["damage", "range_increment", *_GUN_COLUMNS]))
    if gun_types_in(row.cells.get("type", "")):
        return ""
    if not has_figures and any(has(_SUPPLIES, text) for text in [name, *row.captions[:2]]):
        return "item"
    if not has_figures and any(has("armou?r (?:bonus|check)|max(?:imum)? dex", heading) for heading in row.others):
        return "item"
    if is_listed_as_melee(row) and not any(map(row.cells.get, _GUN_COLUMNS)):
        return "item"
    if gun_type_named(row) or has("gun", name):
        return ""
    # A gun may well be called Longbow or Javelin, but then it has a magazine or a long range.
    has_a_magazine = re.match(r"\d{2,}+(?! ?f(?:ee)?t)", row.cells.get("clip", "")) or _is_called_a_gun(row)
    is_too_far_to_throw = use_named(row) == "thrown" and re.match(r"\d{3}", row.cells.get("range_increment", ""))
    is_drawn_or_thrown = (use_named(row) or has("whip", name)) and not (has_a_magazine or is_too_far_to_throw)
    is_listed_apart = meaning_described(row, _GROUPS) == "other" and not any(map(row.cells.get, _GUN_COLUMNS))
    return "item" if is_drawn_or_thrown or is_listed_apart else ""


NOTATION = Notation(READERS, _field_of, _assumptions, _is_shown_by, _other_kind_of, frozenset({"damage"}))
