"""The files that are the same for every page: the styles, the scripts, the icon and the font."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import PurePath

from rendercv_fonts import path_of

_FIRST_STYLES = ("theme.css", "page.css", "controls.css", "state.css")
"""Each screen's own styles come after these, and may override them."""
_TYPES = {".js": "text/javascript", ".svg": "image/svg+xml"}
_FONTS = {"regular.ttf": "SourceSans3-Regular.ttf", "bold.ttf": "SourceSans3-Bold.ttf"}
_IMPORT = re.compile(r'^import [^"]*"\./([\w.-]+)";', re.MULTILINE)
_FOLDER = files("sheets.web") / "static"


@dataclass(frozen=True)
class StaticFile:
    data: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.data, compresslevel=6)


@cache
def static_files() -> dict[str, StaticFile]:
    """Each file by its name. The styles are kept a subject to a file, and are sent as one."""
    styles = {each.name: each for each in (_FOLDER / "styles").iterdir()}
    in_order = dict.fromkeys([*_FIRST_STYLES, *sorted(styles)])
    found = {"table.css": StaticFile(b"\n".join(styles[name].read_bytes() for name in in_order), "text/css")}
    for each in _FOLDER.iterdir():
        if media_type := _TYPES.get(PurePath(each.name).suffix):
            found[each.name] = StaticFile(each.read_bytes(), media_type)
    for name, font in _FONTS.items():
        found[name] = StaticFile((path_of["Source Sans 3"] / font).read_bytes(), "font/ttf")
    return found


@cache
def edition() -> str:
    """It changes whenever any file does. It is in their addresses, so a browser may keep them for good."""
    return hashlib.sha256(b"".join(file.data for _, file in sorted(static_files().items()))).hexdigest()[:8]


def static_address(name: str) -> str:
    return f"static/{edition()}/{name}"


@cache
def scripts_of(entry: str) -> list[str]:
    """A script and all that it imports. A page names them all, or each would be fetched only after its importer."""
    names = [entry]
    for name in names:
        names += [each for each in _IMPORT.findall(static_files()[name].data.decode()) if each not in names]
    return names


@cache
def styles_without_files() -> str:
    """Enough styles for a page that only has a message, and that cannot fetch the font."""
    text = "".join((_FOLDER / "styles" / name).read_text("utf-8") for name in ("theme.css", "message.css"))
    return re.sub(r"@font-face \{.*?\}|/\*.*?\*/", "", text, flags=re.DOTALL)
