"""The library as one visitor has it. The editing layer is given one of these, and so cannot reach any further."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.references import companions_in, references
from sheets.library.history.changes import Change
from sheets.library.history.kept_versions import KeptVersion
from sheets.library.library import Library
from sheets.library.listings import Listings
from sheets.library.records import clean_record, file_key
from sheets.library.sharing.linked_people import relinked, unlinked
from sheets.library.sharing.privacy import NOT_NEEDED, NOT_PRINTED, withheld
from sheets.library.storage.index import Index
from sheets.library.storage.stamps import FileStamp
from sheets.systems.kinds import CATALOG, KINDS
from sheets.web.access.links import NEVER_SHARED, Link, Links
from sheets.web.access.reach import Reach, reach_from

MOST_RECORDS = 50
NOT_HERE = "That is not at this table, or your link does not reach it."
"""The same words are used for what is private and for what does not exist."""


class NotHere(Refusal):
    def __init__(self) -> None:
        super().__init__(NOT_HERE)


def author_of(link: Link) -> str:
    """How the history and the log name a player. The first word keeps one who is called GM apart from the GM."""
    return f"player {link.name}"


class SignedLibrary(Library):
    """The whole library, with its files and its lock, under an author's name."""

    def __init__(self, whole: Library, author: str) -> None:
        vars(self).update(vars(whole), author=author)


class _SignedByAPlayer(SignedLibrary):
    """What follows from a player's change, such as unloading a smaller clip, reaches only that player's records."""

    def __init__(self, whole: Library, author: str, may_change: Callable[[str], bool]) -> None:
        super().__init__(whole, author)
        self._may_change = may_change

    def may_change(self, record_id: str) -> bool:
        return self._may_change(record_id)


class PlayerLibrary(Listings):
    """A `RecordStore` of what one link reaches. It wraps the whole library, and grants only the methods below."""

    def __init__(self, whole: Library, author: str, links: Links, secret: str) -> None:
        self.author, self._links, self._secret = author, links, secret
        self._whole = _SignedByAPlayer(whole, author, self.may_change)
        self.index = Index(_ReachedRecords(self), None)
        self._open_transactions = 0
        self._made: list[str] = []
        """The records that become the player's own once the transaction is written."""

    @cached_property
    def reach(self) -> Reach:
        link = self._links.find(self._secret)
        is_a_player = link is not None and link.role == "player"
        given = frozenset([*(link.record_ids if link else ()), *self._made])
        return reach_from(self._whole, given, frozenset(self._links.open_ids if is_a_player else ()))

    def forget_reach(self) -> None:
        vars(self).pop("reach", None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        is_outermost = not self._open_transactions
        self._open_transactions += 1
        try:
            with self._whole.transaction():
                yield
            if is_outermost and self._made:
                self._links.give(self._secret, self._made)
        finally:
            self._open_transactions -= 1
            if is_outermost and self._made:
                self._made.clear()
                self.forget_reach()

    @contextmanager
    def recording(self, change: Change) -> Iterator[Change]:
        with self.transaction(), self._whole.recording(change):
            yield change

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
        record = record and KINDS[record["kind"]].rules.for_a_player(record, reach.shown, self._whole.campaign())
        if record and record_id not in reach.shown:
            return withheld(record, NOT_NEEDED)
        return record and _without(record, NOT_PRINTED)

    def require(self, record_id: str) -> Record:
        if (record := self.get(record_id)) is None:
            raise NotHere
        return record

    def house_rules(self) -> Record | None:
        rules = self._whole.house_rules()
        return rules and withheld(rules, NOT_NEEDED)

    def campaign(self) -> Campaign:
        return Campaign(CATALOG, self.get, self.house_rules, self.list_ids, self._whole.sheet_memory)

    def versions_of(self, record_id: str) -> list[KeptVersion]:
        """Gives only who made each change and where it clashed, since the old records may hold secret notes."""
        if not self.may_change(record_id):
            return []
        return [each._replace(record={}) for each in self._whole.versions_of(record_id)]

    def with_stand_ins(self, campaign: Campaign) -> Campaign:
        """Stand-ins take the seats of the player's vehicles, so that no working leads on into another's sheet."""
        if not (crewed := self.reach.crewed):
            return campaign
        return campaign.around(lambda each: self.get(each) if each in crewed else campaign.find(each))

    def add(self, record: Record) -> Record:
        """The player's name goes into the id, since a numbered id would show that the GM has a record of that name."""
        player = self.author.removeprefix("player ")
        with self.transaction():
            new = self._whole.as_new(record | {"name": f"{record['name'][:40]} {player}"})
            return self.save(new | {"name": record["name"]})

    def save(self, record: Record, keep_version: bool = True) -> Record:
        self._store(record, lambda whole_record: self._whole.save(whole_record, keep_version))
        return self.require(record["id"])

    def save_played(self, record: Record) -> None:
        self._store(record, self._whole.save_played)

    def put_back(self, record: Record) -> None:
        with self.transaction():
            if self.may_change(record["id"]):
                self._whole.bin.drop(record)
            self.save(record)

    def _store(self, record: Record, write: Callable[[Record], object]) -> None:
        """`write` gets the record with all that the player cannot see of it put back."""
        with self.transaction():
            record_id = record["id"]
            if record["kind"] in NEVER_SHARED or (record_id in self._whole and not self.may_change(record_id)):
                raise Refusal(f"{record['name']} is not yours to change.")
            stored = self._whole.get(record_id)
            known = self.reach.readable.union(used for _, used in references(stored or record) if stored)
            if any(used not in known for _, used in references(record)):
                raise NotHere
            # A companion is its master's player's to change, so linking one must not take over the GM's NPC.
            linked_before = set(companions_in(stored).values()) if stored else set()
            if not all(map(self.may_change, set(companions_in(record).values()) - linked_before)):
                raise Refusal("Only the GM can make that NPC a companion. You can make a new one.")
            if stored:
                private = {name: stored[name] for name in NOT_PRINTED & stored.keys()}
                record = clean_record(relinked(record, stored, self._whole.campaign()) | private)
            else:
                self._claim(record_id)
            write(record)
            if not stored or list(references(stored)) != list(references(record)):
                self.forget_reach()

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
        # The player would inherit another's history, or bring a deleted record back without its secret notes.
        if record_id in self._whole.bin or (self._whole.has_used(record_id) and not self.may_change(record_id)):
            raise NotHere
        if sum(each in self._whole for each in self.reach.own) >= MOST_RECORDS:
            raise Refusal(f"A player can have {MOST_RECORDS} records. Delete one first.")
        self._made.append(record_id)

    def delete(self, record_id: str) -> None:
        if not self.may_change(record_id):
            raise NotHere
        self._whole.delete(record_id)


class _ReachedRecords:
    """What a player's own index is made from, so that no search or lookup finds more than the player can read."""

    def __init__(self, library: PlayerLibrary) -> None:
        self._library = library

    def stamps(self, kind: str) -> dict[str, FileStamp | None]:
        reached = (each for each, its_kind in self._library.reach.kinds.items() if its_kind == kind)
        return {file_key(each): None for each in sorted(reached) if self._opens(each)}

    def _opens(self, record_id: str) -> bool:
        with suppress(Refusal):
            return self._library.get(record_id) is not None
        return False

    def place(self, kind: str, key: str) -> str:
        return key

    def text(self, kind: str, key: str) -> str:
        if record_id := next((each for each in self._library.reach.readable if file_key(each) == key), None):
            return json.dumps(self._library.require(record_id))
        raise NotHere

    def cleaned(self, kind: str, key: str, text: str, is_validated: bool) -> Record:
        """The record needs no validating, since the whole library has done that."""
        record: Record = json.loads(text)
        return record


def _without(record: Record, names: frozenset[str]) -> Record:
    """Unlike `withheld`, it leaves no mark in the ancestry, as the player may save this record."""
    fields = KINDS[record["kind"]].schema.children
    return record | {name: fields[name].schema["default"] for name in names & fields.keys()}
