"""Firing and reloading: guns, turrets, bows and thrown weapons."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.engine.events import Attacked
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import distance_to, note_attack
from sheets.systems.battle.seats import is_deserted
from sheets.systems.d20.attacks import attack_inputs
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.attack import Attack, errant_shot
from sheets.systems.d20.attacks.target import DeclaredTarget
from sheets.systems.d20.attacks.ties import FireMode, Shot
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.talents import talents_of

_MOST_LISTED = 20


def known_distance(unit: Armed, target: str | None) -> int | None:
    """If the distance to the target is not known, that of the unit's last shot stands in."""
    if not target:
        return None
    distance, shot = distance_to(unit, target), unit.ties.last_shot
    return shot.distance if distance is None and shot else distance


def fire(
    unit: Armed, referee: Referee, weapon: str | None, distance: int | None, target: str | None = None, **given: Any
) -> None:
    if distance is None:
        distance = known_distance(unit, target)
    key, bullets = weapon or _default_weapon(unit, bool(given.get("full"))), given.get("bullets") or 1
    is_pair = key not in unit.weapons
    guns = unit.routines()[key][1] if is_pair else [unit.weapons[key]]
    first_mode = "single" if is_pair else next(iter(guns[0].modes), "single")
    mode = given.get("mode") or ("auto" if bullets > 1 else first_mode)
    if is_pair and mode != "single":
        raise Refusal(f"Two pistols together fire single shots, and this is {mode} fire.")
    if given.get("hold") and not any(each.has_laser for each in guns):
        raise Refusal("Neither pistol has a laser sight." if is_pair else f"{guns[0].name} has no laser sight.")
    is_full = bool(given.get("full"))
    strings = [(gun, gun.attacks if is_pair else bonuses_of(unit, gun, mode, bullets, is_full)) for gun in guns]
    for gun, bonuses in strings:
        check_shots(unit, gun, mode, gun.rounds_for(mode, bonuses), distance, given)
    if unit.holds("prone") and not guns[0].works_prone:
        referee.note(unit, "Lying prone, the rules allow only a gun or a crossbow.")
    if unit.is_grappling:
        referee.note(unit, "It is fired from inside a grapple, if the GM allows that.")
    declared = attack_inputs.declare_target(unit, target, False, distance, given) if is_pair else None
    shoot(unit, referee, guns[0], mode, strings[0][1], distance, target, given, declared)
    if is_pair:
        off_hand = unit.routines()[key][1][1]  # Read again, since the first shot may have used up a True Strike.
        shoot(unit, referee, off_hand, mode, off_hand.attacks, distance, target, given, declared)
    if target:
        note_attack(unit, unit.table[target], distance)
    if unit.table.is_battle and unit.table.notes_attacks:
        shot = Shot(key, cast(FireMode, mode), distance, bullets if mode == "auto" else None, is_full)
        unit.ties = replace(unit.ties, last_shot=shot, last_attack=unit.action_for(guns[0]))
    unit.after_exertion(referee)


def _default_weapon(unit: Armed, is_full: bool) -> str:
    """With no weapon named, a full attack uses both pistols, and any other shot the first gun."""
    first = next(key for key, each in unit.weapons.items() if not each.is_melee)
    return next(iter(unit.routines_for(unit.GUN_ACTION)), first) if is_full else first


def shoot(
    unit: Armed,
    referee: Referee,
    gun: Weapon,
    mode: str,
    bonuses: Sequence[int],
    distance: int | None,
    target: str | None,
    given: Mapping[str, Any],
    declared: DeclaredTarget | None = None,
) -> None:
    """Fires one gun, and spends its rounds. For one weapon of two, `declared` is the target as the action found it."""
    spent = gun.rounds_for(mode, bonuses)
    if target is None and given.get("ac") is None and not given.get("roll"):
        shift = gun.range_penalty(distance)
        _tell_without_rolling(unit, referee, gun, mode, [each + shift for each in bonuses])
    elif mode == "chain":
        has_fired = _chain_fire(unit, referee, gun, bonuses, distance, target, given)
        spent = spent if has_fired else 0
    else:
        attack = _attack(unit, referee, gun, distance, target, given, declared)
        spent = _aimed_fire(unit, referee, attack, gun, mode, bonuses, distance, target, given)
    if spent:
        _spend(unit, referee, gun, spent)


def bonuses_of(unit: Armed, gun: Weapon, mode: str, bullets: int, is_full: bool) -> Sequence[int]:
    """Gives the attack bonus of each shot. For chain fire, these are the shots into one square."""
    if mode not in gun.modes:
        raise Refusal(f"{gun.name} has no {mode} fire. It has {', '.join(gun.modes) or 'no modes'}.")
    if bullets > 1 and mode != "auto":
        raise Refusal(f"Only auto fire takes a number of bullets, and this is {mode} fire.")
    if is_full and mode != "single":
        raise Refusal(f"A full attack is made with single shots, and this is {mode} fire.")
    if is_full and len(gun.attacks) > 1:
        return gun.attacks
    first = gun.bonuses(is_full)[0]
    if unit.rapid_shot_penalty and gun.key not in talents_of(unit.sheet).spared_rapid_shot:
        first += unit.rapid_shot_penalty
    if mode in ("single", "burst"):
        return range_and_modes.burst_of(first) if mode == "burst" else (first,)
    count = gun.chain.per_square if mode == "chain" and gun.chain else bullets
    return range_and_modes.auto_fire_bonuses(count, unit.campaign.house_rule("auto_fire"), first)


def rounds_left(unit: Armed, gun: Weapon) -> int | None:
    """Gives None if the gun's rounds are not counted."""
    return unit.values[gun.clip] if gun.clip in unit.values else unit.spare_rounds(gun.feeds_on)


def check_shots(
    unit: Armed, gun: Weapon, mode: str, spent: int, distance: int | None, given: Mapping[str, Any]
) -> None:
    if unit.is_vehicle and is_deserted(unit, gun.place):
        raise Refusal(f"Nobody who can act is at the {gun.name}. Someone can get in as a gunner.")
    if (left := rounds_left(unit, gun)) is not None and spent > left:
        is_empty = f"{unit.name} is out of {gun.feeds_on or gun.clip}." if not (left or gun.reload) else ""
        raise Refusal(is_empty or f"That takes {spent} rounds, and {gun.name} has {left}.")
    if gun.reach is not None and distance is not None and distance >= gun.reach:
        raise Refusal(f"{gun.name} cannot reach {gun.reach:,} ft or more.")
    if given.get("others") and mode != "chain" and not gun.explodes:
        raise Refusal("Only chain fire, a launcher or a shell reaches several targets at once.")
    if given.get("bystanders") and mode != "chain":
        raise Refusal("Only chain fire has bystanders.")


def _tell_without_rolling(unit: Armed, referee: Referee, gun: Weapon, mode: str, bonuses: Sequence[int]) -> None:
    manner = "" if mode == "single" else mode
    referee.tell(Attacked(unit.id, "", gun.name, manner=manner, bonuses=tuple(bonuses[:_MOST_LISTED])))
    unit.remind_of_its_surroundings(referee)
    if mode == "chain":
        referee.note(unit, "That is for each square.", joins=True)
    if gun.damage:
        referee.note(unit, "A hit deals {damage}.", joins=True, damage=gun.damage_text)
    if mode == "chain" and gun.chain and gun.chain.is_machine_gun and not gun.chain.has_tripod:
        referee.note(unit, "Without a tripod it takes a Strength check, DC {dc}.", dc=gun.chain.per_square)


def _attack(
    unit: Armed,
    referee: Referee,
    gun: Weapon,
    distance: int | None,
    target: str | None,
    given: Mapping[str, Any],
    declared: DeclaredTarget | None = None,
) -> Attack:
    declared = declared or attack_inputs.declare_target(unit, target, False, distance, given, gun.is_touch)
    attack = attack_inputs.attack_on(unit, referee, declared, gun, distance, given.get("modifier") or 0)
    behind = (each for each in given.get("behind") or () if each != target)
    attack.behind = [
        attack_inputs.declare_target(unit, each, False, distance, {"cover": given.get("cover")}) for each in behind
    ]
    return attack


def _aimed_fire(
    unit: Armed,
    referee: Referee,
    attack: Attack,
    gun: Weapon,
    mode: str,
    bonuses: Sequence[int],
    distance: int | None,
    target: str | None,
    given: Mapping[str, Any],
) -> int:
    """Gives the number of shots that were fired."""
    fired = 0
    caught = [unit.other(each) for each in given.get("others") or () if each != target]
    if gun.blast_radius:  # A ship's squares are asked for before any die, and not only after a hit.
        for each in filter(None, [attack.target.unit, *caught]):
            each.squares_in_a_blast(gun.blast_radius, given.get("squares"))
    attack.announce(gun, bonuses, mode, distance)
    for number, bonus in enumerate(bonuses, 1):
        is_hit = attack.roll(gun, bonus, f"Shot {number}" if len(bonuses) > 1 else "")
        if not is_hit and given.get("hold") and gun.has_laser and (mode == "single" or number == 1):
            referee.note(unit, "The laser shows it, and no bullet is spent.", joins=True)
            if mode == "single":
                continue
            break
        fired += 1
        if not is_hit and given.get("others"):
            referee.note(unit, "The GM says where it lands.", joins=True)
        if is_hit and attack.blast:
            for other in caught:
                other.be_caught_in(referee, attack.blast, unit, given.get("squares"))
    return fired


def _chain_fire(
    unit: Armed,
    referee: Referee,
    gun: Weapon,
    bonuses: Sequence[int],
    distance: int | None,
    target: str | None,
    given: Mapping[str, Any],
) -> bool:
    """Gives whether it fired."""
    assert gun.chain and gun.damage
    aimed_at, bystanders = list(dict.fromkeys([target, *(given.get("others") or ())])), given.get("bystanders") or ()
    if len(aimed_at) + len(bystanders) > gun.chain.squares:
        raise Refusal(f"{gun.name} covers {gun.chain.squares} squares, with one target in each.")
    is_steady = not gun.chain.is_machine_gun or (gun.chain.has_tripod and given.get("tripod", True))
    if not is_steady and not unit.holds_a_chain_gun(referee, gun.chain.per_square):
        referee.announce(unit, "{unit} cannot hold the gun steady, and nothing is fired.")
        return False
    for each in aimed_at:
        attack = _attack(unit, referee, gun, distance, each, given if each == target else {**given, "behind": ()})
        attack.announce(gun, bonuses, "chain", distance)
        for number, bonus in enumerate(bonuses, 1):
            attack.roll(gun, bonus, f"Shot {number}")
    for each in bystanders:
        declared = attack_inputs.declare_target(unit, each, False, distance, {"cover": given.get("cover")})
        for _ in bonuses:
            errant_shot(referee, declared, gun.range_penalty(distance), gun.chain.bare_damage, unit, gun.counts_as)
    return True


def _spend(unit: Armed, referee: Referee, gun: Weapon, rounds: int) -> None:
    if gun.clip in unit.values:
        unit.lose(gun.clip, rounds)
        what = "Ammo" if gun.reload else unit.gauges[gun.clip].title
        referee.spent(unit, what, rounds, unit.values[gun.clip], unit.gauges[gun.clip].most)
    elif (spare := unit.spare_rounds(gun.feeds_on)) is not None:
        unit.draw_rounds(gun.feeds_on, rounds)
        referee.spent(unit, "In the gear", rounds, spare - rounds)


def reload(unit: Armed, referee: Referee, weapon: str) -> None:
    gun = unit.weapons[weapon]
    wanted, spare = unit.gauges[gun.clip].most - unit.values[gun.clip], unit.spare_rounds(gun.feeds_on)
    if wanted and spare == 0:
        raise Refusal(f"{unit.name} has no more ammunition for {gun.name}.")
    taken = wanted if spare is None else min(wanted, spare)
    unit.lose(gun.clip, -taken)
    referee.announce(unit, "{unit} reloads {gun}.", gun=gun.name)
    referee.note(
        unit, "It is a {time} action, and the gun holds {rounds}.", time=gun.reload, rounds=unit.values[gun.clip]
    )
    if spare is not None:
        unit.draw_rounds(gun.feeds_on, taken)
        referee.spent(unit, "In the gear", taken, spare - taken)
