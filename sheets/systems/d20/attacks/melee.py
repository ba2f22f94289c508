"""Attacks in melee: one blow, a full attack, two weapons or a flurry."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sheets.engine.action import Action
from sheets.engine.inputs import Schema, choice, flag, labelled
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks import aiming
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.target import GROUND_KINDS
from sheets.systems.d20.attacks.weapon import Routines

_AGAINST_ITS_NATURE = -4


def melee_action(unit: Armed, routines: Routines) -> list[Action]:
    weapons = {key: each.name for key, each in unit.weapons.items() if each.is_melee}
    if not weapons:
        return []
    targets = unit.in_sight(*GROUND_KINDS)
    choices = {key: title for key, (title, _) in routines.items()} | weapons
    inputs = {
        **aiming.target_inputs(targets),
        "weapon": labelled("Weapon", choices, "If it is left empty, a full attack uses all that is in hand."),
        "full": flag("Full attack"),
        "flanking": flag("Flanking", "+2 to hit, and a sneak attack counts."),
        "deal": choice("Deal", ["lethal", "nonlethal"], "The sort that the weapon is not made for is -4 to hit."),
        **aiming.circumstance_inputs(unit, targets),
    }

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        last = unit.ties.get("blow", "").split(" ")
        weapon = chosen.get("weapon") or (last[0] if last[0] in choices else next(iter(choices)))
        target = unit.usual_target(targets) if targets else None
        return {"weapon": weapon, "target": target, "full": last[-1] != "once"}

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        weapon = unit.weapons.get(values.get("weapon") or "")
        idle = aiming.idle_circumstances(unit, values) | ({"full"} if not weapon or len(weapon.attacks) == 1 else set())
        return {name: node for name, node in inputs.items() if name not in idle}

    run = partial(strike, unit, routines)
    return [Action("attack", "Attack in melee", run, inputs, True, True, usual=usual, narrowed=narrowed)]


def strike(
    unit: Armed,
    routines: Routines,
    referee: Referee,
    weapon: str | None,
    full: bool,
    target: str | None = None,
    **given: Any,
) -> None:
    first = next(key for key, each in unit.weapons.items() if each.is_melee)
    key = weapon or (next(iter(routines)) if full and routines else first)
    used = routines[key][1] if key in routines else [unit.weapons[key]]
    marks = {each.is_touch: aiming.mark_for(unit, target, True, 0, given, each.is_touch) for each in used}
    for held in used:
        bonuses, mark = held.bonuses(full or key in routines), marks[held.is_touch]
        attack = aiming.attack_on(unit, referee, mark, held, 0, given.get("modifier") or 0, bool(given.get("flanking")))
        if given.get("deal") and (given["deal"] == "nonlethal") != held.is_nonlethal:
            attack.is_nonlethal = not held.is_nonlethal
            attack.modifiers[given["deal"]] = _AGAINST_ITS_NATURE * (held.key != "unarmed" or held.is_nonlethal)
        attack.announce(held.name, bonuses)
        for number, bonus in enumerate(bonuses, 1):
            attack.roll(held, bonus, f"Blow {number}" if len(bonuses) > 1 else "The blow")
    if target:
        unit.note_attack(unit.table[target])
    if unit.table.is_battle:
        is_held_back = not full and key not in routines and len(unit.weapons[key].attacks) > 1
        unit.ties |= {"blow": key + " once" * is_held_back, "attack": "attack"}
    unit.after_exertion(referee)
