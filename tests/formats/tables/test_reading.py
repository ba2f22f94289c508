import subprocess
import sys
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from sheets.formats.tables.headings import TABLE_KINDS, field_at, meaning_of, offered_fields, title_of
from sheets.systems.kinds import KINDS
from tests.formats.tables.making import ods, write, xlsx

KEPT = (
    "Our guns\r\n\r\nWeapon;Dmg;Range (ft);Magazine;Fire modes;Wt.;Crit;Seen at;GM notes\r\nRifles\r\n"
    "Zoë’s Müller;2D8–1;80 ft.;30 rds;Single / Burst;7,5 lbs;×3;Port;Cursed\r\n;;;\r\nTotal;;;;;7,5\r\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_a_table_as_a_gm_keeps_it(run, library, encoding, delimiter):
    write("guns.csv", KEPT.replace(";", delimiter), encoding)
    told = run("import guns.csv --kind firearm").err
    assert "Added 1 record" in told and '"Seen at" is no field' in told and 'row 4 ("Rifles")' in told
    (gun,) = library.records(["firearm"])
    wanted = {"name": "Zoë’s Müller", "damage": "2d8-1", "range_increment": 80, "clip": 30, "weight": 7.5}
    wanted |= {"modes": ["single", "burst"], "multiplier": 3, "notes": "Seen at: Port", "secret_notes": "Cursed"}
    assert gun | wanted == gun
    assert "skipped 1" in run("import guns.csv --kind firearm").err


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Name,Dmg\nGood,2d6\n\nBad,lots\n", 'row 4, column B (Dmg): "lots" cannot be rolled'),
        ("Name,Range\nA,24 kg\n", 'row 2, column B (Range): "24 kg" is not in ft'),
        ("Name,Range (paces)\nA,24\n", "but that is in ft"),
        ("Name,Dmg,Clip\n,2d6,3\n", "row 2, column A (Name): Name is needed"),
        ("Name;Wt\nA;1,250\n", '"1,250" is ambiguous'),
        ('Name,Wt\nA,"1,125"\nB,"7,5"\n', '"1,125" is ambiguous'),
        ("Name,Weight (stone)\nA,3\n", "but that is in lb"),
        ("Name,Clip\nA,1.000\n", '"1.000" is ambiguous'),
        ("Name,Dmg,Wt\nA,2d6,7\nB,2d6,7,5\n", "row 3: It has more cells"),
        ('Name,Dmg\n"A,2d6\nB,2d6\n', "row 2: A cell starts with a double quote"),
        ("Name,Dmg,Dam\nA,2d6,2d8\n", "ambiguous which holds Damage"),
        ("Dmg,Clip\n2d6,3\n", "No column holds the names"),
        ("Name,Dmg\n", "no rows"),
        ("kind,name\ntank,A\ntnak,B\n", 'row 3, column A (kind): "tnak" is not a kind. Did you mean tank?'),
        ("kind,name\ntank,A\ncapitol ship,B\n", "Did you mean capital ship?"),
        ("Name,Type\nA,zapper\n", "Use pistol, rifle, assault rifle, shotgun, launcher or machine gun."),
        ("", "empty"),
    ],
)
def test_a_fault_is_named_and_nothing_is_added(run, library, text, told):
    write("guns.csv", text)
    done = run("import guns.csv --kind firearm")
    assert done.status == 1 and told in done.err and library.is_empty


def test_an_ambiguous_heading_is_refused_with_the_option_that_settles_it(run, library):
    write("guns.csv", "Name,Mag,Ammo\nSaw,40,200\n")
    assert "--column Mag=clip" in run("import guns.csv --kind firearm").err
    assert "No column is headed" in run("import guns.csv --kind firearm --column Mga=clip").err
    assert "Did you mean clip?" in run("import guns.csv --kind firearm --column Mag=clpi").err
    assert run("import guns.csv --kind firearm --column mag=rate_of_fire").status == 0
    assert library.require("saw")["rate_of_fire"] == 40


def test_a_table_with_a_kind_column_is_a_ref(run):
    write("ships.csv", "Kind,Ship,Front armor,R.L engines,Centre power\nCapital ship,Duke,10,2,3\n")
    assert run("show ships.csv --json").json[0]["name"] == "Duke"
    assert "no field" not in run("import ships.csv").err
    write("guns.csv", "Name,Dmg\nA,2d6\n")
    assert "does not say what kind" in run("show guns.csv").err


def test_a_workbook_of_several_sheets(run, library):
    guns, tanks = [["Armory"], [], ["Name", "Mag", "Wt"], [1911, 7.0, 0.1 + 0.2]], [["Name", "HP", "DR"], ["Ox", 70, 3]]
    xlsx("prep.xlsx", About=[["Kept by Ann"]], Guns=guns, Tanks=tanks)
    assert 'Sheet "About" is left out' in run("import prep.xlsx --kind firearm").err
    assert [library.require("1911")[name] for name in ("name", "clip", "weight")] == ["1911", 7, 0.3]
    assert library.require("ox")["hp"] == 70
    assert "skipped 1 " in run("import prep.xlsx --sheet tanks").err


@pytest.mark.parametrize(
    ("cell", "told"), [(date(2010, 3, 9), "made a date"), ("=1+1", "not been worked out"), ("#REF!", "error #REF!")]
)
def test_a_spoilt_cell_is_never_misread(run, library, cell, told):
    xlsx("wings.xlsx", Fighters=[["Name", "Weapon 1", "Weapon 1 range"], ["Gnat", "Laser", cell]])
    done = run("import wings.xlsx")
    assert 'sheet "Fighters", row 2, column C (Weapon 1 range)' in done.err and told in done.err and library.is_empty


@pytest.mark.parametrize("text", ["3/9/2010", "09-Mar-10", "2010-03-09", "03/09/10"])
def test_a_date_that_was_saved_as_text_is_refused(run, text):
    write("wings.csv", f"Name,Weapon 1,Weapon 1 range\nGnat,Laser,3/9/10\nMoth,Laser,{text}\n")
    told = run("import wings.csv --kind fighter").err
    assert "row 3, column C" in told and "made a date" in told and "row 2" not in told


def test_a_formula_gives_its_saved_result(run):
    xlsx("plain.xlsx", Firearms=[["Name", "Clip"], ["A", "=6*5"]])
    with ZipFile("plain.xlsx") as plain, ZipFile("guns.xlsx", "w") as worked:
        for name in plain.namelist():
            worked.writestr(name, plain.read(name).replace(b"<v />", b"<v>30</v>").replace(b"<v></v>", b"<v>30</v>"))
    assert run("show guns.xlsx --json").stats["clip"] == 30


def test_ods(run, library):
    failed = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error">'
    day = '<table:table-cell office:value-type="date" office:date-value="2010-03-09"/>'
    ods("guns.ods", [["Name", "Mag", "Dmg"], ["A", f"{failed}<text:p>#DIV/0!</text:p></table:table-cell>", day]])
    told = run("import guns.ods --kind firearm").err
    assert 'sheet "Guns", row 2, column B (Mag): Its formula gives the error #DIV/0!' in told and "made a date" in told
    ods("guns.ods", [["Name", "Mag"], ["A", 30.0]])
    assert run("import guns.ods --kind firearm").status == 0 and library.require("a")["clip"] == 30


def test_an_ods_formula_with_no_result_is_refused(run):
    ods("guns.ods", [["Name", "Mag"], ["A", '<table:table-cell table:formula="of:=5*6"/>']])
    assert "row 2, column B (Mag): Its formula has not been worked out" in run("import guns.ods --kind firearm").err


def test_a_link_in_an_ods_cell_gives_only_its_words(run, library):
    ods("guns.ods", [["Name", "Mag"], ['Old <text:a xlink:href="colt.html">Colt</text:a> Navy', 6]])
    run("import guns.ods --kind firearm")
    assert [each["name"] for each in library.records(["firearm"])] == ["Old Colt Navy"]


def test_repeated_ods_cells_keep_their_columns(run, library):
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    twice = '<table:table-cell office:value-type="float" office:value="20" table:number-columns-repeated="2"/>'
    ods("guns.ods", [["Name", "Dmg", "Type", "Mag", "Range", "Wt"], ["A", gap, twice, 7.5]])
    run("import guns.ods --kind firearm")
    assert [library.require("a")[name] for name in ("clip", "range_increment", "weight")] == [20, 20, 7.5]


def test_a_workbook_with_xml_entities_is_refused(run):
    xlsx("plain.xlsx", Guns=[["Name", "Mag"], ["A", 30]])
    with ZipFile("plain.xlsx") as plain, ZipFile("guns.xlsx", "w") as changed:
        for name in plain.namelist():
            part = plain.read(name).replace(b"<worksheet ", b'<!DOCTYPE worksheet [<!ENTITY a "A">]><worksheet ')
            changed.writestr(name, part)
    assert "damaged" in run("import guns.xlsx --kind firearm").err


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Our guns, 2024\nName;Wt\nColt;7,5\n", "Colt"),
        ("Name;Wt;Seen, when\nColt;7,5;Port\n", "Colt"),
        ("Name|Wt\nColt, the old one|7.5\n", "Colt, the old one"),
        ("Name,Wt,Notes\nColt,7.5,old; worn; loud; dear; rare\n", "Colt"),
        ('"Name","Wt"\n"Colt; A|B","7.5"\n', "Colt; A|B"),
    ],
)
def test_the_delimiter_is_told_from_punctuation(run, library, text, name):
    write("guns.csv", text)
    run("import guns.csv --kind firearm")
    assert [(each["name"], each["weight"]) for each in library.records(["firearm"])] == [(name, 7.5)]


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "Name\nColt".encode("utf-16")[:-1]])
def test_a_picture_or_a_file_that_was_cut_short_is_refused(run, content):
    Path("guns.csv").write_bytes(content)
    assert "not text" in run("import guns.csv --kind firearm").err


def test_a_zero_byte_is_named_by_its_row(run):
    write("guns.csv", "Name,Notes\nColt," + "old " * 50 + "\nRi\0fle,\n")
    assert "row 3: A cell holds a zero byte" in run("import guns.csv --kind firearm").err


def test_a_cell_that_is_merged_down_holds_for_each_row(run, library):
    xlsx("guns.xlsx", Guns=[["Name", "Type"], ["A", "Rifle"], ["B"], ["C"]])
    book = load_workbook("guns.xlsx")
    book.active.merge_cells("B2:B3")
    book.save("guns.xlsx")
    merged = '<table:table-cell office:value-type="string" table:number-rows-spanned="2"><text:p>Rifle</text:p>'
    ods("guns.ods", [["Name", "Type"], ["D", f"{merged}</table:table-cell>"], ["E"], ["F"]])
    run("import guns.xlsx guns.ods --kind firearm")
    assert [library.require(each)["type"] for each in "abcdef"] == ["rifle", "rifle", "pistol"] * 2


def test_a_tsv_full_of_commas_with_a_number_in_scientific_form(run, library):
    write("guns.tsv", "Our guns, 2024\nName\tWt\nColt\t1,1E+01\n")
    assert run("import guns.tsv --kind firearm").status == 0 and library.require("colt")["weight"] == 11


def test_the_limits(run):
    write("long.csv", "name,clip\n" + "A,1\n" * 20_001)
    write("large.csv", "x" * (16 * 2**20 + 1))
    ods("repeats.ods", [["A", "B"]], repeats=10**9)
    with ZipFile("packed.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))
    for name, limit in {
        "long.csv": "20,000 rows",
        "large.csv": "16 MB",
        "repeats.ods": "cells",
        "packed.xlsx": "64 MB",
    }.items():
        assert limit in run(f"import {name} --kind firearm").err


def test_other_files_are_told_what_is_read(run):
    Path("guns.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    assert "XLSX (.xlsx)" in run("import guns.xls").err
    write("guns.xlsx", "name,clip")
    assert "damaged" in run("import guns.xlsx").err


@pytest.mark.parametrize("kind", TABLE_KINDS)
def test_every_heading_in_a_schema_leads_to_its_field(kind):
    for target, headings in KINDS[kind].schema.schema.get("x-headings", {}).items():
        assert field_at(kind, target)
        assert [each for each in headings if target not in meaning_of(kind, each).fields] == []
    assert all(title_of(kind, target) for target in offered_fields(kind))


def test_other_commands_do_not_load_the_libraries():
    heavy = {"openpyxl", "odfdo", "chardet"}
    code = f"import sys, sheets.cli.files, sheets.tui.app; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "唇咀撩傅" * 9), ("utf-8", "℃µ㎡№"), ("cp1252", "Épée")],
)
def test_a_name_keeps_its_letters(run, library, encoding, name):
    write("guns.tsv", f"Name\tDmg\n{name}\t2d6\n", encoding)
    assert ("was read as" in run("import guns.tsv --kind firearm").err) == (encoding != "utf-8")
    assert [each["name"] for each in library.records(["firearm"])] == [name]


@pytest.mark.parametrize(("cell", "weight"), [("1 1/2 lb.", 1.5), ("½ lb", 0.5), ("2¼", 2.25), ("1.250,5", 1250.5)])
def test_weights_as_books_print_them(run, library, cell, weight):
    write("guns.csv", f"Name;Weight lbs\nA;{cell}\n")
    run("import guns.csv --kind firearm")
    assert [each["weight"] for each in library.records(["firearm"])] == [weight]


def test_sums_and_repeated_headings_are_no_records_but_a_gun_may_be_called_total(run, library):
    write("guns.csv", "Name,Dmg,Wt\nTotal,2d6,2\nSubtotal,,2\nNAME,DMG,WT\nB,1d6,1\nGrand total,,3 lb\n")
    assert 'row 3 ("Subtotal")' in run("import guns.csv --kind firearm").err
    assert {each["name"] for each in library.records(["firearm"])} == {"Total", "B"}


def test_a_record_with_a_headings_name_is_not_a_second_table(run, library):
    write("things.csv", "Name,Kind\nArmor,item\nWeapon,firearm\n")
    assert "Added 2 records" in run("import things.csv").err


@pytest.mark.parametrize(
    ("kind", "text", "names"),
    [
        ("firearm", "Name,Damage,Weight,Notes\nA,1d6,3,\nTotal,,3,without ammo\n", {"A"}),
        ("npc", "Name,HP,AC\nAverage,10,12\nElite,20,16\n", {"Average", "Elite"}),
        ("npc", "Name,Type,Size\nCreature,Monster,Large\n", {"Creature"}),
    ],
)
def test_a_row_that_only_looks_like_a_total_or_headings(run, library, kind, text, names):
    write("it.csv", text)
    assert run(f"import it.csv --kind {kind}").status == 0
    assert {each["name"] for each in library.records([kind])} == names


def test_tables_one_below_another_keep_their_own_headings(run, library):
    write("guns.csv", "Name,Dmg,Clip,Range\nA,2d6,6,30\n\nRifles\nName,Dmg,Range,Clip\nB,2d8,80,30\n")
    assert run("import guns.csv --kind firearm").status == 0
    assert [(each["clip"], each["range_increment"]) for each in map(library.require, "ab")] == [(6, 30), (30, 80)]


def test_a_row_of_units_is_part_of_the_headings(run, library):
    write("guns.csv", "Name,Dmg,Range,Weight\n,-,(m),kg\nA,2d6,50,2\n")
    run("import guns.csv --kind firearm")
    assert (library.require("a")["range_increment"], library.require("a")["weight"]) == (165, 4.4)
