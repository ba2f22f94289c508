"""Reading JSON with clear refusals, and writing files that are never left half done."""

import json
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.sized_memory import SizedMemory
from sheets.core.words import quoted

LARGEST_FILE_MB = 64
_TRIES = 20 if os.name == "nt" else 1
_HELD_OPEN = "It is open in another program, or read-only. Close it there and try again"
_SLIPS = {
    ("“", "”", "'"): 'quotes must be straight and double, like "this"',
    ("//", "/*", "#"): "it cannot have comments",
    ("```",): "remove the lines of backticks",
}
EXPORTS = Path("exports")
_spaced_fields: SizedMemory[str] = SizedMemory(megabytes=2)


def read_limited(path: Path) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (twice as fast)
        if os.fstat(file.fileno()).st_size > LARGEST_FILE_MB * 2**20:
            raise Refusal(f"{path}: The file is over the limit of {LARGEST_FILE_MB} MB.")
        return file.readall()


def parse_json(data: bytes | str, source: str) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(f"{source}: {_syntax_fault(error)}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"{source}: line {line}: This is not UTF-8 text. Save the file as UTF-8.") from None
    except RecursionError:
        raise Refusal(f"{source}: The brackets are nested too deeply for a record.") from None
    except ValueError:
        raise Refusal(f"{source}: A number has too many digits.") from None
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from None


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before = error.doc[: error.pos].rstrip()
    if not error.doc.strip():
        return "The file is empty."
    at_bracket = before.endswith(",") and error.doc[error.pos :].startswith(("}", "]"))
    if at_bracket or "trailing comma" in error.msg:  # From Python 3.13, the error points at the comma itself.
        line = before.count("\n") + 1 if at_bracket else error.lineno
        return f"line {line}: This is not JSON: there is a trailing comma before the closing bracket."
    rest = error.doc[error.pos :]
    cause = next((cause for start, cause in _SLIPS.items() if rest.startswith(start)), error.msg.removesuffix(" at"))
    return (
        f"line {error.lineno}, column {error.colno}: This is not JSON: {cause if rest.strip() else 'it stops short'}."
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen, where = set(), f" in {quoted(fields['name'])}" if "name" in fields else ""
        for key, _ in pairs:
            if key in seen:
                raise Refusal(f"The field {quoted(key)} is given twice{where}. Keep one.")
            seen.add(key)
    return fields


def json_bytes(data: object) -> bytes:
    """Refuses what would be too large to read back."""
    return _within_limit(json.dumps(data, indent=2, ensure_ascii=False))


def spaced_json_bytes(record: Mapping[str, object]) -> bytes:
    """Git merges edits to two fields only if a line is between them."""
    return _within_limit("{\n" + ",\n\n".join(_spaced_field(name, value) for name, value in record.items()) + "\n}")


def _spaced_field(name: str, value: object) -> str:
    """Python indents JSON slowly, and a save leaves most fields as they were, so their lines are remembered."""
    compact = json.dumps({name: value})
    if (lines := _spaced_fields.recall(compact)) is None:
        lines = json.dumps({name: value}, indent=2, ensure_ascii=False)[2:-2].replace(",\n", ",\n\n")
        _spaced_fields.keep(compact, lines, len(compact) + len(lines))
    return lines


def _within_limit(text: str) -> bytes:
    written = f"{text}\n".encode()
    if len(written) > LARGEST_FILE_MB * 2**20:
        raise Refusal(f"That would make a file over the limit of {LARGEST_FILE_MB} MB. Split it up.")
    return written


def write_beside(path: Path, data: bytes) -> Path:
    """Writes a hidden, flushed file in the same folder, ready to take the path's place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with staged.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        staged.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
    return staged


def move_over(staged: Path | None, path: Path) -> None:
    """None removes the file."""
    for tries_left in reversed(range(_TRIES)):
        try:
            if staged is None:
                path.unlink(missing_ok=True)
            else:
                staged.replace(path)
            return
        except PermissionError as error:  # Windows refuses for as long as a reader has the file open.
            if not tries_left:
                raise PermissionError(error.errno, _HELD_OPEN, str(path)) from None
            time.sleep(0.05)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None


def write_whole(path: Path, data: bytes) -> None:
    """Leaves either the old file or the new one."""
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Give a file name.")
    path = Path(os.path.realpath(path))
    staged = write_beside(path, data)
    try:
        move_over(staged, path)
    finally:
        staged.unlink(missing_ok=True)
