"""One use of an ability. The dice come in the order of the rulings: attack, spell resistance, amounts, then saves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sheets.core.dice import Dice
from sheets.engine.events import DamageRolled, Rolled
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks import attack_inputs
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.view import DEAD_AT
from sheets.systems.d20.defenses.wards import SPELLS
from sheets.systems.d20.powers import outcomes
from sheets.systems.d20.powers.ability_facts import fills_an_area
from sheets.systems.d20.powers.amounts import dice_of
from sheets.systems.d20.powers.checks import beats_spell_resistance, skill_check
from sheets.systems.d20.powers.lasting_part import LastingPart
from sheets.systems.d20.powers.turn_undead import turn
from sheets.systems.d20.powers.usable import Usable, save_dc
from sheets.systems.d20.records import Ability, GrowingAmount
from sheets.systems.d20.talents import THROWN_ATTACK, talents_of

_MOST_SHOTS = 100
_NEVER_THREATENS = 21
_HARMS_THE_UNDEAD, _HEALS_THE_UNDEAD = "positive", "negative"


@dataclass
class _Rolls:
    """What is rolled once for all who are reached together."""

    amount: int
    setting: int
    worse: int = 0
    """This is the damage for the targets that the ability is worse for."""
    untyped: int = 0
    """How much of the amount has no type."""


class Use:
    def __init__(
        self,
        user: CreatureBody,
        referee: Referee,
        usable: Usable,
        ability: Ability,
        level: int,
        energy: str,
        weapon: str = "",
    ) -> None:
        self._user, self._referee, self._usable, self._ability = user, referee, usable, ability
        self._level = level
        self._lasting = LastingPart(user, referee, usable, ability, level, energy, weapon)
        self._dc = save_dc(usable, user.sheet)
        self._squares: int | None = None
        self._has_attacked = False
        self._has_beaten_resistance: dict[str, bool] = {}
        """This is kept by unit id, since spell resistance is rolled once however many rays strike."""

    def run(self, targets: Sequence[Target], squares: int | None = None) -> None:
        """With no targets, the dice are rolled for one that is not at the table.

        `squares` are a vehicle's in a blast.
        """
        self._squares = squares
        for target in targets:  # A ship's squares are asked for before any die.
            target.squares_in_a_blast(self._ability.get("blast_radius", 0), squares)
        ability = self._ability
        if "check" in ability:
            self._dc = skill_check(self._user, self._referee, ability["check"], self._usable.name)
        if "turns" in ability:
            turn(self._user, self._referee, ability["turns"], self._level, targets)
        elif "shots" in ability:
            count = min(self._total(ability["shots"], "for how many there are"), _MOST_SHOTS)
            for number in range(count):
                label = f"Shot {number + 1}" if count > 1 else ""
                self._strike([targets[number % len(targets)]] if targets else [], label, number < max(len(targets), 1))
        elif "attack" in ability and "blast_radius" not in ability and len(targets) > 1:
            for target in targets:
                self._strike([target])
        else:
            self._strike(targets)

    def take_hold(self, target: CreatureBody) -> None:
        """Applies only what lasts, as if every roll had gone the user's way."""
        self._lasting.apply(target, self._roll_setting())

    def _strike(self, targets: Sequence[Target], label: str = "", is_first_at_them: bool = True) -> None:
        """An attack is against the first target. In a blast that one is hit in full, and the others may save."""
        times, struck, sneak = 1, None, None
        if "attack" in self._ability and not (targets and self._is_harmless_to(targets[0])):
            times, sneak = self._attack(targets[0] if targets else None, label, is_first_at_them)
            is_a_blast = "blast_radius" in self._ability
            if not (times or is_a_blast):
                return
            if is_a_blast:
                struck, times = targets[0] if times and targets else None, 1
        reached = [each for each in self._within_its_hit_dice(targets) if self._reaches(each)]
        if targets and not reached:
            return
        rolls = self._roll_amounts(times, reached, joins=bool(label) and "attack" in self._ability)
        if sneak and reached and self._allows_a_sneak_attack(reached[0]):
            rolls = self._with_sneak_attack(rolls, sneak)
        for target in reached:
            is_halved = self._ability["others_take_half"] and target is not targets[0]
            self._affect(target, rolls, target is not struck, is_halved)
        if not targets and "save" in self._ability:
            save = self._ability["save"].capitalize()
            self._referee.note(self._user, "The save is {save}, DC {dc}.", save=save, dc=self._dc)

    def _within_its_hit_dice(self, targets: Sequence[Target]) -> Sequence[Target]:
        """Gives the targets that the ability's Hit Dice cover.

        A target that it could not affect uses up none of them.
        """
        if "hit_dice_in_all" not in self._ability:
            return targets
        fit = [each for each in targets if not each.is_out and outcomes.can_be_affected(each, self._ability, False)]
        taken = outcomes.weakest_first(fit, self._ability["hit_dice_in_all"])
        for each in (passed_over := [each for each in fit if each not in taken]):
            self._referee.announce(each, "It does nothing to {unit}.")
        return [each for each in targets if each not in passed_over]

    def _attack(self, target: Target | None, label: str, is_announced: bool) -> tuple[int, Dice | None]:
        """Gives how many times the damage is rolled, which is 0 for a miss, and any sneak attack still to be rolled."""
        user, sort = self._user, self._ability["attack"]
        is_melee, is_touch = sort in ("touch", "unarmed"), sort in ("touch", "ranged_touch")
        weapon = user.unarmed_strike() if sort == "unarmed" else None
        if weapon is None:
            bonus = self._attack_bonus(is_melee)
            threat = 20 if "damage" in self._ability or "healing" in self._ability else _NEVER_THREATENS
            weapon = Weapon(
                "",
                self._usable.name,
                (bonus,),
                None,
                threat,
                is_touch=is_touch,
                is_melee=is_melee,
                is_thrown=not is_melee,
            )
        declared = attack_inputs.declare_target(user, target.id if target else None, is_melee, 0, {}, is_touch)
        attack = attack_inputs.attack_on(user, self._referee, declared, weapon, 0, 0)
        bonus = weapon.bonuses(is_full=False)[0]
        attack.modifiers.pop("point blank", None)  # No distance is asked for.
        if is_announced:
            attack.announce(weapon, [bonus])
        is_first_shot, self._has_attacked = not self._has_attacked, True
        if weapon.damage is None:
            return attack.roll_to_hit(weapon, bonus, label)[0], attack.sneak_attack if is_first_shot else None
        before = target.strength_left if target else 0
        has_wounded = attack.roll(weapon, bonus, label) and (target is None or target.strength_left < before)
        return (1 if has_wounded else 0), None

    def _attack_bonus(self, is_melee: bool) -> int:
        """An ability is no full attack, so Rapid Shot costs it nothing."""
        user = self._user
        if is_melee:
            return user.figure("melee_attack") + talents_of(user.sheet).finesse_gain
        is_a_better_throw = self._usable.is_thrown and THROWN_ATTACK in user.sheet.stats
        return user.figure(THROWN_ATTACK if is_a_better_throw else "ranged_attack") + user.rapid_shot_penalty

    def _allows_a_sneak_attack(self, target: Target) -> bool:
        """A ray or a touch that deals damage can find a vital spot, as a weapon can. A blast or a flask cannot."""
        is_aimed = self._usable.is_magic and "blast_radius" not in self._ability
        return is_aimed and "damage" in self._ability and not self._is_reversed_for(target)

    def _with_sneak_attack(self, rolls: _Rolls, dice: Dice) -> _Rolls:
        throw = self._referee.throw(dice, "for the sneak attack", self._user)
        self._referee.note(self._user, "Sneak attack adds {damage}.", joins=True, damage=throw.total)
        return replace(rolls, amount=rolls.amount + throw.total, worse=rolls.worse + throw.total)

    def _is_reversed_for(self, target: Target) -> bool:
        """Says whether the ability's healing harms this target, or its damage heals it."""
        energy = _HARMS_THE_UNDEAD if "healing" in self._ability else _HEALS_THE_UNDEAD
        return self._ability.get("damage_type") == energy and target.creature_type == "undead"

    def _is_harmless_to(self, target: Target) -> bool:
        is_harmless = self._ability["is_harmless"] or self._ability["reaches"] == "self"
        return is_harmless != self._is_reversed_for(target) and not outcomes.hinders(self._ability, self._user, target)

    def _reaches(self, target: Target) -> bool:
        if target.is_out:
            return False
        if not outcomes.can_be_affected(target, self._ability, self._is_reversed_for(target)):
            self._referee.announce(target, "It does nothing to {unit}.")
            return False
        if self._is_harmless_to(target):
            return True
        harm = Harm(0, self._ability.get("damage_type", ""), self._usable.is_magic)
        deals_damage = "damage" in self._ability or "healing" in self._ability
        is_a_blow = self._ability.get("attack") == "unarmed"  # The blow itself has had to get through.
        if (
            (deals_damage or not harm.is_magic)
            and not is_a_blow
            and target.slips_through(self._referee, harm, self._user)
        ):
            return False
        if self._usable.meets_resistance and target.id not in self._has_beaten_resistance:
            has_beaten = beats_spell_resistance(self._user, self._referee, self._level, target)
            self._has_beaten_resistance[target.id] = has_beaten
        return self._has_beaten_resistance.get(target.id, True)

    def _dice(self, amount: GrowingAmount) -> Dice:
        return dice_of(amount, self._level, self._user.sheet)

    def _total(self, amount: GrowingAmount, purpose: str) -> int:
        return self._referee.total(self._dice(amount), purpose, self._user)

    def _roll_amounts(self, times: int, reached: Sequence[Target], joins: bool) -> _Rolls:
        ability, amount, worse, untyped = self._ability, 0, 0, 0
        usual = [each for each in reached if not self._is_worse_for(each)]
        if "untyped_damage" in ability:
            untyped = self._roll(ability["untyped_damage"], times, False, joins)
        if (grows := ability.get("damage") or ability.get("healing")) and (usual or not reached):
            heals = [("healing" in ability) != self._is_reversed_for(each) for each in usual]
            amount = self._roll(grows, times, all(heals) if heals else "healing" in ability, joins)
        if len(usual) < len(reached) and (grows := ability.get("worse_damage", grows)):
            worse = self._roll(grows, times, False, joins)
        return _Rolls(amount + untyped, self._roll_setting(), worse + untyped, untyped)

    def _is_worse_for(self, target: Target) -> bool:
        return target.creature_type in self._ability["worse_for"] and not outcomes.is_neutral_to(target, self._ability)

    def _roll(self, amount: GrowingAmount, times: int, is_healing: bool, joins: bool) -> int:
        referee, user, dice, first = self._referee, self._user, self._dice(amount), len(self._referee.faces)
        total = sum(
            referee.total(dice, f"for {dice} {'healing' if is_healing else 'damage'}", user) for _ in range(times)
        )
        throw = referee.thrown_since(first, total, dice)
        if not is_healing:
            referee.tell(DamageRolled(user.id, total, throw, times, (), self._ability["is_nonlethal"], joins=joins))
        elif dice.terms:
            referee.tell(Rolled(user.id, "healing", throw))
        return total

    def _roll_setting(self) -> int:
        return max(self._total(self._ability["setting"], "for its strength"), 1) if "setting" in self._ability else 1

    def _saves(self, target: Target) -> bool:
        school = self._usable.school
        threats = [*self._ability["natures"], *((SPELLS, school) if school else ())]
        is_of_another_type = target.creature_type != talents_of(self._user.sheet).defenses.creature_type
        bonus = self._ability.get("other_types_save_at", 0) if is_of_another_type else 0
        return target.saves_against(self._referee, self._ability["save"], self._dc, self._user, threats, bonus)

    def _affect(self, target: Target, rolls: _Rolls, may_save: bool, is_halved: bool) -> None:
        ability, is_neutral = self._ability, outcomes.is_neutral_to(target, self._ability)
        must_save = may_save and "save" in ability and not self._is_harmless_to(target)
        has_saved = must_save and self._saves(target)
        rolled = rolls.worse if self._is_worse_for(target) else rolls.amount
        amount = rolled // 2 if is_halved or is_neutral else rolled
        if ("healing" in ability) != self._is_reversed_for(target):
            outcomes.heal(target, self._referee, amount)
        elif (damage := self._damage_to(target, amount, must_save, has_saved)) is not None:
            self._deal(target, damage, Fraction(rolls.untyped, rolled or 1))
        if not isinstance(target, CreatureBody) or target.is_out or self._is_reversed_for(target) or is_neutral:
            return
        if not has_saved:
            self._lasting.apply(target, rolls.setting)
        else:
            self._lasting.apply_after_a_save(target)

    def _deal(self, target: Target, damage: int, untyped_share: Fraction) -> None:
        ability, radius = self._ability, self._ability.get("blast_radius", 0)
        life = target.values["hit_points"] + target.values["temporary"] if isinstance(target, CreatureBody) else None
        if ability["leaves_a_hit_point"] and life is not None:
            damage = max(min(damage, life - 1), 0)
        harm = Harm(damage, "", self._usable.is_magic, ability["is_nonlethal"], fills_an_area=fills_an_area(ability))
        untyped = damage - damage // 2 if ability["is_half_untyped"] else int(damage * untyped_share)
        extras = (replace(harm, amount=untyped),) if untyped else ()
        harm = replace(harm, amount=damage - untyped, type=ability.get("damage_type", ""), extras=extras)
        dealt = target.suffer(self._referee, replace(harm, blast_radius=radius), self._squares)
        if ability["feeds_its_user"] and life is not None and dealt and not self._user.is_out:
            self._lasting.feed_its_user(min(dealt, life - DEAD_AT))

    def _damage_to(self, target: Target, rolled: int, must_save: bool, has_saved: bool) -> int | None:
        """Gives None if the target takes no damage that needs telling."""
        ability = self._ability
        if has_saved and "damage_on_save" in ability:
            throw = self._referee.throw(self._dice(ability["damage_on_save"]), "for its lesser damage", self._user)
            self._referee.tell(DamageRolled(self._user.id, throw.total, throw, joins=True))
            return throw.total
        if not ("damage" in ability or "healing" in ability) or (has_saved and ability["save_does"] == "negates"):
            return None
        if not must_save or ability["save_does"] != "half":
            return rolled
        if ability["save"] == "reflex":
            return target.after_evasion(rolled, has_saved)
        return rolled // 2 if has_saved else rolled
