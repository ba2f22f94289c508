"""Where d20 characters and NPCs keep what can change hands."""

from collections.abc import Mapping
from typing import ClassVar

from sheets.core.errors import Refusal
from sheets.core.fields import ENTRY_ID
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.systems.battle.shelves import (
    Belonging,
    HolderRecord,
    PlainGear,
    Shelf,
    Sort,
    with_spent_stored,
    with_value_stored,
)
from sheets.systems.d20 import descriptions
from sheets.systems.d20.attacks.view import key_of_rounds
from sheets.systems.d20.character.finds import consumable_named, gear_named, weapon_named
from sheets.systems.d20.character.weapons import FISTS
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.wares import is_ammunition, ware_of
from sheets.systems.d20.firearms.second_pistol import with_pistols_paired
from sheets.systems.d20.records import Item
from sheets.systems.d20.talents import key_of_doses, key_of_uses

_CLIPS = {"rounds_left": (), "underslung_rounds_left": ("underslung",)}
"""A stash has a field for each loaded part of a gun. This gives the part that each field is for."""


class _Guns(Shelf):
    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        state = holder.get("state", {})
        return [
            self.sort.cleaned(
                gun | {name: state.get(key_of_rounds(gun[ENTRY_ID], *part)) for name, part in _CLIPS.items()}
            )
            for gun in holder[self.field]
        ]

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        after = with_pistols_paired(holder, super().without(holder, entry_id, campaign), campaign)
        return self._loaded(after, {ENTRY_ID: entry_id})

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        return self._loaded(super().with_entry(holder, entry, campaign), entry)

    @staticmethod
    def _loaded(holder: Record, gun: Record) -> Record:
        for name, part in _CLIPS.items():
            holder = with_value_stored(holder, key_of_rounds(gun[ENTRY_ID], *part), gun.get(name))
        return holder


class _NpcGuns(_Guns):
    """An NPC has no feats that count, so the bonuses on its gun stand for its own skill, and stay with it."""

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        return [each | {"bonuses": []} for each in super().entries(holder, campaign)]

    def remark(self, holder: HolderRecord, thing: Belonging, has_come: bool) -> str:
        has_bonuses = has_come and thing.entry["bonuses"]
        return "Its bonuses now count as the NPC's skill, and will not leave with it." if has_bonuses else ""


class _WeaponsOrArmor(Shelf):
    """One weapon or suit that was listed as gear goes where it can be used, as loot does."""

    CATEGORIES: ClassVar[tuple[str, ...]]

    def takes(self, thing: Belonging, campaign: Campaign) -> bool:
        if thing.sort is not Sort.GEAR:
            return super().takes(thing, campaign)
        item = _item_of(dict(thing.entry), campaign)
        is_only_its_pick = "name" not in thing.entry and not thing.entry["notes"]
        return bool(item and item["category"] in self.CATEGORIES and thing.count == 1 and is_only_its_pick)

    def as_received(self, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
        return self.sort.cleaned({"ref": thing.entry["ref"]} if thing.sort is Sort.GEAR else thing.entry)


class _Weapons(_WeaponsOrArmor):
    CATEGORIES = ("weapon",)

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """A typed weapon says only by its grip that it needs two hands, so a two-handed grip goes with the weapon."""
        return [
            self.sort.cleaned(each | {"grip": "two_handed" if _needs_two_hands(each) else None})
            for each in holder[self.field]
            if each.get("ref") != FISTS
        ]


def _needs_two_hands(weapon: Record) -> bool:
    return "ref" not in weapon and weapon["grip"] == "two_handed"


class _Armor(_WeaponsOrArmor):
    CATEGORIES = ("armor", "shield")

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        return super().with_entry(holder, entry | {"worn": False}, campaign)

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """What is worn comes first, so that of two which are alike the spare is the one to go."""
        return [self.sort.cleaned(each) for each in sorted(holder[self.field], key=lambda each: not each["worn"])]

    def remark(self, holder: HolderRecord, thing: Belonging, has_come: bool) -> str:
        return "It is not worn yet. Tick Worn under Armor to put it on." if has_come else ""


class _Gear(Shelf):
    """An item's charges are stored by its entry, and the rounds drawn from ammunition by its sort."""

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        found, used = [], self._used(holder, campaign)
        for entry in holder[self.field]:
            item, amount = _item_of(entry, campaign), used[entry[ENTRY_ID]]
            has_charges = item and descriptions.has_uses_of_its_own(item)
            emptied, amount = (0, amount) if has_charges else divmod(amount, descriptions.amount_in(item))
            found.append(self.sort.cleaned(entry | {"quantity": entry["quantity"] - emptied, "used": amount}))
        return found

    def open_stacks(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """What is handed over is at hand, so it joins nothing that is stowed."""
        carried = {each[ENTRY_ID] for each in holder[self.field] if each["carried"]}
        return [each for each in self.entries(holder, campaign) if each[ENTRY_ID] in carried]

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        entry = next(each for each in holder[self.field] if each[ENTRY_ID] == entry_id)
        return super().without(self._with_used(holder, entry, 0, campaign), entry_id, campaign)

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        return super().with_entry(self._with_used(holder, entry, entry["used"], campaign), entry, campaign)

    def _used(self, holder: HolderRecord, campaign: Campaign) -> Mapping[str, int]:
        """Gives what is used of each entry, by its id.

        Rounds are drawn from the first entry of their sort, then the next.
        """
        state, used = dict(holder.get("state", {})), {}
        for entry in holder[self.field]:
            item = _item_of(entry, campaign)
            most = entry["quantity"] * descriptions.amount_in(item)
            if item and (tally := _tally_of(item)):
                used[entry[ENTRY_ID]] = drawn = min(state.get(tally, 0), most)
                state[tally] = state.get(tally, 0) - drawn
            else:
                spent = state.get("spent", {}).get(key_of_uses(item, entry[ENTRY_ID]), 0) if item else 0
                used[entry[ENTRY_ID]] = min(spent, most)
        return used

    def _with_used(self, holder: Record, entry: Record, amount: int, campaign: Campaign) -> Record:
        if not (item := _item_of(entry, campaign)):
            return holder
        if tally := _tally_of(item):
            of_the_rest = holder.get("state", {}).get(tally, 0) - self._used(holder, campaign).get(entry[ENTRY_ID], 0)
            return with_value_stored(holder, tally, of_the_rest + amount or None)
        return with_spent_stored(holder, key_of_uses(item, entry[ENTRY_ID]), amount)


def _item_of(entry: Record, campaign: Campaign) -> Item | None:
    item: Item | None = entry_of("item", entry.get("ref"), campaign)
    return item


def _tally_of(item: Item) -> str:
    """Gives the key of the gauge that counts the rounds drawn, if the item is ammunition."""
    return f"used.{item['ammunition']}" if is_ammunition(item) else ""


class _Attacks(Shelf):
    """An NPC lists attacks and not weapons. One that is named for a weapon of the compendium is made with it."""

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """A dagger that is listed for melee and for throwing is one dagger."""
        found: dict[str, Record] = {}
        for attack in holder[self.field]:
            if not attack["natural"] and (weapon := weapon_named(attack["name"], campaign)) and weapon["ref"] != FISTS:
                made_of = {name: attack[name] for name in ("material", ENTRY_ID) if name in attack}
                found.setdefault(attack["name"], self.sort.cleaned(weapon | made_of))
        return list(found.values())

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        """An NPC that is made from a character lists the throw of a knife as "Knife, thrown". That goes too."""
        name = next(each["name"] for each in holder[self.field] if each[ENTRY_ID] == entry_id)
        attacks = [each for each in holder[self.field] if each["name"].removesuffix(", thrown") != name]
        gear = [each for each in holder["gear"] if not _is_the_weapon_of(each, [name], campaign)]
        return holder | {self.field: attacks, "gear": gear}

    def as_received(self, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
        raise Refusal(f"An NPC's attacks are typed in, so add {thing.name} under Attacks on {holder['name']}.")


class _NpcGear(PlainGear):
    """An NPC lists its gear by name. What is named for an item of the compendium leaves as that item."""

    def entries(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        return [self._as_an_item(each, campaign) for each in self.open_stacks(holder, campaign)]

    def open_stacks(self, holder: HolderRecord, campaign: Campaign) -> list[Record]:
        """A stat block lists a sword among its attacks and again in its gear. That one sword goes as the attack."""
        attacks = [each["name"] for each in holder["weapons"] if not each["natural"]]
        spent = holder.get("state", {}).get("spent", {})
        return [
            each | {"quantity": max(each["quantity"] - spent.get(key_of_doses(each[ENTRY_ID]), 0), 0)}
            for each in super().entries(holder, campaign)
            if not _is_the_weapon_of(each, attacks, campaign)
        ]

    def _as_an_item(self, entry: Record, campaign: Campaign) -> Record:
        item = gear_named(entry["name"], entry["quantity"], campaign)
        own = {name: entry[name] for name in ("notes", ENTRY_ID)}
        return self.sort.cleaned(own | item) if item else entry

    def with_entry(self, holder: Record, entry: Record, campaign: Campaign) -> Record:
        """An NPC counts rounds, and not packs."""
        if (item := _item_of(entry, campaign)) and is_ammunition(item):
            entry = entry | {"quantity": entry["quantity"] * item["rounds"] - entry["used"]}
        return super().with_entry(with_spent_stored(holder, key_of_doses(entry[ENTRY_ID]), 0), entry, campaign)

    def as_received(self, holder: HolderRecord, thing: Belonging, campaign: Campaign) -> Record:
        """It takes a potion or the like only under a name that will be read as the same thing again."""
        level = thing.entry.get("caster_level")
        name = f"{thing.name} (caster level {level})" if level else thing.name
        item = _item_of(dict(thing.entry), campaign)
        if item and consumable_named(name, campaign) == ware_of(item, thing.entry, campaign):
            return self.sort.cleaned({"name": name, "notes": thing.entry["notes"], "quantity": thing.count})
        if not thing.description.is_plain:
            raise Refusal(
                f"{holder['name']} is an NPC, and takes only guns, plain gear and what is used up at once, such as a "
                f"potion. Keep {thing.name} with a character or a party, and type what it does on the NPC's sheet."
            )
        return super().as_received(holder, thing, campaign) | {"quantity": thing.count}

    def without(self, holder: Record, entry_id: str, campaign: Campaign) -> Record:
        return super().without(with_spent_stored(holder, key_of_doses(entry_id), 0), entry_id, campaign)


def _is_the_weapon_of(thing: Record, attacks: list[str], campaign: Campaign) -> bool:
    weapon = thing["quantity"] == 1 and weapon_named(thing["name"], campaign)
    return bool(weapon) and any(weapon_named(each, campaign) == weapon for each in attacks)


OF_A_CHARACTER = (
    _Guns(Sort.GUN, "firearms", descriptions.gun),
    _Weapons(Sort.WEAPON, "melee_weapons", descriptions.weapon_or_armor),
    _Armor(Sort.ARMOR, "armor", descriptions.weapon_or_armor),
    _Gear(Sort.GEAR, "gear", descriptions.gear),
)
OF_AN_NPC = (
    _NpcGuns(Sort.GUN, "firearms", descriptions.gun),
    _Attacks(Sort.WEAPON, "weapons", descriptions.weapon_or_armor),
    _NpcGear(Sort.GEAR, "gear", descriptions.gear),
)
