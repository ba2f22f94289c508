"""A library that release 0.2.0 played in, with the tables and the backup that it exported.

Ann has 50 credits and three of a homebrew grenade whose id is now built in. She gained 500 XP, then found 20 credits
in the battle "crypt", where the arrival of her NPC copy was undone. The ghoul's DR and acid were only words.
"""

import shutil
from pathlib import Path

import pytest

from tests.formats.tables.making import edit
from tests.making import has

FIXTURE = Path(__file__).parents[1] / "fixtures" / "played-v2"


@pytest.fixture(autouse=True)
def _old_library(run):
    shutil.copytree(FIXTURE, Path(), dirs_exist_ok=True)


def test_loot_that_a_restored_version_took_back_is_not_undone_too(run, library):
    run("history ann --restore 2")
    has(library.get("ann"), {"xp": 0, "money": 50})
    assert "taken back already" in run("battle undo crypt").err
    has(library.get("ann"), {"xp": 0, "money": 50})

    run("history ann --restore 3")
    assert run("battle undo crypt").status == 0
    has(library.get("ann"), {"xp": 500, "money": 50})


@pytest.mark.parametrize("file", ["people.xlsx", "foes.xlsx", "items.xlsx", "backup.json"])
def test_a_file_that_nobody_edited_changes_nothing(run, file):
    done = run(f"import {file}")
    assert done.status == 0, done.err
    assert done.err.count("Added 0 records, skipped") == 1


def test_an_edited_row_keeps_what_the_upgrade_did_to_its_record(run, library):
    edit("people.xlsx", {"gear.0.quantity": 2, "gear.1.ref": "frag-grenade", "gear.2.ref": "potion"})
    edit("foes.xlsx", {"hit_points": 30})
    assert run("import --merge people.xlsx foes.xlsx").status == 0
    gear = [(each["ref"], each["quantity"]) for each in library.get("ann")["gear"]]
    assert gear == [("frag-grenade_homebrew", 2), ("frag-grenade_homebrew", 1), ("potion", 1)]
    copy = library.get("ann-npc")
    assert copy["hit_points"] == 30
    assert [each["bonuses"] for each in copy["weapons"] if each["thrown"]] == [[]]


def test_an_arrival_that_was_undone_comes_back_upgraded(run, library):
    assert run("battle redo crypt").status == 0
    assert any(each["thrown"] for each in library.get("crypt")["designs"][-1][0]["weapons"])
