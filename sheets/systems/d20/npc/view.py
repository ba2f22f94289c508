"""An NPC's weapons and figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sheets.engine.campaign import Campaign
from sheets.engine.crew import Crew
from sheets.engine.state import Condition, Gauge
from sheets.engine.view import kept_with_the_sheet
from sheets.systems.d20.attacks.weapon import Weapon, weapon_at
from sheets.systems.d20.character.finds import consumable_named
from sheets.systems.d20.creature.view import CreatureView
from sheets.systems.d20.powers.special_abilities import special_gauge, special_name
from sheets.systems.d20.talents import UsableItem


class NpcView(CreatureView):
    def __init__(self, record: Any, campaign: Campaign, conditions: tuple[Condition, ...], crew: Crew) -> None:
        super().__init__(record, campaign, conditions, crew)
        # A contest that needs a figure, such as resisting a grab, gets no bonus from a save that it lacks.
        self.figures.update(dict.fromkeys(record["lacks_saves"], 0))

    @kept_with_the_sheet
    def consumables(self) -> Sequence[UsableItem]:
        """Its potions, grenades and other gear that is used up."""
        return [
            UsableItem(at, each["id"], each["name"], ware, each["quantity"], "")
            for at, each in enumerate(self.record["gear"])
            if (ware := consumable_named(each["name"], self.campaign))
        ]

    def make_gauges(self) -> dict[str, Gauge]:
        limited = (each for each in self.record["special_abilities"] if "uses" in each)
        uses = {
            special_gauge(each): Gauge.pool(special_name(each, self.campaign), each["uses"], sort="stores")
            for each in limited
        }
        doses = {
            each.gauge: Gauge.pool(each.name, each.count, sort="stores", stored_as=each.stored_as)
            for each in self.consumables
        }
        return super().make_gauges() | uses | doses

    def make_weapons(self) -> Iterator[Weapon]:
        yield from super().make_weapons()
        for at, each in enumerate(self.record["weapons"]):
            if each["automatic"]:
                continue
            key = f"weapons.{at}"
            sort = {"is_melee": not each["ranged"], "is_touch": each["touch"], "is_nonlethal": each["nonlethal"]}
            sort["is_thrown"] = each["ranged"] and each["thrown"]
            weapon = weapon_at(
                self.sheet, key, each["name"], effect=each["effect"], energy=each.get("energy", ""), **sort
            )
            yield replace(weapon, single=self.figure(f"{key}.attack"), is_natural=each["natural"]).made_as(each)
