"""The preview of an import, and the way back. The tables and blocks are invented samples."""

from pathlib import Path

import pytest

from sheets.editing.imports.source import ImportSource
from tests.stat_blocks import LURKER
from tests.web.browsing import needs_chromium, on_one_worker, tap

GUNS = (
    "Kind,Name,Type,Dmg,Belt no\nfirearm,Popper,zapper,2d6,7\nfirearm,Dud,pistol,lots,8\nfirearm,Zinger,Zapper,1d8,9\n"
)


def paste(gm, text):
    gm.open("import")
    gm.post("upload", content=text)


def write(gm, text):
    gm.press(gm.dialog.all("form")[0], value=text)


def named(table, name):
    return [table.library.get(each.id) for each in table.library.named(name, ["npc", "firearm"])]


def test_a_word_a_cell_and_a_column_are_corrected_and_none_is_lost(table, gm):
    paste(gm, GUNS)
    assert "0 ready, 3 bad" in gm.dialog.text
    gm.tap('Type: "zapper" in 2 rows', "Shotgun", "Belt no → Into the notes", "Clip", 'Dmg: "lots" for Dud')
    write(gm, "1d4")
    gm.tap("Zinger", "Skip this row", "Cancel", "Back to the preview")
    gm.dialog = None  # The page is reloaded.
    gm.open("import")
    gm.tap("Go on with it", "Import 2 rows")
    assert "Added: Popper and Dud" in gm.dialog.text and "Zinger: You skipped it" in gm.dialog.text
    found = [(gun["type"], gun["damage"], gun["clip"]) for name in ("Popper", "Dud") for gun in named(table, name)]
    assert found == [("shotgun", "2d6", 7), ("pistol", "1d4", 8)] and not named(table, "Zinger")
    gm.tap("Undo the import")
    assert not named(table, "Popper") and not table.library.has_used("popper")


@pytest.mark.parametrize(("answer", "wills"), [("Skip it", [9]), ("Replace mine", [-2]), ("Keep both", [9, -2])])
def test_a_block_that_is_pasted_again_is_asked_about(table, gm, run, answer, wills):
    paste(gm, LURKER)
    gm.tap("Import 1 record", "Done")
    run("set bilge-lurker will=9 secret_notes=Asleep tags=bilge")
    paste(gm, LURKER)
    gm.tap("Import 1 record", answer)
    lurkers = named(table, "Bilge Lurker")
    assert [each["will"] for each in lurkers] == wills
    assert (lurkers[0]["secret_notes"], lurkers[0]["tags"]) == ("Asleep", ["bilge"])


def test_a_block_that_stands_twice_in_a_paste_is_counted_and_added_once(table, gm):
    paste(gm, "\n".join([LURKER, LURKER, LURKER.replace("Bilge", "Keel")]))
    assert "2 ready, 1 repeated" in gm.dialog.text
    gm.tap("Import 2 records")
    assert "Bilge Lurker: It repeats an earlier one" in gm.dialog.text
    assert [len(named(table, name)) for name in ("Bilge Lurker", "Keel Lurker")] == [1, 1]


def test_the_text_of_an_uploaded_csv_file_can_be_mended():
    text = "Name,Dmg\nZoë's derringer,2d4\n"
    assert ImportSource(Path("guns.csv"), text.encode("cp1252")).editable_text == text
    assert ImportSource(Path("guns.xlsx"), b"PK").editable_text == ""


def test_a_long_table_is_paged_and_can_be_narrowed_to_its_bad_rows(gm):
    rows = (f"firearm,Gun {at},pistol,{'lots' if at == 70 else '1d6'}" for at in range(80))
    paste(gm, "\n".join(["Kind,Name,Type,Damage", *rows]))
    assert "Page 1 of 2" in gm.dialog.text and "Gun 69" not in gm.dialog.text
    gm.tap("Next page")
    assert "Gun 69" in gm.dialog.text
    gm.tap("Show only the")
    assert "Gun 70" in gm.dialog.text and "Import 79 good rows" in gm.dialog.text


def test_changes_lists_what_an_import_added_and_takes_it_back(table, gm):
    paste(gm, LURKER)
    gm.tap("Import 1 record", "Done")
    came = table.library.get("bilge-lurker")
    assert "Import of pasted text" in gm.open("changes").text
    gm.tap("Take all back")
    assert "bilge-lurker" not in table.library
    gm.open("changes")
    gm.tap("Put all back")
    assert table.library.get("bilge-lurker") == came


@pytest.mark.parametrize(("answer", "count"), [("Import 1 good record", 1), ("Import nothing", 0)])
def test_a_bad_record_in_a_json_list_can_be_left_out(table, gm, answer, count):
    paste(gm, '[{"kind": "firearm", "name": "Popper"}, {"kind": "firearm", "name": "Dud", "damage": "lots"}]')
    assert "Leave out 1 record?" in gm.dialog.text and '"lots"' in gm.dialog.text
    gm.tap(answer)
    assert (len(named(table, "Popper")), named(table, "Dud")) == (count, [])


def test_the_preview_tells_a_title_from_a_total_and_shows_no_idle_figure(gm):
    paste(gm, "Name,Damage,Mag,Weight,Crit\nLongarms,,,,\nHeron,2d8,30 box,8,x4\nTotal,,,8,\n")
    assert "x4" in gm.dialog.text
    assert 'not as a record: row 2 ("Longarms")' in gm.dialog.text and 'totals: row 4 ("Total")' in gm.dialog.text
    assert "Mag → Clip" in gm.dialog.text and "Damage → Damage" not in gm.dialog.text and "Price" not in gm.dialog.text


@needs_chromium
@on_one_worker
def test_pasted_text_is_still_in_its_box_once_the_preview_is_cancelled(table, browse):
    page = browse(table.gm_url + "import", is_phone=False)
    page.fill("#pasted", GUNS)
    tap(page, "Import the text")
    page.wait_for_selector("#underway")
    tap(page, "Cancel")
    page.wait_for_selector("#underway", state="detached")
    assert page.input_value("#pasted") == GUNS


def test_a_block_that_stands_twice_is_added_once_beside_the_one_in_the_library(table, gm, run):
    Path("a.txt").write_text(LURKER, "utf-8")
    run("import a.txt")
    run("set bilge-lurker will=9")
    paste(gm, "\n".join([LURKER, LURKER]))
    gm.tap("Import 1 record", "Keep both")
    assert [each["will"] for each in named(table, "Bilge Lurker")] == [9, -2]
