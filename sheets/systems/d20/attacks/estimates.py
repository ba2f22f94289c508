"""What a hit is worth against a target, near enough for a simulation to choose weapons and targets by."""

from sheets.core.dice import Dice
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.harm import GHOST_TOUCH, MAGIC, Harm
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.ground.blasts import squares_covered
from sheets.systems.d20.talents import talents_of

_SAMPLE = 1000
"""A blow of this size shows what share of any blow the defenses let through."""


def damage_past(dice: Dice, dr: int) -> float:
    return max(float(dice.average) - dr, max(dice.maximum - dr, 0) ** 2 / (2 * max(dice.maximum, 1)))


def squares_assumed(weapon: Weapon, foe: Target) -> int | None:
    """With no table to ask, a ship fills the whole blast."""
    return squares_covered(weapon.blast_radius) if weapon.blast_radius and foe.IS_ASKED_FOR_ITS_SQUARES else None


def mean_of_a_hit(weapon: Weapon, attacker: Armed, foe: Target) -> float:
    if weapon.is_nonlethal and foe.is_vehicle:
        return 0
    defenses, mean = talents_of(foe.sheet).defenses, 0.0
    squares = foe.squares_in_a_blast(weapon.blast_radius, squares_assumed(weapon, foe)) if foe.is_vehicle else 1
    if weapon.damage:
        dice = weapon.damage.plus(attacker.favored_enemy_bonus(defenses))
        if weapon.energy:
            mean = _dealt(defenses, Harm(dice.maximum, weapon.energy)) * float(dice.average) / max(dice.maximum, 1)
        else:
            dr = foe.dr_against_guns if foe.is_vehicle else defenses.dr_against(weapon.counts_as)
            dr = dr if foe.campaign.house_rule("area_damage") == "per_square" else dr // squares
            blow = Harm(
                _SAMPLE,
                is_nonlethal=weapon.is_nonlethal,
                counts_as=weapon.counts_as,
                fills_an_area=weapon.blast_radius > 0,
            )
            mean = damage_past(dice, dr) * _dealt(defenses, blow) / _SAMPLE
    for each in (*weapon.extra_damage, *weapon.properties.on_this_hit(defenses, 1)):
        mean += _dealt(defenses, Harm(each.dice.maximum, each.type)) * each.dice.average / max(each.dice.maximum, 1)
    is_solid_to_it = GHOST_TOUCH in weapon.counts_as or talents_of(attacker.sheet).defenses.is_incorporeal
    if defenses.is_incorporeal and not is_solid_to_it:
        return mean / 2 if MAGIC in weapon.counts_as else 0
    return mean * squares


def _dealt(defenses: Defenses, harm: Harm) -> int:
    """Gives the damage that the defenses let through, leaving out DR."""
    wounds = defenses.meet(harm, dr=0)
    return wounds.lethal + wounds.nonlethal
