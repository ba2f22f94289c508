"""A Neg character's attacks: their actions, their buttons and what they do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.words import in_sentence
from sheets.engine.action import Action, Who, attack_action
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.inputs import (
    Schema,
    UnitRole,
    dice_input,
    flag,
    kept,
    labelled,
    one_unit,
    one_weapon,
    rare,
    several_units,
    whole,
)
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import distance_to, note_attack, targets_for, usual_aim
from sheets.systems.neg.armor import MENTAL, type_title
from sheets.systems.neg.attacks import MANEUVERS, NegBlow, blow_with, declared, roll_attack
from sheets.systems.neg.body import LOCATION, SURPRISE, NegBody
from sheets.systems.neg.saved_actions import after_being_dropped
from sheets.systems.neg.stats import (
    RANGE_OFFSET,
    can_spray,
)
from sheets.systems.neg.tables import LOCATIONS
from sheets.systems.neg.ties import Maneuver

_RANGE_PENALTY = rare(
    whole("Range penalty", 0, 100, about="The rules have no table of it. Bracing offsets it.", default=0)
)
_DISTANCE = rare(whole("Distance", 0, 10**7, "ft", "Lying prone helps only past 10 ft."))
_MODIFIER = rare(whole("Other modifier", -100, 100, default=0))
_OFF_THE_TABLE = whole("Against Defense", -100, 500, about="For a target that is not on the table.")
_COSTLY_MANEUVERS = {each.value: each for each in Maneuver}
_FLANKING = 2


class NegAttacker(NegBody):
    def attack_actions(self) -> Iterator[Action]:
        yield from self._weapon_attack("fire", "Fire", is_melee=False)
        yield from self._weapon_attack("attack", "Attack in melee", is_melee=True)
        yield from self._special_attacks()

    def is_melee(self, key: str) -> bool:
        return self.sheet.stats[f"{key}.strength_damage"].applies

    def _special_attacks(self) -> Iterator[Action]:
        targets = targets_for(self, NegBody)
        if targets and (guns := {key: each["name"] for key, each in self.weapons.items() if can_spray(each)}):
            spraying = {
                "targets": several_units("In the cone", targets, in_order=True),
                "weapon": one_weapon("Weapon", guns, default=next(iter(guns))),
                "range_penalty": _RANGE_PENALTY,
                "modifier": _MODIFIER,
            }
            yield attack_action("spray", "Spray fire", self._spray, spraying, by=Who.PLAYER)
        inputs = {
            **({"target": one_unit("Target", targets, UnitRole.TARGET)} if targets else {}),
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
            usual=usual_aim(self, targets),
            narrowed=lambda values: {k: v for k, v in inputs.items() if k != "defense" or not values.get("target")},
        )

    def _weapon_attack(self, name: str, title: str, is_melee: bool) -> Iterator[Action]:
        if not (weapons := {key: each["name"] for key, each in self.weapons.items() if self.is_melee(key) == is_melee}):
            return
        targets = targets_for(self, NegBody)
        inputs = {
            **({"target": one_unit("Target", targets, UnitRole.TARGET)} if targets else {}),
            "weapon": one_weapon("Weapon", weapons, default=next(iter(weapons))),
            "maneuver": labelled(
                "Maneuver", {k: v for k, v in MANEUVERS.items() if is_melee or k != "haymaker"}, default="none"
            ),
            "moved": whole("Moved", 0, 1000, "ft", "In a charge, or a shot on the run.", default=0),
            **({} if is_melee else {"distance": _DISTANCE, "range_penalty": _RANGE_PENALTY}),
            "section": LOCATION,
            "cover": rare(flag("Cover", "It is behind full cover, whatever its position.")),
            "flanking": rare(flag("Flanking")),
            "surprise": SURPRISE,
            "defense": _OFF_THE_TABLE,
            "modifier": _MODIFIER,
        }

        def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
            applies = {"moved": values.get("maneuver") == "charge", "defense": not values.get("target")}
            applies |= dict.fromkeys(("cover", "surprise", "distance"), bool(values.get("target")))
            return {key: node for key, node in inputs.items() if applies.get(key, True)}

        yield attack_action(
            name, title, self.attack, inputs, by=Who.PLAYER, usual=usual_aim(self, targets), narrowed=narrowed
        )

    def controls(self) -> Iterator[Control]:
        for key, weapon in self.weapons.items():
            stat, action = self.sheet.stats[f"{key}.attack"], "attack" if self.is_melee(key) else "fire"
            details = type_title(weapon.get("damage_type", "")), "armor piercing" if weapon["armor_piercing"] else ""
            damage = str(self.sheet.dice(f"{key}.damage"))
            attack = AttackFigures(stat.figure, damage, tuple(filter(None, details)), self.is_melee(key))
            figure = f"{attack.bonus}  {attack.damage}"
            values, about = {"weapon": key}, ", ".join(map(in_sentence, attack.details))
            yield Control(Panel.ATTACKS, weapon["name"], figure, action, values, stat, True, about=about, attack=attack)
            if can_spray(weapon) and targets_for(self, NegBody):
                stat = self.sheet.stats[f"{key}.spray_attack"]
                label, attack = f"{weapon['name']}, spray", AttackFigures(stat.figure)
                yield Control(Panel.ATTACKS, label, stat.figure, "spray", {"weapon": key}, stat, True, attack=attack)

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
        blow = NegBlow(
            "a psychic power", self.figure("psychic_attack"), dice, None, MENTAL, False, False, is_psychic=True
        )
        if self._strike(referee, blow, target, "", given) and dice is None:
            referee.note(self, "The GM says what the power does.", joins=True)

    def _strike(
        self, referee: Referee, blow: NegBlow, target: str | None, manner: str, given: Mapping[str, Any]
    ) -> bool:
        section, range_penalty = given.get("section", "center"), given.get("range_penalty", 0)
        if range_penalty and RANGE_OFFSET in self.sheet.stats and not blow.is_psychic:
            range_penalty = max(range_penalty - self.figure(RANGE_OFFSET), 0)
        bonus = blow.bonus + LOCATIONS[section].to_hit + given.get("modifier", 0) - range_penalty
        if given.get("flanking"):
            bonus += _FLANKING
        victim, defense, distance = self.table[target] if target else None, given.get("defense"), given.get("distance")
        if isinstance(victim, NegBody):
            if blow.damage is not None:
                victim.refuse_without_health()
            distance = distance_to(self, victim.id) if distance is None else distance
            defense = victim.defense_against_blow(blow, distance, given.get("cover", False))
            note_attack(self, victim, distance)
            if blow.is_melee:
                victim.spend_dodge()
        target_id, distance = victim.id if victim else "", None if blow.is_melee else distance
        if referee.is_listening:
            referee.tell(declared(self.id, target_id, blow, bonus, defense, manner, distance, range_penalty))
        dealt = roll_attack(referee, self, target_id, blow, bonus, defense)
        if dealt and blow.damage is not None and isinstance(victim, NegBody):
            damage, precision = dealt
            is_surprise = given.get("surprise", False)
            victim.hit(referee, damage, blow.type, section, precision, blow.is_armor_piercing, is_surprise)
            if victim.ties.saved and victim.is_out:
                after_being_dropped(victim, referee, self)
        return dealt is not None
