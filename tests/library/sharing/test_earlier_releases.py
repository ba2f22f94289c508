"""Sheets that were in the mail during an upgrade. The releases themselves made these libraries and files.

Ann left with 500 credits, 5 torches and a rifle. The GM then gave her 500 credits, a torch and Strength 14. Her player
sent `back.json` and `back.pdf`, with 200 credits spent, 2 torches used, a map, Wisdom 15 and a rifle that does 2d10.
In format 2 she left with 15 hit points and 57 rounds, and came back with 13 and 50. Format 1 had no form fields.
"""

import shutil
from pathlib import Path

import pytest

from tests.formats.pdf.viewers import fill, without_defaults
from tests.formats.tables.making import edit
from tests.making import has

FIXTURES = Path(__file__).parents[2] / "fixtures"
each_file = pytest.mark.parametrize("file", ["back.json", "back.pdf"])


def start_from(format_number):
    shutil.copytree(FIXTURES / f"mailed-v{format_number}", Path(), dirs_exist_ok=True)


def merged(run, file):
    done = run(f"import --merge {file}")
    assert done.status == 0, done.err
    return run("show ann --json").stats


def gear_of(ann):
    return {each["name"]: each["quantity"] for each in ann["gear"]}


@each_file
def test_a_file_of_format_2_is_merged_from_the_version_that_left(run, library, file):
    start_from(2)
    for _ in range(2):
        stats, ann = merged(run, file), library.get("ann")
        has(stats, {"money": 800, "hit_points": 20, "current.hit_points": 13, "current.firearms.0.ammo": 50})
        has(ann, {"notes": "Wanted", "secret_notes": "Doomed", "tags": ["party"]})
        has(ann["abilities"], {"str": 14, "wis": 15})
        assert gear_of(ann) == {"Torch": 4, "Map": 1}
        has(library.get("rifle"), {"damage": "2d10", "notes": "Old", "attachments": ["drum"]})
    assert sorted(each.id for each in library.listing().summaries) == ["ann", "bo", "drum", "rifle"]


@each_file
def test_a_file_of_format_1_has_no_ancestry_so_each_difference_is_asked_about(run, library, file):
    start_from(1)
    assert "Money (money) is 1000 here and 300 in the file" in run(f"import --merge {file}").err
    assert run(f"import --merge --replace {file}").status == 0
    ann = library.get("ann")
    has(ann, {"money": 300, "notes": "Wanted", "tags": ["party"]})
    assert (ann["abilities"]["wis"], gear_of(ann)) == (15, {"Torch": 3, "Map": 1})
    has(library.get("rifle"), {"damage": "2d10", "notes": "Old", "attachments": ["drum"]})
    assert sorted(each.id for each in library.listing().summaries) == ["ann", "bo", "drum", "rifle"]


@pytest.mark.parametrize("viewer", [lambda _path: None, without_defaults])
def test_a_pdf_of_format_2_that_was_filled_in_goes_on_being_sent(run, library, viewer):
    start_from(2)
    viewer("filled.pdf")
    has(merged(run, "filled.pdf"), {"money": 800, "current.hit_points": 9, "current.firearms.0.ammo": 57})
    has(library.get("ann")["abilities"], {"str": 14})
    run("set ann money+=50")
    fill({"current.hit_points": "20", "box-4.spent.firearms.0.ammo": "/Yes"}, "filled.pdf", "again.pdf")
    has(merged(run, "again.pdf"), {"money": 850, "current.hit_points": 20, "current.firearms.0.ammo": 56})
    assert library.get("ann")["notes"] == "Wanted\n\nFrom play, on the sheet printed 2025-06-15:\nOwes Bo"


def test_a_workbook_of_format_2_goes_on_being_sent(run):
    start_from(2)
    for written, due in ((300, 800), (500, 1000)):
        edit("ann.xlsx", {"money": written})
        has(merged(run, "ann.xlsx"), {"money": due, "current.hit_points": 15, "current.firearms.0.ammo": 57})


def test_what_format_2_took_from_a_pdf_is_not_counted_again(run, library):
    """Bo's sheet said 300 in place of 500. The GM merged it and then gave him 500."""
    start_from(2)
    fill({"money": "250"}, "merged-once.pdf", "spent-more.pdf")
    assert "Money (money) is 800 here and 250 in the file" in run("import --merge spent-more.pdf").err
    fill({"play_notes": "Hello"}, "merged-once.pdf", "noted.pdf")
    for file, due in (("noted.pdf", 800), ("spent-more.pdf", 750)):
        assert run(f"import --merge {file}").status == 0
        assert library.get("bo")["money"] == due


@pytest.mark.parametrize("format_number", [1, 2])
def test_a_backup_is_known_at_home_and_restores_the_same_sheets(run, format_number):
    start_from(format_number)
    assert "Added 0 records, skipped" in run("import backup.json").err
    run("import backup.json --library new")
    assert run("show --all --json --library new").json == run("show --all --json").json
    assert "is a whole backup" in run("export rifle -o backup.json").err
