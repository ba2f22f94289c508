"""A fighter's fire at other craft."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.words import counted, in_sentence, listed
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.events import Attacked
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    choice,
    flag,
    kept,
    one_unit,
    one_weapon,
    when_empty,
    whole,
)
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, targets_for, usual_aim
from sheets.systems.d20.attacks.hexes import DISTANCE, distance_or_last
from sheets.systems.d20.capital import hull
from sheets.systems.d20.environment import air_in
from sheets.systems.d20.fighter import rulings
from sheets.systems.d20.fighter.cannon import Cannon
from sheets.systems.d20.fighter.combat import FighterCraft
from sheets.systems.d20.fighter.ejection import eject_action
from sheets.systems.d20.fighter.ground_attacks import ground_actions
from sheets.systems.d20.fighter.odds import cannon_odds
from sheets.systems.d20.fighter.spacecraft import Spacecraft


class FighterUnit(FighterCraft):
    RULINGS = (rulings.CANNON, rulings.CREW_FIRE, rulings.GROUND_ATTACKS)

    def actions(self) -> Sequence[Action]:
        return [*self._fire_action(), *ground_actions(self), eject_action(self), *super().actions()]

    def _fire_action(self) -> list[Action]:
        names = {
            key: each["name"]
            for key, each in self.view.weapons.items()
            if key in self.view.cannon or f"{key}.ammo" in self.view.stores
        }
        names |= {
            key: title for key, title in self.view.stores.items() if self.view.fired_by[key] not in self.view.weapons
        }
        if not names:
            return []
        targets = targets_for(self, Spacecraft) if self.view.cannon else {}
        aliases = {
            spelling: self.view.fired_by[key] for key, title in self.view.stores.items() for spelling in (key, title)
        }
        weapon = one_weapon("Weapon", names, "If it is left empty, each of the crew fires one.") | {
            "x-aliases": aliases
        }
        inputs: dict[str, Schema] = {"weapon": weapon, "count": whole("How many", 1, 1000, default=1)}
        if targets:
            inputs = {
                "target": one_unit("Target", targets, UnitRole.TARGET),
                "distance": DISTANCE,
                "section": kept(choice("Section struck", hull.OUTER, default="front")),
                "wing": flag("The whole wing", "Those of this design and label fire too, as their turn."),
                **inputs,
            }

        def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
            aim, mates = usual_aim(self, targets)(chosen), {each.id for each in self._wingmates()}
            return {"distance": 5, "wing": bool(mates) and aim["target"] not in mates, **aim}

        def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
            target, is_cannon = values.get("target"), values.get("weapon") in (None, *self.view.cannon)
            applies = {
                "section": bool(target and is_cannon and self.other(target).sections),
                "wing": bool(target and is_cannon and self._wingmates()),
                "count": not (target and is_cannon),
            }
            if target and len(self.view.cannon) > 1:
                shown = when_empty("One for each of the crew", weapon)
            else:
                firsts = [*(self.view.cannon if target else ()), *self.view.fired_by.values(), *names]
                shown = weapon | {"default": firsts[0]}
            return {name: node for name, node in inputs.items() if applies.get(name, True)} | {"weapon": shown}

        return [attack_action("fire", "Fire", self.fire, inputs, by=Who.PLAYER, usual=usual, narrowed=narrowed)]

    def controls(self) -> Iterator[Control]:
        for key, weapon in self.view.weapons.items():
            stat, ammo = self.sheet.stats[f"{key}.attack"], f"{key}.ammo"
            note = ", ".join(
                filter(None, [weapon["range"], f"{self.reading(ammo)} left" if ammo in self.values else ""])
            )
            is_fired = ammo in self.values or (key in self.view.cannon and self.table.is_battle)
            action, values = ("fire", {"weapon": key}) if is_fired else ("roll", {"stat": stat.key})
            yield Control(
                Panel.ATTACKS,
                weapon["name"],
                f"{stat.figure}  {weapon['damage']}",
                action,
                values,
                stat,
                is_fired,
                note=note,
                pool=self.pool(ammo),
                attack=AttackFigures(
                    stat.figure, weapon["damage"], (f"range {weapon['range']}",) if weapon["range"] else ()
                ),
                rolls_at_once=not is_fired,
            )
        for key in (key for key in self.view.stores if self.view.fired_by[key] not in self.view.weapons):
            yield Control(
                Panel.ATTACKS,
                self.view.stores[key],
                self.reading(key),
                "fire",
                {"weapon": key},
                asks=True,
                pool=self.pool(key),
                attack=AttackFigures(),
            )

    def _wingmates(self) -> list["FighterUnit"]:
        def wing_of(unit: FighterUnit) -> tuple[str, ...]:
            return unit.side, unit.record["id"], unit.group

        mates = (each for each in self.table.values() if isinstance(each, FighterUnit) and each is not self)
        ready = (each for each in mates if not each.is_helpless and not each.ties.has_acted)
        return [each for each in ready if wing_of(each) == wing_of(self)]

    def fire(
        self,
        referee: Referee,
        weapon: str | None,
        count: int,
        target: str | None = None,
        distance: int | None = None,
        section: str = "front",
        wing: bool = False,
    ) -> None:
        if target is None or (weapon and weapon not in self.view.cannon):
            self._fire_by_hand(referee, weapon, count)
            return
        victim = self.other(target)
        assert isinstance(victim, Spacecraft)
        hexes = distance_or_last(self, victim, distance)
        self.check_manned(weapon)
        if not self.ready_cannon(hexes, weapon):
            in_reach = [
                key for key, each in self.view.cannon.items() if weapon in (None, key) and hexes <= each.ranges[-1]
            ]
            for key in in_reach:
                self.check_manned(key)
            raise Refusal(f"{self.name} {'is out of ammunition' if in_reach else f'cannot reach {hexes} hexes'}.")
        for each in [self, *(self._wingmates() if wing else ())]:
            if not victim.is_out and each is not victim:
                each.volley(referee, each.ready_cannon(hexes, weapon), victim, hexes, section)
                note_attack(each, victim, hexes)
                if each is not self and self.ties.has_acted:
                    each.ties = replace(each.ties, has_acted=True, is_turn_used=True)

    def ready_cannon(self, hexes: int, weapon: str | None = None) -> list[Cannon]:
        """Gives the first cannon that is loaded and in reach, for each of the crew who can act."""
        by_station: dict[int | None, Cannon] = {}
        for key, each in self.view.cannon.items():
            if weapon in (None, key) and self.values.get(f"{key}.ammo") != 0 and hexes <= each.ranges[-1]:
                by_station.setdefault(self.view.weapons[key].get("station"), each)
        empty = self.empty_stations()
        return [each for station, each in by_station.items() if station not in empty]

    def _declare(self, referee: Referee, cannon: Sequence[Cannon], victim: Spacecraft, hexes: int) -> None:
        defense = victim.figure("defensive_value")
        odds = [
            cannon_odds(each, defense - (each.range_modifier(hexes) or 0), 0, self.view.adds_matches) for each in cannon
        ]
        attack = Attacked(
            self.id,
            victim.id,
            listed(each.name for each in cannon),
            distance=counted(hexes, "hex", "hexes"),
            defense=defense,
            defense_name="defensive value",
            chances=tuple(round(100 * each[0]) for each in odds if each) if all(odds) else (),
        )
        referee.tell(attack)

    def volley(self, referee: Referee, cannon: Sequence[Cannon], victim: Spacecraft, hexes: int, section: str) -> None:
        if referee.is_listening and cannon:
            self._declare(referee, cannon, victim, hexes)
        shots = []
        for each in cannon:
            if victim.is_out:
                break
            shots.append(each.fire_at(referee, self, victim, hexes, section, self.view.adds_matches))
            if (store := f"{each.key}.ammo") in self.values:
                self.spend(store, 1)
                self.tell_what_is_left(referee, store, 1)
        victim.after_shots(referee, shots)

    def _fire_by_hand(self, referee: Referee, weapon: str | None, count: int) -> None:
        store = next((key for key in self.view.stores if weapon in (None, self.view.fired_by[key])), None)
        if store is None:
            raise Refusal("Give a target.")
        self.spend(store, count)
        referee.announce(
            self, "{unit} fires {count} of its {store}.", count=count, store=in_sentence(self.view.stores[store])
        )
        if store == "torpedoes" and air_in(self.campaign):
            referee.note(self, "Torpedoes cannot be used in air, and this battle has some.")
        self.tell_what_is_left(referee, store, count)
