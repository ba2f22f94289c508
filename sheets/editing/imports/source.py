"""What the user has brought to import."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sheets.core.errors import Refusal
from sheets.formats.file_format import Contents
from sheets.formats.input_files import open_file
from sheets.formats.known_formats import TEXT
from sheets.formats.text_files import PASTED

LONGEST_TO_EDIT = 100_000
_PLAIN_TEXT = (*TEXT.suffixes, ".csv", ".tsv")


@dataclass(frozen=True)
class ImportSource:
    path: Path
    content: bytes | None = None
    """None for a file on this computer, which the user can mend while the preview is open."""

    @classmethod
    def pasted(cls, text: str) -> "ImportSource":
        return cls(PASTED, text.encode(errors="replace"))

    @property
    def title(self) -> str:
        return "pasted text" if self.path.stem == PASTED.stem else self.path.name

    @cached_property
    def editable_text(self) -> str:
        """It is empty unless the source is plain text that was pasted or uploaded, and is short enough for a box."""
        from sheets.formats.tables.text_encoding import decoded  # It is slow to import.

        if self.content and len(self.content) <= LONGEST_TO_EDIT and self.path.suffix.lower() in _PLAIN_TEXT:
            with suppress(Refusal):
                return decoded(self.content)[0]
        return ""

    def read(self, skips_bad: bool = False) -> Contents:
        return open_file(self.path, skips_bad, self.content)
