"""The fixture is a library as version 1 stored it. It must never be regenerated."""

import json
import shutil
from pathlib import Path

from tests.making import contents, has

FIXTURE = Path(__file__).parent.parent / "fixtures" / "library-v1"


def test_a_version_1_library_opens_whole_and_unchanged(run, library):
    shutil.copytree(FIXTURE, library.folder)
    before = contents(library.folder)
    stored = {each["id"]: each for each in (json.loads(path.read_bytes()) for path in FIXTURE.glob("*/*.json"))}
    assert len({each["kind"] for each in stored.values()}) == 14
    assert run("check --all").status == 0
    assert {each["id"]: each for each in run("export --all -o -").json} == stored
    has(run("show resolute --json").stats, {"bpv": 766, "turn": 2})
    has(run("battle show skirmish knife --json").stats, {"current.shields": 14, "current.front.armor": 18})
    assert contents(library.folder) == before
    run("battle undo skirmish")
    assert run("battle show skirmish knife --json").stats["current.shields"] == 11
