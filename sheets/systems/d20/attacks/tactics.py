"""How d20 creatures and ground vehicles fight in a simulation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any

from sheets.engine.referee import Referee
from sheets.engine.tactics import Battery, Deed, Distance, Tactics
from sheets.systems.d20.attacks import melee, shots
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.estimates import mean_of_a_hit, squares_assumed
from sheets.systems.d20.attacks.target import Approach, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.open_d20 import attack_odds
from sheets.systems.d20.talents import talents_of

_WORTH_A_BULLET = 0.25
_MOST_BULLETS = 10
_MELEE_FEET = 5
_GUNS = (
    "A d20 unit uses the weapon and mode that deal the most on average, in full attacks. Auto fire goes on while a "
    "bullet has one chance in four. It reloads when its next best attack is under half as good. Nobody has cover."
)
_ON_FOOT = (
    "d20 characters roll initiative, and are out once they cannot act. One who must close to melee comes at double "
    "speed, and is shot at from the full distance. Nobody flanks, heals or flees."
)


@dataclass(frozen=True)
class _Choice:
    worth: float
    key: str
    mode: str = ""
    """The mode is empty for melee."""
    rounds: int = 0
    is_full_attack: bool = False


def _rounds_to_close(feet: int, speed: int) -> int | None:
    """Gives None for a unit that can never come within reach."""
    if feet <= _MELEE_FEET:
        return 1
    return ceil((feet - _MELEE_FEET) / (2 * speed)) if speed else None


class _HeldWeapons(Battery):
    """These are the weapons that one person or one gunner chooses among."""

    def __init__(self, unit: Armed, keys: Sequence[str], feet: int) -> None:
        self._unit, self._keys, self._feet, self.weapons = unit, keys, feet, len(keys)
        self._choices: dict[int, list[_Choice]] = {}
        self._arrives_in = _rounds_to_close(feet, 0 if unit.is_vehicle else unit.figure("speed"))

    def worth(self, foe: Target) -> float:
        return next((each.worth for each in self._against(foe)), 0)

    def _against(self, foe: Target) -> list[_Choice]:
        if id(foe.record) not in self._choices:
            found = (each for each in self._all_choices(foe) if each.worth > 0)
            self._choices[id(foe.record)] = sorted(found, key=lambda each: -each.worth)
        return self._choices[id(foe.record)]

    def _all_choices(self, foe: Target) -> Iterator[_Choice]:
        unit, weapons = self._unit, [self._unit.weapons[key] for key in self._keys]
        for gun in (each for each in weapons if not each.is_melee and foe.sheet.kind != "capital_ship"):
            if gun.reach is None or self._feet < gun.reach:
                yield from self._ways_to_fire(gun, foe)
        for key, (_, pistols) in unit.routines_for(unit.GUN_ACTION).items():
            if foe.sheet.kind != "capital_ship" and all(self._feet < (each.reach or 0) for each in pistols):
                yield _Choice(sum(self._mean(each, each.attacks, foe) for each in pistols), key, "single")
        if isinstance(foe, Armed) and self._arrives_in:
            blows = {each.key: [each] for each in weapons if each.is_melee}
            for key, used in (blows | {key: used for key, (_, used) in unit.routines_for("attack").items()}).items():
                yield _Choice(sum(self._mean(each, each.attacks, foe) for each in used) / self._arrives_in, key)

    def _ways_to_fire(self, gun: Weapon, foe: Target) -> Iterator[_Choice]:
        most = self._unit.gauges[gun.clip].most if gun.clip in self._unit.gauges else 1000
        for mode in gun.modes:
            bonuses = shots.bonuses_of(self._unit, gun, mode, 1, mode == "single")
            for bullets in range(2, min(most, _MOST_BULLETS) + 1) if mode == "auto" else ():
                longer = shots.bonuses_of(self._unit, gun, mode, bullets, False)
                bonuses = longer if self._chance(gun, longer[-1], foe) >= _WORTH_A_BULLET else bonuses
            if (rounds := gun.rounds_for(mode, bonuses)) <= most:
                turns = 2 if rounds == most and gun.reload else 1  # An emptied gun takes a turn to reload.
                yield _Choice(self._mean(gun, bonuses, foe) / turns, gun.key, mode, rounds, mode == "single")
        if "single" in gun.modes and len(gun.attacks) > 1:
            turns = 2 if most == 1 else 1
            yield _Choice(self._mean(gun, gun.bonuses(False), foe) / turns, gun.key, "single", rounds=1)

    def _chance(self, weapon: Weapon, bonus: int, foe: Target) -> float:
        declared = foe.as_target(Approach(self._unit, weapon.is_melee, self._feet, is_touch=weapon.is_touch))
        needed = (declared.ac or 0) - bonus - weapon.range_penalty(self._feet)
        return 1 if declared.is_sure else float(attack_odds(needed, 20).hit.amount)

    def _mean(self, weapon: Weapon, bonuses: Sequence[int], foe: Target) -> float:
        declared = foe.as_target(Approach(self._unit, weapon.is_melee, self._feet, is_touch=weapon.is_touch))
        hits = sum(self._chance(weapon, each, foe) for each in bonuses) * (1 - declared.defenses.miss_chance / 100)
        return hits * mean_of_a_hit(weapon, self._unit, foe)

    def is_spent(self) -> bool:
        for key in self._keys:
            weapon = self._unit.weapons[key]
            if shots.rounds_left(self._unit, weapon) != 0 or self._can_reload(weapon):
                return False
        return True

    def _can_reload(self, gun: Weapon) -> bool:
        return bool(gun.reload) and self._unit.spare_rounds(gun.feeds_on) != 0

    def declare(self, referee: Referee, foe: Target, round_number: int) -> Deed | None:
        unit, reloading = self._unit, None
        unit.refresh()
        for choice in self._against(foe):
            if reloading and choice.worth < reloading.worth / 2:
                break
            if choice.key not in unit.weapons:
                if choice.key not in unit.routines():
                    continue  # Its wounds or a condition have since cost it the full attack.
                guns = [each for each in unit.routines()[choice.key][1] if not each.is_melee]
                if low := next((each for each in guns if unit.values[each.clip] < len(each.attacks)), None):
                    would_help = self._can_reload(low) and unit.gauges[low.clip].most >= len(low.attacks)
                    reloading = reloading or (_Choice(choice.worth, low.key) if would_help else None)
                    continue
                if choice.mode:
                    squares = max((squares_assumed(each, foe) or 0 for each in guns), default=0) or None
                    return partial(shots.fire, unit, referee, choice.key, self._feet, foe.id, squares=squares)
            if not choice.mode and round_number >= (self._arrives_in or 0):
                return partial(melee.strike, unit, unit.routines(), referee, choice.key, True, foe.id)
            if choice.mode:
                left = shots.rounds_left(unit, gun := unit.weapons[choice.key])
                if left is None or left >= choice.rounds:
                    given: dict[str, Any] = {
                        "mode": choice.mode,
                        "full": choice.is_full_attack,
                        "squares": squares_assumed(gun, foe),
                    }
                    bullets = choice.rounds if choice.mode == "auto" else 1
                    return partial(shots.fire, unit, referee, choice.key, self._feet, foe.id, bullets=bullets, **given)
                reloading = reloading or (choice if self._can_reload(gun) else None)
        if reloading:
            return partial(shots.reload, unit, referee, reloading.key)
        is_closing = round_number < (self._arrives_in or 0) and any(not each.mode for each in self._against(foe))
        return partial(referee.announce, unit, "{unit} closes in.") if is_closing else None


def _harmless(unit: Armed) -> list[str]:
    return [f"{each.name} (no damage is typed)" for each in unit.weapons.values() if not each.damage_text]


def creature(unit: Armed, apart: Distance) -> Tactics:
    keys = [key for key, each in unit.weapons.items() if each.damage_text]
    talents, record = talents_of(unit.sheet), unit.record
    left_out = [
        *_harmless(unit),
        *(f"{each['name']} (it takes no attack roll)" for each in record.get("weapons", ()) if each["automatic"]),
        *(["spells"] if record.get("spells") or talents.spell_slots else []),
        *(each.name for each in talents.features),
        *(["switches that are off"] if talents.switches else []),
        *(["feats that move no number"] if record["feats"] else []),
        *(["special abilities"] if record.get("special") or record.get("special_abilities") else []),
        *(each.effect for each in unit.weapons.values() if each.effect),
    ]
    return Tactics([_HeldWeapons(unit, keys, apart.feet)] if keys else [], [_GUNS, _ON_FOOT], left_out)


def vehicle(unit: Armed, apart: Distance) -> Tactics:
    """Each mount has a gunner of its own."""
    keys = [key for key, each in unit.weapons.items() if each.damage and not each.is_slung_under]
    standing = "Ground vehicles stand still, act last and together, and are out once they cannot fire."
    return Tactics([_HeldWeapons(unit, [key], apart.feet) for key in keys], [_GUNS, standing], _harmless(unit))
