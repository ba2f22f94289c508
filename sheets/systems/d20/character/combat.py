"""A d20 character in play, with weapons, gear, spells and features."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sheets.core.panels import Panel
from sheets.engine.action import Action, Shortcut
from sheets.engine.controls import Control
from sheets.engine.gains import Gain
from sheets.systems.battle.rewards import is_enough_for_a_level, reward_actions
from sheets.systems.d20.attacks.weapon import Routines
from sheets.systems.d20.character.finds import find_named
from sheets.systems.d20.character.spell_marks import open_slots_spent, picks_cast, with_slots_spent
from sheets.systems.d20.character.usable_spells import spells_of
from sheets.systems.d20.character.view import CharacterView, in_a_flurry
from sheets.systems.d20.character.weapons import FISTS
from sheets.systems.d20.creature.unit import Creature
from sheets.systems.d20.creature.view import NO_FULL_ATTACK
from sheets.systems.d20.powers.items import discard_used_up, items_of
from sheets.systems.d20.powers.usable import Usable, usable_feature
from sheets.systems.d20.shelves import OF_A_CHARACTER
from sheets.systems.d20.talents import LEVELLING, PREPARING, talents_of


class CharacterUnit(Creature):
    VIEW = CharacterView
    view: CharacterView
    SHELVES = OF_A_CHARACTER
    PURSE = "money"

    def routines(self) -> Routines:
        if NO_FULL_ATTACK in self.sheet.traits:
            return {}
        sheet, found = self.sheet, {}
        held = [(self.weapons[f"melee_weapons.{at}"], each) for at, each in enumerate(sheet.filled["melee_weapons"])]
        if pair := talents_of(self.sheet).paired_weapons:
            main, off = pair
            first = replace(self.weapons[main], attacks=sheet.series("two_weapons.main"))
            if not (second := self.weapons.get(off)):
                damage, multiplier = sheet.dice(f"{off}.damage"), self.figure(f"{off}.multiplier")
                second = replace(first, name=f"{first.name}, other end", damage=damage, multiplier=multiplier)
                first = replace(first, damage=sheet.dice(f"{main}.main_end.damage"))
            found["two_weapons"] = "Two weapons", [first, replace(second, attacks=sheet.series("two_weapons.off"))]
        if sheet.stats["flurry"].applies:
            fists = next((weapon for weapon, each in held if each.get("ref") == FISTS), None) or self.weapons["unarmed"]
            found["flurry"] = "Flurry of blows", [replace(fists, attacks=sheet.series("flurry"))]
            for at, (weapon, _) in enumerate(held):
                if weapon.is_melee and f"{weapon.key}.flurry.attacks" in sheet.stats:
                    found[f"flurry_{at}"] = f"{weapon.name}, flurry", [in_a_flurry(weapon, sheet)]
        return found

    def spare_rounds(self, sort: str) -> int | None:
        rounds = [
            held["quantity"] * pick["rounds"]
            for held, pick in self.view.carried_ammunition
            if pick["ammunition"] == sort
        ]
        return max(sum(rounds) - self.values[f"used.{sort}"], 0) if rounds else None

    def draw_rounds(self, sort: str, count: int) -> None:
        """An individual's gear loses each whole pack that is used up."""
        self.lose(f"used.{sort}", -count)
        for held, pick in self.view.carried_ammunition if self.is_individual else ():
            packs = min(self.values[f"used.{sort}"] // pick["rounds"], held["quantity"])
            if packs and pick["ammunition"] == sort:
                self.lose(f"used.{sort}", packs * pick["rounds"])
                self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    def return_rounds(self, sort: str, count: int) -> None:
        """The rounds fill the pack that is open, and then make new packs."""
        held, pick = next((held, pick) for held, pick in self.view.carried_ammunition if pick["ammunition"] == sort)
        packs, used = divmod(self.values[f"used.{sort}"] - count, pick["rounds"])
        self.put(f"used.{sort}", used)
        if packs:
            self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    def discard_what_is_used(self, keys: Collection[str]) -> None:
        for item in talents_of(self.sheet).items:
            if item.gauge in keys:
                discard_used_up(self, item)
        for sort in dict.fromkeys(pick["ammunition"] for _, pick in self.view.carried_ammunition):
            if f"used.{sort}" in keys:
                self.draw_rounds(sort, 0)

    def marks(self) -> dict[str, int]:
        return super().marks() | open_slots_spent(self)

    def spent_by_others(self) -> dict[str, int]:
        return {slots.gauge: cast for slots, cast in picks_cast(self)}

    def with_implied_marks(self, changed: Mapping[str, int | None]) -> Mapping[str, int | None]:
        return with_slots_spent(self, changed)

    def usables(self) -> list[Usable]:
        features = (usable_feature(each, self.sheet) for each in talents_of(self.sheet).features)
        return [*spells_of(self), *features, *items_of(self, talents_of(self.sheet).items)]

    def controls(self) -> Iterator[Control]:
        if self.is_individual and not self.is_out and is_enough_for_a_level(self, self.record["xp"]):
            yield Control(Panel.VITALS, "Enough XP", "Level up", values={"id": self.record["id"]}, guide=LEVELLING)
        if self.is_individual and talents_of(self.sheet).preparing:
            note = "Change what is prepared. What has been cast stays spent until a rest."
            yield Control(Panel.SPELLS, "Prepare…", values={"id": self.record["id"]}, note=note, guide=PREPARING)
        yield from super().controls()

    def actions(self) -> Sequence[Action]:
        actions = super().actions()
        if self.is_individual and any(e.pick for casting in talents_of(self.sheet).preparing for e in casting.spells):
            actions = [replace(e, leads_to=PREPARING) if e.shortcut is Shortcut.REST else e for e in actions]
        place_for = partial(find_named, self.record, self.table.campaign)
        return [*actions, *reward_actions(self, "money", place_for)]
