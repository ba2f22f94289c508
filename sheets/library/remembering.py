"""Cleans a stored record only once while it stays the same. An editor reads the same few on every key."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from sheets.core.paths import Record

Cleaner: TypeAlias = Callable[[Record, str], Record]
_WITHOUT_SHARING = 2
"""In this version of marshal, equal data gives equal bytes."""


def remembering(clean: Cleaner) -> Cleaner:
    """Each caller gets a copy of its own."""

    @lru_cache(maxsize=2048)
    def cleaned(packed: bytes, source: str) -> bytes:
        return marshal.dumps(clean(marshal.loads(packed), source), _WITHOUT_SHARING)

    def clean_once(document: Record, source: str) -> Record:
        try:
            packed = marshal.dumps(document, _WITHOUT_SHARING)
        except ValueError:  # It is nested too deeply, and cleaning says where.
            return clean(document, source)
        record: Record = marshal.loads(cleaned(packed, source))
        return record

    return clean_once
