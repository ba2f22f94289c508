"""Who is at a vehicle's weapon, and what that does to its attacks."""

from dataclasses import replace
from typing import TYPE_CHECKING, cast

from sheets.core.paths import undotted, value_at
from sheets.core.value import Number
from sheets.engine.ties import Post, Seat
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms import shooting
from sheets.systems.d20.naval.gunnery import LISTING_PENALTY

if TYPE_CHECKING:
    from sheets.systems.d20.attacks.armed import Armed


def _seat_at(weapon: Weapon) -> str:
    return "gunner" if weapon.key == "turret_attack" else ".".join([*weapon.key.split(".")[:2], "operator"])


def _gunner_at(unit: "Armed", weapon: Weapon) -> "Armed | None":
    aboard = {unit.post_of(each): each for each in unit.occupants() if not each.is_helpless}
    gunner = aboard.get(Post.linked_at(_seat_at(weapon))) or aboard.get(Post(Seat.GUNNER))
    return cast("Armed | None", gunner)


def is_unmanned(unit: "Armed", weapon: Weapon) -> bool:
    """A vehicle's weapon that never had anyone in particular at it is fired by its nameless crew."""
    if not unit.is_vehicle or _gunner_at(unit, weapon):
        return False
    if unit.table.is_battle:
        return Post.linked_at(_seat_at(weapon)) in unit.ties.manned
    return value_at(unit.record, undotted(_seat_at(weapon))) in unit.table.companions


def as_manned(unit: "Armed", weapon: Weapon) -> Weapon:
    """A vehicle's gun has as many attacks as the one who is at it just now."""
    is_a_gun = unit.is_vehicle and weapon.reload and unit.gauges[weapon.clip].most > 1
    if not (is_a_gun and (gunner := _gunner_at(unit, weapon))):
        return weapon
    attacks = shooting.further_attacks(Number(weapon.attacks[0]), gunner.sheet.number("base_attack")).amount
    assert isinstance(attacks, tuple)
    return replace(weapon, attacks=attacks)


def gunner_shift(unit: "Armed", weapon: Weapon) -> int:
    """For a vehicle, how much better than its sheet says the one at this weapon is just now."""
    if not (unit.is_vehicle and (gunner := _gunner_at(unit, weapon))):
        return 0
    gunner.refresh()
    seat = _seat_at(weapon)
    if seat == "gunner":
        skill, typed, already_counted = "flight_skill", unit.record["gunnery"], 0
    else:
        skill, typed = "ranged_attack", value_at(unit.record, undotted(seat.replace("operator", "attack")))
        # A listing ship's own sheet has the penalty already.
        already_counted = gunner.rapid_shot_penalty - LISTING_PENALTY * bool(unit.derived().get("listing"))
    holder = value_at(unit.record, undotted(seat))
    linked = unit.campaign.find(holder) if holder else None
    usual = int(unit.campaign.sheet_of(linked).number(skill)) if linked else int(typed)
    return gunner.figure(skill) + already_counted - usual if skill in gunner.sheet.stats else 0
