"""What export and print put in a file, and what they refuse to replace."""

import json
from pathlib import Path

import pytest

from tests.making import samples


def test_a_mistyped_library_never_replaces_a_backup(run, campaign):
    run("export --all -o backup.json")
    good = Path("backup.json").read_bytes()
    assert "nothing to export" in run("--library typo export --all -o backup.json --force").err
    run("--library typo new tank")
    refused = run("--library typo export --all -o backup.json")
    assert (refused.status, "and its bin lack" in refused.err, "--force" in refused.err) == (1, True, True)
    assert Path("backup.json").read_bytes() == good


@pytest.mark.parametrize(
    "line",
    ["export wasp -o it.json", "print wasp -o it.pdf", "print --blank tank -o it.pdf", "design --bpv 400 -o it.json"],
)
def test_a_file_that_is_not_ours_needs_force(run, campaign, line):
    file = Path(line.split()[-1])
    file.write_text('{"my": "thesis"}')
    assert (run(line).status, file.read_text()) == (1, '{"my": "thesis"}')
    assert run(f"{line} --force").status == run(line).status == 0


@pytest.mark.parametrize("line", ["export {} -o it.json", "print {} -o it.pdf"])
def test_a_file_is_replaced_if_the_library_or_its_bin_has_its_records(run, campaign, line):
    run(line.format("wasp"))
    run("delete wasp --force")
    assert run(line.format("knife")).status == 0
    run("new tank --name Theirs --library other")
    assert "holds Knife" in run(line.format("theirs") + " --library other").err


def test_the_records_written_are_named(run, campaign):
    for line in ("export gun-truck -o it.json", "print gun-truck -o it.pdf"):
        told = run(line).err
        assert all(name in told for name in ("Gun truck", "Heavy machine gun", "Tripod"))
        assert "Brannoch" not in told


def test_an_export_holds_only_its_own_notes_and_no_linked_person(run, campaign):
    for id in ("brannoch", "heavy-machine-gun", "tripod"):
        run(f"set {id} notes=PRIVATE tags=PRIVATE secret_notes=PRIVATE")
    run("set gun-truck notes=Rusty tags=ours secret_notes=PRIVATE")
    written = run("export gun-truck -o -")
    assert ("PRIVATE" in written.out, "Rusty" in written.out, "ours" in written.out) == (False, True, True)
    assert {each["id"] for each in written.json} == {"gun-truck", "heavy-machine-gun", "tripod"}
    Path("truck.json").write_text(written.out)
    assert run("show truck.json --json --library other").json[-1]["stats"] == run("show gun-truck --json").stats


def test_secret_notes_leave_only_in_a_whole_backup(run, campaign):
    run("new house_rules")
    for id in (*samples(), "house-rules"):
        campaign.update(id, lambda record: record | {"secret_notes": "PRIVATE"})
    run("battle start b vex home-guard gun-truck")
    assert "PRIVATE" not in json.dumps(campaign.get("b"))
    run("set b secret_notes=PRIVATE")
    for line in (f"export b house-rules {' '.join(samples())} -o -", "show --all", "show --all --json --explain"):
        assert "PRIVATE" not in run(line).out
    assert all(each["secret_notes"] == "PRIVATE" for each in run("export --all -o -").json)
    assert "PRIVATE" in run("show vex --secret-notes").out


def test_json_on_standard_output_is_ascii(run):
    run("new tank --name 大和")
    for line in ("export 大和 -o -", "show 大和 --json", "list --json"):
        done = run(line)
        assert (done.out.isascii(), done.json[0]["name"]) == (True, "大和")


@pytest.mark.parametrize("line", ["export vex -o it.json", "print vex -o it.pdf"])
def test_a_returned_file_is_kept_until_it_is_imported(run, campaign, line):
    file = line.split()[-1]
    run(line)
    for step in (f"import {file}", "set vex notes=Hers", line):
        run(f"{step} --library player")
    assert "holds changes to Vex" in run(line).err
    run(f"import {file} --merge")
    assert run(line).status == 0


def test_an_exported_battle_has_no_notes_of_its_units(run, campaign):
    run("set wasp notes=PRIVATE tags=PRIVATE")
    run("battle start b home-guard wasp")
    assert "PRIVATE" not in run("export b -o -").out


def test_a_file_is_named_after_a_record_in_any_script(run):
    assert [run(f"new tank --name {name}").out for name in ("Éowyn", "क्षत्रिय", "❤️")] == [
        "eowyn\n",
        "क्षत्रिय\n",
        "tank\n",
    ]


def test_only_a_whole_backup_or_force_replaces_a_backup(run, campaign):
    run("export --all -o backup.json")
    run("set vex money=1")
    assert run("export --all -o backup.json").status == 0
    good = Path("backup.json").read_bytes()
    for line in ("export vex", "export --kind character", "design --bpv 400"):
        assert "is a whole backup" in run(f"{line} -o backup.json").err
    assert Path("backup.json").read_bytes() == good
    assert run("export vex -o backup.json --force").status == 0
