import compileall
import gc
import json
import shlex
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

import sheets
from sheets.cli.main import main
from sheets.library.library import Library
from sheets.library.templates import add_samples

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Where Python is told to keep no bytecode, each process that a test starts would compile the program again."""
    compileall.compile_dir(sheets.__path__[0], quiet=2)


def pytest_collection():
    """The garbage collector works as seldom as it does in the program."""
    gc.set_threshold(50_000, 2, 100)


def pytest_collection_finish():
    """The garbage collector need not go through the imported code again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Flushing guards only against a power cut, which no test causes."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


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


@pytest.fixture(scope="session")
def _samples_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        add_samples(Library(folder / "library"))
    return folder / "library"


@pytest.fixture
def campaign(library, _samples_folder):
    """The library, holding its own copy of the samples."""
    shutil.copytree(_samples_folder, library.folder, dirs_exist_ok=True)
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
