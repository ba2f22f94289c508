import json
import shlex
from dataclasses import dataclass

import pytest
from hypothesis import settings

from sheets.cli.main import main
from sheets.library.library import Library
from sheets.library.templates import add_samples

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("sheets.web.access.links.user_state_path", lambda *_, **__: tmp_path / "state" / "sheets-links")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("SHEETS_LIBRARY", str(tmp_path / "library"))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "library")


@pytest.fixture
def campaign(library):
    add_samples(library)
    return library


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def stats(self):
        return self.json[0]["stats"]


@pytest.fixture
def run(capsys):
    def run(line):
        with pytest.raises(SystemExit) as exit:
            main(shlex.split(line))
        outcome = Outcome(exit.value.code, *capsys.readouterr())
        assert "fault of its own" not in outcome.err
        return outcome

    return run
