"""What ground units share: the weapons that they carry, and being strafed or caught in a blast."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from sheets.core.dice import MOST_DICE, Dice
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.core.value import Ruling, show
from sheets.core.words import listed
from sheets.engine.controls import AttackFigures, Control
from sheets.engine.inputs import KeptFor, choice, kept, rare, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, plain_die
from sheets.engine.state import Condition
from sheets.systems.battle.combatant import DAMAGE
from sheets.systems.d20.attacks import rulings
from sheets.systems.d20.attacks.harm import ENERGIES, PHYSICAL_TYPES, Harm
from sheets.systems.d20.attacks.target import Approach, Target
from sheets.systems.d20.attacks.ties import ArmedTies
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.attacks.weapon import Routines, Weapon
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.ground.blasts import plain_blast_damage
from sheets.systems.d20.open_d20 import roll_open_d20

SOURCE = kept(
    rare(choice("Source", ["ground", "fighter"], "From a fighter, give hit boxes. Each is a d10.", default="ground")),
    KeptFor.FOR_THE_TABLE,
)
VEHICLE_HIT = {
    "damage": DAMAGE,
    "squares": rare(whole("Squares covered", 1, 100_000, about="More than 1 for a blast.", default=1)),
    "source": SOURCE,
}
ENERGY_TYPE = rare(choice("Type", [*PHYSICAL_TYPES, *ENERGIES, "force"], "Energy and force never meet DR."))


def rolled_if_strafed(unit: Target, referee: Referee, damage: int, source: str) -> int:
    if source != "fighter":
        return damage
    if damage > MOST_DICE:
        raise Refusal(f"A strafing hit is at most {MOST_DICE:,} hit boxes.")
    rolled = referee.total(Dice.of(damage, 10), "for strafing", None)
    referee.note(unit, "Strafing rolls {boxes}d10: {rolled:,}.", boxes=damage, rolled=rolled)
    return rolled


class Armed(Target):
    VIEW: ClassVar[type[ArmedView]] = ArmedView
    view: ArmedView
    TIES: ClassVar[type[ArmedTies]] = ArmedTies
    ties: ArmedTies
    GUN_ACTION = "fire"
    A_GUNNER_SERVES_EVERY_GUN = True
    RULINGS = tuple(each for each in vars(rulings).values() if isinstance(each, Ruling))

    @property
    def is_grappling(self) -> bool:
        return False

    def after_dr(
        self, referee: Referee, damage: int, dr: int, squares: int, source: str, name: str = "DR", energy: int = 0
    ) -> int:
        """`energy` is further damage, which DR does not stop."""
        if energy and not damage:
            damage, dr, energy = energy, 0, 0
        damage = rolled_if_strafed(self, referee, damage, source)
        area_damage = self.campaign.house_rule("area_damage")
        left = plain_blast_damage(damage, squares, dr, area_damage)
        if dr or squares > 1:
            spread = "{damage:,} on each of {squares:,} squares" if squares > 1 else "{damage:,}"
            facts = {"damage": damage, "squares": squares, "dr": dr, "left": left}
            less = "less {name} {dr} on each" if squares > 1 and area_damage == "per_square" else "less {name} {dr}"
            referee.note(self, f"{spread}, {less}, leaves {{left:,}}.", False, name=name, **facts)
            if energy:
                referee.note(self, "Energy adds {energy:,}.", joins=True, energy=energy * squares)
        return left + energy * squares

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        return self.view.weapons

    def routines(self) -> Routines:
        return {}

    def action_for_all(self, weapons: Iterable[Weapon]) -> str:
        """A routine with a blow in it is an attack in melee, though the other hand fires a pistol."""
        return "attack" if any(each.is_melee for each in weapons) else self.GUN_ACTION

    def routines_for(self, action: str) -> Routines:
        return {key: each for key, each in self.routines().items() if self.action_for_all(each[1]) == action}

    @property
    def rapid_shot_penalty(self) -> int:
        """Gives the penalty that the Rapid Shot switch has put on every ranged attack on the sheet."""
        return range_and_modes.RAPID_SHOT_PENALTY if "rapid_shot" in self.sheet.traits else 0

    def _attack_stat(self, weapon: Weapon) -> Stat:
        return self.sheet.stats.get(f"{weapon.key}.attack") or self.sheet.stats[weapon.key]

    @property
    def gun_places(self) -> Sequence[str]:
        return list(dict.fromkeys(each.place for each in self.view.weapons.values())) if self.is_vehicle else ()

    def spare_rounds(self, sort: str) -> int | None:
        """Gives None if the unit does not count this sort of ammunition."""
        return None

    def draw_rounds(self, sort: str, count: int) -> None:
        pass

    def counted_loads(self) -> list[str]:
        """A full clip is counted too, if its rounds come out of the gear."""
        guns = (each for each in self.weapons.values() if each.clip in self.gauges)
        from_gear = [each.clip for each in guns if self.spare_rounds(each.feeds_on) is not None]
        return list(dict.fromkeys([*super().counted_loads(), *from_gear]))

    def loaded_with(self, stored_as: str) -> str:
        guns = (each for each in self.weapons.values() if each.firearm_id)
        return next((each.feeds_on for each in guns if self.view.key_of_rounds_in(each) == stored_as), "")

    def put_away(self, sort: str, amount: int) -> None:
        if sort and amount and self.spare_rounds(sort) is not None:
            self.return_rounds(sort, amount)

    def return_rounds(self, sort: str, count: int) -> None:
        pass

    def good_for_one_blow(self) -> list[Condition]:
        return []

    def wasted_on(self, foe: Defenses) -> list[Condition]:
        """Gives the unit's conditions that help only against another sort of foe, as a smite does."""
        return []

    def sneak_attack(self) -> Dice | None:
        return None

    def favored_enemy_bonus(self, foe: Defenses) -> int:
        return 0

    def holds_a_chain_gun(self, referee: Referee, dc: int) -> bool:
        return True

    def after_exertion(self, referee: Referee) -> None:
        pass

    def hit(self, referee: Referee, damage: int, *args: Any, **kwargs: Any) -> int:
        """Gives the damage that got through."""
        raise NotImplementedError

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        section = {"section": approach.section} if approach.section in self.sections else {}
        squares = self.squares_reached_by(harm, approach.squares)
        solid = harm.amount if harm.meets_dr else 0
        return self.hit(referee, solid, squares=squares, energy=harm.total - solid, **section)

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        squares = min(squares, self.squares or squares)
        damage = damage // 2 if self.reflex_save(referee, dc) else damage
        if Harm(damage, type).meets_dr or self.RESISTS_ENERGY_TOO:
            self.hit(referee, damage, squares=squares)
        else:
            self.hit(referee, 0, squares=squares, energy=damage)

    def rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        rolls = {
            key: Roll(stats[key].title, stats[key], roll_open_d20 if key != "reflex" else plain_die(20), True)
            for key in ("reflex", "piloting", "grapple")
            if key in stats
        }
        return rolls | self.weapon_rolls()

    def weapon_rolls(self) -> dict[str, Roll]:
        attacks = [*self.view.attack_stats, *map(self._attack_stat, self.weapons.values())]
        return {stat.key: Roll(stat.title, stat, roll_open_d20) for stat in attacks} | dict(self.view.dice_rolls)

    def action_for(self, weapon: Weapon) -> str:
        return "attack" if weapon.is_melee else self.GUN_ACTION

    def controls(self) -> Iterator[Control]:
        normal = self.campaign.sheet_of(self.record).stats
        for key, weapon in self.weapons.items():
            stat, attacks = self._attack_stat(weapon), tuple(weapon.attacks)
            bonuses = show(attacks, signed=True) if "single" in weapon.modes else f"{attacks[0]:+} base"
            figure = f"{bonuses}  {weapon.damage_text}"
            spare = self.spare_rounds(weapon.feeds_on)
            clip = self.pool(weapon.clip)
            notes = [
                f"{clip.left:,}/{clip.most:,}" if clip else "",
                f"{spare} spare" if spare is not None else "",
                f"{weapon.increment} ft" if weapon.increment else "",
            ]
            is_moved = any(
                normal[each].figure != self.sheet.stats[each].figure
                for each in (f"{key}.attack", f"{key}.damage")
                if each in normal and each in self.sheet.stats
            )
            action, note = self.action_for(weapon), ", ".join(filter(None, notes))
            yield Control(
                Panel.ATTACKS,
                weapon.name,
                figure,
                action,
                {"weapon": key},
                stat,
                asks=True,
                is_highlighted=is_moved,
                note=note,
                about=self._described(weapon),
                pool=clip,
                attack=AttackFigures(bonuses, weapon.damage_text, _details(weapon, spare), weapon.is_melee),
            )

    def _described(self, weapon: Weapon) -> str:
        critical = range_and_modes.critical_text(weapon.threat, weapon.multiplier)
        parts = [
            critical if critical != "20/×2" else "",
            "touch" if weapon.is_touch else "",
            "nonlethal" if weapon.is_nonlethal else "",
        ]
        parts += [f"increment {weapon.increment} ft" if weapon.increment else "", weapon.effect]
        parts += [weapon.energy, f"blast {weapon.blast_radius} ft" if weapon.blast_radius else ""]
        parts += [f"holds {self.gauges[weapon.clip].most}"] if weapon.clip in self.gauges else []
        parts += [f"{listed(weapon.modes, 'or')} fire"] if set(weapon.modes) - {"single"} else []
        return ", ".join(filter(None, parts))


def _details(weapon: Weapon, spare_rounds: int | None) -> tuple[str, ...]:
    details = [
        range_and_modes.critical_text(weapon.threat, weapon.multiplier) if weapon.damage else "",
        f"{weapon.increment} ft" if weapon.increment else "",
        *weapon.attachments,
        "touch" if weapon.is_touch else "",
        "nonlethal" if weapon.is_nonlethal else "",
        weapon.energy,
        f"blast {weapon.blast_radius} ft" if weapon.blast_radius else "",
        weapon.effect,
        f"{spare_rounds} spare" if spare_rounds is not None else "",
    ]
    return tuple(filter(None, details))
