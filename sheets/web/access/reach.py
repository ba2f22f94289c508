"""Which records a player's link reaches, and in what way."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.references import people_in, references
from sheets.library.library import Library
from sheets.library.sharing.linked_people import companions_of
from sheets.systems.kinds import PARTIES
from sheets.systems.party.members import parties_in


class Reach(NamedTuple):
    own: frozenset[str]
    """Those that the GM has given the player or that the player has made, and their companions."""
    open: frozenset[str]
    parts: frozenset[str]
    """The records that the others need in order to be worked out, such as a gun. They come without their notes."""
    seated: frozenset[str]
    """Others' people in the player's vehicles. Each comes only as a name and the seat's figures."""
    crewed: frozenset[str]
    """The vehicles that they sit in."""
    kinds: Mapping[str, str]
    """By id, for each readable record that opens."""
    parties: frozenset[str]
    """Those that list one of the player's own records. The player changes them only by giving and taking."""
    fellows: frozenset[str]
    """The members of those parties. The player may give things to them, but may not read them."""

    @property
    def readable(self) -> frozenset[str]:
        return self.shown | self.parts

    @property
    def shown(self) -> frozenset[str]:
        """Those whose sheets the player may open."""
        return self.own | self.open | self.parties


def reach_from(whole: Library, given: frozenset[str], open_ids: frozenset[str]) -> Reach:
    """`given` are the records that the player has been given or has made."""
    own = given | _companions_of(whole, given)
    every_party = {each["id"]: each["members"] for each in parties_in(whole.campaign())}
    parties = frozenset(key for key, members in every_party.items() if key in own or own.intersection(members))
    fellows = frozenset(member for key in parties for member in every_party[key])
    own -= parties
    parts: set[str] = set()
    crews: dict[str, set[str]] = {}
    kinds: dict[str, str] = {}
    todo = list(own | open_ids | parties)
    while todo:
        with suppress(Refusal):
            record = whole.require(todo.pop())
            kinds[record["id"]] = record["kind"]
            people = crews[record["id"]] = set(people_in(record).values())
            needed = {used for _, used in references(_without_members(record))}
            todo += (new := needed - people - parts)
            parts |= new
    seated = frozenset(each for people in crews.values() for each in people) - own - open_ids
    crewed = frozenset(vehicle for vehicle, people in crews.items() if people & seated)
    return Reach(own, open_ids, frozenset(parts), seated, crewed, kinds, parties, fellows)


def _companions_of(whole: Library, record_ids: Iterable[str]) -> set[str]:
    campaign, found = whole.campaign(), set[str]()
    for record_id in record_ids:
        with suppress(Refusal):
            found |= {each["id"] for each in companions_of(whole.require(record_id), campaign)}
    return found


def _without_members(record: Record) -> Record:
    """A player who may read a party may not thereby read its members."""
    return record | {"members": []} if record["kind"] in PARTIES else record
