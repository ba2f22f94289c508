import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from sheets.core.paths import with_value
from sheets.library.records import clean_record, for_file
from sheets.systems.kinds import KINDS
from tests.making import contents, record, sample, samples, sheet, stored, write

WASP = {"kind": "fighter", "id": "wasp", "name": "Wasp", "bpv": 22}
SWARM = {"kind": "fleet", "id": "swarm", "name": "Swarm", "units": [{"design": "wasp"}]}


def ids(library):
    return sorted(each.id for each in library.listing().summaries)


def test_all_or_none(run, library):
    refused = run(f"import {write('a.json', [WASP, SWARM | {'budgit': 5}])}")
    assert 'a.json: record 2 ("Swarm"): budgit: There is no such field. Did you mean budget?' in refused.err
    assert ids(library) == []


def test_importing_twice_makes_no_duplicates(run, library):
    write("a.json", [WASP, {"kind": "fighter", "name": "No id"}])
    run("import a.json")
    assert "skipped 2" in run("import a.json").err
    assert ids(library) == ["no-id", "wasp"]


def test_a_clash_is_refused_unless_told_what_to_do(run, library):
    run(f"import {write('a.json', [WASP])}")
    write("b.json", [SWARM, WASP | {"bpv": 50}])
    before = contents(library.folder)
    assert "or --replace, or --keep-both" in run("import b.json").err
    assert contents(library.folder) == before
    run("import b.json --replace")
    assert library.get("wasp")["bpv"] == 50


def test_keep_both_rewrites_references_and_repeats_cleanly(run, library):
    run(f"import {write('a.json', [WASP, SWARM])}")
    write("b.json", [SWARM, WASP | {"bpv": 50}])
    for _ in range(2):
        run("import b.json --keep-both")
        assert ids(library) == ["swarm", "swarm-2", "wasp", "wasp-2"]
    assert [library.get(id)["units"][0]["design"] for id in ("swarm", "swarm-2")] == ["wasp", "wasp-2"]


def test_export_import_export_gives_the_same_bytes(run, campaign):
    for line in (
        "new house_rules",
        "battle start b home-guard vex orlo",
        "battle hit b vex 3",
        "export --all -o one.json",
    ):
        assert run(line).status == 0
    run("import one.json --library other")
    run("export --all -o two.json --library other")
    assert Path("one.json").read_bytes() == Path("two.json").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(run, library, encoding):
    typed = {
        "Kind": " Fighter",
        "id": "it",
        "name": "Łoś",
        "BPV": "1,000",
        "drive": 16.0,
        "dr": None,
        "hit boxes": "+9",
    }
    typed |= {"crew": [{"role": " PILOT ", "piloting": "5.0"}], "notes": "a\r\nb"}
    Path("a.json").write_bytes(json.dumps(typed, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    run("import a.json")
    clean = record("fighter", name="Łoś", bpv=1000, drive=16, hit_boxes=9, crew=[{"piloting": 5}], notes="a\nb")
    assert stored(library, "it") == clean


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{"kind": "fighter",\n"name": "A",\n}', "line 2: This is not JSON: there is a trailing comma"),
        (b'{"tags": ["a"\n,\n]}', "line 2: This is not JSON: there is a trailing comma"),
        (b'{"kind": "fighter", "name": "A", "bpv": 1, "bpv": 2}', '"bpv" is given twice'),
        (b'{"kind": "fighter", "name": "A", "bpv": 1, "BPV": 2}', "gives bpv a second time"),
        (b'{"kind": "fighter",\n"name": "Jos\xe9"}', "line 2: This is not UTF-8"),
        (b'{"kind": "fighter", "name": "A", "bpv": NaN}', "bpv: That is not a usable number"),
        (b'{"kind": "fighter", "name": "A", "bpv": true}', "Use a whole number"),
        (b'{"kind": "fighter", "name": "A", "crew": [null]}', "crew.0: Crew member is needed"),
        (b'{"kind": "fighter", "name": "\\ud800"}', "broken character"),
        (b'{"kind": "figther", "name": "A"}', "Did you mean fighter?"),
        (b'{"kind": "fighter"}', "Name is needed"),
        (b'{"kind": "fighter", "name": "A", "format": 4, "wings": 4}', "newer release"),
        (b'{"kind": "capital_weapon", "name": "A", "id": "Plasma-Beam"}', "built in"),
        (b'{"kind": "fleet", "name": "A", "units": [{"design": "x", "count": 1e9}]}', "from 1 to 1,000"),
        (b"[" * 100_000, "nested too deeply"),
        ("{“kind”: 1}".encode(), "quotes must be straight"),
        (b'{"kind": "fighter",', "it stops short"),
        (b"[7]", "not a record"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(run, library, data, message):
    Path("bad.json").write_bytes(data)
    refused = run("import bad.json")
    assert (refused.status, refused.err.startswith("bad.json: ")) == (1, True)
    assert message in refused.err
    assert ids(library) == []


def test_a_new_weapon_never_takes_a_built_in_id(run, library):
    assert run("new capital_weapon --name 'Plasma beam'").out == "plasma-beam-2\n"


def test_a_plain_weapon_is_stored_as_its_id(library):
    library.save(sample("knife"))
    stored = json.loads((library.folder / "capital_ship" / "knife.json").read_bytes())
    assert stored["sections"]["front"]["weapons"] == ["anti_proton_beam"]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "to", "x", "kind"]), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.sampled_from(sorted(samples())), st.data(), JUNK)
def test_junk_anywhere_in_a_record_is_refused_or_understood(id, data, junk):
    paths = [path for path, _, _ in KINDS[samples()[id]["kind"]].schema.walk(samples()[id])]
    path = data.draw(st.sampled_from(paths))
    spoilt = with_value(samples()[id], path[: data.draw(st.integers(1, len(path)))], junk)
    with suppress(Refusal):
        cleaned = clean_record(json.loads(json.dumps(spoilt))) | {"id": "it"}
        assert clean_record(for_file(cleaned)) == cleaned
        assert sheet(cleaned).headline


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([WASP] * 20_001, "the most for one file is 20,000"),
        (WASP | {"tags": ["x"] * 101}, "the most is 100"),
        (WASP | {"notes": json.loads("[" * 500 + "]" * 500)}, "A list cannot go here"),
        (WASP | {"weapons": [{"dice": "99999d6"}]}, "10,000 dice"),
        ({"kind": "battle", "name": "B", "units": [{"id": "a", "name": "A"}]}, "one of the battle's designs"),
    ],
    ids=["records", "list", "nesting", "dice", "battle"],
)
def test_limits_are_stated(run, data, message):
    assert message in run(f"import {write('big.json', data)}").err


def test_a_huge_file_is_refused_unread(run):
    with Path("big.json").open("wb") as file:
        file.truncate(65 * 2**20)
    assert "over the limit of 64 MB" in run("import big.json").err


def test_a_new_id_avoids_those_in_the_other_files(run, library):
    run(f"import {write('a.json', {'kind': 'tank', 'name': 'Wasp'})} {write('b.json', WASP)}")
    assert ids(library) == ["wasp", "wasp-2"]


def test_a_repeat_within_one_file_is_not_said_to_be_in_the_library(run):
    Path("twice.csv").write_text("kind,name,damage\nfirearm,Wren,2d6\nfirearm,Wren,2d6\n")
    assert "Added 1 record, skipped 1 repeat." in run("import twice.csv").err
    assert "Added 0 records, skipped 2 already in the library." in run("import twice.csv").err


def test_secret_notes_that_are_new_in_the_file_come_in(run, library):
    run(f"import {write('a.json', [WASP])}")
    run(f"import {write('b.json', [WASP | {'secret_notes': 'Stolen'}])} --replace")
    assert library.get("wasp")["secret_notes"] == "Stolen"
