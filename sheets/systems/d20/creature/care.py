"""First aid, surgery and rest."""

from collections.abc import Mapping
from functools import partial

from sheets.core.errors import Refusal
from sheets.core.value import Number
from sheets.engine.action import Action, Shortcut, When, Who
from sheets.engine.events import Rolled
from sheets.engine.inputs import UnitRole, flag, one_unit, rare, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import targets_for
from sheets.systems.d20.character import medicine
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.conditions import LENDS_HIT_POINTS, ability_damaged_by, entry_for, lessen
from sheets.systems.d20.creature.view import FIRST_AID_WAIT
from sheets.systems.d20.creature.wounds import Health
from sheets.systems.d20.open_d20 import roll_open_d20
from sheets.systems.d20.talents import NIGHTS, comes_back_daily, comes_back_weekly

_STABILIZING_DC = 15
_NIGHT_HOURS = 8
_CHECK = whole("Heal check", -100, 500, about="The healer's total, if it was rolled at the table.")


def _people(unit: CreatureBody) -> dict[str, str]:
    """Friends come first, and the unit itself last."""
    others = targets_for(unit, CreatureBody)
    friends = sorted(others, key=lambda key: unit.table[key].side != unit.side)
    return {key: others[key] for key in friends} | dict(unit.table.companions) | {unit.id: unit.name}


def care_actions(unit: CreatureBody) -> list[Action]:
    people = _people(unit)
    healer = one_unit(
        "Healer", people, UnitRole.HELPER, "The check is rolled from that sheet, with a medical kit if there is one."
    )
    receiving = {
        "healer": healer,
        "check": _CHECK,
        "kit": rare(flag("Add a medical kit", "To a check that is typed.")),
        "on_self": rare(flag("Done by the patient", "For a check that is typed.")),
    }

    def worst_hurt(_: Mapping[str, object]) -> dict[str, str]:
        friends = [
            each
            for each in unit.table.values()
            if isinstance(each, CreatureBody) and each.id in people and each.side == unit.side
        ]
        return {"target": min(friends, key=lambda each: each.values["hit_points"] - each.gauges["hit_points"].most).id}

    def has_a_patient() -> bool:
        return any(isinstance(each := unit.table[key], CreatureBody) and _needs_first_aid(each) for key in people)

    def give(referee: Referee, target: str) -> None:
        first_aid(_body(unit, target), referee, unit.id)
        unit.after_exertion(referee)

    patient = {"target": one_unit("Patient", people, UnitRole.TARGET, default=unit.id)}
    resting = {"care": flag("Long-term care", "Someone has passed a Heal check of 15."), "day": flag("A full day")}
    return [
        Action(
            "give-first-aid",
            "Give first aid",
            give,
            patient,
            when=When.HURT,
            by=Who.PLAYER,
            rolls=True,
            is_deed=True,
            usual=worst_hurt,
            is_available=has_a_patient,
        ),
        Action(
            "first-aid",
            "Receive first aid",
            partial(first_aid, unit),
            receiving,
            when=When.HURT,
            by=Who.PLAYER,
            rolls=True,
            is_available=partial(_needs_first_aid, unit),
        ),
        Action(
            "surgery",
            "Undergo surgery",
            partial(_surgery, unit),
            {"healer": healer, "check": _CHECK},
            when=When.BETWEEN_FIGHTS,
            by=Who.PLAYER,
            rolls=True,
            takes_hours=True,
            is_available=partial(_can_be_treated, unit),
        ),
        Action(
            "rest",
            "Rest for a night",
            partial(rest, unit),
            resting,
            when=When.BETWEEN_FIGHTS,
            by=Who.PLAYER,
            takes_hours=True,
            shortcut=Shortcut.REST,
            is_available=lambda: unit.health not in (Health.DYING, Health.DEAD),
        ),
    ]


def _body(unit: CreatureBody, unit_id: str) -> CreatureBody:
    found = unit.table[unit_id]
    assert isinstance(found, CreatureBody)
    return found


def _is_hurt(patient: CreatureBody) -> bool:
    return "hit_points" in patient.changed_values or bool(patient.values["nonlethal"])


def _can_be_treated(patient: CreatureBody) -> bool:
    return patient.is_living and not patient.is_out and _is_hurt(patient)


def _needs_first_aid(patient: CreatureBody) -> bool:
    return _can_be_treated(patient) and (patient.health is Health.DYING or not patient.values["first_aid_wait"])


def _refuse_unless_alive(patient: CreatureBody) -> None:
    patient.refuse_if_dead()
    if not patient.is_living:
        raise Refusal(f"{patient.name} is not alive, so the Heal skill does nothing for it.")


def _rolled_by(healer: CreatureBody, referee: Referee, key: str, more: int = 0) -> int:
    if healer.is_helpless:
        raise Refusal(f"{healer.name} cannot act.")
    if not healer.sheet.stats[key].applies:
        raise Refusal(f"{healer.name} cannot do that. {healer.sheet.stats[key].value.formula}")
    first, bonus = len(referee.faces), healer.figure(key) + more
    rolled = roll_open_d20(referee, "for the Heal check", healer)
    what = "Heal, with a medical kit" if key == "first_aid_with_kit" else "Heal"
    referee.tell(Rolled(healer.id, what, referee.thrown_since(first, rolled), bonus))
    return rolled + bonus


def first_aid(
    patient: CreatureBody,
    referee: Referee,
    healer: str | None,
    check: int | None = None,
    kit: bool = False,
    on_self: bool = False,
) -> None:
    _refuse_unless_alive(patient)
    wait, is_dying = patient.values["first_aid_wait"], patient.health is Health.DYING
    if wait and not is_dying:
        raise Refusal(f"{patient.name} has had first aid. More will not help for {wait} hours.")
    if not _is_hurt(patient):
        raise Refusal(f"{patient.name} is not hurt.")
    if check is not None:
        check += int(medicine.KIT) if kit else 0
        check += int(medicine.ON_SELF) if on_self else 0
    elif healer:
        giver = _body(patient, healer)
        referee.announce(giver, "{unit} gives first aid to {patient}.", patient=patient)
        key = "first_aid_with_kit" if kit or "medical_kit" in giver.sheet.traits else "first_aid"
        check = _rolled_by(giver, referee, key, int(medicine.ON_SELF) if giver is patient else 0)
    else:
        raise Refusal("Give the healer, or a check that was rolled at the table.")
    healed = 0 if wait else int(medicine.first_aid(patient.sheet.number("first_aid_heals"), Number(check)))
    result = "{check} against DC {dc} restores {healed}."
    referee.note(
        patient.table[referee.actor or patient.id], result, check=check, dc=int(medicine.FIRST_AID_DC), healed=healed
    )
    if check >= medicine.FIRST_AID_DC and not wait:
        patient.put("first_aid_wait", FIRST_AID_WAIT)
    patient.put("stable", patient.values["stable"] or check >= _STABILIZING_DC)
    patient.heal(referee, healed)


def _surgery(patient: CreatureBody, referee: Referee, healer: str | None, check: int | None) -> None:
    _refuse_unless_alive(patient)
    if check is None and not healer:
        raise Refusal("Give the healer, or a check that was rolled at the table.")
    check = _rolled_by(_body(patient, healer or ""), referee, "surgery") if check is None else check
    healed = int(medicine.surgery(patient.sheet.number("surgery_heals"), Number(check)))
    harm = max(patient.figure("damage_threshold"), 0) if check < medicine.SURGERY_DC else 0
    result = "{unit} undergoes surgery, with {check} against DC {dc}."
    referee.note(patient, result, check=check, dc=int(medicine.SURGERY_DC))
    if harm:
        patient.take_damage(referee, harm)
    else:
        patient.heal(referee, healed)


def end_switches(unit: CreatureBody, referee: Referee) -> None:
    for held in unit.conditions:
        if (entry := entry_for(unit, held.id)) and entry["use"] != "condition":
            unit.end_condition(referee, held)


def rest(unit: CreatureBody, referee: Referee, care: bool = False, day: bool = False) -> None:
    unit.refuse_if_dead()
    if unit.health is Health.DYING:
        raise Refusal(f"{unit.name} is dying, and must be made stable first.")
    referee.note(unit, "{unit} rests for a day." if day else "{unit} rests for a night.")
    end_switches(unit, referee)
    if unit.health in (Health.DYING, Health.DEAD):
        raise Refusal(f"{unit.name} would be at {unit.vitals} with every switch off, and must be healed first.")
    times = (2 if care else 1) * (2 if day else 1)
    unit.pass_hours(referee, 24 if day else _NIGHT_HOURS)
    if unit.is_out:
        return
    for held in unit.conditions:
        if ability_damaged_by(unit, held):
            lessen(unit, referee, held, times)
    for tired in filter(None, map(unit.holds, ("exhausted", "fatigued"))):  # Last, as another's end may bring them on.
        unit.end_condition(referee, tired)
    unit.restore(comes_back_daily)
    _count_toward_a_week(unit)
    if not any(each.rounds and LENDS_HIT_POINTS in each.traits for each in unit.conditions):
        unit.put("temporary", 0)
    unit.heal(referee, times * max(unit.figure("level"), 1) if unit.heals_naturally else 0)


def _count_toward_a_week(unit: CreatureBody) -> None:
    if NIGHTS in unit.values and any(map(comes_back_weekly, unit.changed_values)):
        unit.lose(NIGHTS, -1)
        if unit.values[NIGHTS] == unit.gauges[NIGHTS].most:
            unit.restore(comes_back_weekly)
