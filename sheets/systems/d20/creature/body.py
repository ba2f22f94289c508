"""A creature as a target: its AC, and what its defenses let through."""

from collections.abc import Collection
from dataclasses import replace

from sheets.core.sheet import Sheet
from sheets.core.value import Number
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.attacks.armed import rolled_if_strafed
from sheets.systems.d20.attacks.harm import GHOST_TOUCH, MAGIC, NEVER_MEET_DR, TOUCH_THE_INCORPOREAL, Harm
from sheets.systems.d20.attacks.target import COVER, Approach, DeclaredTarget, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.character.armor_class import loses_dexterity
from sheets.systems.d20.creature.conditions import entry_for
from sheets.systems.d20.creature.wounds import ON_A_LISTING_DECK, Health, WoundedCreature
from sheets.systems.d20.defenses.creature_types import CANNOT_BE_FLANKED, INCORPOREAL, NO_VITALS
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.defenses.wards import AC, ward_bonus
from sheets.systems.d20.fighter.flight import flight_level
from sheets.systems.d20.sizes import squares_filled
from sheets.systems.d20.talents import talents_of

_CAR_DR = 10
_PASSES_THROUGH_ON = 50
_MASSIVE_DAMAGE = 50
_LEVELS_TO_OUTFLANK = 4
_UNSEEN = ("unseen", "blinking")
_NOT_IN_A_SEAT = ("rapid_shot_switch", ON_A_LISTING_DECK.id)


class CreatureBody(WoundedCreature):
    def hit(
        self,
        referee: Referee,
        damage: int,
        nonlethal: bool = False,
        dr: int | None = None,
        source: str = "ground",
        type: str | None = None,
    ) -> int:
        """`dr` takes the place of the creature's own. The type may also be a weapon's quality, such as silver."""
        damage, is_energy = rolled_if_strafed(self, referee, damage, source), type in NEVER_MEET_DR
        counts_as = frozenset((type,) if type and not is_energy else ())
        harm = Harm(damage, type if type and is_energy else "", is_nonlethal=nonlethal, counts_as=counts_as)
        return self._take_harm(referee, harm, dr, self.figure("strafe_dr") if source == "fighter" else 0)

    def take_without_dr(self, referee: Referee, damage: int, is_nonlethal: bool = False, joins: bool = False) -> int:
        return self._take_harm(referee, Harm(damage, is_nonlethal=is_nonlethal), 0, joins=joins)

    def _take_harm(self, referee: Referee, harm: Harm, dr: int | None, further_dr: int = 0, joins: bool = False) -> int:
        """Gives the damage that got through its defenses."""
        defenses = self.view.defenses
        if defenses.lets_weapons_through and not (harm.type or harm.extras or dr or further_dr or referee.is_listening):
            self.wound(harm.amount, harm.is_nonlethal)
            return harm.amount
        lethal, nonlethal, stopped, stopped_by, is_worsened = defenses.meet(harm, dr, further_dr)
        if is_worsened:
            referee.note(self, "{unit} is vulnerable, and takes half as much again.", joins=joins)
        self.wound(lethal)
        if nonlethal:
            self.wound(nonlethal, is_nonlethal=True)
        is_all_nonlethal = not lethal and (nonlethal > 0 or harm.is_nonlethal)
        referee.damaged(self, lethal or nonlethal, stopped, stopped_by, is_all_nonlethal, joins=joins)
        if lethal and nonlethal:  # A second event of damage would show every player that it regenerates.
            referee.note(self, "That counts {amount} nonlethal besides.", joins=True, amount=nonlethal)
        if lethal >= _MASSIVE_DAMAGE and self.is_living and not self.is_out:
            warning = "Massive damage calls for Fortitude DC 15, at {bonus:+}, or death."
            referee.note(self, warning, joins=True, bonus=self.figure("fortitude"))
        return lethal + nonlethal

    def take_damage(self, referee: Referee, damage: int) -> None:
        self.take_without_dr(referee, damage)

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        self._take_area_damage(referee, Harm(damage, type, fills_an_area=True), dc, 1, None)

    def take_impact(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        self._take_area_damage(referee, Harm(damage, fills_an_area=True), dc, squares, 0)

    def _take_area_damage(self, referee: Referee, harm: Harm, dc: int, squares: int, dr: int | None) -> None:
        if self.is_out or self.slips_through(referee, harm, None):
            return
        self.refresh()
        damage = self.after_evasion(harm.amount, self.reflex_save(referee, dc)) if dc else harm.amount
        if (squares := min(squares, self.squares)) > 1:
            referee.note(self, "It counts for each of {squares} squares.", joins=dc > 0, squares=squares)
        self._take_harm(referee, replace(harm, amount=squares * damage), dr, joins=dc > 0)

    def after_evasion(self, damage: int, has_saved: bool) -> int:
        traits = () if self.is_defenseless else self.sheet.traits
        if has_saved and ("improved_evasion" in traits or "evasion" in traits):
            return 0
        return damage // 2 if has_saved or "improved_evasion" in traits else damage

    def suffer(self, referee: Referee, harm: Harm, squares: int | None = None) -> int:
        return self._take_harm(referee, harm, None, joins=True)

    def slips_through(self, referee: Referee, harm: Harm, by: Combatant | None) -> bool:
        if not self.view.defenses.is_incorporeal or (isinstance(by, CreatureBody) and by.view.defenses.is_incorporeal):
            return False
        if harm.type in TOUCH_THE_INCORPOREAL or GHOST_TOUCH in harm.counts_as:
            return False
        if harm.is_magic or MAGIC in harm.counts_as:
            roll = referee.roll(100, "to see whether it takes hold", by)
            referee.note(by or self, "The d% is {roll}.", joins=True, roll=roll)
            if roll > _PASSES_THROUGH_ON:
                return False
        referee.announce(self, "It passes through {unit}.", joins=True)
        return True

    def is_immune_to(self, natures: Collection[str], condition_id: str = "") -> bool:
        """It is asked of an ability's natures, or of a listed condition. Immunity to mind effects covers fear."""
        entry = entry_for(self, condition_id) if condition_id else None
        threats = {*natures, *([entry["kept_off_by"]] if entry and "kept_off_by" in entry else [])}
        return not (threats | {"mind"} if "fear" in threats else threats).isdisjoint(self.view.defenses.immunities)

    def favored_enemy_bonus(self, foe: Defenses) -> int:
        favored = talents_of(self.sheet).favored_enemies
        return max((favored[each] for each in foe.enemy_types if each in favored), default=0) if favored else 0

    def unarmed_strike(self) -> Weapon | None:
        return next((each for each in self.weapons.values() if each.is_unarmed), None)

    @property
    def squares(self) -> int:
        return squares_filled(self.view.defenses.size)

    def _sheet_against(self, attacker: Target) -> Sheet:
        """Dodge is for one foe, and a grapple leaves the creature open only to those outside it."""
        is_wrestling = self.is_grappling and attacker in self.grapplers()
        is_unwatched = self.ties.dodged_foe not in (None, attacker.id)
        entries = (entry_for(self, each.id) for each in (self.conditions if is_unwatched else ()))
        idle = [each["id"] for each in entries if each and each["against_one_foe"]]
        if is_wrestling:
            idle.append("grappling")
        if not idle:
            return self.sheet
        held = tuple(each for each in (*self.conditions, *self.implied) if each.id not in idle)
        return self.campaign.sheet_of(self.record, held)

    def seat_figures(self) -> dict[str, int]:
        """Rapid Shot is for a weapon in the hands, and a listing ship's own sheet has that penalty already."""
        self.refresh()
        held = (*self.conditions, *self.implied)
        sheet = self.view_under(tuple(each for each in held if each.id not in _NOT_IN_A_SEAT)).sheet

        def figure(*keys: str) -> int:
            """Gives the first of these stats that applies.

            An NPC lists only its trained skills, and may lack a score.
            """
            stats = (sheet.stats[key] for key in keys if key in sheet.stats)
            return next((int(sheet.number(each.key)) for each in stats if each.applies), 0)

        figures = {key: figure(key) for key in ("ranged_attack", "base_attack", "modifiers.str", "flight_skill")}
        figures["skills.piloting"] = piloting = figure("skills.piloting", "modifiers.dex")
        figures["flight_skill"] = figures["flight_skill"] or int(flight_level(Number(10 + piloting)))
        return figures | {"improved_critical": int(self.record.get("improved_critical", False))}

    def as_target(self, approach: Approach) -> DeclaredTarget:
        self.refresh()
        sheet = self._sheet_against(approach.attacker)
        traits = set(sheet.traits)

        def figure(key: str) -> int:
            return self.figure(key) if sheet is self.sheet else int(sheet.number(key))

        def hurt(referee: Referee, harm: Harm, further_dr: int) -> int:
            return self._take_harm(referee, harm, 0 if approach.ignores_dr else None, further_dr, joins=True)

        ac = figure("ac_against_melee" if approach.is_melee else "ac_against_ranged")
        if approach.is_touch:
            ac -= figure("ac") - figure("touch_ac")
        is_unready = approach.is_off_guard or any(each in approach.attacker.sheet.traits for each in _UNSEEN)
        is_surprised = is_unready and "uncanny_dodge" not in traits
        if is_surprised:
            ac -= figure("ac") - figure("flat_footed_ac")
        if wards := talents_of(sheet).wards:
            foe = talents_of(approach.attacker.sheet).defenses
            threats = [*foe.leanings, *([INCORPOREAL] if foe.is_incorporeal and approach.is_melee else [])]
            ac += ward_bonus(wards, AC, threats, sheet, "touch_ac" if approach.is_touch else "ac")
        vehicle = self.vehicle
        is_in_a_car = isinstance(vehicle, Target) and vehicle.gives_cover and vehicle is not approach.attacker.vehicle
        return DeclaredTarget(
            self,
            ac,
            hurt,
            cover=COVER if approach.has_cover or is_in_a_car else 0,
            cover_dr=_CAR_DR if is_in_a_car and not approach.has_cover else 0,
            has_vitals=NO_VITALS not in traits,
            is_off_guard=is_surprised or loses_dexterity(traits),
            can_be_flanked=CANNOT_BE_FLANKED not in traits
            and ("improved_uncanny_dodge" not in traits or self._can_be_outflanked_by(approach.attacker)),
            is_unseen="unseen" in traits,
            defenses=self.view.defenses,
        )

    def _can_be_outflanked_by(self, attacker: Target) -> bool:
        levels = talents_of(self.sheet).uncanny_dodge_levels or self.figure("level")
        return talents_of(attacker.sheet).sneak_attack_levels >= levels + _LEVELS_TO_OUTFLANK

    def after_exertion(self, referee: Referee) -> None:
        if self.health is Health.DISABLED and self.gauges["hit_points"].most > 0:
            referee.note(self, "The effort costs a hit point.")
            self.take_without_dr(referee, 1, joins=True)
