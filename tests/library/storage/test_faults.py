"""Each fault is really caused, in a process of its own."""

import json
import os
import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path

import pytest

from sheets.library.library import Library
from tests.making import contents, record, sample, write
from tests.processes import finished, is_killed, records_in, sheets

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and users")


@pytest.mark.parametrize("line", ["set wasp bpv=50", "import three.json --replace", "delete wasp"])
def test_a_kill_at_any_step_leaves_the_old_library_or_the_new(library, line):
    library.save(sample("wasp"))
    write("three.json", [sample("wasp", {"bpv": 50}), sample("knife"), sample("hornet")])
    shutil.copytree(library.folder, "start")
    old, seen = records_in("start"), []
    for step in count():
        shutil.rmtree(library.folder)
        shutil.copytree("start", library.folder)
        was_killed = is_killed(line, step)
        seen.append(records_in(library.folder))
        if not was_killed:
            break
    assert seen[0] == old != seen[-1]
    assert all(each in (old, seen[-1]) for each in seen)
    assert seen[-2] == seen[-1], "no kill came after the commit"


def test_the_next_save_finishes_what_a_killed_program_had_committed(library):
    library.save(sample("wasp"))
    write("three.json", [sample("knife"), sample("hornet"), sample("wasp", {"bpv": 50})])
    shutil.copytree(library.folder, "start")
    bpv_after_kills = set()
    for step in count():
        shutil.rmtree(library.folder)
        shutil.copytree("start", library.folder)
        already_open = Library(library.folder)
        if not is_killed("import three.json --replace", step):
            break
        already_open.update("wasp", lambda wasp: wasp | {"notes": "Saved after the kill."})
        files = {path.stem: json.loads(path.read_bytes()) for path in library.folder.glob("[a-z]*/*.json")}
        assert (files.keys(), files["wasp"]["bpv"]) in [
            ({"wasp"}, sample("wasp")["bpv"]),
            ({"wasp", "knife", "hornet"}, 50),
        ]
        assert records_in(library.folder)["wasp"]["notes"] == "Saved after the kill."
        bpv_after_kills.add(files["wasp"]["bpv"])
    assert len(bpv_after_kills) == 2, "the kills did not come both before and after the commit"


@posix_only
@pytest.mark.parametrize(
    "line", ["import two.json", "export --all -o kept.json --force", "print wasp -o kept.pdf --force"]
)
def test_a_full_disk_changes_nothing(library, line):
    library.save(sample("wasp", {"notes": "long " * 2000}))
    write("two.json", [sample("kestrel"), sample("knife", {"notes": "long " * 2000})])
    for name in ("kept.json", "kept.pdf"):
        Path(name).write_text("earlier")
    before = contents(".")
    status, errors = finished(sheets(line, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"))
    assert (status, "File too large" in errors) == (1, True)
    assert contents(".") == before


AS_NOBODY = """
import os
try:
    main(["--library", "warm-up", "samples"])  # Loads what that user may not be able to read.
except SystemExit:
    pass
os.chdir("/")
if os.getuid() == 0:
    os.setgid(65534)
    os.setuid(65534)
"""


@posix_only
@pytest.mark.parametrize("locked", ["everything", "one folder"])
def test_a_read_only_library_opens_but_refuses_to_change(locked):
    with tempfile.TemporaryDirectory() as outer:
        folder = Path(outer, "library")
        Library(folder).save(sample("wasp"))
        two = write(f"{outer}/two.json", [sample("knife"), sample("kestrel")])
        for path in [Path(outer), *Path(outer).rglob("*")]:
            is_locked = path != Path(outer) and (locked == "everything" or path.name == "fighter")
            path.chmod(0o555 if is_locked else 0o777)
        before = contents(folder)
        assert finished(sheets(f"--library {folder} show wasp --json", AS_NOBODY))[0] == 0
        status, errors = finished(sheets(f"--library {folder} import {two}", AS_NOBODY))
        assert (status, "read-only" in errors) == (1, True)
        assert contents(folder) == before


def test_scripts_that_write_at_once_lose_no_edit(library):
    library.save(sample("wasp"))
    writers = [sheets(f"set wasp tags.+=tag{number}") for number in range(6)]
    assert [finished(each)[0] for each in writers] == [0] * 6
    assert sorted(library.get("wasp")["tags"]) == ["sample", *(f"tag{number}" for number in range(6))]


@pytest.mark.parametrize(
    ("name", "change", "reason"),
    [
        ("fighter/kestrel.json", lambda text: text[:90], "not JSON"),
        ("fighter/kestrel.json", lambda text: "", "empty"),
        ("fighter/kestrel.json", lambda text: text.replace('"format": 3', '"format": 4'), "newer release"),
        ("fighter/kestrel (conflicted copy).json", lambda text: text, "conflicted copy"),
        ("fighter/kestrel.sync-conflict-20260101.json", lambda text: text, "conflicted copy"),
        ("fleet/kestrel.json", lambda text: '{"kind": "fleet", "name": "Twin"}', "the same id"),
    ],
)
def test_a_bad_file_is_named_and_left_while_everything_else_opens(run, campaign, name, change, reason):
    bad = campaign.folder / name
    bad.write_text(change((campaign.folder / "fighter" / "kestrel.json").read_text()))
    before = bad.read_bytes()
    for line, status in (("list", 0), ("show --all --json", 0), ("export --all -o all.json", 1)):
        done = run(line)
        assert (done.status, str(bad) in done.err, reason in done.err) == (status, True, True), done.err
    assert len(json.loads(Path("all.json").read_bytes())) > 40
    assert "will not replace" in run("export --all -o all.json").err
    assert run("check --all").status == 1
    for line in ("set kestrel bpv=1", "import all.json --replace", "samples", "delete kestrel --force"):
        run(line)
    assert bad.read_bytes() == before


def test_damaged_house_rules_are_a_problem_on_what_they_touch(run, campaign):
    run("new house_rules")
    (campaign.folder / "house_rules" / "house-rules.json").write_text("{")
    [knife] = run("show knife --json").json
    assert "house rules cannot be read" in knife["problems"][0]["message"]
    assert run("check orlo").status == 0
    assert run("new house_rules").status == 1


def test_a_hand_edit_is_picked_up_even_in_a_cached_list(run, library):
    run(f"import {write('many.json', [record('fighter', f'f{number}') for number in range(60)])}")
    run("list")
    assert list(Path("cache").rglob("*.json")) or sys.platform != "linux"
    (library.folder / "fighter" / "f7.json").write_text('{"kind": "fighter", "name": "Mine", "bpv": "75"}')
    assert run("show Mine --json").stats["bpv"] == 75


def test_no_id_or_name_escapes_the_library_or_collides_without_case(run, library):
    ids = [
        "../../out",
        "/tmp/out",
        "..",
        "a\\b",
        "C:x",
        "con",
        "NUL",
        "knife",
        "Knife",
        "KNIFE",
        "é",
        "e\u0301",
        "x" * 120,
        "大" * 120,
    ]
    named = [{"kind": "fighter", "name": each} for each in ids]
    run(f"import {write('odd.json', named)}")
    run(f"import {write('odd.json', [each | {'id': each['name'], 'bpv': 1} for each in named])} --replace")
    for each in ids:
        assert library.get(each)["name"] == each
    files = [
        path for path in contents(".") if path.suffix == ".json" and path.name != "odd.json" and path.parts[1][0] != "."
    ]
    assert {path.parent for path in files} == {Path("library/fighter")}
    assert all(
        path.name == path.name.lower() and path.name.isascii() and path.stem not in ("con", "nul") for path in files
    )
    assert json.loads(run("export --all -o -").out)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_the_exit_status_tells_what_happened_when_output_cannot_be_written(run, campaign):
    run("battle start b vex")
    with Path("/dev/full").open("w") as full:
        status, errors = finished(sheets("battle hit b vex 3", stdout=full))
        assert (status, "done and saved" in errors) == (0, True)
        assert finished(sheets("print vex -o vex.pdf", stdout=full))[0] == 0
        assert finished(sheets("export vex -o -", stdout=full))[0] == 1
        assert finished(sheets("show vex", stdout=full))[0] == 1
    assert len(campaign.get("b")["log"]) == 1


@pytest.fixture
def held_open(monkeypatch):
    """The names of files that cannot be replaced or removed, as on Windows while another program has them open."""
    names = set()

    def refusing(real, at):
        def call(*arguments, **options):
            if any(Path(arguments[at]).match(name) for name in names):
                raise PermissionError(13, "Access is denied", str(arguments[0]))
            return real(*arguments, **options)

        return call

    monkeypatch.setattr(Path, "replace", refusing(Path.replace, 1))
    monkeypatch.setattr(Path, "unlink", refusing(Path.unlink, 0))
    return names


@pytest.mark.parametrize("line", ["set wasp bpv=50", "delete wasp --force", "import two.json --replace"])
def test_a_record_held_open_refuses_the_edit_for_good_and_blocks_nothing(run, campaign, held_open, line):
    write("two.json", [sample("knife", {"notes": "new"}), sample("wasp", {"bpv": 50})])
    before = records_in(campaign.folder)
    held_open.add("fighter/wasp.json")
    refused = run(line)
    assert (refused.status, "wasp.json: It is open in another program" in refused.err) == (1, True)
    assert run("list").status == run("new tank").status == run("delete new-tank").status == 0
    held_open.clear()
    assert records_in(campaign.folder) == before


def test_a_pdf_held_open_is_named(run, campaign, held_open):
    run("print wasp -o wasp.pdf")
    held_open.add("wasp.pdf")
    assert run("print wasp -o wasp.pdf").status == 0
    run("set wasp bpv=50")
    refused = run("print wasp -o wasp.pdf")
    assert (refused.status, "wasp.pdf: It is open in another program" in refused.err) == (1, True)
