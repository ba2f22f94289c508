"""Words a crash."""

from pathlib import Path
from traceback import walk_tb

from sheets.core.errors import Refusal, describe
from sheets.core.words import printable


def crash_message(error: BaseException) -> str:
    """Names the error and its place, but not its text, which can quote private notes."""
    if isinstance(error, Refusal | OSError):
        return f"sheets stopped. {printable(describe(error))}"
    places = [
        f" in {Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith("sheets.")
    ]
    fault = type(error).__name__ + (places[-1] if places else "")
    return f"sheets met a fault of its own and stopped: {fault}. The edits that were saved are safe."
