"""Choices that one copy of the library remembers, such as the paper size."""

from contextlib import suppress
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.core.files import json_bytes, parse_json, write_whole
from sheets.library.storage.disk import keep_out_of_git

SETTINGS = Path(".local", "settings")


class Settings:
    """Settings are conveniences, so a file that cannot be read or written never stops the work in hand."""

    def __init__(self, library_folder: Path) -> None:
        self._path = library_folder / SETTINGS

    @property
    def paper(self) -> str:
        return "a4" if self.get("paper", "") == "a4" else "letter"

    def get(self, name: str, default: str) -> str:
        return str(self._all().get(name, default))

    def remember(self, name: str, value: str) -> None:
        settings = self._all()
        if settings.get(name) != value:
            with suppress(OSError):
                keep_out_of_git(self._path.parent)
                write_whole(self._path, json_bytes({**settings, name: value}))

    def _all(self) -> dict[str, object]:
        try:
            settings = parse_json(self._path.read_bytes(), "")
        except (OSError, Refusal):
            return {}
        return settings if isinstance(settings, dict) else {}
