"""Records as one visitor's forms have shown them. An edit is merged from the version that was seen."""

from sheets.core.paths import Record
from sheets.library.ancestry import digest
from sheets.web.recent import Recent

_MOST_KEPT = 100


class ShownVersions:
    def __init__(self) -> None:
        self._by_digest: Recent[str, Record] = Recent(_MOST_KEPT)

    def show(self, record: Record) -> str:
        """Gives the digest that the form sends back."""
        self._by_digest[seen := digest(record)] = record
        return seen

    def get(self, seen: str) -> Record | None:
        """The version, with all that has been typed over it since. Typing goes on before the form is redrawn."""
        return self._by_digest.get(seen)

    def type_over(self, before: Record, after: Record) -> None:
        for seen in [seen for seen, each in self._by_digest.items() if each == before]:
            self._by_digest[seen] = after
