"""Charging through an opponent, and the bull rush."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import UnitRole, flag, labelled, one_unit, rare, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import note_attack, targets_for, usual_target
from sheets.systems.neg.attacker import NegAttacker
from sheets.systems.neg.attacks import NegBlow, declared, roll_attack
from sheets.systems.neg.body import NegBody
from sheets.systems.neg.open_rolls import roll_check
from sheets.systems.neg.ties import Maneuver

_STEP = 5
_FURTHEST = 1000


def pushing_actions(unit: NegAttacker) -> Iterator[Action]:
    if not (targets := targets_for(unit, NegBody)):
        return
    weapons = {key: each["name"] for key, each in unit.weapons.items() if unit.is_melee(key)}
    inputs = {
        "target": one_unit("Target", targets, UnitRole.TARGET, example=usual_target(unit, targets)),
        "moved": whole("Run-up", 0, _FURTHEST, "ft", "Each 5 ft is +1 to the Str check.", default=0),
        "further": rare(
            whole("At most", 0, _FURTHEST, "ft", "How far to go on. Leave empty for the rest of the move.")
        ),
    }
    if weapons:
        inputs["weapon"] = labelled("Strike with", weapons, "Leave empty to deal no damage, for +1 to the check.")
    avoids = {"avoids": flag("It tries to avoid it", "An attack must then hit first.")}
    deed = partial(Action, when=When.ATTACKING, by=Who.PLAYER, rolls=True, is_deed=True)
    yield deed("charge-through", "Charge through", partial(_charge_through, unit), inputs)
    yield deed("bull-rush", "Bull rush", partial(_bull_rush, unit), inputs | avoids)


def _room(unit: NegAttacker, moved: int, further: int | None) -> int | None:
    """Gives the feet that the push can go on for, or None if neither the sheet nor the action says."""
    if not unit.sheet.stats["movement"].applies:
        return further
    left = max(unit.figure("movement") - moved, 0)
    return left if further is None else min(further, left)


def _note_the_run(unit: NegAttacker, feet: int) -> None:
    unit.ties = replace(unit.ties, maneuver=Maneuver.CHARGE, feet_charged=feet)


def _lead(unit: NegAttacker, referee: Referee, victim: NegBody, moved: int, deals_damage: bool) -> int:
    """Rolls the opposed Str checks, and gives the pusher's total less the victim's."""
    bonus = unit.figure("push") + moved // _STEP + (0 if deals_damage else 1)
    own = roll_check(referee, unit, "Str to push", bonus)
    return own - roll_check(referee, victim, "Str to resist", victim.figure("adjustments.str"), joins=True)


def _charge_through(
    unit: NegAttacker, referee: Referee, target: str, moved: int, further: int | None, weapon: str | None = None
) -> None:
    victim, room = cast(NegBody, unit.table[target]), _room(unit, moved, further)
    referee.announce(unit, "{unit} charges, to push past {victim}.", victim=victim)
    unit.break_brace(referee)
    note_attack(unit, victim)
    if weapon:
        unit.attack(referee, weapon, target, maneuver="charge", moved=moved)
    if victim.is_out:
        feet = room or 0
        referee.announce(unit, "{unit} goes on, with nobody left in the way.")
    elif (lead := _lead(unit, referee, victim, moved, bool(weapon))) > 0:
        feet = lead * _STEP if room is None else min(lead * _STEP, room)
        through = (
            "{unit} pushes {victim} aside, and can go {feet:,} ft on." if feet else "{unit} pushes {victim} aside."
        )
        referee.announce(unit, through, victim=victim, feet=feet)
        victim.break_brace(referee)
    else:
        feet = 0
        referee.announce(unit, "{unit} is halted in front of {victim}.", victim=victim)
    _note_the_run(unit, moved + feet)


def _bull_rush(
    unit: NegAttacker,
    referee: Referee,
    target: str,
    moved: int,
    further: int | None,
    avoids: bool,
    weapon: str | None = None,
) -> None:
    victim, room = cast(NegBody, unit.table[target]), _room(unit, moved, further)
    if room is None:
        raise Refusal(f"{unit.name} has no movement typed in. Say how far to push at most, with further.")
    if room < _STEP:
        raise Refusal(f"A push takes {_STEP} ft of the move, and {unit.name} would have {room} ft for it.")
    referee.announce(unit, "{unit} rushes at {victim}.", victim=victim)
    unit.break_brace(referee)
    note_attack(unit, victim)
    if weapon:
        has_met = unit.attack(referee, weapon, target, maneuver="charge", moved=moved) or not avoids
    else:
        has_met = not avoids or _catches(unit, referee, victim, moved)
    feet = 0
    if not has_met:
        referee.announce(victim, "{unit} avoids the rush.")
    elif not victim.is_out:
        while feet + _STEP <= room and _lead(unit, referee, victim, moved, bool(weapon)) > 0:
            feet += _STEP
        result = "{unit} is pushed back {feet:,} ft." if feet else "{unit} does not give way."
        referee.announce(victim, result, feet=feet)
        if feet:
            victim.break_brace(referee)
    _note_the_run(unit, moved + feet)


def _catches(unit: NegAttacker, referee: Referee, victim: NegBody, moved: int) -> bool:
    shove = NegBlow("a shove", unit.figure("shove_attack") - moved // _STEP, None, None, "physical", False, True)
    defense = victim.defense_against(True, None, False)
    victim.spend_dodge()
    referee.tell(declared(unit.id, victim.id, shove, shove.bonus, defense, "", None))
    return roll_attack(referee, unit, victim.id, shove, shove.bonus, defense) is not None
