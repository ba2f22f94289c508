"""A d20 character in play: her weapons, her gear, her spells and her features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.words import counted, listed, squash
from sheets.engine.action import Action, Who
from sheets.engine.controls import Control
from sheets.engine.gains import Gain
from sheets.engine.inputs import labelled, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.rewards import Find, as_gear, reward_actions
from sheets.systems.d20.attacks.weapon import Routines
from sheets.systems.d20.character.view import FISTS, CharacterView
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.creature.unit import Creature
from sheets.systems.d20.talents import talents_of


class Unit(Creature):
    VIEW = CharacterView
    view: CharacterView

    def routines(self) -> Routines:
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
            if pick["ammunition"] == sort and (
                packs := min(self.values[f"used.{sort}"] // pick["rounds"], held["quantity"])
            ):
                self.lose(f"used.{sort}", packs * pick["rounds"])
                self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    def return_rounds(self, sort: str, count: int) -> None:
        """They fill the pack that is open, and then make new ones."""
        held, pick = next((held, pick) for held, pick in self.view.carried_ammunition if pick["ammunition"] == sort)
        packs, used = divmod(self.values[f"used.{sort}"] - count, pick["rounds"])
        self.put(f"used.{sort}", used)
        if packs:
            self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    @property
    def _uses(self) -> dict[str, str]:
        talents = talents_of(self.sheet)
        keys = [*(each.gauge for each in talents.spell_slots), *(each.gauge for each in talents.daily_uses)]
        return {key: self.gauges[key].title for key in keys}

    def actions(self) -> Sequence[Action]:
        actions = [*super().actions(), *reward_actions(self, "money", self._place_for)]
        if uses := self._uses:
            inputs = {
                "what": labelled("Spend", uses, default=next(iter(uses))),
                "amount": whole("How many", 1, 1000, default=1),
            }
            actions.append(Action("spend", "Cast a spell or use a feature", self._spend, inputs, by=Who.PLAYER))
        return actions

    def _place_for(self, name: str, quantity: int) -> Find:
        """One weapon or suit goes where it can be used, and anything else into the gear."""
        campaign = self.table.campaign
        found = (
            each for each in offered("item", campaign) if squash(name) in (squash(each["id"]), squash(each["name"]))
        )
        if pick := next(found, None):
            if quantity == 1 and pick["category"] == "weapon":
                return Gain("melee_weapons", 1, {"ref": pick["id"]}), pick["name"]
            if quantity == 1 and pick["category"] != "gear":
                return Gain("armor", 1, {"ref": pick["id"], "worn": False}), pick["name"]
            is_in_packs = pick["ammunition"] and pick["category"] == "gear" and pick["rounds"] > 1
            count = f", {counted(quantity, 'pack')} of {pick['rounds']}," if is_in_packs else f" ×{quantity}"
            return Gain("gear", quantity, {"ref": pick["id"]}), pick["name"] + count.removesuffix(" ×1")
        guns = (
            each
            for each in campaign.list_ids(["firearm"])
            if squash(name) in (squash(each), squash((campaign.find(each) or {})["name"]))
        )
        gun = next(guns, None) if quantity == 1 else None
        return (Gain("firearms", 1, {"firearm": gun}), name) if gun else as_gear(name, quantity)

    def _spend(self, referee: Referee, what: str, amount: int) -> None:
        if amount > self.values[what]:
            raise Refusal(f"{self.gauges[what].title}: {self.values[what]} left.")
        self.lose(what, amount)
        referee.spent(self, self.gauges[what].title, amount, self.values[what], self.gauges[what].most)

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        talents = talents_of(self.sheet)
        for slots in talents.spell_slots:
            names = [each["name"] for each in self.record["spells"] if each["level"] == slots.level]
            yield self._use_control(
                slots.gauge, f"{slots.class_name} {slots.level}", f"{listed(names)}." if names else ""
            )
        for use in talents.daily_uses:
            yield self._use_control(use.gauge, self.gauges[use.gauge].title)

    def _use_control(self, key: str, label: str, about: str = "") -> Control:
        figure, note = self.reading(key).replace(" of ", "/"), f"{about} Enter spends one.".strip()
        asks_how_many, is_used = self.gauges[key].most > 9, key in self.changed_values
        return Control("Uses", label, figure, "spend", {"what": key}, None, asks_how_many, is_used, note)
