"""The things that can change hands, and the places on a record where they are kept."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Record, with_value
from sheets.core.schemas import schema_of
from sheets.engine.campaign import Campaign
from sheets.engine.references import references, with_references_renamed
from sheets.systems.party.members import PARTY_KIND

HolderRecord: TypeAlias = Mapping[str, Any]
"""The record of a person or a party, with its state."""


class Sort(StrEnum):
    """Each is also the name of the list in a party's stash that holds it."""

    GEAR = "gear"
    GUN = "firearms"
    WEAPON = "melee_weapons"
    ARMOR = "armor"
    NEG_WEAPON = "neg_weapons"
    NEG_ARMOR = "neg_armor"
    HERESIES_WEAPON = "heresies_weapons"
    HERESIES_ARMOR = "heresies_armor"

    def cleaned(self, entry: Mapping[str, Any]) -> Record:
        """As a stash would list it. What is only its holder's, such as a grip, has no field there and is left out."""
        shape = schema_of(PARTY_KIND).children[self].item
        known = {name: value for name, value in entry.items() if name in shape.children}
        cleaned: Record = clean(shape, known, is_validated=True)
        return cleaned


class Description(NamedTuple):
    name: str
    details: str = ""
    """What tells it from another of its name, such as the rounds in it."""
    price: Fraction = Fraction(0)
    """Of one that is unused. It is 0 if none is known."""
    holds: int = 1
    """The charges or rounds in each."""
    stacks: bool = True
    """Gear that has charges or daily uses of its own is listed apart from its like."""
    keeps_its_price: bool = False
    """What is used of it comes back by itself."""
    is_plain: bool = True
    """Gear that does nothing by its own rules, so that a name is enough for it in any others."""


@dataclass(frozen=True)
class Belonging:
    """A thing as it stands, or several that are alike. It no longer depends on who had it."""

    key: str
    """It names the thing among those of its holder, whatever is renamed or moved."""
    sort: Sort
    entry: Mapping[str, Any]
    """As a stash would list it, with its rounds or charges."""
    count: int
    description: Description

    @property
    def name(self) -> str:
        return self.description.name

    @property
    def counted_name(self) -> str:
        return self.name + (f" ×{self.count:,}" if self.count > 1 else "")

    @property
    def label(self) -> str:
        return self.counted_name + (f" ({self.description.details})" if self.description.details else "")

    @property
    def worth(self) -> Fraction:
        """The price of them all, less the share that is used up. It is 0 if no price is known."""
        about = self.description
        used = 0 if about.keeps_its_price else Fraction(self.entry.get("used", 0), about.holds)
        return about.price * max(self.count - used, Fraction(0))

    def ids_used(self) -> list[str]:
        """The ids of the records that it refers to, such as a gun's design."""
        return [used for _, used in references(self._alone_in_a_stash())]

    def with_ids_renamed(self, new_ids: Mapping[str, str]) -> "Belonging":
        [entry] = with_references_renamed(self._alone_in_a_stash(), new_ids)[self.sort]
        return replace(self, entry=entry)

    def _alone_in_a_stash(self) -> Record:
        return {"kind": PARTY_KIND, self.sort.value: [dict(self.entry)]}


Describer: TypeAlias = Callable[[Mapping[str, Any], HolderRecord, Campaign], Description]


def by_name(entry: Mapping[str, Any], _holder: HolderRecord, _campaign: Campaign) -> Description:
    return Description(entry["name"], entry.get("notes", "")[:40])


@dataclass(frozen=True)
class Shelf:
    """One of a record's lists. A subclass reads and writes whatever is kept elsewhere, such as the rounds in a gun."""

    sort: Sort
    field: str
    describe: Describer = by_name

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """Each as a stash would list it, under the id that it has here."""
        return [self.sort.cleaned(each) for each in holder[self.field]]

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        return holder | {self.field: [each for each in holder[self.field] if each[ENTRY_ID] != entry_id]}

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        """It takes the place of the entry with its id, if there is one."""
        shape = schema_of(holder["kind"]).children[self.field]
        own = {name: value for name, value in entry.items() if name in shape.item.children}
        entries = holder[self.field]
        if any(each[ENTRY_ID] == entry[ENTRY_ID] for each in entries):
            return holder | {
                self.field: [each | own if each[ENTRY_ID] == entry[ENTRY_ID] else each for each in entries]
            }
        if len(entries) >= shape.schema["maxItems"]:
            raise Refusal(f"{holder['name']} has no room: {shape.title} holds {len(entries):,} entries at most.")
        return holder | {self.field: [*entries, clean(shape.item, own, is_validated=True)]}

    def open_stacks(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """The entries that more of the same may join."""
        return self.entries(holder, campaign)

    def counts_its_entries(self, holder: HolderRecord) -> bool:
        """If not, each entry is one thing."""
        return "quantity" in schema_of(holder["kind"]).children[self.field].item.children

    def takes(self, thing: Belonging, campaign: Campaign) -> bool:
        return thing.sort is self.sort

    def as_received(self, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
        """The entry that the thing becomes here. It refuses one that would be made wrong."""
        return dict(thing.entry)

    def remark(self, holder: HolderRecord, thing: Belonging, has_come: bool) -> str:
        """What the holder's player should know, now that the thing has come or is about to go."""
        return ""


class PlainGear(Shelf):
    """Gear that is only a name and notes."""

    def as_received(self, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
        if not thing.description.is_plain:
            raise Refusal(f"{thing.name} works only by its own rules, which are not {holder['name']}'s.")
        return self.sort.cleaned({"name": thing.name, "notes": thing.entry["notes"]})


@dataclass(frozen=True)
class OneSuit(Shelf):
    """Armor that a record has room for only by wearing it, in fields of its own."""

    figures: tuple[str, ...] = ()
    """The fields besides its name. A stash has them under the same names."""

    def _bare(self, holder: HolderRecord) -> Record:
        fields = schema_of(holder["kind"]).children
        return {name: clean(fields[name], None, is_validated=True) for name in (self.field, *self.figures)}

    def _is_bare(self, holder: HolderRecord) -> bool:
        return all(holder[name] == value for name, value in self._bare(holder).items())

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        suit = {"name": holder[self.field], ENTRY_ID: "worn"} | {name: holder[name] for name in self.figures}
        return [] if self._is_bare(holder) else [self.sort.cleaned(suit)]

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        return holder | self._bare(holder)

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        if not self._is_bare(holder):
            worn = holder[self.field] or "armor"
            raise Refusal(f"{holder['name']} has room for one suit, and wears {worn}. Give or drop that first.")
        return holder | {self.field: entry["name"]} | {name: entry[name] for name in self.figures}

    def counts_its_entries(self, holder: HolderRecord) -> bool:
        return False

    def remark(self, holder: HolderRecord, thing: Belonging, has_come: bool) -> str:
        return "It is worn, and counts from now on." if has_come else "It was worn, and no longer counts."


def with_value_stored(holder: Record, name: str, value: int | None) -> Record:
    """None forgets it."""
    return holder | {"state": with_value(holder.get("state", {}), (name,), value)}


def with_spent_stored(holder: Record, name: str, amount: int) -> Record:
    state = holder.get("state", {})
    return holder | {"state": state | {"spent": with_value(state.get("spent", {}), (name,), amount or None)}}
