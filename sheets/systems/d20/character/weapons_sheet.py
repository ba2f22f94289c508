"""How a character's guns, other weapons and ammunition are arranged."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Cell, FieldText, Table
from sheets.core.terms import terms_text
from sheets.core.words import capitalised
from sheets.engine.builder import Builder
from sheets.systems.d20.attacks.ranged_lines import ranged_lines
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.weapons import FISTS
from sheets.systems.d20.compendium.qualities import Quality
from sheets.systems.d20.compendium.wares import is_ammunition
from sheets.systems.d20.defenses.defense_words import in_words
from sheets.systems.d20.firearms.gun_sheet import guns_in_a_column
from sheets.systems.d20.firearms.tables import spare_boxes
from sheets.systems.d20.firearms.wielded_gun import Wielded
from sheets.systems.d20.records import ArmorPiece, Character, MeleeWeapon
from sheets.systems.d20.talents import talents_of


def weapon_blocks(build: Build, guns: Sequence[Wielded], paired: Sequence[str], out: Builder) -> Iterator[Block]:
    spare: Counter[str] = Counter()
    for held, pick in zip(build.character["gear"], build.gear, strict=True):
        if pick and is_ammunition(pick) and held["carried"]:
            spare[pick["ammunition"]] += held["quantity"] * pick["rounds"]
    yield from guns_in_a_column(guns, spare, out)
    yield _weapons(build.character, guns, paired, out)
    sorts = dict.fromkeys(each["ammunition"] for each in build.weapons if each and spare[each["ammunition"]])
    rows: list[Sequence[Cell]] = [[capitalised(e.replace("_", " ")), spare_boxes(e, spare[e])] for e in sorts]
    yield Table("", [], rows, text_columns=(1,), pencil_columns=(0, 1), is_dense=True)


def _weapons(character: Character, guns: Sequence[Wielded], paired: Sequence[str], out: Builder) -> Table:
    stats = out.sheet.stats

    def row(name: Cell, path: str, attacks: str = "", weapon: str = "", is_a_shot: bool = False) -> list[Cell]:
        """`attacks` is a stat to show in place of those under `path`. `weapon` is the path of a part's whole weapon."""
        weapon = weapon or path
        increment = stats.get(f"{weapon}.range_increment", "") if is_a_shot else ""
        critical = stats.get(f"{path}.critical") or stats[f"{weapon}.critical"]
        figures = stats[attacks or f"{path}.attacks"], stats[f"{path}.damage"], critical
        return [name, *figures, increment, "" if attacks else terms_text(stats[f"{path}.attack"].value)]

    def with_feats(path: str) -> list[list[Cell]]:
        lines = ranged_lines(path, path in talents_of(out.sheet).repeating_weapons, out)
        return [[f"  {each.label}", each.attacks, each.damage, "", "", ""] for each in lines]

    rows = [
        row(f"{each.gun['name']}, with two weapons", paired[0], "two_weapons.main")
        for each in guns
        if each.stats.path == paired[0]
    ]
    for index, weapon in enumerate(character["melee_weapons"]):
        path = f"melee_weapons.{index}"
        grip = "off hand" if weapon["grip"] == "off_hand" else ""
        made = (in_words(each) for each in (weapon.get("material", ""), weapon.get("alignment", "")))
        name = ", ".join(filter(None, [with_quality(weapon), *made, grip]))
        rows.append(row(FieldText(name, f"{path}.name"), path, is_a_shot=weapon["use"] != "melee"))
        if weapon["use"] != "melee":
            rows += with_feats(path)
        if extra := stats.get(f"{path}.extra_damage"):
            rows.append(["  extra damage", "", extra, "", "", ""])
        if f"{path}.flurry.attacks" in stats:
            rows.append(row("  flurry", f"{path}.flurry", f"{path}.flurry.attacks", path))
        if f"{path}.thrown.attack" in stats:
            rows.append(row("  thrown", f"{path}.thrown", weapon=path, is_a_shot=True))
            rows += with_feats(f"{path}.thrown")
        if path == paired[0]:
            end = f"{path}.main_end" if paired[1] == f"{path}.other_end" else path
            rows.append(row("  with two weapons", end, "two_weapons.main", path))
        if paired[1] == f"{path}.other_end":
            rows.append(row("  other end", paired[1], "two_weapons.off", path))
    if out["unarmed_steps"].value.amount and all(each.get("ref") != FISTS for each in character["melee_weapons"]):
        parts = terms_text(out["unarmed.attack"].value)
        rows.append(["Unarmed", out["unarmed.attacks"], out["unarmed_strike"], "20/×2", "", parts])
    if out["flurry"].applies:
        rows.append(["Flurry of blows", out["flurry"], out["unarmed_strike"], "20/×2", "", ""])
    heads = ["Weapon", "Attack", "Damage", "Critical", "Increment", "Made of"]
    if not out.sheet.is_blank and all(each[4] == "" for each in rows):
        heads, rows = [*heads[:4], heads[5]], [[*each[:4], each[5]] for each in rows]
    last = len(heads) - 1
    return Table(
        "Weapons",
        heads,
        rows,
        text_columns=(0, last),
        least_rows=1,
        pencil_columns=[last],
        spare_columns=range(last - 1, 2, -1),
        is_dense=not out.sheet.is_blank,
    )


def with_quality(entry: MeleeWeapon | ArmorPiece) -> str:
    return Quality.of(entry).naming(entry["name"])
