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
from sheets.engine.state import Gauge
from sheets.systems.battle.rewards import Find, as_gear, reward_actions
from sheets.systems.d20.attacks.weapon import Routines, Weapon, weapon_at
from sheets.systems.d20.character.two_weapons import paired_on
from sheets.systems.d20.character.weapons import NET
from sheets.systems.d20.compendium.entries import entry_of, offered
from sheets.systems.d20.creature.unit import Creature
from sheets.systems.d20.records import GearItem, Item

_FISTS = "unarmed_strike"
_NONLETHAL = ("sap", "whip", "bolas")
_MOST_ROUNDS = 10**9


class Unit(Creature):
    def make_gauges(self) -> dict[str, Gauge]:
        gauges = super().make_gauges()
        picks = ((held, entry_of("item", held.get("ref"), self.campaign)) for held in self.record["gear"])
        owned = [(held, pick) for held, pick in picks if pick and pick["category"] == "gear" and pick["ammunition"]]
        self._ammunition: list[tuple[GearItem, Item]] = [(held, pick) for held, pick in owned if held["carried"]]
        for _, pick in owned:
            gauges[f"used.{pick['ammunition']}"] = Gauge(f"{pick['name']} used", _MOST_ROUNDS, 0, sort="stores")
        for key, stat in self.sheet.cells.items():
            if key.startswith("spell_slots.") and isinstance(stat.value.amount, int):
                gauges[key] = Gauge.pool(stat.title, stat.value.amount, sort="stores")
        for key, stat in self.sheet.stats.items():
            if key.startswith("features.") and stat.unit.endswith("a day"):
                gauges[key.replace("features.", "uses.")] = Gauge.pool(stat.label, self.figure(key), key, sort="stores")
        return gauges

    def make_weapons(self) -> Iterator[Weapon]:
        yield from super().make_weapons()
        sheet, weapons = self.sheet, self.sheet.filled["melee_weapons"]
        has_training = any(each.get("ref") == "improved_unarmed_strike" for each in self.record["feats"])
        are_fists_soft = not (has_training or self.figure("unarmed_steps"))
        for at, held in enumerate(weapons):
            key, ref = f"melee_weapons.{at}", held.get("ref")
            pick = entry_of("item", ref, self.campaign)
            is_nonlethal = ref in _NONLETHAL or (ref == _FISTS and are_fists_soft)
            feeds_on = pick["ammunition"] if pick else ""
            sort = {"is_melee": held["use"] == "melee", "is_nonlethal": is_nonlethal, "is_unarmed": ref == _FISTS}
            weapon = weapon_at(sheet, key, held["name"], "", feeds_on=feeds_on, **sort)
            yield replace(weapon, damage=None, is_touch=True, effect="it is entangled") if ref == NET else weapon
            if f"{key}.thrown.attack" in sheet.stats:
                yield weapon_at(sheet, f"{key}.thrown", f"{held['name']}, thrown", key)
        if all(each.get("ref") != _FISTS for each in weapons):
            yield weapon_at(sheet, "unarmed", "Unarmed", is_melee=True, is_nonlethal=are_fists_soft, is_unarmed=True)

    def routines(self) -> Routines:
        sheet, found = self.sheet, {}
        held = [(self.weapons[f"melee_weapons.{at}"], each) for at, each in enumerate(sheet.filled["melee_weapons"])]
        if pair := paired_on(sheet):
            main, off = pair
            first = replace(self.weapons[main], attacks=sheet.series("two_weapons.main"))
            if not (second := self.weapons.get(off)):
                damage, multiplier = sheet.dice(f"{off}.damage"), self.figure(f"{off}.multiplier")
                second = replace(first, name=f"{first.name}, other end", damage=damage, multiplier=multiplier)
                first = replace(first, damage=sheet.dice(f"{main}.main_end.damage"))
            found["two_weapons"] = "Two weapons", [first, replace(second, attacks=sheet.series("two_weapons.off"))]
        if sheet.stats["flurry"].applies:
            fists = (
                next((weapon for weapon, each in held if each.get("ref") == _FISTS), None) or self.weapons["unarmed"]
            )
            found["flurry"] = "Flurry of blows", [replace(fists, attacks=sheet.series("flurry"))]
        return found

    def spare_rounds(self, sort: str) -> int | None:
        rounds = [held["quantity"] * pick["rounds"] for held, pick in self._ammunition if pick["ammunition"] == sort]
        return max(sum(rounds) - self.values[f"used.{sort}"], 0) if rounds else None

    def draw_rounds(self, sort: str, count: int) -> None:
        """An individual's gear loses each whole pack that is used up."""
        self.lose(f"used.{sort}", -count)
        for held, pick in self._ammunition if self.is_individual else ():
            if pick["ammunition"] == sort and (
                packs := min(self.values[f"used.{sort}"] // pick["rounds"], held["quantity"])
            ):
                self.lose(f"used.{sort}", packs * pick["rounds"])
                self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    def return_rounds(self, sort: str, count: int) -> None:
        """They fill the pack that is open, and then make new ones."""
        held, pick = next((held, pick) for held, pick in self._ammunition if pick["ammunition"] == sort)
        packs, used = divmod(self.values[f"used.{sort}"] - count, pick["rounds"])
        self.put(f"used.{sort}", used)
        if packs:
            self.gains.append(Gain("gear", -packs, {"ref": held["ref"], "carried": True}, stays=True))

    @property
    def _uses(self) -> dict[str, str]:
        return {key: each.title for key, each in self.gauges.items() if key.startswith(("spell_slots.", "uses."))}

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

    def _spells_for(self, key: str) -> str:
        """Those that she has typed in, at the level of these slots."""
        level = key.rpartition(".")[2] if key.startswith("spell_slots.") else ""
        names = [each["name"] for each in self.record["spells"] if str(each["level"]) == level]
        return f"{listed(names)}." if names else ""

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        for key, title in self._uses.items():
            label, is_pool = title.replace(" level", "").removesuffix(" slots"), self.gauges[key].most > 9
            note = f"{self._spells_for(key)} Enter spends one.".strip()
            figure, is_used = self.reading(key).replace(" of ", "/"), key in self.changed_values
            yield Control("Uses", label, figure, "spend", {"what": key}, None, is_pool, is_used, note)
