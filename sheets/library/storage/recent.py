"""Cleans a stored record only once while its file stays the same. An editor reads the same few on every key."""

import marshal
from functools import lru_cache

from sheets.core.paths import Record
from sheets.library.records import clean_record

_WITHOUT_SHARING = 2
"""In this version of marshal, equal data gives equal bytes."""


def clean_stored(document: Record, source: str) -> Record:
    """Each caller gets a copy of its own."""
    try:
        packed = marshal.dumps(document, _WITHOUT_SHARING)
    except ValueError:  # It is nested too deeply, and cleaning says where.
        return clean_record(document, source)
    record: Record = marshal.loads(_cleaned(packed, source))
    return record


@lru_cache(maxsize=32)
def _cleaned(packed: bytes, source: str) -> bytes:
    return marshal.dumps(clean_record(marshal.loads(packed), source), _WITHOUT_SHARING)
