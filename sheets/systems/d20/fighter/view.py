"""A fighter's gauges, its cannon and its damage track."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from sheets.core.entries import numbered, usual_ids
from sheets.engine.campaign import Campaign
from sheets.engine.crew import Crew
from sheets.engine.state import Condition, Gauge
from sheets.systems.battle.combatant import MOST_DAMAGE
from sheets.systems.battle.view import CombatantView
from sheets.systems.d20.fighter import rulings
from sheets.systems.d20.fighter.cannon import cannon_at
from sheets.systems.d20.fighter.track import DriveAndDr, drive_and_dr_after


class OrdnanceStore(NamedTuple):
    gauge: str
    weapon: str
    title: str
    stored_as: str


class FighterView(CombatantView):
    def __init__(self, record: Any, campaign: Campaign, conditions: tuple[Condition, ...], crew: Crew) -> None:
        super().__init__(record, campaign, conditions, crew)
        self.weapons = {f"weapons.{at}": each for at, each in enumerate(record["weapons"])}
        self.cannon = {key: found for key, each in self.weapons.items() if (found := cannon_at(self.sheet, key, each))}
        self.adds_matches = campaign.house_rule("matching_dice") == "add"
        self._track: dict[int, DriveAndDr] = {}

    def by_the_track(self, lost: int) -> DriveAndDr:
        """What is left once so many hit boxes are lost."""
        if lost not in self._track:
            self._track[lost] = drive_and_dr_after(
                lost, DriveAndDr(self.figure("drive"), self.figure("dr")), self.record
            )
        return self._track[lost]

    @cached_property
    def _all_stores(self) -> list[OrdnanceStore]:
        stores = [
            OrdnanceStore("missiles", "missiles", "Missiles", "store Missiles"),
            OrdnanceStore("torpedoes", "torpedoes", "Torpedoes", "store Torpedoes"),
        ]
        stores += (
            OrdnanceStore(f"{key}.ammo", key, f"{weapon['name']} ammo", f"store {weapon['id']} ammo")
            for key, weapon in self.weapons.items()
            if "ammo" in weapon
        )
        return [each for each in stores if self.figure(each.gauge)]

    @cached_property
    def stores(self) -> Mapping[str, str]:
        """The title of each, by the key of its gauge."""
        return {each.gauge: each.title for each in self._all_stores}

    @cached_property
    def fired_by(self) -> Mapping[str, str]:
        """The key of the weapon that draws on each store, by the key of its gauge."""
        return {each.gauge: each.weapon for each in self._all_stores}

    def make_gauges(self) -> dict[str, Gauge]:
        crew, weapons = len(self.record["crew"]), self.record["weapons"]
        stored_as = {each.gauge: each.stored_as for each in self._all_stores}
        is_as_released = [each["id"] for each in weapons] == usual_ids(weapons)
        by_title = numbered(f"store {title}" for title in self.stores.values())
        released_as = dict(zip(self.stores, by_title, strict=True)) if is_as_released else {}
        return {
            "hit_boxes": Gauge.pool("Hit boxes", self.figure("hit_boxes"), "hit_boxes", stays_ruined=True),
            "overkill": Gauge("Overkill", MOST_DAMAGE, 0, ruling=rulings.OVERKILL),
            "drive": Gauge.pool("Drive", self.figure("drive"), "drive"),
            "dr": Gauge.pool("DR", self.figure("dr"), "dr"),
            "ejected": Gauge.flag("Crew ejected"),
            **({"ejections": Gauge("How many have ejected", crew - 1, 0)} if crew > 1 else {}),
            "trapped": Gauge.flag("Crew trapped"),
            **{
                key: Gauge.pool(
                    title,
                    self.figure(key),
                    key,
                    sort="stores",
                    stored_as=stored_as[key],
                    released_as=released_as.get(key, ""),
                    keeps_what_is_left=True,
                )
                for key, title in self.stores.items()
            },
        }
