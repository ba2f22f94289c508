"""The copies of records that leave the library, in a file or into a battle."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain

from sheets.core.paths import Record
from sheets.core.words import listed, quoted
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.engine.references import references
from sheets.library.ancestry import ancestry_of, content_digest, stamped, with_ancestry
from sheets.library.library import Library
from sheets.library.sharing.linked_people import LINKS, linked_at, unlinked
from sheets.library.sharing.privacy import NOT_EXPORTED, NOT_NEEDED, PRIVATE_FIELDS, as_deployed, withheld
from sheets.systems.kinds import KINDS

_NOT_NOTED = "The library could not note what was sent, so a later merge will ask about every difference."


def copy_of(record: Record, campaign: Campaign, left_out: frozenset[str], people: Collection[str] = ()) -> Record:
    """`people` are the ids of the people who are exported too, and so stay linked."""
    if record["kind"] == "battle":
        from sheets.systems.battle.units import detached

        return withheld(detached(record, campaign, lambda own: as_design(own, campaign)), left_out)
    alone = unlinked(record, campaign, people)
    if alone is not record:
        ancestry = ancestry_of(alone)
        alone = with_ancestry(alone, replace(ancestry, left_out=ancestry.left_out | {LINKS}))
    return withheld(alone, left_out)


def as_design(record: Record, campaign: Campaign) -> list[Record]:
    """What a battle keeps of a record: an unhurt copy, and then copies of its parts."""
    unhurt = {name: each for name, each in record.items() if name != "state"}
    parts = (copy_of(part, campaign, NOT_NEEDED) for part in parts_of(unhurt, campaign))
    return as_deployed([copy_of(unhurt, campaign, NOT_EXPORTED), *parts])


def parts_of(
    record: Record, campaign: Campaign, people: Collection[str] = (), staying: Collection[str] = ()
) -> list[Record]:
    """The records that this one needs, such as its guns and their attachments. They are not yet copies."""
    return [part for _, _, part in _links(record, campaign, people, staying) if part]


def missing_parts(chosen: Iterable[Chosen]) -> list[str]:
    """A sentence for each reference that leads nowhere."""
    lacks = (
        f"{owner['name']} goes without the {wanted}, which is missing from the library."
        for each in chosen
        for owner, wanted, part in _links(each.record, each.campaign, ())
        if part is None
    )
    return list(dict.fromkeys(lacks))


def _links(
    record: Record, campaign: Campaign, people: Collection[str], staying: Collection[str] = ()
) -> Iterator[tuple[Record, str, Record | None]]:
    seen, todo = {record["id"], *people, *staying}, [record]
    while todo:
        owner = unlinked(todo.pop(), campaign, people)
        for path, used in references(owner):
            part = linked_at(owner, path, campaign)
            if part is None or used not in seen:
                kinds = KINDS[owner["kind"]].schema.at(path).refers
                yield owner, f"{listed((KINDS[kind].noun for kind in kinds), 'or')} {quoted(used)}", part
                seen.add(used)
                todo += [part] if part else []


class Departure:
    """Stamps the copies for one file. Once that is written, `finish` keeps them, to merge from when they return."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._copies: dict[tuple[int, str, frozenset[str], str], Record] = {}
        self._new: dict[str, list[Record]] = {}

    def copy_of(self, chosen: Chosen, left_out: frozenset[str], people: Collection[str] | None = ()) -> Record:
        """If `people` is None, every link stays."""
        record, campaign = chosen.record, chosen.campaign
        copy = withheld(record, left_out) if people is None else copy_of(record, campaign, left_out, people)
        key = (id(campaign), record["id"], ancestry_of(copy).left_out, content_digest(copy))
        if key not in self._copies:
            is_ours = not chosen.is_from_file or self._library.get(record["id"]) == record
            self._copies[key] = self._stamped(copy, campaign) if is_ours else copy
        return self._copies[key]

    def needed_by(self, chosen: Chosen, people: Collection[str] = (), staying: Collection[str] = ()) -> list[Record]:
        """Copies of the record's parts and of the house rules. The parts in `staying` are left out."""
        rules = chosen.campaign.own_house_rules
        parts = parts_of(chosen.record, chosen.campaign, people, staying)
        parts += [rules] if rules and chosen.record["kind"] != "house_rules" else []
        return [self.copy_of(replace(chosen, record=part), NOT_NEEDED, people) for part in parts]

    def finish(self) -> list[str]:
        """Keeps the copies for a later merge, and gives any remark for the user."""
        try:
            for copy in chain.from_iterable(self._new.values()):
                self._library.exchanges.note_departure(copy)
        except OSError:
            return [_NOT_NOTED]
        return []

    def _stamped(self, copy: Record, campaign: Campaign) -> Record:
        """An unchanged record keeps its stamp, so that it gives the same bytes."""
        copy = with_ancestry(copy, replace(ancestry_of(copy), origin=self._library.origins_of(copy)[0]))
        exchanges, new = self._library.exchanges, self._new.setdefault(copy["id"], [])
        known = [*(ancestry_of(each).versions[0] for each in new), *exchanges.stamps(copy["id"])]
        for earlier in chain(reversed(new), exchanges.versions(copy["id"], known[len(new) :])):
            versions = ancestry_of(earlier).versions
            if ancestry_of(again := stamped(copy, versions[1:])).versions == versions:
                return again
            known += versions
            if not _agree(earlier, copy, campaign):
                break
        new.append(stamped(copy, known))
        return new[-1]


def _agree(one: Record, other: Record, campaign: Campaign) -> bool:
    """Whether the two could be copies of one version, which leave out different things."""
    untold = ancestry_of(one).left_out | ancestry_of(other).left_out
    if one["kind"] != other["kind"] or any(one[name] != other[name] for name in PRIVATE_FIELDS if name not in untold):
        return False
    return len({content_digest(copy_of(each, campaign, NOT_NEEDED)) for each in (one, other)}) == 1
