"""A Neg character in play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sheets.core.dice import Dice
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
    dice_input,
    flag,
    kept,
    labelled,
    one_unit,
    several_units,
    whole,
)
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import DAMAGE, MOST_DAMAGE, Combatant, labels_that_apply
from sheets.systems.battle.rewards import reward_actions
from sheets.systems.neg import rulings
from sheets.systems.neg.armor import DAMAGE_TYPES, MENTAL, health_lost, type_title
from sheets.systems.neg.attacks import MANEUVERS, Blow, blow_with, declared, roll_attack
from sheets.systems.neg.guard import MOST_TURNS_BRACED, guard_of
from sheets.systems.neg.pushing import pushing_actions
from sheets.systems.neg.rolling import roll_open
from sheets.systems.neg.stats import (
    AGAINST_A_BLOW,
    AGAINST_A_FAR_SHOT,
    AUTOFIRE_OFFSET,
    RANGE_OFFSET,
    can_be_braced,
    can_spray,
)
from sheets.systems.neg.tables import LOCATIONS
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from sheets.systems.neg.view import POSITIONS, NegView, Position
from sheets.systems.neg.waiting import after_being_dropped, take_saved_action, waiting_actions

_LOCATION = kept(choice("Location", list(LOCATIONS), default="center"))
_SURPRISE = flag("Caught unaware", "Twice the damage, after armor.")
_RANGE_PENALTY = whole("Range penalty", 0, 100, about="The rules have no table of it. Bracing offsets it.", default=0)
_MODIFIER = whole("Other modifier", -100, 100, default=0)
_OFF_THE_TABLE = whole("Against Defense", -100, 500, about="For a target that is not on the table.")
_HIT = {
    "damage": DAMAGE,
    "type": labelled(
        "Damage type",
        {each: type_title(each) for each in ("physical", "energy", *DAMAGE_TYPES, MENTAL)},
        default="physical",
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
    Stance.BLOCK: "block",
}
_COSTLY_MANEUVERS = {each.value: each for each in Maneuver}
_FLANKING, _CLOSE_TO_THE_PRONE = 2, 10


class Unit(Combatant):
    VIEW = NegView
    view: NegView
    TIES = NegTies
    ties: NegTies
    VITALS = ("health",)
    RULINGS = (
        rulings.ATTACKS,
        rulings.CRITICALS,
        rulings.DAMAGE,
        rulings.ARMOR,
        rulings.BRACE,
        rulings.BLOCK,
        rulings.WAITING,
    )
    DEFENSES = (
        "defense",
        AGAINST_A_BLOW,
        AGAINST_A_FAR_SHOT,
        "psychic_defense",
        "armor.physical",
        "armor.energy",
        "movement",
        RANGE_OFFSET,
        AUTOFIRE_OFFSET,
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
    def is_helpless(self) -> bool:
        return self.is_out and not (self.ties.saved and self.ties.saved.outlasts_its_owner)

    @property
    def vitals(self) -> str:
        return f"{self.reading('health').replace(' of ', '/')} health"

    @property
    def statuses(self) -> list[str]:
        doing = (_DOING[each] for each in (self.ties.maneuver, self.ties.stance) if each)
        saved = None if self.is_helpless else self.ties.saved
        states = labels_that_apply(
            (self.is_out, "down"),
            (self.values["position"], self.reading("position")),
            (self.ties.turns_braced and not self.is_out, "braced"),
            (saved, "ready" if saved and saved.is_readied else "holding"),
        )
        return [*states, *doing]

    def hit_inputs(self) -> Mapping[str, Schema]:
        return _HIT

    def actions(self) -> Sequence[Action]:
        healing = {"amount": amount_input("Health", MOST_DAMAGE, "A number, or dice.", example="1")}
        parries = {
            key: each["name"] for key, each in self.weapons.items() if self.sheet.stats[f"{key}.parry_defense"].applies
        }
        ways = {"dodge": "Dodge", "dive": "Dive for cover", "block": "Block"} | {
            key: f"Parry with {name}" for key, name in parries.items()
        }
        defending = {
            "how": labelled("How", ways, default="dodge"),
            "stops": whole("It can take", 1, MOST_DAMAGE, about="The damage that the thing in the way can take."),
        }
        place = labelled("Position", {each: each for each in POSITIONS.values()}, example=self.reading("position"))
        return [
            *filter(
                None,
                [self._attack_action("fire", "Fire", False), self._attack_action("attack", "Attack in melee", True)],
            ),
            *self._special_attacks(),
            Action(
                "defend",
                "Dodge, parry or block",
                self._defend,
                defending,
                by=Who.PLAYER,
                is_deed=True,
                is_quick=True,
                narrowed=lambda values: defending if values.get("how") == "block" else {"how": defending["how"]},
            ),
            *self._bracing(),
            Action(
                "move", "Change position", self._move, {"position": place}, by=Who.PLAYER, is_deed=True, is_quick=True
            ),
            Action("heal", "Regain health", self._heal, healing, by=Who.PLAYER, rolls=True, shortcut=Shortcut.HEAL),
            *pushing_actions(self),
            *waiting_actions(self),
            *reward_actions(self, "money"),
        ]

    def _bracing(self) -> Iterator[Action]:
        if any(map(can_be_braced, self.weapons.values())):
            yield Action("brace", "Brace for a turn", self._brace, by=Who.PLAYER, is_deed=True)
        if self.ties.turns_braced:
            yield Action("unbrace", "Break the brace", self.break_brace, by=Who.PLAYER)

    def _special_attacks(self) -> Iterator[Action]:
        targets = self.targets("neg_character")
        if targets and (guns := {key: each["name"] for key, each in self.weapons.items() if can_spray(each)}):
            spraying = {
                "targets": several_units("In the cone", targets, in_order=True),
                "weapon": labelled("Weapon", guns, default=next(iter(guns))),
                "range_penalty": _RANGE_PENALTY,
                "modifier": _MODIFIER,
            }
            yield attack_action("spray", "Spray fire", self._spray, spraying, by=Who.PLAYER)
        inputs = {
            **({"target": one_unit("Target", targets, Role.TARGET)} if targets else {}),
            "damage": kept(dice_input("Damage", "The power's dice, which no armor stops. Leave empty if it has none.")),
            "defense": _OFF_THE_TABLE,
            "modifier": _MODIFIER,
        }
        yield attack_action(
            "psychic",
            "Psychic attack",
            self._attack_the_mind,
            inputs,
            by=Who.PLAYER,
            usual=self.usual_aim(targets),
            narrowed=lambda values: {k: v for k, v in inputs.items() if k != "defense" or not values.get("target")},
        )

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
                else {
                    "distance": whole("Distance", 0, 10**7, "ft", "Lying prone helps only past 10 ft."),
                    "range_penalty": _RANGE_PENALTY,
                }
            ),
            "section": _LOCATION,
            "cover": flag("Cover", "It is behind full cover, whatever its position."),
            "flanking": flag("Flanking"),
            "surprise": _SURPRISE,
            "defense": _OFF_THE_TABLE,
            "modifier": _MODIFIER,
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
            if can_spray(weapon) and self.targets("neg_character"):
                stat = self.sheet.stats[f"{key}.spray_attack"]
                yield Control("Attacks", f"{weapon['name']}, spray", stat.figure, "spray", {"weapon": key}, stat, True)
        blocking = f"stops {self.ties.block_stops:,}" if self.ties.stance is Stance.BLOCK else ""
        yield Control("Uses", "Dodge, parry or block", blocking, "defend", asks=True)
        if any(map(can_be_braced, self.weapons.values())):
            turns = self.ties.turns_braced
            yield Control(
                "Uses", "Brace", f"{turns}/{MOST_TURNS_BRACED}" if turns else "", "brace", is_marked=turns > 0
            )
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
        ties = self.ties
        if not (has_cover or self.values["position"] or ties.stance or ties.maneuver or ties.turns_braced):
            return ()
        usual = cast(NegView, self.view_under(self.conditions))
        return guard_of(usual, self.ties, Position(self.values["position"]), has_cover)

    def defense_against(self, is_melee: bool, distance: int | None, has_cover: bool) -> int:
        view = self.view_under((*self.conditions, *self._guard(has_cover)))
        is_close = distance is not None and distance <= _CLOSE_TO_THE_PRONE
        key = AGAINST_A_BLOW if is_melee else "defense" if is_close else AGAINST_A_FAR_SHOT
        return view.figure(key if key in view.sheet.stats else "defense")

    def defense_against_blow(self, blow: Blow, distance: int | None = None, has_cover: bool = False) -> int:
        if blow.is_psychic:
            return self.figure("psychic_defense")
        return self.defense_against(blow.is_melee, distance, has_cover)

    def armor_against(self, damage_type: str, is_armor_piercing: bool) -> int:
        if damage_type == MENTAL:
            return 0
        return self.figure(f"{'pierced_armor' if is_armor_piercing else 'armor'}.{damage_type}")

    def spend_dodge(self) -> None:
        if self.ties.stance is Stance.DODGE:
            self.ties = replace(self.ties, stance=Stance.SPENT_DODGE)

    def attack(self, referee: Referee, weapon: str, target: str | None = None, **given: Any) -> bool:
        """Gives whether it hit."""
        maneuver, feet = given.get("maneuver", "none"), given.get("moved", 0)
        if feet and maneuver != "charge":
            raise Refusal("Only a charge, or a shot on the run, takes a distance moved. Choose that maneuver.")
        if self.ties.turns_braced and (maneuver in _COSTLY_MANEUVERS or self.is_melee(weapon)):
            self.break_brace(referee)
        blow = blow_with(self.sheet, weapon, self.weapons[weapon], maneuver, feet)
        if maneuver in _COSTLY_MANEUVERS:
            self.ties = replace(self.ties, maneuver=_COSTLY_MANEUVERS[maneuver], feet_charged=feet)
        return self._strike(
            referee, blow, target, "" if maneuver == "none" else in_sentence(MANEUVERS[maneuver]), given
        )

    def _spray(self, referee: Referee, targets: Sequence[str], weapon: str, **given: Any) -> None:
        if not targets:
            raise Refusal("Say who is in the cone.")
        referee.announce(self, "{unit} sprays a cone with {weapon}.", weapon=self.weapons[weapon]["name"])
        blow = blow_with(self.sheet, weapon, self.weapons[weapon], "spray")
        for target in targets:
            self._strike(referee, blow, target, "spray", given)

    def _attack_the_mind(self, referee: Referee, damage: str | None, target: str | None = None, **given: Any) -> None:
        dice = Dice.parse(damage) if damage else None
        blow = Blow("a psychic power", self.figure("psychic_attack"), dice, None, MENTAL, False, False, is_psychic=True)
        if self._strike(referee, blow, target, "", given) and dice is None:
            referee.note(self, "The GM says what the power does.", joins=True)

    def _strike(self, referee: Referee, blow: Blow, target: str | None, manner: str, given: Mapping[str, Any]) -> bool:
        section, range_penalty = given.get("section", "center"), given.get("range_penalty", 0)
        if range_penalty and RANGE_OFFSET in self.sheet.stats and not blow.is_psychic:
            range_penalty = max(range_penalty - self.figure(RANGE_OFFSET), 0)
        bonus = blow.bonus + LOCATIONS[section].to_hit + _FLANKING * given.get("flanking", False)
        bonus += given.get("modifier", 0) - range_penalty
        victim, defense, distance = self.table[target] if target else None, given.get("defense"), given.get("distance")
        if isinstance(victim, Unit):
            if blow.damage is not None:
                victim.refuse_without_health()
            distance = self.distance_to(victim.id) if distance is None else distance
            defense = victim.defense_against_blow(blow, distance, given.get("cover", False))
            self.note_attack(victim, distance)
            if blow.is_melee:
                victim.spend_dodge()
        target_id, distance = victim.id if victim else "", None if blow.is_melee else distance
        if referee.is_listening:
            referee.tell(declared(self.id, target_id, blow, bonus, defense, manner, distance, range_penalty))
        dealt = roll_attack(referee, self, target_id, blow, bonus, defense)
        if dealt and blow.damage is not None and isinstance(victim, Unit):
            damage, precision = dealt
            is_surprise = given.get("surprise", False)
            victim.hit(referee, damage, blow.type, section, precision, blow.is_armor_piercing, is_surprise)
            if victim.ties.saved and victim.is_out:
                after_being_dropped(victim, referee, self)
        return dealt is not None

    def _brace(self, referee: Referee) -> None:
        turns = min(self.ties.turns_braced + 1, MOST_TURNS_BRACED)
        self.ties = replace(self.ties, turns_braced=turns)
        self.refresh()
        referee.announce(self, "{unit} braces." if turns == 1 else "{unit} stays braced.")
        offsets = "Shots count as aimed, with {range} off any range penalty and {autofire} off autofire's."
        referee.note(self, offsets, range=self.figure(RANGE_OFFSET), autofire=self.figure(AUTOFIRE_OFFSET))

    def break_brace(self, referee: Referee) -> None:
        if self.ties.turns_braced:
            self.ties = replace(self.ties, turns_braced=0)
            self.refresh()
            referee.note(self, "The brace is broken.")

    def _block(self, referee: Referee, stops: int | None) -> None:
        if not stops:
            raise Refusal("Say how much damage the thing in the way can take, with stops.")
        self.ties = replace(self.ties, stance=Stance.BLOCK, parries_with=None, block_stops=stops)
        referee.announce(self, "{unit} blocks.")
        referee.note(self, "Until the next turn, that stops up to {stops:,} of one hit.", stops=stops)

    def _defend(self, referee: Referee, how: str, stops: int | None) -> None:
        self.break_brace(referee)
        if how == "block":
            self._block(referee, stops)
            return
        if how in self.weapons:
            self.ties = replace(self.ties, stance=Stance.PARRY, parries_with=how, block_stops=0)
        else:
            self.ties = replace(self.ties, stance=Stance.DODGE, parries_with=None, block_stops=0)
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
        self.break_brace(referee)
        self.put("position", self.gauges["position"].stored(position))
        referee.announce(self, "{unit} takes a new position: {position}.", position=position)
        referee.note(self, "Defense against shots is {shots}.", shots=self.defense_against(False, None, False))

    def takes_a_saved_action(self, referee: Referee) -> bool:
        return take_saved_action(self, referee)

    def begin_turn(self, referee: Referee) -> None:
        ties = self.ties
        if ties.stance or ties.maneuver:
            self.ties = replace(ties, stance=None, parries_with=None, block_stops=0, maneuver=None, feet_charged=0)
        if ties.saved or ties.acted_on_race_roll is not None:
            self.ties = replace(self.ties, saved=None, acted_on_race_roll=None)
        if ties.saved and not self.is_out:
            referee.note(self, "The action that was kept back is lost.")

    def end_round(self, referee: Referee) -> None:
        if not self.table.turn or self.is_out:  # No turn will come to end what it was doing.
            self.begin_turn(referee)

    def end_fight(self, referee: Referee) -> None:
        super().end_fight(referee)
        self.ties = replace(self.ties, turns_braced=0, saved=None, acted_on_race_roll=None)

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

    def _after_the_block(self, referee: Referee, damage: int, precision: int) -> tuple[int, int]:
        stopped = min(self.ties.block_stops, damage + precision)
        self.ties = replace(self.ties, stance=None, block_stops=0)
        referee.announce(self, "{unit} blocks it.")
        referee.note(self, "The thing in the way takes {stopped:,}.", joins=True, stopped=stopped)
        return max(damage - stopped, 0), precision - max(stopped - damage, 0)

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
        if self.ties.stance is Stance.BLOCK and type != MENTAL:
            damage, precision = self._after_the_block(referee, damage, precision)
        armor, location = self.armor_against(type, armor_piercing), LOCATIONS[section]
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
