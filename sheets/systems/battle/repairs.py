"""The actions that mend and rearm a vehicle of any kind, in part or in full."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.action import Action, Shortcut, When, Who
from sheets.engine.inputs import InputsOnDemand, Schema, amount_input, labelled, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.parts import EVERYTHING, Part

_MOST = 10**12
_ALL_OF_IT = "Leave it empty for all that is missing."
_AMOUNT_MENDED = amount_input("Amount", _MOST, f"A number, or dice. {_ALL_OF_IT}")
_AMOUNT_REFILLED = whole("Amount", 1, _MOST, about=_ALL_OF_IT)


def repair_actions(unit: Combatant) -> list[Action]:
    def mending_inputs() -> dict[str, Schema]:
        return {"amount": _AMOUNT_MENDED, "section": _any_of("Part", unit.repairable_parts(), unit.USUAL_PART)}

    def refilling_inputs() -> dict[str, Schema]:
        return {"amount": _AMOUNT_REFILLED, "store": _any_of("Store", unit.stores(), EVERYTHING)}

    def mending_dialog(chosen: Mapping[str, Any]) -> dict[str, Schema]:
        return _dialog(unit.repairable_parts(), "section", "Part", _AMOUNT_MENDED, chosen)

    def refilling_dialog(chosen: Mapping[str, Any]) -> dict[str, Schema]:
        return _dialog(unit.stores(), "store", "Store", _AMOUNT_REFILLED, {"store": EVERYTHING, **chosen})

    return [
        Action(
            "heal",
            "Repair some damage",
            partial(mend, unit),
            InputsOnDemand(mending_inputs),
            when=When.HURT,
            by=Who.PLAYER,
            verb="Repair",
            rolls=True,
            shortcut=Shortcut.REPAIR,
            narrowed=mending_dialog,
            is_available=partial(needs_repair, unit),
        ),
        Action(
            "repair",
            "Repair fully",
            partial(repair_fully, unit),
            when=When.BETWEEN_FIGHTS,
            by=Who.PLAYER,
            is_available=partial(needs_repair, unit),
        ),
        Action(
            "resupply",
            "Rearm and resupply",
            partial(resupply, unit),
            InputsOnDemand(refilling_inputs),
            when=When.BETWEEN_FIGHTS,
            by=Who.PLAYER,
            verb="Resupply",
            shortcut=Shortcut.RESUPPLY,
            narrowed=refilling_dialog,
            is_available=lambda: any(each.can_be_restored for each in unit.stores().values()),
        ),
    ]


def _any_of(title: str, parts: Mapping[str, Part], default: str) -> Schema:
    titles = {key: each.title for key, each in parts.items()}
    return labelled(title, titles | {EVERYTHING: "Everything"}, default=default)


def _dialog(
    parts: Mapping[str, Part], name: str, title: str, amount: Schema, chosen: Mapping[str, Any]
) -> dict[str, Schema]:
    """It lists only what lacks something, and asks for an amount only where there is a choice of one."""
    labels = {key: f"{each.title}: {each.reading}" for key, each in parts.items() if each.can_be_restored}
    if len(labels) != 1:
        labels[EVERYTHING] = "Everything"
    key = chosen[name] if chosen.get(name) in labels else next(iter(labels))
    which = {name: labelled(title, labels, "Only what lacks something is listed.", default=key)}
    if key == EVERYTHING or parts[key].lacking == 1:
        return which
    return {"amount": amount} | which if len(labels) == 1 else which | {"amount": amount}


def mend(unit: Combatant, referee: Referee, amount: int | None, section: str) -> None:
    """With no amount, it mends all of the part."""
    if section == EVERYTHING:
        _refuse_an_amount(amount, "part", "section")
        repair_fully(unit, referee)
        return
    _refuse_if_past_repair(unit)
    strength = unit.strength_left
    if _give_back(unit, referee, unit.repairable_parts, section, amount):
        referee.healed(unit, max(unit.strength_left - strength, 0))


def _harmed(unit: Combatant) -> list[str]:
    """The keys of the gauges that show lasting damage."""
    changed = ((key, unit.gauges[key], value) for key, value in unit.changed_values.items())
    return [key for key, gauge, value in changed if gauge.sort == "harm" and not gauge.is_local_at(value)]


def needs_repair(unit: Combatant) -> bool:
    return not unit.is_past_repair and bool(_harmed(unit))


def repair_fully(unit: Combatant, referee: Referee) -> None:
    _refuse_if_past_repair(unit)
    if not (keys := _harmed(unit)):
        referee.note(unit, "{unit} is not damaged.")
        return
    for key in keys:
        unit.put(key, unit.gauges[key].start)
    unit.settle(keys)
    unit.refresh()
    referee.announce(unit, "{unit} is repaired.")
    referee.stands(unit)
    if any(each.can_be_restored for each in unit.stores().values()):
        referee.note(unit, "Spent ammunition and lost crew come back only with Rearm and resupply.")


def resupply(unit: Combatant, referee: Referee, amount: int | None = None, store: str = EVERYTHING) -> None:
    if store != EVERYTHING:
        _give_back(unit, referee, unit.stores, store, amount)
        return
    _refuse_an_amount(amount, "store", "store")
    short = [each for each in unit.stores().values() if each.lacking]
    obstacles = dict.fromkeys(each.obstacle for each in short if each.obstacle)
    if short and not any(each.can_be_restored for each in short):
        raise Refusal(" ".join(obstacles))
    for each in short:
        if each.can_be_restored:
            each.give_back(each.lacking)
    unit.settle()
    if obstacles:
        referee.note(unit, "{unit} is stocked in part. {obstacles}", obstacles=" ".join(obstacles))
    else:
        referee.note(unit, "{unit} is fully stocked." if short else "{unit} lacks nothing.")


def _refuse_if_past_repair(unit: Combatant) -> None:
    if unit.is_past_repair:
        raise Refusal(f"{unit.name} is past repair.")


def _refuse_an_amount(amount: int | None, noun: str, input_name: str) -> None:
    if amount is not None:
        raise Refusal(f"Say which {noun} the amount is for, with {input_name}=.")


def _give_back(
    unit: Combatant, referee: Referee, parts: Callable[[], Mapping[str, Part]], key: str, amount: int | None
) -> bool:
    """Gives whether anything changed."""
    part = parts()[key]
    if part.lacking and part.obstacle:
        raise Refusal(part.obstacle)
    given = part.lacking if amount is None else min(amount, part.lacking)
    if given <= 0:
        referee.note(unit, "{part}: {now}, as before.", part=part.title, now=part.reading)
        return False
    part.give_back(given)
    unit.settle()
    unit.refresh()
    referee.note(unit, "{part}: from {was} to {now}.", part=part.title, was=part.reading, now=parts()[key].reading)
    return True
