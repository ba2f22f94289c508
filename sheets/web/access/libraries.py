"""The library as one visitor has it. The editing layer is given one of these, and so cannot reach any further."""

import json
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.references import people_in, references
from sheets.engine.sheet_memory import SheetMemory
from sheets.library.history.changes import Change
from sheets.library.library import Library
from sheets.library.records import clean_record, file_key
from sheets.library.sharing.linked_people import relinked, unlinked
from sheets.library.sharing.privacy import NOT_NEEDED, NOT_PRINTED, withheld
from sheets.library.storage.index import Index
from sheets.library.storage.stamps import Stamp
from sheets.systems.kinds import KINDS
from sheets.web.access.links import NEVER_SHARED, Links

MOST_RECORDS = 50
NOT_HERE = "That is not at this table, or your link does not reach it."
"""Said alike of what is private and of what does not exist."""


class NotHere(Refusal):
    def __init__(self) -> None:
        super().__init__(NOT_HERE)


class SignedLibrary(Library):
    """The whole library, with its files and its lock, under an author's name."""

    def __init__(self, whole: Library, author: str) -> None:
        vars(self).update(vars(whole), author=author)


class Reach(NamedTuple):
    own: frozenset[str]
    open: frozenset[str]
    parts: frozenset[str]
    """What those need in order to be worked out, such as a gun. They come without their notes."""
    seated: frozenset[str]
    """Others' people in her vehicles. Each comes only as a name and the seat's figures."""
    crewed: frozenset[str]
    """The vehicles that they sit in."""

    @property
    def readable(self) -> frozenset[str]:
        return self.own | self.open | self.parts


class PlayerLibrary(SignedLibrary):
    def __init__(self, whole: Library, author: str, links: Links, secret: str) -> None:
        super().__init__(whole, author)
        self._whole, self._links, self._secret = SignedLibrary(whole, author), links, secret
        self.sheet_memory = SheetMemory()
        self.index = Index(_ReachedRecords(self), None)
        self._made: list[str] = []
        """Hers once the transaction is written."""

    @cached_property
    def reach(self) -> Reach:
        link = self._links.find(self._secret)
        is_a_player = link is not None and link.role == "player"
        own = frozenset([*(link.record_ids if link else ()), *self._made])
        open_ids = frozenset(self._links.open_ids if is_a_player else ())
        parts: set[str] = set()
        crews: dict[str, set[str]] = {}
        todo = list(own | open_ids)
        while todo:
            with suppress(Refusal):
                record = self._whole.require(todo.pop())
                people = crews[record["id"]] = set(people_in(record).values())
                todo += (new := {used for _, used in references(record)} - people - parts)
                parts |= new
        seated = frozenset(each for people in crews.values() for each in people) - own - open_ids
        crewed = frozenset(vehicle for vehicle, people in crews.items() if people & seated)
        return Reach(own, open_ids, frozenset(parts), seated, crewed)

    def forget_reach(self) -> None:
        vars(self).pop("reach", None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        is_outermost = not self._disk.in_transaction
        try:
            with self._whole.transaction():
                yield
            if is_outermost and self._made:
                self._links.give(self._secret, self._made)
        finally:
            if is_outermost and self._made:
                self._made.clear()
                self.forget_reach()

    def may_change(self, record_id: str) -> bool:
        return record_id in self.reach.own

    def kind_of(self, record_id: str) -> str | None:
        kind = self._whole.kind_of(record_id) if record_id in self.reach.readable else None
        return None if kind in NEVER_SHARED else kind

    def get(self, record_id: str) -> Record | None:
        if self.kind_of(record_id) is None:
            return None
        try:
            record = self._whole.get(record_id)
        except Refusal:  # Its message has a path on the GM's machine, and may quote the file.
            raise Refusal("A record cannot be read just now. Tell the GM.") from None
        reach = self.reach
        record = record and unlinked(record, self._whole.campaign(), reach.readable)
        if record and record_id not in reach.own | reach.open:
            return withheld(record, NOT_NEEDED)
        return record and _without(record, NOT_PRINTED)

    def require(self, record_id: str) -> Record:
        if (record := self.get(record_id)) is None:
            raise NotHere
        return record

    def house_rules(self) -> Record | None:
        rules = self._whole.house_rules()
        return rules and withheld(rules, NOT_NEEDED)

    def with_stand_ins(self, campaign: Campaign) -> Campaign:
        """In her vehicles' seats, or a working would lead on into another's sheet."""
        if not (crewed := self.reach.crewed):
            return campaign
        return campaign.around(lambda each: self.get(each) if each in crewed else campaign.find(each))

    def records(self, kinds: Iterable[str] = KINDS, on_fault: Callable[[str], None] | None = None) -> Iterator[Record]:
        return (record for kind in kinds for record in self.documents(kind))

    def documents(self, kind: str) -> Iterator[Record]:
        for record_id in sorted(each for each in self.reach.readable if file_key(each) in self._db[kind].folder):
            with suppress(Refusal):
                yield self.require(record_id)

    def as_new(self, record: Record, also_taken: Container[str] = ()) -> Record:
        """Her name goes into the id, which would otherwise tell her that a record of that name exists."""
        player = self.author.removeprefix("player ")
        new = self._whole.as_new(record | {"name": f"{record['name'][:40]} {player}"}, also_taken)
        return new | {"name": record["name"]}

    def save(self, record: Record, keep_version: bool = True) -> Record:
        with self.transaction():
            record_id = record["id"]
            if record["kind"] in NEVER_SHARED or (record_id in self._whole and not self.may_change(record_id)):
                raise Refusal(f"{record['name']} is not yours to change.")
            stored = self._whole.get(record_id)
            known = self.reach.readable.union(used for _, used in references(stored or record) if stored)
            if any(used not in known for _, used in references(record)):
                raise NotHere
            if stored:
                private = {name: stored[name] for name in NOT_PRINTED & stored.keys()}
                record = clean_record(relinked(record, stored, self._whole.campaign()) | private)
            else:
                self._claim(record_id)
            self._whole.save(record, keep_version)
            if not stored or list(references(stored)) != list(references(record)):
                self.forget_reach()
            return self.require(record_id)

    def reverse(self, change: Change) -> Change:
        """The change holds whole records, so what the player cannot see goes back as it was too."""
        if not all(self.may_change(each.record["id"]) for each in change.differences):
            raise NotHere
        reversal = self._whole.reverse(change)
        self.forget_reach()
        return reversal

    def stands_as_left(self, change: Change) -> bool:
        return self._whole.stands_as_left(change)

    def _claim(self, record_id: str) -> None:
        # She would inherit another's history, or bring a deleted record back without its secret notes.
        if record_id in self.bin or (self._whole.has_used(record_id) and not self.may_change(record_id)):
            raise NotHere
        if sum(each in self._whole for each in self.reach.own) >= MOST_RECORDS:
            raise Refusal(f"A player can have {MOST_RECORDS} records. Delete one first.")
        self._made.append(record_id)

    def delete(self, record_id: str) -> None:
        if not self.may_change(record_id):
            raise NotHere
        self._whole.delete(record_id)


class _ReachedRecords:
    """What a player's own index is made from, so that no search or lookup of hers sees more than she can read."""

    def __init__(self, library: PlayerLibrary) -> None:
        self._library = library

    def stamps(self, kind: str) -> dict[str, Stamp | None]:
        return {file_key(each["id"]): None for each in self._library.documents(kind)}

    def place(self, kind: str, key: str) -> str:
        return key

    def text(self, kind: str, key: str) -> str:
        if record_id := next((each for each in self._library.reach.readable if file_key(each) == key), None):
            return json.dumps(self._library.require(record_id))
        raise NotHere

    def cleaned(self, kind: str, key: str, text: str, is_validated: bool) -> Record:
        """The whole library has validated it."""
        record: Record = json.loads(text)
        return record


class BattleLibrary(SignedLibrary):
    """A player's attack is resolved against the real figures, but she picks only from what she can reach."""

    def __init__(self, whole: Library, hers: PlayerLibrary) -> None:
        super().__init__(whole, hers.author)
        self._hers = hers

    def list_ids(self, kinds: Iterable[str]) -> list[str]:
        return self._hers.list_ids(kinds)


def _without(record: Record, names: frozenset[str]) -> Record:
    """Unlike `withheld`, it leaves no mark in the ancestry, as she may save this record."""
    fields = KINDS[record["kind"]].schema.children
    return record | {name: fields[name].schema["default"] for name in names & fields.keys()}
