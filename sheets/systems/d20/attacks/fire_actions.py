"""The actions that fire and reload, and what their dialogs ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from sheets.engine.action import Action, Shortcut, When, Who, attack_action
from sheets.engine.inputs import (
    Schema,
    choice,
    flag,
    one_weapon,
    rare,
    several_units,
    whole,
)
from sheets.systems.battle.aim import gap_to, usual_target
from sheets.systems.d20.attacks import attack_inputs
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.shots import fire, known_distance, reload
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.attacks.ties import FireMode
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms import range_and_modes

_MODES = get_args(FireMode)
_ASKED_FIRST = ("target", "mode", "bullets", "full")


def fire_actions(unit: Armed, name: str = "fire", title: str = "Fire") -> list[Action]:
    weapons = {key: each for key, each in unit.weapons.items() if unit.action_for(each) == name}
    if not weapons:
        return []
    targets, pairs = unit.in_sight(Target), unit.routines_for(name)
    names = {key: each.name for key, each in weapons.items()}
    if pairs:
        names = {key: title for key, (title, _) in pairs.items()} | names
        which = one_weapon("Weapon", names, "If it is left empty, a full attack uses both pistols.")
    else:
        which = one_weapon("Weapon", names, default=next(iter(names)))
    inputs = {
        **attack_inputs.target_inputs(targets),
        "distance": whole("Distance", 0, 10_000_000, "ft", "If it is left empty, as it last was. In a chase, the gap.")
        | {"x-step": 5},
        "weapon": which,
        "mode": choice("Mode", _MODES),
        "bullets": whole("Bullets", 1, 1000, about="For auto fire.", default=1),
        "full": flag("Full attack", "Every attack that the weapon has in these hands."),
        "hold": rare(flag("Hold fire on a miss", "The laser sight shows the roll first.")),
        "tripod": rare(flag("Tripod is set up", default=True)),
        **attack_inputs.circumstance_inputs(unit, targets),
    }
    if targets:
        inputs |= {
            "others": several_units(
                "Also", targets, "In chain fire, one more for each square. Or those in a blast.", True
            ),
            "bystanders": rare(
                several_units("Bystanders", targets, "They are in the cone, and get only errant shots.", True)
            ),
            "behind": rare(
                several_units("Behind it", targets, "The bodies in line, nearest first, with commas between.", True)
            ),
        }
    if targets and any(each.blast_radius for each in weapons.values()):
        inputs["squares"] = attack_inputs.SQUARES
    offered = {key: _as_one(key, both) for key, (_, both) in pairs.items()} | weapons
    usual, narrowed = partial(_usual, unit, targets, offered), partial(_narrowed, unit, inputs, offered)
    actions = [attack_action(name, title, partial(fire, unit), inputs, by=Who.PLAYER, usual=usual, narrowed=narrowed)]
    if guns := {key: each.name for key, each in weapons.items() if each.reload}:
        emptiest = min(guns, key=lambda key: unit.values[weapons[key].clip] / unit.gauges[weapons[key].clip].most)
        gun = {"weapon": one_weapon("Gun", guns, default=next(iter(guns)))}
        actions.append(
            Action(
                "reload",
                "Reload",
                partial(reload, unit),
                gun,
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                is_deed=True,
                usual=lambda _: {"weapon": emptiest},
                shortcut=None if unit.is_vehicle else Shortcut.RELOAD,
                is_available=lambda: any(_can_be_reloaded(unit, weapons[key]) for key in guns),
            )
        )
    return actions


def _as_one(key: str, pistols: Sequence[Weapon]) -> Weapon:
    """Gives a pair of pistols as one weapon, so that the dialog asks for neither a mode nor a full attack."""
    has_laser = any(each.has_laser for each in pistols)
    return replace(pistols[0], key=key, attacks=pistols[0].attacks[:1], modes=("single",), has_laser=has_laser)


def _can_be_reloaded(unit: Armed, gun: Weapon) -> bool:
    return unit.values[gun.clip] < unit.gauges[gun.clip].most and unit.spare_rounds(gun.feeds_on) != 0


def _usual(
    unit: Armed, targets: Mapping[str, str], weapons: Mapping[str, Weapon], chosen: Mapping[str, Any]
) -> dict[str, Any]:
    shot = unit.ties.last_shot
    last = shot.weapon if shot else ""
    weapon = weapons[chosen.get("weapon") or (last if last in weapons else next(iter(weapons)))]
    target = chosen.get("target", usual_target(unit, targets) if targets else None)
    same = shot if weapon.key == last else None
    return {
        "weapon": weapon.key,
        "target": target,
        "distance": known_distance(unit, target),
        "mode": same.mode if same and same.mode in weapon.modes else next(iter(weapon.modes), None),
        "bullets": (same and same.bullets) or range_and_modes.BURST_SHOTS,
        "full": len(weapon.attacks) > 1 and (not same or same.is_full_attack or same.mode != "single"),
        "hold": weapon.has_laser,
        "crossing": bool(target and unit.other(target).can_cross and gap_to(unit, target) is None),
    }


def _narrowed(
    unit: Armed, inputs: Mapping[str, Schema], weapons: Mapping[str, Weapon], values: Mapping[str, Any]
) -> dict[str, Schema]:
    weapon = weapons[values.get("weapon") or next(iter(weapons))]
    mode = values["mode"] if values.get("mode") in weapon.modes else next(iter(weapon.modes), "single")
    has_target = bool(values.get("target"))
    in_the_blast = [values.get("target"), *(values.get("others") or ())]
    applies = {
        "mode": list(weapon.modes) != ["single"],
        "bullets": mode == "auto",
        "full": mode == "single" and len(weapon.attacks) > 1,
        "hold": weapon.has_laser and mode != "chain",
        "tripod": mode == "chain" and weapon.chain is not None and weapon.chain.has_tripod and not unit.is_vehicle,
        "others": has_target and (mode == "chain" or weapon.explodes),
        "squares": bool(weapon.blast_radius) and any(unit.other(each).is_vehicle for each in in_the_blast if each),
        "bystanders": has_target and mode == "chain",
        "behind": has_target and weapon.penetrates,
    }
    idle = attack_inputs.idle_circumstances(unit, values)
    order = dict.fromkeys([*(name for name in _ASKED_FIRST if name in inputs), *inputs])
    shown = {name: inputs[name] for name in order if applies.get(name, True) and name not in idle}
    shown["weapon"] = inputs["weapon"] | {"default": next(iter(weapons))}
    return shown | ({"mode": choice("Mode", weapon.modes, default=mode)} if "mode" in shown and weapon.modes else {})
