"""The answers to a link's latest taps that changed something. A retry gets its answer even after a restart."""

import hashlib
from collections.abc import Callable
from contextlib import suppress

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.library.storage.local_notes import LocalNotes
from sheets.web.access.links import Link, Links
from sheets.web.gate import MOST_SCREENS
from sheets.web.replies import Reply

_TOPIC = "taps"
_MOST_KEPT = 3 * MOST_SCREENS
"""A screen sends its next tap only when the last is answered, so it waits for one answer at most."""


class Receipts:
    def __init__(self, notes: LocalNotes, links: Links, link: Link) -> None:
        self._notes, self._links = notes, links
        self._key = hashlib.sha256(link.secret.encode()).hexdigest()[:24]
        self._coming = Reply()

    def reply_to(self, tap_id: str) -> Reply | None:
        """The reply that was kept for the tap, or None if it has changed nothing."""
        receipt = self._stored().get(tap_id)
        return None if receipt is None else Reply(receipt["notice"], receipt["go_to"], question="")

    def keep_for(self, tap_id: str, run: Callable[[], Reply]) -> Reply:
        """Runs the tap. Its receipt is written in the same transaction as its change."""
        self._coming, links_before = Reply(["That was done."]), self._links.stamp
        written: list[Reply] = []

        def write() -> None:
            self._write(tap_id, self._coming)
            written.append(self._coming)

        with self._notes.with_each_change(write):
            reply = run()
        if written:
            has_more_to_say = bool(reply.notice or reply.go_to) and _as_receipt(reply) != _as_receipt(written[-1])
        else:  # The links are kept outside the library, where no transaction reaches.
            has_more_to_say = self._links.stamp != links_before
        if has_more_to_say:
            with suppress(Refusal, OSError):  # The tap is done, and must not be answered as if it had failed.
                self._write(tap_id, reply)
        return reply

    def expect(self, reply: Reply) -> Reply:
        """A tap that knows its reply before its transaction ends gives it here, which spares a second write."""
        self._coming = reply
        return reply

    def _stored(self) -> Record:
        return self._notes.get(_TOPIC, self._key) or {}

    def _write(self, tap_id: str, reply: Reply) -> None:
        receipts = self._stored() | {tap_id: _as_receipt(reply)}
        self._notes.put(_TOPIC, self._key, dict(list(receipts.items())[-_MOST_KEPT:]))


def _as_receipt(reply: Reply) -> Record:
    return {"notice": list(reply.notice), "go_to": reply.go_to}
