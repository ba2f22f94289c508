"""The inputs and circumstances that shots and blows have in common."""

from collections.abc import Mapping
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.inputs import Schema, UnitRole, flag, kept, labelled, one_unit, rare, script_flag, whole
from sheets.engine.referee import Referee
from sheets.systems.d20.attacks.armed import Armed
from sheets.systems.d20.attacks.attack import Attack
from sheets.systems.d20.attacks.target import Approach, DeclaredTarget, off_the_table
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.firearms.range_and_modes import POINT_BLANK_BONUS, POINT_BLANK_FEET

MODIFIER = rare(whole("Other modifier", -100, 100, about="To each attack roll, such as -4 into a melee.", default=0))
SQUARES = whole(
    "Squares covered", 1, 100_000, about="Of each vehicle in the blast. Leave empty for all, but a ship's are needed."
)


def target_inputs(targets: Mapping[str, str]) -> dict[str, Schema]:
    if not targets:
        return {}
    return {"target": one_unit("Target", targets, UnitRole.TARGET, "The attack is rolled, and its damage dealt.")}


def circumstance_inputs(unit: Armed, targets: Mapping[str, str]) -> dict[str, Schema]:
    sections = {key: title for each in targets for key, title in unit.other(each).sections.items()}
    return {
        **({"section": kept(labelled("Aim at", sections))} if sections else {}),
        "ac": whole("Against AC", -100, 500, about="For a target that is not on the table. It may be left empty."),
        "roll": script_flag("Roll it", "With no target and no AC, it is rolled only if this is ticked."),
        "off_guard": rare(flag("Caught off guard", "It has lost its Dexterity to AC, so a sneak attack counts.")),
        "cover": rare(flag("Cover", "+4 to its AC.")),
        "crossing": rare(flag("Passing by", "It is not heading straight toward or away.")),
        "ignore_dr": rare(flag("Beats its DR", "Only for a weapon whose sheet does not say what it gets past.")),
        "modifier": MODIFIER,
    }


def idle_circumstances(unit: Armed, values: Mapping[str, Any]) -> set[str]:
    """Gives the inputs that make no difference against this target. It reads no figure, so it gives none away."""
    if not values.get("target"):
        return {"section", "crossing", "ignore_dr", *(["off_guard"] if unit.sneak_attack() is None else [])}
    target = unit.other(values["target"])
    idle = {"section": not target.sections, "crossing": not target.can_cross, "ignore_dr": target.is_vehicle}
    return {
        "ac",
        *(["off_guard"] if target.is_vehicle or unit.sneak_attack() is None else []),
        *(name for name, is_idle in idle.items() if is_idle),
    }


def declare_target(
    unit: Armed,
    target: str | None,
    is_melee: bool,
    distance: int | None,
    given: Mapping[str, Any],
    is_touch: bool = False,
) -> DeclaredTarget:
    if target is None:
        return off_the_table(given.get("ac"), bool(given.get("cover")), bool(given.get("off_guard")))
    victim, section = unit.other(target), given.get("section")
    if section and section not in victim.sections:
        raise Refusal(f"{victim.name} has no such part to aim at.")
    approach = Approach(
        unit,
        is_melee,
        distance or 0,
        is_crossing=bool(given.get("crossing")),
        section=section,
        has_cover=bool(given.get("cover")),
        ignores_dr=bool(given.get("ignore_dr")),
        is_touch=is_touch,
        is_off_guard=bool(given.get("off_guard")),
        squares=given.get("squares"),
    )
    return victim.as_target(approach)


def attack_on(
    unit: Armed,
    referee: Referee,
    declared: DeclaredTarget,
    weapon: Weapon,
    distance: int | None,
    modifier: int,
    is_flanking: bool = False,
) -> Attack:
    """With no distance, a shot has neither a penalty for range nor a bonus for being close."""
    traits = unit.sheet.traits
    is_point_blank = distance is not None and distance <= POINT_BLANK_FEET
    is_close = is_point_blank and not weapon.is_melee and "point_blank_shot" in traits
    close_bonus = POINT_BLANK_BONUS if is_close else 0
    is_flanking = is_flanking and declared.can_be_flanked
    modifiers = {
        "range": weapon.range_penalty(distance),
        "point blank": close_bonus,
        "flanking": 2 if is_flanking else 0,
    }
    can_sneak = declared.has_vitals and (declared.is_off_guard or is_flanking) and (distance or 0) <= weapon.sneak_range
    is_blind = "blind" in traits
    sneak = (
        unit.sneak_attack()
        if can_sneak and not (is_blind or declared.is_unseen or declared.defenses.miss_chance)
        else None
    )
    modifiers["other"] = modifier
    bane = weapon.properties.bane_bonus(declared.defenses) if referee.looks_at_what_foes_are else 0
    if bane:
        modifiers["bane"] = bane
    damage_bonus = close_bonus + bane + unit.favored_enemy_bonus(declared.defenses)
    return Attack(referee, unit, declared, modifiers, damage_bonus, sneak, weapon.is_nonlethal, is_blind)
