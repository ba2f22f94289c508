"""Turns a text file's bytes into text."""

import chardet

from sheets.core.errors import Refusal

# Among more code pages, a short table with one accent is usually taken for the wrong one.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_NOT_TEXT = "This is not text that can be read. Save it as UTF-8."


def decoded(content: bytes) -> tuple[str, list[str]]:
    """Also gives a remark if the encoding had to be guessed."""
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, no_match_encoding=None)
    if not (encoding := found["encoding"]):
        raise Refusal(_NOT_TEXT)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    is_sure = text.isascii() or encoding.casefold().startswith("utf")
    return text, [] if is_sure else [f"The file was read as {encoding}. If its letters look wrong, save it as UTF-8."]
