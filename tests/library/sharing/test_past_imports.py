"""Leaving out what is bad, and undoing an import, on the command line. The tables and blocks are invented samples."""

import json
import re
from pathlib import Path

import pytest

from tests.stat_blocks import LURKER

GUNS = "kind,name,type,damage\nfirearm,Popper,pistol,2d6\nfirearm,Dud,pistol,lots\n"
BLOCKS = LURKER + "\n\n" + re.sub(r"Saves:.*\n", "", LURKER.replace("Bilge Lurker", "Dud"))
RECORDS = [
    {"kind": "npc", "name": "Rat"},
    {"kind": "npc", "id": "dud", "name": "Dud", "ac": "lots"},
    {"kind": "encounter", "name": "Ambush", "units": [{"design": "dud"}]},
]


def everything(library):
    return {each["id"]: each for each in library.records()}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.csv", GUNS),
        ("a.csv", GUNS.replace("lots", "1d4,7")),
        ("a.csv", GUNS.replace("firearm,Dud", "gnu,Dud")),
        ("a.txt", BLOCKS),
        ("a.json", json.dumps(RECORDS)),
    ],
    ids=["a cell", "too many cells", "a kind", "a block", "a record and its user"],
)
def test_a_bad_entry_refuses_the_file_unless_it_is_skipped(run, library, file, text):
    Path(file).write_text(text, "utf-8")
    assert "--skip-bad" in run(f"import {file}").err
    assert library.is_empty
    outcome = run(f"import {file} --skip-bad")
    assert outcome.status == 0 and re.search('Left out: .*"Dud"', outcome.err)
    assert len(everything(library)) == 1


def test_undo_takes_out_additions_and_replacements_and_redo_puts_them_back(run, library):
    Path("a.csv").write_text(GUNS)
    run("import a.csv --skip-bad")
    before = everything(library)
    Path("a.csv").write_text(GUNS.replace("2d6", "3d6").replace("lots", "1d4"))
    run("import a.csv --replace")
    after = everything(library)
    for _ in range(2):
        assert "1 record added, 1 record changed" in run("import --undo").err
        assert everything(library) == before
        run("import --redo")
        assert everything(library) == after != before


def test_a_whole_backup_with_a_battle_is_undone(run, campaign, tmp_path):
    run("battle start brawl night-shift dock-thug=2")
    run("export --all -o all.json")
    other = tmp_path / "other"
    run(f"import all.json --library {other}")
    assert "Took back" in run(f"import --undo --library {other}").err
    assert not list(other.glob("[a-z]*/*.json"))
    run(f"import --redo --library {other}")
    assert "Added 0 records" in run(f"import all.json --library {other}").err


@pytest.mark.parametrize(
    ("since", "reason"),
    [
        ("set bilge-lurker will=9", "Bilge Lurker has been changed"),
        ("set ambush units.0.design=bilge-lurker", "put to use by Ambush"),
    ],
)
def test_undo_is_refused_once_a_record_has_been_changed_or_used(run, library, since, reason):
    Path("a.txt").write_text(LURKER, "utf-8")
    run("new encounter --name Ambush")
    run("import a.txt")
    assert run(since).status == 0
    before = everything(library)
    assert reason in run("import --undo").err
    assert everything(library) == before


def test_a_merge_that_was_undone_can_be_made_again(run, campaign):
    run("set vex money=100")
    run("export vex -o vex.csv")
    Path("vex.csv").write_text(Path("vex.csv").read_text("utf-8").replace(",100,", ",150,"), "utf-8")
    for command, money in [("--merge vex.csv", 150), ("--undo", 100), ("--merge vex.csv", 150)]:
        run(f"import {command}")
        assert campaign.get("vex")["money"] == money


def test_a_block_that_comes_again_says_what_became_of_it(run, library):
    Path("a.txt").write_text(LURKER, "utf-8")
    run("import a.txt")
    assert "skipped 1" in run("import a.txt").err
    run("set bilge-lurker will=9")
    assert "beside a different record of the same name" in run("import a.txt").err
    run("import --undo")
    assert "replaced 1" in run("import a.txt --replace").err
    assert [each["will"] for each in library.records()] == [-2]


def test_a_deleted_record_that_an_import_brought_back_returns_to_the_bin_on_undo(run, library):
    for line in ("new npc --name Rat", "export rat -o rat.json", "delete rat", "import rat.json"):
        run(line)
    assert library.bin.contents() == []
    run("import --undo")
    assert "rat" not in library and [each.record["id"] for each in library.bin.contents()] == ["rat"]


@pytest.mark.parametrize("deleted", ["marksman", "vex"])
def test_an_import_that_brought_back_a_deleted_record_is_undone_despite_its_old_links_and_log(run, campaign, deleted):
    run("do vex hit damage=1")
    run("battle start Brawl vex")
    run(f"export {deleted} -o it.json")
    run(f"delete --force {deleted}")
    before = everything(campaign)
    assert "is back" in run("import it.json").err
    assert "Took back" in run("import --undo").err
    assert everything(campaign) == before
    run("import --redo")
    run("battle start Second vex" if deleted == "vex" else "set ilo firearms.+.firearm=marksman")
    reason = "joined the battle Second" if deleted == "vex" else "been put to use by Ilo"
    assert f"has {reason} since the import" in run("import --undo").err


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.json", json.dumps([{"kind": "npc", "name": "Ghoul", "special": "Immune to cold."}])),
        ("a.csv", "kind,name,special\nnpc,Ghoul,Immune to cold.\n"),
    ],
)
def test_words_that_were_read_are_told_only_of_a_record_that_comes_in(run, file, text):
    Path(file).write_text(text, "utf-8")
    assert "These were only words" in run(f"import {file}").err
    again = run(f"import --merge {file}").err
    assert again.startswith("Added 0 records") and "only words" not in again
