"""A Neg character in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sheets.core.errors import Refusal
from sheets.core.value import Number
from sheets.core.words import in_sentence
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
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import DAMAGE, MOST_DAMAGE, Combatant, labels_that_apply
from sheets.systems.battle.rewards import reward_actions
from sheets.systems.neg import rulings
from sheets.systems.neg.armor import DAMAGE_TYPES, health_lost, type_title
from sheets.systems.neg.attacks import MANEUVERS, blow_with, declared, roll_attack
from sheets.systems.neg.guard import guard_of
from sheets.systems.neg.rolling import roll_open
from sheets.systems.neg.stats import AGAINST_A_BLOW, AGAINST_A_FAR_SHOT
from sheets.systems.neg.tables import LOCATIONS
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from sheets.systems.neg.view import POSITIONS, NegView, Position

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
_FLANKING, _CLOSE_TO_THE_PRONE = 2, 10


class Unit(Combatant):
    VIEW = NegView
    view: NegView
    TIES = NegTies
    ties: NegTies
    VITALS = ("health",)
    RULINGS = (rulings.ATTACKS, rulings.CRITICALS, rulings.DAMAGE, rulings.ARMOR)
    DEFENSES = (
        "defense",
        AGAINST_A_BLOW,
        AGAINST_A_FAR_SHOT,
        "psychic_defense",
        "armor.physical",
        "armor.energy",
        "movement",
    )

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

    def implied_conditions(self) -> tuple[Condition, ...]:
        return self._guard(has_cover=False)

    def _guard(self, has_cover: bool) -> tuple[Condition, ...]:
        if not (has_cover or self.values["position"] or self.ties.stance or self.ties.maneuver):
            return ()
        usual = cast(NegView, self.view_under(self.conditions))
        return guard_of(usual, self.ties, Position(self.values["position"]), has_cover)

    def defense_against(self, is_melee: bool, distance: int | None, has_cover: bool) -> int:
        view = self.view_under((*self.conditions, *self._guard(has_cover)))
        is_close = distance is not None and distance <= _CLOSE_TO_THE_PRONE
        key = AGAINST_A_BLOW if is_melee else "defense" if is_close else AGAINST_A_FAR_SHOT
        return view.figure(key if key in view.sheet.stats else "defense")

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
        victim, defense, distance = self.table[target] if target else None, given.get("defense"), given.get("distance")
        if isinstance(victim, Unit):
            victim.refuse_without_health()
            distance = self.distance_to(victim.id) if distance is None else distance
            defense = self.defense_of(victim, weapon, distance, given.get("cover", False))
            self.note_attack(victim, distance)
            if blow.is_melee and victim.ties.stance is Stance.DODGE:
                victim.ties = replace(victim.ties, stance=Stance.SPENT_DODGE)
        if maneuver in _COSTLY_MANEUVERS:
            self.ties = replace(self.ties, maneuver=_COSTLY_MANEUVERS[maneuver], feet_charged=feet)
        target_id, distance = victim.id if victim else "", None if blow.is_melee else distance
        if referee.is_listening:
            manner = "" if maneuver == "none" else in_sentence(MANEUVERS[maneuver])
            referee.tell(declared(self.id, target_id, blow, bonus, defense, manner, distance))
        if (dealt := roll_attack(referee, self, target_id, blow, bonus, defense)) and isinstance(victim, Unit):
            damage, precision = dealt
            is_surprise = given.get("surprise", False)
            victim.hit(referee, damage, blow.type, section, precision, blow.is_armor_piercing, is_surprise)

    def _defend(self, referee: Referee, how: str) -> None:
        if how in self.weapons:
            self.ties = replace(self.ties, stance=Stance.PARRY, parries_with=how)
        else:
            self.ties = replace(self.ties, stance=Stance.DODGE, parries_with=None)
        if how == "dive":
            self.put("position", Position.PRONE.value)
        melee, shots = (self.defense_against(is_melee, None, False) for is_melee in (True, False))
        if how in self.weapons:
            referee.announce(self, "{unit} parries with {weapon}.", weapon=self.weapons[how]["name"])
            defense = "Until the next turn, Defense is {melee} in melee and {shots} against shots."
        else:
            referee.announce(self, "{unit} dives for cover." if how == "dive" else "{unit} dodges.")
            defense = "Until the next turn, Defense is {melee} against one blow and {shots} against the rest."
        referee.note(self, defense, melee=melee, shots=shots)

    def _move(self, referee: Referee, position: str) -> None:
        self.put("position", self.gauges["position"].stored(position))
        referee.announce(self, "{unit} takes a new position: {position}.", position=position)
        referee.note(self, "Defense against shots is {shots}.", shots=self.defense_against(False, None, False))

    def begin_turn(self, referee: Referee) -> None:
        if self.ties.stance or self.ties.maneuver:
            self.ties = replace(self.ties, stance=None, parries_with=None, maneuver=None, feet_charged=0)

    def end_round(self, referee: Referee) -> None:
        if not self.table.turn:
            self.begin_turn(referee)

    def rest(self, referee: Referee) -> None:
        super().rest(referee)
        referee.note(self, "{unit} rests for a night. The rules give no healing for it, so the GM says how much.")

    def _heal(self, referee: Referee, amount: int) -> None:
        referee.healed(self, self.put("health", self.values["health"] + amount))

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
        if not referee.is_listening:
            return
        is_plain = location.times == 1 and not (surprise or precision)
        referee.damaged(self, lost, min(armor, damage) if is_plain else 0, "armor")
        if not is_plain:
            working = ["{damage:,} less armor {armor}"]
            working += ["×{times} for the {section}"] if location.times != 1 else []
            working += ["×2 unaware"] if surprise else []
            working += ["and {precision:,} precision"] if precision else []
            facts = {"damage": damage, "armor": armor, "precision": precision}
            template = f"That is {', '.join(working)}."
            referee.note(self, template, True, times=str(location.times), section=section, **facts)
        if location.effect:
            referee.note(self, "The hit {effect}.", joins=True, effect=location.effect)
