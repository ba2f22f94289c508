"""A fighter's attacks: cannon against craft, and strafing and missiles against the ground."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.words import counted, in_sentence, listed
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    choice,
    flag,
    kept,
    labelled,
    one_unit,
    rare,
    several_units,
    whole,
)
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, targets_for, usual_aim, usual_target
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.hexes import DISTANCE, distance_or_last
from sheets.systems.d20.attacks.target import REFLEX_HALF
from sheets.systems.d20.capital import hull
from sheets.systems.d20.environment import air_in
from sheets.systems.d20.fighter import rulings
from sheets.systems.d20.fighter.cannon import Cannon
from sheets.systems.d20.fighter.combat import FighterCraft
from sheets.systems.d20.fighter.odds import cannon_odds
from sheets.systems.d20.fighter.spacecraft import Spacecraft

_DODGING_DC = 20
_MOST_MISSILES = 10


class FighterUnit(FighterCraft):
    RULINGS = (rulings.CANNON, rulings.CREW_FIRE, rulings.GROUND_ATTACKS)

    def actions(self) -> Sequence[Action]:
        return [*self._fire_action(), *self._ground_actions(), *super().actions()]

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
        inputs: dict[str, Schema] = {
            "weapon": labelled("Weapon", names, "If it is left empty, each of the crew fires one.")
            | {"x-aliases": aliases},
            "count": whole("How many", 1, 1000, default=1),
        }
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
            return {name: node for name, node in inputs.items() if applies.get(name, True)}

        return [attack_action("fire", "Fire", self.fire, inputs, by=Who.PLAYER, usual=usual, narrowed=narrowed)]

    def _ground_actions(self) -> list[Action]:
        if not (targets := self.in_sight(Armed)):
            return []
        target = one_unit("Target", targets, UnitRole.TARGET, example=usual_target(self, targets))
        actions = []
        if self.view.cannon:
            strafing = {
                "target": target,
                "others": several_units("Also", targets, "The others under its run of 3 by 5 squares.", in_order=True),
                "double": rare(flag("Double strafe", "A second 3 by 5, behind the first.")),
                "weapon": labelled(
                    "Weapon",
                    {key: each.name for key, each in self.view.cannon.items()},
                    default=next(iter(self.view.cannon)),
                ),
            }
            actions.append(attack_action("strafe", "Strafe", self.strafe, strafing, by=Who.PLAYER))
        if "missiles" in self.view.stores:
            launching = {
                "target": target,
                "others": several_units("Also", targets, "The others within 25 ft.", in_order=True),
                "count": whole("How many", 1, _MOST_MISSILES, default=1),
                "cover": rare(flag("Can dive for cover", "It sees the launch, and has total cover within 5 ft.")),
                "squares": whole("Squares", 1, 100_000, about="Of each, in the blast. Empty is all. A ship needs it."),
            }
            actions.append(
                attack_action("missile", "Fire missiles at the ground", self.launch, launching, by=Who.PLAYER)
            )
        return actions

    def controls(self) -> Iterator[Control]:
        for key, weapon in self.view.weapons.items():
            stat, ammo = self.sheet.stats[f"{key}.attack"], f"{key}.ammo"
            note = ", ".join(
                filter(None, [weapon["range"], f"{self.reading(ammo)} left" if ammo in self.values else ""])
            )
            is_fired = ammo in self.values or (key in self.view.cannon and self.table.is_battle)
            action, values = ("fire", {"weapon": key}) if is_fired else ("roll", {"stat": stat.key})
            yield Control(
                "Attacks",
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
                "Attacks",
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
        self._check_manned(weapon)
        if not self.ready_cannon(hexes, weapon):
            in_reach = [
                key for key, each in self.view.cannon.items() if weapon in (None, key) and hexes <= each.ranges[-1]
            ]
            for key in in_reach:
                self._check_manned(key)
            raise Refusal(f"{self.name} {'is out of ammunition' if in_reach else f'cannot reach {hexes} hexes'}.")
        for each in [self, *(self._wingmates() if wing else ())]:
            if not victim.is_out and each is not victim:
                each.volley(referee, each.ready_cannon(hexes, weapon), victim, hexes, section)
                note_attack(each, victim, hexes)
                if each is not self and self.ties.has_acted:
                    each.ties = replace(each.ties, has_acted=True, is_turn_used=True)

    def ready_cannon(self, hexes: int, weapon: str | None = None) -> list[Cannon]:
        """One for each of the crew."""
        by_station: dict[int | None, Cannon] = {}
        for key, each in self.view.cannon.items():
            if weapon in (None, key) and self.values.get(f"{key}.ammo") != 0 and hexes <= each.ranges[-1]:
                by_station.setdefault(self.view.weapons[key].get("station"), each)
        empty = self.empty_stations()
        return [each for station, each in by_station.items() if station not in empty]

    def _check_manned(self, weapon: str | None) -> None:
        if weapon and self.view.weapons[weapon].get("station") in self.empty_stations():
            raise Refusal(f"Nobody who can act is at the {self.view.weapons[weapon]['name']}.")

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
        hits = []
        for each in cannon:
            if victim.is_out:
                break
            if (dealt := each.fire_at(referee, self, victim, hexes, section, self.view.adds_matches)) is not None:
                hits.append(dealt)
            if (store := f"{each.key}.ammo") in self.values:
                self._spend(store, 1)
                self._tell_what_is_left(referee, store, 1)
        if hits:
            victim.after_hits(referee, sum(hits))

    def _tell_what_is_left(self, referee: Referee, store: str, spent: int) -> None:
        if store in self.values:
            referee.spent(self, self.view.stores[store], spent, self.values[store], self.gauges[store].most)

    def _spend(self, store: str, count: int) -> None:
        if store in self.values:
            if count > self.values[store]:
                raise Refusal(f"{self.view.stores[store]}: only {self.values[store]} left.")
            self.lose(store, count)

    def _fire_by_hand(self, referee: Referee, weapon: str | None, count: int) -> None:
        store = next((key for key in self.view.stores if weapon in (None, self.view.fired_by[key])), None)
        if store is None:
            raise Refusal("Give a target.")
        self._spend(store, count)
        referee.announce(
            self, "{unit} fires {count} of its {store}.", count=count, store=in_sentence(self.view.stores[store])
        )
        if store == "torpedoes" and air_in(self.campaign):
            referee.note(self, "Torpedoes cannot be used in air, and this battle has some.")
        self._tell_what_is_left(referee, store, count)

    def strafe(self, referee: Referee, target: str, others: Sequence[str], double: bool, weapon: str) -> None:
        self._check_manned(weapon)
        self._spend(f"{weapon}.ammo", 1 + double)
        note_attack(self, self.table[target])
        cannon, manner = self.view.cannon[weapon], "double strafe" if double else "strafe"
        for victim in map(self.other, dict.fromkeys([target, *others])):
            assert isinstance(victim, Armed)
            defense = victim.figure("ac" if victim.is_vehicle else "strafe_defense")
            if referee.is_listening:
                name = "AC" if victim.is_vehicle else "strafing defense"
                referee.tell(
                    Attacked(self.id, victim.id, cannon.name, manner=manner, defense=defense, defense_name=name)
                )
                victim.remind_of_its_surroundings(referee)
            if (boxes := cannon.roll(referee, self, victim, defense, 0, self.view.adds_matches)) is not None:
                victim.hit(referee, boxes, source="fighter")
        self._tell_what_is_left(referee, f"{weapon}.ammo", 1 + double)

    def launch(
        self, referee: Referee, target: str, others: Sequence[str], count: int, cover: bool, squares: int | None
    ) -> None:
        caught = [self.other(each) for each in dict.fromkeys([target, *others])]
        if not squares and (ship := next((each for each in caught if not each.squares), None)):
            raise Refusal(f"Say how many squares of {ship.name} are within the 25 ft of the blast.")
        self._spend("missiles", count)
        victim = self.other(target)
        note_attack(self, victim)
        referee.tell(Attacked(self.id, victim.id, counted(count, "missile")))
        victim.remind_of_its_surroundings(referee)
        has_dodged = cover and not victim.is_helpless and victim.reflex_save(referee, _DODGING_DC)
        if has_dodged:
            referee.announce(victim, "{unit} is behind cover in time, and the lock is lost.")
        for number in range(1, 1 if has_dodged else count + 1):
            label = f"Missile {number}" if count > 1 else ""
            referee.tell(AttackRolled(self.id, victim.id, Outcome.HIT, None, label=label))
            throw = referee.throw(self.sheet.dice("missile_damage"), "for the missile", self)
            referee.tell(DamageRolled(self.id, throw.total, throw, joins=True))
            for each in caught:
                each.take_impact(referee, throw.total, REFLEX_HALF, squares or each.squares or 1)
        self._tell_what_is_left(referee, "missiles", count)
