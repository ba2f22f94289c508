"""Attacks in melee: one blow, a full attack, two weapons or a flurry."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from sheets.engine.action import Action, Who, attack_action
from sheets.engine.inputs import Schema, choice, flag, one_weapon, rare
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, usual_target
from sheets.systems.d20.attacks import attack_inputs, shots
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.ties import Blow
from sheets.systems.d20.attacks.weapon import Routines, Weapon
from sheets.systems.d20.talents import talents_of

_FOR_THE_OTHER_SORT_OF_DAMAGE = -4


def melee_action(unit: Armed, routines: Routines) -> list[Action]:
    weapons = {key: each.name for key, each in unit.weapons.items() if each.is_melee}
    if not weapons:
        return []
    targets = unit.in_sight(Armed)
    choices = {key: title for key, (title, _) in routines.items()} | weapons
    inputs = {
        **attack_inputs.target_inputs(targets),
        "weapon": one_weapon("Weapon", choices, "If it is left empty, a full attack uses all that is in hand."),
        "full": flag("Full attack"),
        "flanking": flag("Flanking", "+2 to hit, and a sneak attack counts."),
        "deal": rare(choice("Deal", ["lethal", "nonlethal"], "The sort that the weapon is not made for is -4 to hit.")),
        **attack_inputs.circumstance_inputs(unit, targets),
    }

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        last = unit.ties.last_blow
        weapon = chosen.get("weapon") or (last.weapon if last and last.weapon in choices else next(iter(choices)))
        target = usual_target(unit, targets) if targets else None
        return {"weapon": weapon, "target": target, "full": not (last and last.is_held_back)}

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        weapon = unit.weapons.get(values.get("weapon") or "")
        idle = attack_inputs.idle_circumstances(unit, values)
        if not weapon or len(weapon.attacks) == 1:
            idle.add("full")
        shown = {name: node for name, node in inputs.items() if name not in idle}
        return shown | {"weapon": inputs["weapon"] | {"default": next(iter(choices))}}

    run = partial(strike, unit, routines)
    return [attack_action("attack", "Attack in melee", run, inputs, by=Who.PLAYER, usual=usual, narrowed=narrowed)]


def _swings(
    unit: Armed, referee: Referee, used: Sequence[Weapon], key: str, is_full: bool
) -> Iterator[tuple[Weapon, Sequence[int]]]:
    """Gives each weapon with its attack bonuses. A condition for one blow, such as a smite, ends after the first."""
    done = 0
    if spent := unit.good_for_one_blow():
        yield used[0], used[0].bonuses(is_full)[:1]
        for held_condition in (each for each in spent if unit.holds(each.id)):
            unit.end_condition(referee, held_condition)
        routines, done = unit.routines(), 1
        used = routines[key][1] if key in routines else [unit.weapons[key]]
    for at, held in enumerate(used):
        if bonuses := held.bonuses(is_full)[0 if at else done :]:
            yield held, bonuses


def strike(
    unit: Armed,
    routines: Routines,
    referee: Referee,
    weapon: str | None,
    full: bool,
    target: str | None = None,
    **given: Any,
) -> None:
    may_be_wasted = unit.conditions and referee.looks_at_what_foes_are
    if target and may_be_wasted and (wasted := unit.wasted_on(talents_of(unit.other(target).sheet).defenses)):
        referee.note(unit, "This foe is not one that {what} works on.", what=unit.title_of(wasted[0]))
        for each in wasted:
            unit.end_condition(referee, each)
        routines = unit.routines()
    first = next(key for key, each in unit.weapons.items() if each.is_melee)
    key = weapon or (next(iter(routines)) if full and routines else first)
    used = routines[key][1] if key in routines else [unit.weapons[key]]
    # Every weapon meets the target as it stands now, even if it drops part way.
    declared_by_touch = {
        each.key: attack_inputs.declare_target(unit, target, each.is_melee, 0, given, each.is_touch) for each in used
    }
    for gun in (each for each in used if not each.is_melee):
        shots.check_shots(unit, gun, "single", len(gun.attacks), 0, {})
    for held, bonuses in _swings(unit, referee, used, key, full or key in routines):
        declared = declared_by_touch[held.key]
        if not held.is_melee:
            shots.shoot(unit, referee, held, "single", bonuses, 0, target, {**given, "roll": True}, declared)
            continue
        attack = attack_inputs.attack_on(
            unit, referee, declared, held, 0, given.get("modifier") or 0, bool(given.get("flanking"))
        )
        if given.get("deal") and (given["deal"] == "nonlethal") != held.is_nonlethal:
            attack.is_nonlethal = not held.is_nonlethal
            is_a_trained_fist = held.is_unarmed and not held.is_nonlethal
            attack.modifiers[given["deal"]] = 0 if is_a_trained_fist else _FOR_THE_OTHER_SORT_OF_DAMAGE
            if attack.is_nonlethal and not held.is_unarmed:
                attack.sneak_attack = None  # The flat of a blade finds no vital spot.
        attack.announce(held, bonuses)
        for number, bonus in enumerate(bonuses, 1):
            attack.roll(held, bonus, f"Blow {number}" if len(bonuses) > 1 else "")
    if target:
        note_attack(unit, unit.table[target])
    if unit.table.is_battle and unit.table.notes_attacks:
        is_held_back = not full and key not in routines and len(unit.weapons[key].attacks) > 1
        unit.ties = replace(unit.ties, last_blow=Blow(key, is_held_back), last_attack="attack")
    unit.after_exertion(referee)
