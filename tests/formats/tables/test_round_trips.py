from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from sheets.formats.chosen_records import choose
from sheets.formats.file_format import WriteRequest
from sheets.formats.input_files import read_bundles, read_records
from sheets.formats.known_formats import CSV, XLSX
from sheets.formats.tables.found_tables import ImportChoices
from sheets.formats.tables.headings import TABLE_KINDS, VERSION
from sheets.library.ancestry import without_ancestry
from sheets.library.library import Library
from sheets.library.sharing.import_plan import Plan
from sheets.library.sharing.imports import import_bundles
from tests.formats.tables.making import edit, rows_of, save, write
from tests.making import has
from tests.strategies import records

both = pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])


def without_escapes(value):
    if isinstance(value, dict):
        return {name: without_escapes(each) for name, each in value.items()}
    if isinstance(value, list):
        return [*map(without_escapes, value)]
    return value.replace("\x1b", "") if isinstance(value, str) else value


@settings(max_examples=40)
@given(st.sampled_from(TABLE_KINDS).flatmap(records), st.sampled_from([CSV, XLSX]))
def test_any_record_is_read_back_from_its_cells_alone(record, file_format):
    record = without_escapes(record)
    # A cell is read without the spaces around it.
    record = {name: each.strip() if isinstance(each, str) else each for name, each in record.items()}
    record["secret_notes"] = ""
    if "journal" in record:  # An entry with nothing in it fills no cell.
        record["journal"] = [each for each in record["journal"] if each["text"] or "day" in each]
    if "special_abilities" in record:
        entries = record["special_abilities"]
        record["special_abilities"] = [each for each in entries if any(each[name] for name in each if name != "id")]
    with TemporaryDirectory() as folder:
        library, path = Library(Path(folder, "library")), Path(folder, f"out{file_format.suffix}")
        library.save(record)
        path.write_bytes(file_format.write(library, WriteRequest(choose(library, ["it"]))).data)
        (back,) = read_records(path)
    links = ("driver", "gunner", "crew")  # A linked person leaves as a name and figures.
    if not any(name in record for name in links):
        assert without_ancestry(back) == without_ancestry(record)


@both
def test_an_unchanged_export_changes_nothing_and_gives_the_same_figures_elsewhere(run, campaign, file):
    before = run("show --all --json").json
    assert "not a backup" in run(f"export --all -o {file}").err
    first = Path(file).read_bytes()
    for options in ("", "--merge", "--replace"):
        assert run(f"import {file} {options}").err.startswith("Added 0 records, skipped")
    assert run(f"export --all -o {file}").status == 0 and Path(file).read_bytes() == first
    assert "no field" not in run(f"import {file} --library other").err
    assert run(f"import {file} --library other").err.startswith("Added 0 records, skipped")
    figures = {each["id"]: each["stats"] for each in run("show --all --json --library other").json}
    assert figures == {each["id"]: each["stats"] for each in before if each["kind"] in TABLE_KINDS}


@both
@pytest.mark.parametrize("dropped", [(), (VERSION,)])
def test_a_merge_keeps_edits_made_since_and_what_has_no_column(run, campaign, file, dropped):
    run("set marksman secret_notes=Cursed")
    before = campaign.require("marksman")
    run(f"export marksman -o {file}")
    assert "Cursed" not in str(rows_of(file)) and "weight (derived)" in rows_of(file)[0]
    run("set marksman clip=99")
    edit(file, {"damage": "9d9", "weight (derived)": "1"}, without=("attachments", *dropped))
    assert run(f"import {file}").status == 1
    assert "merged 1" in run(f"import {file} --merge").err
    assert without_ancestry(campaign.require("marksman")) == without_ancestry(before) | {"clip": 99, "damage": "9d9"}


@both
def test_a_field_changed_on_both_sides_is_a_conflict(run, campaign, file):
    run(f"export resolute -o {file}")
    run("set resolute sections.front.armor=77")
    edit(file, {"sections.front.armor": 88})
    assert "77 here and 88 in the file" in run(f"import {file} --merge").err


def test_a_linked_driver_survives_a_merge(run, campaign):
    run("set dirt-bike driver=vex")
    run("export dirt-bike -o out.csv")
    edit("out.csv", {"seats": 5})
    assert run("import out.csv --merge").status == 0
    assert [campaign.require("dirt-bike")[name] for name in ("driver", "seats")] == ["vex", 5]


def test_emptying_an_entrys_cells_removes_it(run, campaign):
    before = campaign.require("hornet")["weapons"]
    run("export hornet -o out.csv")
    edit("out.csv", {key: "" for key in rows_of("out.csv")[0] if key.startswith("weapons.0.")})
    assert run("import out.csv --merge").status == 0
    assert campaign.require("hornet")["weapons"] == before[1:]


@pytest.mark.parametrize("new_id", ["", "twin", "marksman"])
@pytest.mark.parametrize("is_above", [False, True])
def test_a_copied_row_with_a_name_of_its_own_is_a_new_record(run, campaign, new_id, is_above):
    run("export marksman -o out.csv")
    (row,) = rows_of("out.csv")
    copy = row | {"name": "Twin", "id": new_id, "damage": "9d9"}
    save("out.csv", [copy, row] if is_above else [row, copy])
    assert "Added 1 record, skipped 1" in run("import out.csv --merge").err
    assert [campaign.require(each)["damage"] for each in ("marksman", "twin")] == [row["damage"], "9d9"]


@pytest.mark.parametrize("names", [("Marksman", "Marksman"), ("One", "Two")])
def test_rows_with_one_id_are_refused_unless_their_names_tell_which_is_the_record(run, campaign, names):
    run("export marksman -o out.csv")
    (row,) = rows_of("out.csv")
    save("out.csv", [row | {"name": name} for name in names])
    assert "This id is also in row 2" in run("import out.csv --merge").err


def test_her_own_table_updates_by_name_when_asked(run, campaign):
    before = campaign.require("marksman")
    write("mine.csv", f"Name,Dmg\n{before['name']},9d9\n")
    assert run("import mine.csv --kind firearm --replace").status == 0
    assert campaign.require("marksman") == before | {"damage": "9d9"}


@both
@pytest.mark.parametrize(
    "name", ["=1+1", "+5 gun", "@home", "'=x", "007", "3/9/10", "#REF!", ".45", "May 5", "12:30", "50%", "true"]
)
def test_a_name_stays_text(run, file, name):
    run(f'new firearm --name "{name}"')
    run(f"export --kind firearm -o {file}")
    if file.endswith(".xlsx"):
        assert load_workbook(file).active["A2"].data_type == "s"
    else:
        assert rows_of(file)[0]["name"][0] in "'#"
    assert run(f"show {file} --json --library other").json[0]["name"] == name


@both
def test_an_export_replaces_only_what_the_library_can_make_again(run, campaign, file):
    export = f"export marksman -o {file}"
    save(file, [{"kind": "firearm", "name": "Hers"}])
    assert "not a file that sheets wrote" in run(export).err
    assert run(f"{export} --force").status == 0
    run("set marksman clip=3")
    assert run(export).status == 0
    edit(file, {"damage": "9d9"})
    assert "has not imported" in run(export).err
    run(f"import --merge {file}")
    assert run(export).status == 0
    edit(file, {"My price": 5})
    assert "--force" in run(export).err


def test_what_cannot_be_exported_as_a_table(run, campaign):
    assert "read but not written" in run("export vex -o out.ods").err
    assert run("export vex --kind firearm -o out.csv").status == 2
    assert run("export vex -o out.dat").status == 0 and run("show out.dat").status == 0


def test_a_csv_export_may_come_back_as_a_workbook(run, library):
    run('new firearm --name "+1 gun"')
    run("export --kind firearm -o out.csv")
    save("out.xlsx", rows_of("out.csv"))
    assert run("import out.xlsx --merge").err.startswith("Added 0 records, skipped 1")


def test_three_decimals_survive_a_spreadsheet_with_decimal_commas(run, campaign):
    run("set marksman weight=1.125")
    run("export marksman -o out.csv")
    assert rows_of("out.csv")[0]["weight"] == "1.1250"
    write("out.csv", "name;kind;weight;id\nMarksman;firearm;1,125;marksman\n")
    assert run("import out.csv --merge").status == 0
    assert campaign.require("marksman")["weight"] == 1.125


@both
def test_a_table_that_is_sent_again_is_compared_with_what_was_last_taken(run, campaign, file):
    def merged(cells, without=()):
        edit(file, cells, without=without)
        assert run(f"import {file} --merge").status == 0
        return [campaign.require("marksman")[name] for name in ("damage", "clip")]

    run(f"export marksman -o {file}")
    assert merged({"damage": "9d9"}) == ["9d9", 30]
    assert merged({"damage": "2d8"}) == ["2d8", 30]
    assert merged({"damage": "9d9"}) == ["9d9", 30]
    run("set marksman damage=3d8")
    assert merged({"clip": 7}) == ["3d8", 7]
    assert merged({"damage": "9d9"}, without=("clip",)) == ["3d8", 7]


@both
def test_two_peoples_copies_of_one_table_each_keep_their_changes(run, campaign, file):
    def merged(path, cells):
        edit(path, cells)
        outcome = run(f"import {path} --merge")
        assert outcome.status == 0, outcome.err
        return outcome.out + outcome.err, [campaign.require("marksman")[name] for name in ("damage", "clip")]

    run(f"export marksman -o {file}")
    Path(f"bob-{file}").write_bytes(Path(file).read_bytes())
    merged(file, {"damage": "9d9"})
    told, values = merged(f"bob-{file}", {"clip": 7})
    assert (values, "another person's copy" in told) == (["9d9", 7], True)
    assert merged(file, {"damage": "3d8"})[1] == ["3d8", 7]
    assert merged(f"bob-{file}", {"clip": 30})[1] == ["3d8", 30]


def test_a_cell_that_is_changed_back_beside_a_new_change_is_taken_back_and_told(run, campaign):
    run("export marksman -o out.csv")
    for cells in ({"damage": "9d9"}, {"damage": "2d8", "clip": 7}):
        edit("out.csv", cells)
        outcome = run("import out.csv --merge")
    has(campaign.require("marksman"), {"damage": "2d8", "clip": 7})
    assert "damage 2d8→9d9), so that is taken back" in outcome.out + outcome.err


def test_an_untouched_row_of_another_export_takes_nothing_back(run, campaign):
    run("export marksman -o one.csv")
    run("export --kind firearm -o all.csv")
    edit("one.csv", {"clip": 7})
    assert [run(f"import {file} --merge").status for file in ("one.csv", "all.csv")] == [0, 0]
    assert campaign.require("marksman")["clip"] == 7


@pytest.mark.parametrize("table", ["id,Name,Damage\nmarksman,Marksman,9d9\n", "Name,Damage\nMarksman,9d9\n"])
def test_a_row_that_is_kept_apart_takes_nothing_from_its_namesake(run, campaign, table):
    run("set marksman secret_notes=Cursed notes=Old")
    write("mine.csv", table)
    bundles = read_bundles(Path("mine.csv"), campaign, ImportChoices("firearm", matches_names=True))
    (added,) = import_bundles(campaign, bundles, Plan("keep_both")).added
    has(added, {"id": "marksman-2", "damage": "9d9", "attachments": [], "secret_notes": "", "notes": ""})


def test_a_row_that_is_kept_as_a_copy_links_to_the_copy_of_its_part(run, library):
    sheet = "kind,id,name,damage,firearms.0.firearm\nfirearm,gun,Gun,{0},\ncharacter,ann,Ann {0},,gun\n"
    for damage in ("1d6", "2d6"):
        Path("a.csv").write_text(sheet.format(damage))
        assert run("import a.csv --keep-both").status == 0
    guns = {each["name"]: library.get(each["firearms"][0]["firearm"]) for each in library.records(["character"])}
    assert {name: gun["damage"] for name, gun in guns.items()} == {"Ann 1d6": "1d6", "Ann 2d6": "2d6"}
