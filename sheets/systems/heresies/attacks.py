"""A Heresies attack, with what each trait does to it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.engine.action import Action, Shortcut, When, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    flag,
    one_unit,
    one_weapon,
    rare,
    script_flag,
    several_units,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.state import Pool
from sheets.systems.battle.aim import note_attack, targets_for, usual_aim
from sheets.systems.heresies import odds
from sheets.systems.heresies.combat import HeresiesBody
from sheets.systems.heresies.records import HeresiesWeapon


class HeresiesUnit(HeresiesBody):
    @property
    def weapons(self) -> dict[str, HeresiesWeapon]:
        return {f"weapons.{at}": each for at, each in enumerate(self.record["weapons"])}

    def actions(self) -> Sequence[Action]:
        weapons = self.weapons
        loaded = {key: each["name"] for key, each in weapons.items() if f"{key}.ammo_die" in self.gauges}
        melee = {key: each for key, each in weapons.items() if each["melee"]}
        actions = [self._attack_action("fire", "Attack", weapons, next(iter(loaded or weapons)))] if weapons else []
        actions += [self._attack_action("attack", "Attack in melee", melee, next(iter(melee)))] if melee else []
        if loaded:
            gun = {"weapon": one_weapon("Weapon", loaded, default=next(iter(loaded)))}
            actions.append(
                Action(
                    "reload",
                    "Top up ammo",
                    self.reload,
                    gun,
                    when=When.IN_A_TURN,
                    by=Who.PLAYER,
                    is_deed=True,
                    shortcut=Shortcut.RELOAD,
                    is_available=lambda: any(f"{key}.ammo_die" in self.changed_values for key in loaded),
                )
            )
        return [*actions, *super().actions()]

    def _attack_action(self, name: str, title: str, weapons: Mapping[str, HeresiesWeapon], first: str) -> Action:
        targets = targets_for(self, HeresiesBody)
        inputs = {
            **({"target": one_unit("Target", targets, UnitRole.TARGET)} if targets else {}),
            "weapon": one_weapon("Weapon", {key: each["name"] for key, each in weapons.items()}, default=first),
            "autofire": flag("Autofire", "Empties the gun, to attack as a Blast."),
            **(
                {"others": several_units("Also", targets, "The others in the blast.", in_order=True)} if targets else {}
            ),
            "wound": rare(flag("To wound", "A Shock weapon used as a club.")),
            "immune": rare(flag("Immune to Power", "Its armor counts after all.")),
            "modifier": rare(whole("Other modifier", -100, 100, default=0)),
            "roll": script_flag("Roll the damage", "With no target, it is rolled only if this is ticked."),
        }

        def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
            traits, has_target = weapons[values.get("weapon") or first]["traits"], bool(values.get("target"))
            is_blast = "blast" in traits or bool(values.get("autofire") and "autofire" in traits)
            applies = {"autofire": "autofire" in traits, "others": is_blast and has_target, "wound": "shock" in traits}
            applies |= {"immune": "power" in traits and has_target, "modifier": not is_blast}
            return {key: node for key, node in inputs.items() if applies.get(key, True)}

        return attack_action(
            name, title, self.attack, inputs, by=Who.PLAYER, usual=usual_aim(self, targets), narrowed=narrowed
        )

    def controls(self) -> Iterator[Control]:
        for key, weapon in self.weapons.items():
            stat, ammo = self.sheet.stats[f"{key}.attack"], f"{key}.ammo_die"
            bonus, damage = stat.figure if stat.applies else "blast", str(self.sheet.dice(f"{key}.damage"))
            left = f"ammo {self.reading(ammo)}" if ammo in self.values else ""
            note = ", ".join(filter(None, [left, *weapon["traits"]]))
            yield Control(
                Panel.ATTACKS,
                weapon["name"],
                f"{bonus}  {damage}",
                "fire",
                {"weapon": key},
                stat,
                True,
                note=note,
                pool=self._ammo_steps(ammo),
                attack=AttackFigures(bonus, damage, tuple(weapon["traits"]), weapon["melee"], left),
                about=note,
            )

    def _ammo_steps(self, key: str) -> Pool | None:
        """How many dice are left on the way down to empty."""
        if not (gauge := self.gauges.get(key)):
            return None
        dice = [sides for sides in gauge.labels if sides]
        return Pool(sum(1 for sides in dice if sides <= self.values[key]), len(dice))

    def attack(self, referee: Referee, weapon: str, target: str | None = None, **given: Any) -> None:
        held, autofire = self.weapons[weapon], given.get("autofire", False)
        is_blast, damage = autofire or "blast" in held["traits"], self._damage(weapon, given.get("wound", False))
        victims = [self._other(each) for each in dict.fromkeys([target, *given.get("others", ())]) if each]
        self._check_can_attack(weapon, autofire, is_blast, len(victims))
        if victims:
            note_attack(self, victims[0])
        face = 0
        if is_blast:
            struck = self._blast(referee, held, victims, damage, "autofire" if autofire else "blast")
        else:
            face, is_hit = self._roll_to_hit(referee, weapon, victims[0] if victims else None, damage, given)
            struck = victims if is_hit else []
        if struck or (given.get("roll") and not victims):
            stuns = "shock" in held["traits"] and not given.get("wound")
            self._deal(referee, held, damage, struck, stuns, has_one_target=len(victims) < 2)
        if "plasma" in held["traits"] and face and face >= self.figure(f"{weapon}.overheats_on"):
            rolled = referee.total(damage, "for overheating", self)
            referee.note(self, "It overheats, for half of {rolled}.", rolled=rolled)
            self.take_damage(referee, rolled // 2)
        if "chain" in held["traits"]:
            referee.announce(self, "Everyone nearby hears it.")
        self._roll_ammo(referee, f"{weapon}.ammo_die", autofire)

    def _other(self, unit_id: str) -> HeresiesBody:
        other = self.table[unit_id]
        assert isinstance(other, HeresiesBody)
        return other

    def _damage(self, weapon: str, to_wound: bool) -> Dice:
        stat = self.sheet.stats.get(f"{weapon}.{'wound_damage' if to_wound else 'damage'}")
        if stat is None or not stat.applies:
            raise Refusal(f"{self.weapons[weapon]['name']} has no damage as a club.")
        return self.sheet.dice(stat.key)

    def _check_can_attack(self, weapon: str, autofire: bool, is_blast: bool, victims: int) -> None:
        held = self.weapons[weapon]
        if self.values.get(f"{weapon}.ammo_die") == 0:
            raise Refusal(f"{held['name']} is out of ammo.")
        if autofire and "autofire" not in held["traits"]:
            raise Refusal(f"{held['name']} has no Autofire.")
        if victims > (most := held.get("targets", victims) if is_blast else 1):
            raise Refusal(f"{held['name']} reaches {most} at most.")

    def _blast(
        self, referee: Referee, held: HeresiesWeapon, victims: Sequence[HeresiesBody], damage: Dice, manner: str
    ) -> list[HeresiesBody]:
        """Gives those who fail their saves."""
        referee.tell(Attacked(self.id, victims[0].id if victims else "", held["name"], not held["melee"], manner))
        referee.note(self, "Each target saves by Dexterity, or takes {damage}.", joins=True, damage=str(damage))
        return [each for each in victims if not each.avoids_blast(referee)]

    def _roll_to_hit(
        self, referee: Referee, weapon: str, victim: HeresiesBody | None, damage: Dice, given: Mapping[str, Any]
    ) -> tuple[int, bool]:
        held, bonus = self.weapons[weapon], self.figure(f"{weapon}.attack") + given.get("modifier", 0)
        if victim is None:
            referee.tell(Attacked(self.id, "", held["name"], not held["melee"], bonuses=(bonus,)))
            face = referee.roll(20, "to hit", self)
            referee.tell(AttackRolled(self.id, "", Outcome.OPEN, referee.last_die(), bonus))
            referee.note(self, "It hits AC {ac}, for {damage}.", joins=True, ac=face + bonus, damage=str(damage))
            return face, False
        ac = victim.figure("ac_against_power" if "power" in held["traits"] and not given.get("immune") else "ac")
        if referee.is_listening:
            chance = 5 * odds.faces_that_hit(bonus, ac)
            attacked = Attacked(
                self.id,
                victim.id,
                held["name"],
                not held["melee"],
                bonuses=(bonus,),
                defense=ac,
                defense_name="AC",
                chances=(chance,),
            )
            referee.tell(attacked)
        face = referee.roll(20, "to hit", self)
        is_hit = face + bonus >= ac
        if referee.is_listening:
            outcome = Outcome.HIT if is_hit else Outcome.MISS
            referee.tell(AttackRolled(self.id, victim.id, outcome, referee.last_die(), bonus))
        return face, is_hit

    def _deal(
        self,
        referee: Referee,
        held: HeresiesWeapon,
        damage: Dice,
        struck: Sequence[HeresiesBody],
        stuns: bool,
        has_one_target: bool,
    ) -> None:
        first, purpose = len(referee.faces), f"for {damage} damage" if referee.is_listening else ""
        rolled, faces = damage.roll(lambda sides: referee.roll(sides, purpose, self))
        total = max(rolled, 0)
        if referee.is_listening:
            referee.tell(DamageRolled(self.id, total, referee.thrown_since(first, total, damage), joins=has_one_target))
        if "force" in held["traits"]:
            referee.note(self, "No immunity of a demon stops it.", joins=True)
        flame = f"d{damage.terms[0].sides}" if "flame" in held["traits"] and faces else None
        for victim in struck:
            victim.hit(referee, total, stuns, flame, faces[0] if flame else None)

    def _roll_ammo(self, referee: Referee, ammo: str, is_emptied: bool) -> None:
        if sides := self.values.get(ammo):
            face = 1 if is_emptied else referee.roll(sides, "for ammo", self)
            if is_emptied:
                self.put(ammo, 0)
            elif face == 1:
                self.put(ammo, max(odds.steps_below(sides), default=0))
            if referee.is_listening:
                told = "Ammo is {left}." if is_emptied else "Ammo rolls {face} and is {left}."
                referee.note(self, told, face=face, left=self.reading(ammo))

    def reload(self, referee: Referee, weapon: str) -> None:
        self.put(f"{weapon}.ammo_die", self.gauges[f"{weapon}.ammo_die"].start)
        referee.announce(self, "{unit} tops up {weapon}.", weapon=self.weapons[weapon]["name"])
        referee.note(self, "Ammo is back to {left}.", left=self.reading(f"{weapon}.ammo_die"))
