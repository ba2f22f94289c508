"""The tables here are invented samples, in the layouts that the d20 games print."""

import pytest

from sheets.core.errors import Refusal
from sheets.formats import texts
from sheets.formats.tables import delimited
from sheets.formats.tables.found_tables import ImportChoices
from sheets.formats.tables.rows import bundle_of_tables, read_rows
from sheets.formats.tables.table_finder import find_tables
from tests.formats.tables.making import write


def read(text, kind=""):
    """The records by name, and all that the import says."""
    grids = texts.contents_of(text).grids if "<" in text or "---" in text else delimited.read(text.encode())
    choices = ImportChoices(kind=kind)
    bundle = bundle_of_tables(find_tables(grids, choices), choices, None)
    return {each["name"]: each for each in bundle.records}, "\n".join(bundle.remarks)


def part(record, wanted):
    return {name: record.get(name) for name in wanted}


@pytest.mark.parametrize(
    ("heading", "cell", "wanted", "told"),
    [
        ("Critical", "20", {"threat": 20, "multiplier": 2}, ""),
        ("Critical", "18", {"threat": 18, "multiplier": 2}, ""),
        ("Critical", "3", {"threat": 20, "multiplier": 3}, ""),
        ("Critical", "19–20/×3", {"threat": 19, "multiplier": 3}, ""),
        ("Critical", "18/3", {"threat": 18, "multiplier": 3}, ""),
        ("Critical", "19/x2", {"threat": 19, "multiplier": 2}, ""),
        ("Critical", "20/x4", {"threat": 20, "multiplier": 4}, ""),
        ("Critical", "—", {"threat": 20}, "No critical is given"),
        ("Threat range", "18-20", {"threat": 18}, ""),
        ("Rate of Fire", "S, B or A", {"modes": ["single", "burst", "auto"]}, ""),
        ("ROF", "1", {"modes": ["single"], "rate_of_fire": 20}, ""),
        ("ROF", "30", {"type": "machine_gun", "modes": ["chain"], "rate_of_fire": 30}, "Taken as a machine gun"),
        ("Rate of fire", "750 rpm", {"rate_of_fire": 75}, "75 bullets a round"),
        ("Rate of fire (rds/min)", "120", {"rate_of_fire": 12}, "120 a minute"),
        ("Rate of fire", "600", {"rate_of_fire": 60}, "600 a minute"),
        ("rate_of_fire", "600", {"rate_of_fire": 600}, ""),
        ("Magazine", "15 box", {"clip": 15}, ""),
        ("Magazine", "1 int.", {"clip": 1}, ""),
        ("Magazine", "Linked", {"clip": 100, "type": "machine_gun"}, "a clip of 100"),
        ("Magazine", "20/30", {"clip": 20, "notes": "Magazine: 20/30"}, "a clip of 20"),
        ("Ammo", "9mm", {"clip": 10, "notes": "Ammo: 9mm"}, "No clip is given"),
        ("Type", "SMG", {"type": "assault_rifle"}, '"SMG" is read as an assault rifle'),
        ("Type", "Machine pistol", {"type": "pistol", "modes": ["single", "auto"]}, "single and auto"),
        ("Type", "B and P", {"notes": "Type: B and P"}, "nothing shows the type"),
        ("Damage", "1d6 (9mm)", {"damage": "1d6", "notes": "Damage: 1d6 (9mm)"}, ""),
        ("Damage", "3d6/2d6", {"damage": "3d6"}, "is read as 3d6"),
        ("Damage", "4d62", {"damage": "4d6"}, "with a footnote"),
        ("Range", "See text", {"notes": "Range: See text"}, '"See text" is left out'),
        ("Properties", "Reload(4), Range (70)", {"clip": 4, "range_increment": 70}, 'taken from "Properties"'),
        ("Properties", "Ammunition (range 20/60), loading", {"clip": 1}, 'from "loading"'),
        ("Range", "25 ft.3", {"range_increment": 25}, "with a footnote"),
        ("Rate", "Standard / Multifire", {"modes": ["single"]}, ""),
        ("Range", "50 m", {"range_increment": 165}, "Metres are converted"),
        ("Range (m)", "10/20/40", {"range_increment": 35}, "is read as 10"),
        ("Range (m)", "40 ft.", {"range_increment": 40}, ""),
        ("Weight kg", "2,5", {"weight": 5.5}, "Kilograms are converted"),
        ("Weight", "1/2 lb.", {"weight": 0.5}, ""),
        ("Cost", "4,000 gp", {"price": 4000}, "1 gp to a credit"),
        ("Cost", "2 gp 5 sp", {"price": 2.5}, "1 gp to a credit"),
        ("Cost (sp)", "30", {"price": 3}, "1 gp to a credit"),
        ("Cost", "$1,200", {"price": 1200}, "counted as a credit"),
        ("Price (DC)", "16", {"price": 0, "notes": "Price (DC): 16"}, "into the notes"),
    ],
)
def test_a_guns_cell(heading, cell, wanted, told):
    records, remarks = read(f"Name\t{heading}\nPopper\t{cell}\n", "firearm")
    assert part(records["Popper"], wanted) == wanted and told in remarks


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Critical", "12"),
        ("Crit mult", "20"),
        ("ROF", "S/Q"),
        ("Magazine", "9mm"),
        ("Damage", "2d6 3"),
        ("Type", "Zap"),
    ],
)
def test_a_cell_that_is_not_understood_is_never_guessed(heading, cell):
    with pytest.raises(Refusal, match=rf"row 2, column B \({heading}\)"):
        read(f"Name\t{heading}\nPopper\t{cell}\n", "firearm")


def test_a_page_of_guns_needs_no_kind_and_its_bow_is_an_item():
    records, remarks = read(
        "| Roll | Weather |\n|---|---|\n| 1 | Rain |\n\n"
        "| Weapon | Damage | Range | Rate of Fire | Magazine | Weight | Purchase DC |\n|---|---|---|---|---|---|---|\n"
        "| Handguns |\n| Wasp | 2d4 | 20 ft. | S, A | 20 box | 6 lb. | 14 |\n"
        "| Longarms |\n| Heron | 2d8 | 70 ft. | S, A | 30 box | 8 lb. | 16 |\n"
        "| Boar (12-gauge) | 2d8 | 30 ft. | Single | 2 int. | 7 lb. | 12 |\n"
        "| Longbow Mk II | 2d10 | 90 ft. | S | 10 box | 9 lb. | 19 |\n"
        "| Hunting bow (archaic) | 1d8 | 40 ft. | 1 | — | 3 lb. | 9 |\n"
    )
    assert [each["type"] for each in records.values() if each["kind"] == "firearm"] == [
        *("pistol", "assault_rifle", "shotgun", "rifle")
    ]
    wanted = {"kind": "item", "category": "weapon", "use": "bow", "training": "martial", "damage": "1d8", "price": 0}
    assert part(records["Hunting bow (archaic)"], wanted) == wanted
    assert 'from "Handguns": "Wasp"' in remarks and 'come in as items: "Hunting bow' in remarks


def test_markdown_rows_under_html_headings_give_a_medium_guns_damage():
    records, _ = read(
        "<caption>Old guns</caption><thead><tr>\n<th>Firearm</th>\n<th>Dmg (S)</th>\n<th>Dmg (M)</th>\n"
        "<th>Capacity<sup>1</sup>\n</th></tr></thead>| _Two-Handed Firearms_ |\n| Thunderer | 1d8 | 1d10 | 1 |\n"
    )
    wanted = {"type": "rifle", "damage": "1d10", "clip": 1, "notes": "Dmg (S): 1d8"}
    assert part(records["Thunderer"], wanted) == wanted


def test_a_row_with_other_spans_than_its_headings_keeps_its_cells_apart():
    records, _ = read(
        "<table><tr><th>Weapon<th colspan=2>Damage<th>Critical<tr><td>Hook<td>1d6<td colspan=2>x3</table>"
    )
    assert (records["Hook"]["damage"], records["Hook"]["multiplier"]) == ("1d6", 3)


def test_weapons_take_their_training_and_heft_from_the_rows_above():
    records, _ = read(
        "Simple Weapons,Cost,Dmg (M),Critical,Type\nLight Melee Weapons\nShiv,5 sp,1d4,19-20/x2,P or S\n"
        "Exotic Weapons,Cost,Dmg (M),Critical,Type\nTwo-Handed Melee Weapons\nTwin maul,9 gp,1d8/1d6,x3/x4,B\n"
        "Arrows (12),1 gp,—,—,—\n"
    )
    shiv = {"training": "simple", "heft": "light", "price": 0.5, "threat": 19, "damage_types": ["piercing", "slashing"]}
    maul = {"training": "exotic", "heft": "two_handed", "other_end": "1d6", "multiplier": 3, "other_multiplier": 4}
    arrows = {"category": "gear", "ammunition": "arrows", "rounds": 12}
    assert [part(*pair) for pair in zip(records.values(), (shiv, maul, arrows), strict=True)] == [shiv, maul, arrows]


def test_armor_and_shields_show_themselves():
    records, _ = read("Armor,Armor/Shield Bonus,Maximum Dex Bonus\nHeavy armor\nSlab,+7,+0\nShields\nLid,+1,—\n")
    assert [(each["category"], each["bulk"], each["bonus"]) for each in records.values()] == [
        *(("armor", "heavy", 7), ("shield", "light", 1))
    ]


def test_a_column_that_does_not_apply_is_told_of():
    records, remarks = read("Name,Category,Damage\nRope,gear,1d4\nCudgel,,1d4\n", "item")
    assert [each["category"] for each in records.values()] == ["gear", "weapon"]
    assert 'Damage does not apply, so the sheet does not show it: "Rope".' in remarks


def test_a_table_of_npcs_is_not_taken_for_weapons():
    with pytest.raises(Refusal, match="does not say what kind"):
        read("Name,HP,AC,CR,Speed,Damage,Weight\nThug,9,12,1,30,1d6,180\n")


def test_an_update_converts_its_cells_and_assumes_nothing(run, library):
    write("guns.csv", "Name,Type,Range\nPopper,shotgun,30\n")
    run("import guns.csv --kind firearm")
    write("guns.csv", "Name,Range (m),Magazine\nPopper,30,Linked\n")
    run("import guns.csv --kind firearm --replace")
    wanted = {"type": "shotgun", "range_increment": 100, "clip": 100, "modes": ["single"]}
    assert part(library.require("popper"), wanted) == wanted


@pytest.mark.parametrize("damage", ["Varies", "see text", "----", "Special (by shell)", "—", "\\*"])
def test_a_gun_with_no_dice_is_left_out_by_name_and_the_rest_come_in(run, library, damage):
    write("guns.md", f"|Name|Damage|Magazine|\n|-|-|-|\n|Popper|2d4|6|\n|Lobber|{damage}|1|\n")
    assert '("Lobber"): column B (Damage)' in str(run("import guns.md"))
    assert library.require("popper")["damage"] == "2d4"
    with pytest.raises(Refusal):
        library.require("lobber")


def test_a_row_with_no_dice_still_updates_its_gun(run, library):
    write("guns.csv", "Name,Damage,Clip\nLobber,4d4,1\n")
    run("import guns.csv")
    write("guns.csv", "Name,Damage,Clip\nLobber,varies,3\n")
    run("import guns.csv --replace")
    assert part(library.require("lobber"), ["damage", "clip"]) == {"damage": "4d4", "clip": 3}


def test_only_a_guess_is_a_doubt():
    text = (
        "|Name|Damage|Range|ROF|Magazine|Cost|\n|-|-|-|-|-|-|\n"
        "|Saw (machine gun)|2d8|30 m|A|Linked|9 gp|\n|Zapper|1d4|20|S|3|1 gp|\n"
    )
    saw, zapper = read_rows(find_tables(texts.contents_of(text).grids, ImportChoices()), ImportChoices(), None)
    assert saw.told == saw.plain and len(saw.conversions) == 2
    assert set(zapper.told) - set(zapper.plain) == {"Taken as a pistol, from the range"}


@pytest.mark.parametrize("kind", ["", "firearm"])
def test_a_pages_other_tables_give_no_guns(kind):
    records, _ = read(
        "# Rifles (all bolt-action, x3)\n|Name|Damage|Magazine|\n|---|---|---|\n|Heron|2d8|5|\n\n"
        "# Melee weapons\n|Name|Damage|Weight|\n|---|---|---|\n|Rifle stock|1d6|8|\n|Cosh|1d4|1|\n|Bat|1d6|2|\n\n"
        "# Explosives\n|Name|Damage|Range|Weight|\n|---|---|---|---|\n|Grenade, ink|1d6|10|1|\n\n"
        "# Vests\n|Name|Armor bonus|Armor check penalty|Weight|\n|---|---|---|---|\n|Quilt|+2|-1|4|\n\n"
        "# Lodging\n|Name|Purchase DC|Weight|\n|---|---|---|\n|Tent|4|9|\n",
        kind,
    )
    assert {name: each["kind"] for name, each in records.items()} == {"Heron": "firearm"} | dict.fromkeys(
        ["Rifle stock", "Cosh", "Bat", "Grenade, ink", "Quilt"], "item"
    )
    assert (records["Heron"]["multiplier"], records["Grenade, ink"]["use"]) == (3, "thrown")


def test_a_row_with_a_footnote_is_named():
    _, remarks = read("|Name|Damage|Clip|\n|---|---|---|\n|Wasp<sup>1</sup>|2d4|6|\n|Gnat|2d4|6|\n|Moth|2d4²|6|\n")
    assert 'for a bonus or a special rule: "Wasp" and "Moth".' in remarks


def test_a_weapons_damage_cell_may_have_extra_dice_or_a_type():
    rows = "Brand,Martial melee,15 gp,1d8+1d6 fire,x2,melee\nPike,Martial melee,5 gp,1d8 piercing,x3,reach\n"
    records, told = read(f"Name,Category,Cost,Damage,Critical,Range\n{rows}Snare,Exotic ranged,5 gp,,x2,10 ft\n")
    assert (records["Brand"]["damage"], records["Brand"]["extra_damage"]) == ("1d8", "1d6 fire")
    assert (records["Pike"]["damage_types"], records["Pike"].get("range_increment")) == (["piercing"], None)
    assert (records["Snare"]["damage"], records["Snare"]["use"], "deals none" in told) == ("0", "thrown", True)


def test_a_second_column_of_secrets_never_falls_into_the_notes():
    records, _ = read("Name,Damage,Clip,Secret notes,GM notes\nZap,2d6,12,cursed,stolen\n")
    assert (records["Zap"]["notes"], records["Zap"]["secret_notes"]) == ("", "cursed\nGM notes: stolen")
