"""The fixtures were written by the release that stored format 1. They must never be regenerated."""

import json
import shutil
from itertools import count
from pathlib import Path

import pytest
from pypdf import PdfWriter

from sheets.library.library import Library
from tests.making import contents, has
from tests.processes import is_killed, records_in

EVERY_KIND = Path(__file__).parents[2] / "fixtures" / "library-v1"
USED = EVERY_KIND.with_name("used-v1")


def relative_contents(folder):
    return {path.relative_to(folder): data for path, data in contents(folder).items()}


@pytest.fixture
def old(tmp_path):
    shutil.copytree(USED, tmp_path, dirs_exist_ok=True)
    return tmp_path / "library"


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(name in new and holds_all_of(new[name], value) for name, value in old.items())
    return len(new) == len(old) and all(map(holds_all_of, new, old)) if isinstance(old, list) else new == old


def test_every_kind_opens_whole(run, tmp_path):
    shutil.copytree(EVERY_KIND, tmp_path / "library")
    written = {each["id"]: each for each in (json.loads(path.read_bytes()) for path in EVERY_KIND.glob("*/*.json"))}
    assert len({each["kind"] for each in written.values()}) == 14
    assert run("check --all").status == 0
    for record in run("export --all -o -").json:
        old = written.pop(record["id"])
        if record["kind"] == "character":
            record = {"size": "medium", "speed": 30} | record
        kept = {name: value for name, value in old.items() if name not in ("format", "designs", "log")}
        assert holds_all_of(record, kept | {"format": 3}), record["id"]
    assert not written
    has(run("show resolute --json").stats, {"bpv": 766, "turn": 2})
    has(run("battle show skirmish knife --json").stats, {"current.shields": 14, "current.front.armor": 18})
    run("battle undo skirmish")
    assert run("battle show skirmish knife --json").stats["current.shields"] == 11


def test_history_the_bin_and_settings_come_along(run, old):
    run("set ann money=50")
    assert [line.split()[0] for line in run("history ann").out.splitlines()] == ["3", "2", "1"]
    run("history ann --restore 1")
    assert Library(old).get("ann")["notes"] == "First draft"
    assert run("bin --restore moth").out == "moth\n"
    assert Library(old).settings.paper == "a4"


def test_a_backup_is_taken_first_and_named_once(run, old):
    before = relative_contents(old)
    assert "A copy of it as it was is in" in run("list").err
    assert run("list").err == ""
    [backup] = (old / ".backups").glob("format-1-*")
    assert relative_contents(backup) == before


def test_two_clones_migrate_to_the_same_bytes(run, old):
    shutil.copytree(old, "clone", copy_function=shutil.copyfile)
    run("list")
    run("list --library clone")
    assert relative_contents(old) == relative_contents(Path("clone"))


def test_a_kill_at_any_step_of_the_migration_loses_nothing(old):
    shutil.copytree(old, "start")
    shutil.copytree(old, "unbroken")
    records = records_in("unbroken")
    for step in count(0, 5):
        shutil.rmtree(old)
        shutil.copytree("start", old)
        was_killed = is_killed("list", step)
        assert records_in(old) == records
        assert relative_contents(next(old.glob(".backups/format-1-*"))) == relative_contents(Path("start"))
        if not was_killed:
            break
    assert step > 20


def test_two_migrated_libraries_keep_their_rifles_apart(run, old):
    shutil.copytree(old, "bo")
    rifle = Path("bo/firearm/rifle.json")
    rifle.write_text(rifle.read_text().replace("2d10", "1d4"))
    run("print rifle -o bo.pdf --library bo")
    run("import bo.pdf --replace")
    assert [Library(old).get(id)["damage"] for id in ("rifle", "rifle-2")] == ["2d10", "1d4"]


@pytest.mark.parametrize("file", ["ann.pdf", "backup.json"])
def test_old_files_open_and_are_known_at_home(run, old, file):
    assert "Added 0 records" in run(f"import {file}").err
    run(f"import {file} --library new")
    assert run("show ann --json --library new").json == run("show ann --json").json


def test_an_old_pdf_never_erases_what_it_left_out(run, old):
    run("set rifle damage=1d6 secret_notes=Stolen")
    run("import ann.pdf --replace")
    has(Library(old).get("rifle"), {"damage": "2d10", "notes": "Cursed", "secret_notes": "Stolen"})


def test_an_old_backup_restores_the_house_rules(run, old):
    run("set house-rules scope=one_fewer")
    run("import ann.pdf --replace")
    assert Library(old).house_rules()["scope"] == "one_fewer"
    run("import backup.json --replace")
    assert Library(old).house_rules()["scope"] == "halve"


def test_pages_whose_records_were_lost_in_a_join_are_named(run, old):
    joined = PdfWriter(clone_from="ann.pdf")
    joined.append("gnat.pdf")
    joined.write("both.pdf")
    assert f"Page {len(joined.pages)} carries no records" in run("import both.pdf --library new").err
