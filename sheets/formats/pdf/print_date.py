"""The day that a PDF is dated. It has no time, so that printing again on that day gives the same bytes."""

import os
from datetime import UTC, date, datetime

from sheets.core.errors import Refusal
from sheets.core.words import quoted


def day_of_printing() -> date:
    if not (seconds := os.environ.get("SOURCE_DATE_EPOCH", "").strip()):
        return date.today()
    try:
        return datetime.fromtimestamp(int(seconds), UTC).date()
    except (ValueError, OverflowError, OSError):
        raise Refusal(f"SOURCE_DATE_EPOCH is {quoted(seconds)}, and must be a count of seconds since 1970.") from None
