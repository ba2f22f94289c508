"""A d20 character's weapons, ammunition, spell slots and daily uses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sheets.core.sheet import Sheet
from sheets.engine.state import Gauge
from sheets.systems.d20.attacks.weapon import Weapon, weapon_at
from sheets.systems.d20.character.weapons import FISTS, NET
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.compendium.qualities import Quality
from sheets.systems.d20.compendium.wares import is_ammunition
from sheets.systems.d20.creature.view import CreatureView
from sheets.systems.d20.records import GearItem, Item
from sheets.systems.d20.talents import NIGHTS, talents_of

_NONLETHAL = ("sap", "whip", "bolas")
_MOST_ROUNDS = 10**9


class CharacterView(CreatureView):
    @cached_property
    def _owned_ammunition(self) -> list[tuple[GearItem, Item]]:
        picks = ((held, entry_of("item", held.get("ref"), self.campaign)) for held in self.record["gear"])
        return [(held, pick) for held, pick in picks if pick and is_ammunition(pick)]

    @cached_property
    def carried_ammunition(self) -> list[tuple[GearItem, Item]]:
        return [(held, pick) for held, pick in self._owned_ammunition if held["carried"]]

    def make_gauges(self) -> dict[str, Gauge]:
        gauges, talents = super().make_gauges(), talents_of(self.sheet)
        for _, pick in self._owned_ammunition:
            gauges[f"used.{pick['ammunition']}"] = Gauge(f"{pick['name']} used", _MOST_ROUNDS, 0, sort="stores")
        for slots in talents.spell_slots:
            gauges[slots.gauge] = Gauge.pool(slots.title, slots.count, sort="stores")
        for spell in talents.prepared_spells:
            # It is no pool, so it stores what is left, and preparing more of it brings back none that was cast.
            title, count = f"{spell.name} castings", spell.prepared
            gauges[spell.gauge] = Gauge(title, count, count, sort="stores", stored_as=spell.gauge, reads_as_a_pool=True)
        for use in talents.daily_uses:
            title = self.sheet.stats[use.stat].label
            gauges[use.gauge] = Gauge.pool(title, self.figure(use.stat), use.stat, sort="stores")
        for item in (each for each in talents.items if each.gauge):
            gauges[item.gauge] = Gauge.pool(item.name, item.count, sort="stores", stored_as=item.stored_as)
        if any(each.is_weekly for each in talents.daily_uses):
            gauges[NIGHTS] = Gauge("Nights since a weekly use", 7, 0, sort="stores")
        return gauges

    def make_weapons(self) -> Iterator[Weapon]:
        yield from super().make_weapons()
        sheet, weapons = self.sheet, self.sheet.filled["melee_weapons"]
        has_training = any(each.get("ref") == "improved_unarmed_strike" for each in self.record["feats"])
        are_fists_soft = not (has_training or self.figure("unarmed_steps"))
        for at, held in enumerate(weapons):
            key, ref = f"melee_weapons.{at}", held.get("ref")
            pick = entry_of("item", ref, self.campaign)
            is_shared = sum(each["name"] == held["name"] for each in weapons) > 1
            name = Quality.of(held).naming(held["name"]) if is_shared else held["name"]
            weapon = weapon_at(
                sheet,
                key,
                name,
                feeds_on=pick["ammunition"] if pick else "",
                works_prone=held["use"] == "crossbow",
                is_melee=held["use"] == "melee",
                is_thrown=held["use"] == "thrown",
                is_unarmed=ref == FISTS,
                is_nonlethal=ref in _NONLETHAL or (ref == FISTS and are_fists_soft),
            ).made_as(held)
            yield replace(weapon, damage=None, is_touch=True, effect="it is entangled") if ref == NET else weapon
            if f"{key}.thrown.attack" in sheet.stats:
                yield weapon_at(sheet, f"{key}.thrown", f"{name}, thrown", key, is_thrown=True).made_as(held)
            if f"{key}.flurry.attacks" in sheet.stats and not weapon.is_melee:
                yield replace(in_a_flurry(weapon, sheet), key=f"{key}.flurry", name=f"{weapon.name}, flurry")
        if all(each.get("ref") != FISTS for each in weapons):
            fists = weapon_at(sheet, "unarmed", "Unarmed", is_melee=True, is_nonlethal=are_fists_soft, is_unarmed=True)
            yield replace(fists, counts_as=frozenset(("bludgeoning",)))


def in_a_flurry(weapon: Weapon, sheet: Sheet) -> Weapon:
    attacks, damage = sheet.series(f"{weapon.key}.flurry.attacks"), sheet.dice(f"{weapon.key}.flurry.damage")
    return replace(weapon, attacks=attacks, damage=damage, single=weapon.attacks[0])
