"""What every d20 unit is to an attack."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from sheets.core.errors import Refusal
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import targets_for
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.seats import refresh_crew
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.defenses.protection import NO_DEFENSES, Defenses
from sheets.systems.d20.defenses.wards import SAVES, ward_bonus
from sheets.systems.d20.ground.blasts import squares_covered
from sheets.systems.d20.talents import talents_of

COVER = 4
REFLEX_HALF = 15
ONE_ATTACK = "one_attack"


@dataclass(slots=True)
class Approach:
    """How an attack comes at its target.

    This class and the next are not frozen, which would make them slow to build.
    """

    attacker: "Target"
    is_melee: bool
    distance: int = 0
    is_crossing: bool = False
    section: str | None = None
    has_cover: bool = False
    ignores_dr: bool = False
    is_touch: bool = False
    is_off_guard: bool = False
    squares: int | None = None
    """How many of a vehicle's squares a blast covers, if the table has said."""


@dataclass(slots=True)
class DeclaredTarget:
    """A target as it stands when an attack is declared."""

    unit: "Target | None"
    """The unit is None if the target is not at the table."""
    ac: int | None
    """The AC is None if the table has not given one."""
    hurt: Callable[[Referee, Harm, int], int]
    """Takes the harm, and any further DR. Gives what was dealt."""
    cover: int = 0
    cover_dr: int = 0
    """If the cover has any DR, a shot that only the cover stops still hits."""
    has_vitals: bool = False
    is_off_guard: bool = False
    can_be_flanked: bool = True
    is_unseen: bool = False
    is_sure: bool = False
    defenses: Defenses = NO_DEFENSES

    @property
    def id(self) -> str:
        return self.unit.id if self.unit else ""


def off_the_table(ac: int | None, cover: bool, is_off_guard: bool) -> DeclaredTarget:
    return DeclaredTarget(
        None, ac, lambda _, harm, _dr: harm.amount, COVER if cover else 0, has_vitals=True, is_off_guard=is_off_guard
    )


class Target(Combatant):
    ENCLOSES: ClassVar[bool] = False
    """Those aboard cannot be aimed at."""
    IS_ASKED_FOR_ITS_SQUARES: ClassVar[bool] = False
    """It is so large that only the table can say how much of it is in a blast."""
    RESISTS_ENERGY_TOO: ClassVar[bool] = False
    """It has hardness in place of DR."""
    CAN_BE_RUN_OVER: ClassVar[bool] = True

    @property
    def gives_cover(self) -> bool:
        return False

    @property
    def dr_against_guns(self) -> int:
        """A gun's damage up to this amount does nothing to the vehicle. A creature's DR is among its defenses."""
        return 0

    @property
    def squares(self) -> int | None:
        """Gives how many squares the unit fills, if that is known."""
        return self.figure("squares") if "squares" in self.sheet.stats else None

    def end_what_lasts_one_attack(self, referee: Referee) -> int:
        """Ends each condition that lasts for one attack, and gives the attack bonus that was lost with them."""
        before = self.figure("melee_attack")
        for held in [each for each in self.conditions if ONE_ATTACK in each.traits]:
            self.end_condition(referee, held)
        self.refresh()
        return before - self.figure("melee_attack")

    def remind_of_its_surroundings(self, referee: Referee) -> None:
        """Before the unit attacks or is attacked, it tells of whatever the table must allow for."""

    def squares_in_a_blast(self, radius: int, given: int | None) -> int:
        """Gives how many times a vehicle takes a blast's damage. That is once if nobody knows its squares."""
        if not radius:
            return 1
        if given is None and self.IS_ASKED_FOR_ITS_SQUARES:
            raise Refusal(f"Say how many squares of {self.name} the blast covers, up to {squares_covered(radius):,}.")
        own = self.squares
        return min(own or given or 1, given or own or 1, squares_covered(radius))

    def squares_reached_by(self, harm: Harm, given: int | None) -> int:
        """A cone or a line has no radius, so it covers one square unless the table gives more."""
        if given and harm.fills_an_area and not harm.blast_radius:
            return min(given, self.squares or given)
        return self.squares_in_a_blast(harm.blast_radius, given)

    def armor_class(self, approach: Approach) -> int:
        return self.figure("ac")

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        """Gives the damage that got through."""
        raise NotImplementedError

    def as_target(self, approach: Approach) -> DeclaredTarget:
        def hurt(referee: Referee, harm: Harm, _dr: int) -> int:
            return 0 if harm.is_nonlethal or self.is_out else self.take_attack(referee, harm, approach)

        return DeclaredTarget(self, self.armor_class(approach), hurt, COVER if approach.has_cover else 0)

    @property
    def sections(self) -> Mapping[str, str]:
        """Gives the parts that can be aimed at, the usual one first."""
        return {}

    @property
    def can_cross(self) -> bool:
        """Says whether the unit is harder to hit when it is passing by."""
        return False

    def other(self, unit_id: str) -> "Target":
        unit = self.table[unit_id]
        assert isinstance(unit, Target)
        return unit

    def in_sight(self, *classes: type["Target"]) -> dict[str, str]:
        def is_hidden(unit: Combatant) -> bool:
            vehicle = unit.vehicle
            is_shut_in = isinstance(vehicle, Target) and vehicle.ENCLOSES and not vehicle.is_out
            return unit is self.vehicle or vehicle is self or (is_shut_in and vehicle is not self.vehicle)

        return {key: name for key, name in targets_for(self, *classes).items() if not is_hidden(self.table[key])}

    def reflex_save(self, referee: Referee, dc: int) -> bool:
        """A vehicle with no Reflex bonus fails."""
        if self.is_vehicle:
            refresh_crew(self)  # The same blast may have just hurt its driver.
        stat = self.sheet.stats.get("reflex")
        return dc > 0 and stat is not None and stat.applies and self.save(referee, "reflex", dc)

    def saves_against(
        self, referee: Referee, key: str, dc: int, source: Combatant, threats: Collection[str], bonus: int
    ) -> bool:
        """The DC is a figure of the source. A vehicle that lacks the save fails."""
        self.refresh()
        stat = self.sheet.stats.get(key)
        if stat is None or (self.is_vehicle and not stat.applies):
            return False
        threats = {*threats, *talents_of(source.sheet).defenses.leanings}
        more = ward_bonus(talents_of(self.sheet).wards, SAVES, threats, self.sheet, key)
        return self.save(referee, key, dc, more + bonus, source)

    def after_evasion(self, damage: int, has_saved: bool) -> int:
        """Gives what is left of damage that a Reflex save halves."""
        return damage // 2 if has_saved else damage

    @property
    def creature_type(self) -> str:
        """A vehicle has no creature type."""
        return talents_of(self.sheet).defenses.creature_type

    def slips_through(self, referee: Referee, harm: Harm, by: Combatant | None) -> bool:
        """Says whether the harm passes through the unit, as through an incorporeal creature, and announces it if so."""
        return False

    def suffer(self, referee: Referee, harm: Harm, squares: int | None = None) -> int:
        """Takes the harm of an ability or a blast, after any save. Gives the damage that got through."""
        return 0 if harm.is_nonlethal else self.take_attack(referee, harm, Approach(self, False, squares=squares))

    def be_caught_in(self, referee: Referee, blast: Harm, by: Combatant, squares: int | None) -> None:
        """Takes the blast of a shell that was aimed at someone else."""
        if self.is_out or self.slips_through(referee, blast, by):
            return
        self.refresh()
        has_saved = self.reflex_save(referee, REFLEX_HALF)
        extras = tuple(replace(each, amount=self.after_evasion(each.amount, has_saved)) for each in blast.extras)
        self.suffer(referee, replace(blast, amount=self.after_evasion(blast.amount, has_saved), extras=extras), squares)

    def save_bonus(self, key: str) -> int:
        return self.figure(key)

    def save(self, referee: Referee, key: str, dc: int, more: int = 0, source: Combatant | None = None) -> bool:
        what = f"a {key.capitalize()} save"
        face, bonus = referee.roll(20, f"for {what}", self), self.save_bonus(key) + more
        has_passed = face > 1 and face + bonus >= dc
        if referee.is_listening:
            throw, whose = referee.last_die(), source.id if source else ""
            referee.tell(
                Rolled(self.id, what, throw, bonus, dc, "DC", whose, has_passed=has_passed, is_in_plain_sight=True)
            )
        return has_passed

    def take_damage(self, referee: Referee, damage: int) -> None:
        raise NotImplementedError

    def people_aboard(self) -> list["Target"]:
        """Gives the occupants who have the AC and saves of the d20 rules."""
        return [each for each in self.occupants() if isinstance(each, Target)]

    def living_aboard(self) -> list[Combatant]:
        """They may be of any rule set."""
        return [each for each in self.occupants() if not each.is_out]
