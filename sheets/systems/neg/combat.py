"""A Neg character in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.value import Number
from sheets.engine.action import Action, Shortcut, Who, attack_action
from sheets.engine.controls import Control
from sheets.engine.inputs import (
    Role,
    Schema,
    amount_input,
    choice,
    flag,
    kept,
    labelled,
    one_unit,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls
from sheets.systems.battle.combatant import DAMAGE, MOST_DAMAGE, Combatant, labels_that_apply
from sheets.systems.battle.rewards import reward_actions
from sheets.systems.neg import rulings
from sheets.systems.neg.armor import DAMAGE_TYPES, health_lost, type_title
from sheets.systems.neg.attacks import MANEUVERS, blow_with, roll_attack
from sheets.systems.neg.rolling import roll_open
from sheets.systems.neg.tables import LOCATIONS
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from sheets.systems.neg.view import POSITIONS, NegView

_LOCATION = kept(choice("Location", list(LOCATIONS), default="center"))
_SURPRISE = flag("Caught unaware", "Twice the damage, after armor.")
_HIT = {
    "damage": DAMAGE,
    "type": labelled(
        "Damage type", {each: type_title(each) for each in ("physical", "energy", *DAMAGE_TYPES)}, default="physical"
    ),
    "section": _LOCATION,
    "precision": whole("Precision damage", 0, MOST_DAMAGE, default=0),
    "armor_piercing": flag("Armor piercing"),
    "surprise": _SURPRISE,
}
_DOING = {
    Maneuver.HAYMAKER: "haymaker",
    Maneuver.SNAP_SHOT: "snap shot",
    Maneuver.CHARGE: "charge",
    Stance.DODGE: "dodge",
    Stance.SPENT_DODGE: "dodge",
    Stance.PARRY: "parry",
}
_COSTLY_MANEUVERS = {each.value: each for each in Maneuver}
_PRONE, _FLANKING, _CLOSE_TO_THE_PRONE = 5, 2, 10


class Unit(Combatant):
    VIEW = NegView
    view: NegView
    TIES = NegTies
    ties: NegTies
    VITALS = ("health",)
    RULINGS = (rulings.ATTACKS, rulings.CRITICALS, rulings.DAMAGE, rulings.ARMOR)
    DEFENSES = ("defense", "psychic_defense", "armor.physical", "armor.energy", "movement")

    @property
    def seconds(self) -> Sequence[int]:
        return sorted(set(self.record["seconds"])) or (1,)

    @property
    def has_count(self) -> bool:
        """Combat sense is the count, and nothing is rolled."""
        return True

    @property
    def weapons(self) -> Mapping[str, Any]:
        return self.view.weapons

    @property
    def has_health(self) -> bool:
        return self.sheet.stats["health"].applies or bool(self.values["health"])

    @property
    def is_out(self) -> bool:
        return self.has_health and not self.values["health"]

    @property
    def vitals(self) -> str:
        return f"{self.reading('health').replace(' of ', '/')} health"

    @property
    def statuses(self) -> list[str]:
        doing = (_DOING[each] for each in (self.ties.maneuver, self.ties.stance) if each)
        return [*labels_that_apply((self.is_out, "down"), (self.values["position"], self.reading("position"))), *doing]

    def hit_inputs(self) -> Mapping[str, Schema]:
        return _HIT

    def actions(self) -> Sequence[Action]:
        healing = {"amount": amount_input("Health", MOST_DAMAGE, "A number, or dice.", example="1")}
        parries = {
            key: each["name"] for key, each in self.weapons.items() if self.sheet.stats[f"{key}.parry_defense"].applies
        }
        ways = {"dodge": "Dodge", "dive": "Dive for cover"} | {
            key: f"Parry with {name}" for key, name in parries.items()
        }
        place = labelled("Position", {each: each for each in POSITIONS.values()}, example=self.reading("position"))
        return [
            *filter(
                None,
                [self._attack_action("fire", "Fire", False), self._attack_action("attack", "Attack in melee", True)],
            ),
            Action(
                "defend",
                "Dodge or parry",
                self._defend,
                {"how": labelled("How", ways, default="dodge")},
                by=Who.PLAYER,
                is_deed=True,
                is_quick=True,
            ),
            Action(
                "move", "Change position", self._move, {"position": place}, by=Who.PLAYER, is_deed=True, is_quick=True
            ),
            Action("heal", "Regain health", self._heal, healing, by=Who.PLAYER, rolls=True, shortcut=Shortcut.HEAL),
            *reward_actions(self),
        ]

    def is_melee(self, key: str) -> bool:
        return self.sheet.stats[f"{key}.strength_damage"].applies

    def _attack_action(self, name: str, title: str, is_melee: bool) -> Action | None:
        if not (weapons := {key: each["name"] for key, each in self.weapons.items() if self.is_melee(key) == is_melee}):
            return None
        targets = self.targets("neg_character")
        inputs = {
            **({"target": one_unit("Target", targets, Role.TARGET)} if targets else {}),
            "weapon": labelled("Weapon", weapons, default=next(iter(weapons))),
            "maneuver": labelled(
                "Maneuver", {k: v for k, v in MANEUVERS.items() if is_melee or k != "haymaker"}, default="none"
            ),
            "moved": whole("Moved", 0, 1000, "ft", "In a charge, or a shot on the run.", default=0),
            **(
                {}
                if is_melee
                else {"distance": whole("Distance", 0, 10**7, "ft", "Lying prone helps only past 10 ft.")}
            ),
            "section": _LOCATION,
            "cover": flag("Cover", "It is behind full cover, whatever its position."),
            "flanking": flag("Flanking"),
            "surprise": _SURPRISE,
            "defense": whole("Against Defense", -100, 500, about="For a target that is not on the table."),
            "modifier": whole("Other modifier", -100, 100, about="Such as for range.", default=0),
        }

        def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
            applies = {"moved": values.get("maneuver") == "charge", "defense": not values.get("target")}
            applies |= dict.fromkeys(("cover", "surprise", "distance"), bool(values.get("target")))
            return {key: node for key, node in inputs.items() if applies.get(key, True)}

        return attack_action(
            name, title, self.attack, inputs, by=Who.PLAYER, usual=self.usual_aim(targets), narrowed=narrowed
        )

    def controls(self) -> Iterator[Control]:
        for key, weapon in self.weapons.items():
            stat, action = self.sheet.stats[f"{key}.attack"], "attack" if self.is_melee(key) else "fire"
            figure = f"{stat.figure}  {self.sheet.dice(f'{key}.damage')}"
            yield Control("Attacks", weapon["name"], figure, action, {"weapon": key}, stat, asks=True)
        yield Control("Uses", "Dodge or parry", action="defend", asks=True)
        yield Control("Uses", "Position", self.reading("position"), "move", asks=True)

    def rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        main = (key for key in stats if key.startswith("adjustments.") or key in ("initiative", "psychic_attack"))
        skills = (key for key in stats if key.endswith(".total"))
        rolls = {
            key: Roll(stats[key].title.removesuffix(": total"), stats[key], roll_open, True) for key in (*main, *skills)
        }
        attacks = (stats[f"{key}.attack"] for key in self.weapons)
        return rolls | {stat.key: Roll(stat.title, stat, roll_open) for stat in attacks} | dice_rolls(self.sheet)

    def defense_against(self, is_melee: bool, distance: int | None, has_cover: bool) -> int:
        base, position = self.figure("defense"), self.reading("position").replace(" ", "_")
        is_close = is_melee or (distance is not None and distance <= _CLOSE_TO_THE_PRONE)
        is_idle = position == "standing" or (position == "prone" and is_close)
        places = [*[position] * (not is_idle), *["full_cover"] * has_cover]
        places = ["side_on" if each == "kneeling" else each for each in places]  # The same +2, before its cost in Dex.
        best = max((self.figure(f"{each}_defense") for each in places), default=base)
        maneuver = self.ties.maneuver
        if position == "kneeling" and maneuver is not Maneuver.HAYMAKER:  # A haymaker has cost all the Dex already.
            best -= self.figure("side_on_defense") - self.figure("kneeling_defense")
        keys = (self._guard_against(is_melee), f"{maneuver.value}_defense" if maneuver else None)
        stats = (self.sheet.stats.get(key) for key in keys if key)
        shift = sum(self.figure(each.key) - base for each in stats if each and each.applies)
        return best + shift - self.ties.feet_charged // 10

    def _guard_against(self, is_melee: bool) -> str | None:
        """The key of the Defense that its stance gives."""
        if self.ties.stance is Stance.PARRY:
            return f"{self.ties.parries_with}.parry_defense" if is_melee else None
        if self.ties.stance is Stance.DODGE and is_melee:
            return "dodge_defense"
        return "dodge_others_defense" if self.ties.stance else None

    def defense_of(self, victim: "Unit", weapon: str, distance: int | None = None, has_cover: bool = False) -> int:
        if self.weapons[weapon].get("group", "").casefold() == "psychic":
            return victim.figure("psychic_defense")
        return victim.defense_against(self.is_melee(weapon), distance, has_cover)

    def attack(self, referee: Referee, weapon: str, target: str | None = None, **given: Any) -> None:
        maneuver, section, feet = given.get("maneuver", "none"), given.get("section", "center"), given.get("moved", 0)
        if feet and maneuver != "charge":
            raise Refusal("Only a charge, or a shot on the run, takes a distance moved. Choose that maneuver.")
        blow = blow_with(self.sheet, weapon, self.weapons[weapon], maneuver, feet)
        bonus = (
            blow.bonus + LOCATIONS[section].to_hit + _FLANKING * given.get("flanking", False) + given.get("modifier", 0)
        )
        victim, defense = self.table[target] if target else None, given.get("defense")
        if isinstance(victim, Unit):
            victim.refuse_without_health()
            distance = self.distance_to(victim.id) if given.get("distance") is None else given["distance"]
            defense = self.defense_of(victim, weapon, distance, given.get("cover", False))
            self.note_attack(victim, distance)
            if blow.is_melee and victim.ties.stance is Stance.DODGE:
                victim.ties = replace(victim.ties, stance=Stance.SPENT_DODGE)
        if maneuver in _COSTLY_MANEUVERS:
            self.ties = replace(self.ties, maneuver=_COSTLY_MANEUVERS[maneuver], feet_charged=feet)
        if (dealt := roll_attack(referee, self, blow, bonus, defense)) and isinstance(victim, Unit):
            with referee.about(victim.name):
                victim.hit(
                    referee,
                    dealt[0],
                    blow.type,
                    section,
                    dealt[1],
                    blow.is_armor_piercing,
                    given.get("surprise", False),
                )

    def _defend(self, referee: Referee, how: str) -> None:
        if how in self.weapons:
            self.ties = replace(self.ties, stance=Stance.PARRY, parries_with=how)
        else:
            self.ties = replace(self.ties, stance=Stance.DODGE, parries_with=None)
        if how == "dive":
            self.put("position", _PRONE)
        melee, shots = (self.defense_against(is_melee, None, False) for is_melee in (True, False))
        blows, rest = ("against one blow", "the rest") if how in ("dodge", "dive") else ("in melee", "shots")
        referee.say(f"Until the next turn, Defense is {melee} {blows} and {shots} against {rest}.")

    def _move(self, referee: Referee, position: str) -> None:
        self.put("position", self.gauges["position"].stored(position))
        referee.say(f"Defense against shots is {self.defense_against(False, None, False)}.")

    def begin_turn(self, referee: Referee) -> None:
        if self.ties.stance or self.ties.maneuver:
            self.ties = replace(self.ties, stance=None, parries_with=None, maneuver=None, feet_charged=0)

    def end_round(self, referee: Referee) -> None:
        if not self.table.turn:
            self.begin_turn(referee)

    def rest(self, referee: Referee) -> None:
        super().rest(referee)
        referee.say("A night passes. The rules give no healing for it, so the GM says how much.")

    def _heal(self, referee: Referee, amount: int) -> None:
        self.lose("health", -amount)
        referee.say(f"Health: {self.reading('health')}.")

    def refuse_without_health(self) -> None:
        if not self.has_health:
            raise Refusal(f"{self.name} has no health typed in. Type it on that sheet, or correct it in the battle.")

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        self.hit(referee, damage, "physical", "center", 0, False, False)

    def hit(
        self,
        referee: Referee,
        damage: int,
        type: str,
        section: str,
        precision: int,
        armor_piercing: bool,
        surprise: bool,
    ) -> None:
        self.refuse_without_health()
        armor, location = self.figure(f"{'pierced_armor' if armor_piercing else 'armor'}.{type}"), LOCATIONS[section]
        lost = int(health_lost(Number(damage), Number(precision), Number(armor), section, surprise))
        self.lose("health", lost)
        factors = f", ×{location.times} for the {section}" * (location.times != 1) + ", ×2 unaware" * surprise
        referee.say(f"{damage} less armor {armor}{factors}{f', and {precision} precision' * bool(precision)}: {lost}.")
        referee.say(f"Health: {self.reading('health')}." + f" The hit {location.effect}." * bool(location.effect))
