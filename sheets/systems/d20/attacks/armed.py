"""What ground units share: the weapons that they carry, and being strafed or caught in a blast."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sheets.core.dice import MOST_DICE, Dice
from sheets.core.errors import Refusal
from sheets.core.paths import undotted, value_at
from sheets.core.value import on_integers, show
from sheets.engine.controls import Control
from sheets.engine.inputs import choice, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls, plain_die
from sheets.engine.state import Gauge, lasting_names
from sheets.engine.unit import DAMAGE
from sheets.systems.d20.attacks import rulings
from sheets.systems.d20.attacks.target import Approach, Target
from sheets.systems.d20.attacks.weapon import Routines, Weapon, firearms_of
from sheets.systems.d20.firearms.shooting import critical_text
from sheets.systems.d20.ground.blasts import blast_damage
from sheets.systems.d20.open_d20 import roll_open_d20

SOURCE = choice("Source", ["ground", "fighter"], "From a fighter, give hit boxes. Each is a d10.", default="ground")
VEHICLE_HIT = {
    "damage": DAMAGE,
    "squares": whole("Squares covered", 1, 100_000, about="More than 1 for a blast.", default=1),
    "source": SOURCE,
}
_blast_damage = on_integers(blast_damage)


def rolled_if_strafed(referee: Referee, damage: int, source: str) -> int:
    if source != "fighter":
        return damage
    if damage > MOST_DICE:
        raise Refusal(f"A strafing hit is at most {MOST_DICE:,} hit boxes.")
    rolled = referee.total(Dice.of(damage, 10), "for strafing")
    referee.say(f"Strafing rolls {damage}d10: {rolled}.")
    return rolled


class Armed(Target):
    GUN_ACTION = "fire"

    def after_dr(self, referee: Referee, damage: int, dr: int, squares: int, source: str, name: str = "DR") -> int:
        damage = rolled_if_strafed(referee, damage, source)
        left = _blast_damage(damage, squares, dr, self.campaign.house_rule("area_damage"))
        if dr or squares > 1:
            referee.say(f"{damage}{f' on each of {squares} squares' * (squares > 1)}, less {name} {dr}, leaves {left}.")
        return left

    def make_weapons(self) -> Iterable[Weapon]:
        return firearms_of(self.record, self.sheet, self.campaign)

    def weapon_gauges(self) -> dict[str, Gauge]:
        """Every subclass calls this for its gauges, which is when its weapons are read off the sheet."""
        self.weapons = {each.key: each for each in self.make_weapons()}
        guns = [each for each in self.weapons.values() if each.lasting_name]
        return {
            gun.clip: Gauge.pool(
                f"{gun.name} ammo",
                self.design(f"{gun.key}.clip"),
                f"{gun.key}.clip",
                sort="stores",
                kept_as=name,
                ruling=rulings.GEAR_AMMUNITION,
            )
            for gun, name in zip(guns, lasting_names("ammo", (each.lasting_name for each in guns)), strict=True)
        }

    def routines(self) -> Routines:
        return {}

    def gunner_shift(self, weapon: Weapon) -> int:
        """For a vehicle, how much better than its sheet says the one at this weapon is just now."""
        mount = ".".join(weapon.key.split(".")[:2])
        seat, skill = (
            ("gunner", "flight_skill")
            if mount == weapon.key == "turret_attack"
            else (f"{mount}.operator", "ranged_attack")
        )
        if not self.is_vehicle or (self.table.is_battle and "boarded" not in self.ties):
            return 0
        aboard = {self.seat_of(each): each for each in self.occupants() if not each.is_helpless}
        holder = value_at(self.record, undotted(seat))
        if (gunner := aboard.get(seat) or aboard.get("spare gunner")) is None:
            if f"manned {seat}" in self.ties or (not self.table.is_battle and holder in self.table.companions):
                raise Refusal(f"Nobody who can act is at the {weapon.name}. Someone can get in as a gunner.")
            return 0
        linked = self.campaign.find(holder) if holder else None
        typed = self.record["gunnery"] if seat == "gunner" else value_at(self.record, undotted(f"{mount}.attack"))
        usual = int(self.campaign.sheet_of(linked).number(skill)) if linked else int(typed)
        return gunner.design(skill) - usual if skill in gunner.sheet.stats else 0

    def spare_rounds(self, sort: str) -> int | None:
        """None if they are not counted."""
        return None

    def draw_rounds(self, sort: str, count: int) -> None:
        pass

    def sneak_attack(self) -> Dice | None:
        return None

    def holds_a_chain_gun(self, referee: Referee, dc: int) -> bool:
        return True

    def after_exertion(self, referee: Referee) -> None:
        pass

    def hit(self, referee: Referee, damage: int, *args: Any, **kwargs: Any) -> int:
        """Gives the damage that got through."""
        raise NotImplementedError

    def take_attack(self, referee: Referee, damage: int, approach: Approach) -> int:
        section = {"section": approach.section} if approach.section in self.sections else {}
        return self.hit(referee, damage, **section)

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        squares = min(squares, self.design("squares")) if "squares" in self.sheet.stats else squares
        self.hit(referee, damage // 2 if self.reflex_save(referee, dc) else damage, squares=squares)

    def rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        rolls = {
            key: Roll(stats[key].title, stats[key], roll_open_d20 if key != "reflex" else plain_die(20), True)
            for key in ("reflex", "piloting", "grapple")
            if key in stats
        }
        return rolls | self.weapon_rolls()

    def weapon_rolls(self) -> dict[str, Roll]:
        attacks = (stat for key, stat in self.sheet.stats.items() if key.endswith((".attack", "turret_attack")))
        return {stat.key: Roll(stat.title, stat, roll_open_d20) for stat in attacks} | dice_rolls(self.sheet)

    def action_for(self, weapon: Weapon) -> str:
        return "attack" if weapon.is_melee else self.GUN_ACTION

    def controls(self) -> Iterator[Control]:
        normal = self.campaign.sheet_of(self.record).stats
        for key, weapon in self.weapons.items():
            stat = self.sheet.stats.get(f"{key}.attack") or self.sheet.stats.get(key)
            is_aimed = "single" in weapon.modes
            bonuses = show(tuple(weapon.attacks), signed=True) if is_aimed else f"{weapon.attacks[0]:+} base"
            figure = f"{bonuses}  {weapon.damage or ''}"
            spare = self.spare_rounds(weapon.feeds_on)
            notes = [self.reading(weapon.clip).replace(" of ", "/") if weapon.clip in self.gauges else ""]
            notes += [f"{spare} spare" if spare is not None else "", f"{weapon.increment} ft" * bool(weapon.increment)]
            is_moved = any(
                normal[each].figure != self.sheet.stats[each].figure
                for each in (f"{key}.attack", f"{key}.damage")
                if each in normal and each in self.sheet.stats
            )
            action, note = self.action_for(weapon), ", ".join(filter(None, notes))
            yield Control(
                "Attacks",
                weapon.name,
                figure,
                action,
                {"weapon": key},
                stat,
                True,
                is_moved,
                note,
                self._described(weapon),
            )

    def _described(self, weapon: Weapon) -> str:
        critical = critical_text(weapon.threat, weapon.multiplier)
        parts = [critical * (critical != "20/×2"), "touch" * weapon.is_touch, "nonlethal" * weapon.is_nonlethal]
        parts += [f"increment {weapon.increment} ft" * bool(weapon.increment), weapon.effect]
        parts += [f"holds {self.gauges[weapon.clip].most}"] if weapon.clip in self.gauges else []
        return ", ".join(filter(None, [*parts, *(each for each in weapon.modes if list(weapon.modes) != ["single"])]))
