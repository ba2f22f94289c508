import compileall
import gc
import json
import os
import shlex
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

import sheets
from sheets.cli.main import main
from sheets.library.library import Library
from sheets.library.samples import add_samples

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

MEMORY_DISK = "/dev/shm"


def pytest_xdist_auto_num_workers():
    """More than the cores, so that some work while others wait for a screen or a server."""
    return min((os.cpu_count() or 1) + 2, 8)


def pytest_configure():
    # Nobody watches the frames between a test's keys, and the screen is brought up to date before each look.
    os.environ["TEXTUAL_FPS"] = "15"
    # The workers order their sets as scripts/random_play.py does, so that it can replay a game that fails here.
    os.environ["PYTHONHASHSEED"] = "0"
    # Most tests copy a library and remove it again, which is far quicker in memory than on a disk.
    if os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_DISK)


def pytest_sessionstart():
    """Where Python is told to keep no bytecode, each process that a test starts would compile the program again."""
    compileall.compile_dir(sheets.__path__[0], quiet=2)


def pytest_collection():
    """Workings and screens are many small objects, and the garbage collector's usual pace is costly with them."""
    gc.set_threshold(500_000, 5, 5)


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
def _built_libraries():
    return {}


@pytest.fixture
def fill_library(library, _built_libraries, tmp_path_factory):
    """Gives the library what `build` makes of it. Only the first test builds, and later ones copy the files.

    So `build` must start from the same library each time, and change nothing outside it.
    """

    def fill_library(build):
        if kept := _built_libraries.get(build):
            shutil.rmtree(library.folder, ignore_errors=True)
            shutil.copytree(kept, library.folder)
        else:
            build(Library(library.folder))
            _built_libraries[build] = shutil.copytree(library.folder, tmp_path_factory.mktemp("built") / "library")

    return fill_library


@pytest.fixture
def campaign(library, fill_library):
    fill_library(add_samples)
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
