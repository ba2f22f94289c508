"""Turning switches on and off, such as Power Attack and rage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.engine.action import Action, When, Who
from sheets.engine.controls import Control
from sheets.engine.inputs import Schema, UnitRole, labelled, one_unit, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.aim import targets_for, usual_target
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.attacks.target import Target
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.creature.conditions import entry_for, give, held_from
from sheets.systems.d20.powers.spend_action import use
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import Condition as Entry
from sheets.systems.d20.switch_words import most_points, switch_told
from sheets.systems.d20.talents import talents_of


def _is_open(entry: Mapping[str, Any]) -> bool:
    return entry.get("use") == "open_switch"


def switches_of(unit: Combatant) -> dict[str, Entry]:
    """Gives the unit's own switches, then those that anyone has, and then any other that is on."""
    own = talents_of(unit.sheet).switches
    common = (each["id"] for each in offered("condition", unit.table.campaign, _is_open))
    entries = (entry_for(unit, each) for each in (*own, *common, *(held.id for held in unit.conditions)))
    return {each["id"]: each for each in entries if each and each["use"] != "condition"}


def _features_by_switch(usables: Sequence[Usable]) -> dict[str, Usable]:
    """Gives the feature that turns each switch on, by the switch's id."""
    return {
        each.ability["condition"]: each
        for each in usables
        if each.ability and "condition" in each.ability and each.is_a_feature
    }


def switch_action(unit: CreatureBody, usables: Sequence[Usable]) -> Action:
    switches = switches_of(unit)
    names = {key: each["name"] for key, each in switches.items()}
    inputs = {"on": labelled("Turn on", names), "amount": whole("Amount", 1, 1000), "off": labelled("Turn off", names)}
    for_one_foe = [key for key, each in switches.items() if each["against_one_foe"]]
    foes = targets_for(unit, Target) if unit.table.is_battle and for_one_foe else {}
    if foes:
        inputs["against"] = one_unit("Against", foes, UnitRole.OTHER, "Left empty, it counts against all.")

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"against": usual_target(unit, foes)} if foes and chosen.get("on") in for_one_foe else {}

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        entry = switches.get(values.get("on") or "")
        if entry and entry["setting"] and entry["id"] not in _features_by_switch(usables):
            amount = whole(
                entry["setting"], 1, max(most_points(entry, unit.sheet), 1), about=entry["summary"], default=1
            )
            return {"amount": amount, "on": inputs["on"]}
        asks_for_a_foe = bool(foes) and values.get("on") in for_one_foe
        return {name: inputs[name] for name in (("against", "on") if asks_for_a_foe else ("on", "off"))}

    run = partial(_switch, unit, switches, _features_by_switch(usables))
    return Action(
        "switch",
        "Turn a switch on or off",
        run,
        inputs,
        when=When.AFFECTED,
        by=Who.PLAYER,
        lasts_until_the_next_turn=True,
        usual=usual,
        narrowed=narrowed,
        is_available=lambda: bool(switches),
    )


def _switch(
    unit: CreatureBody,
    switches: Mapping[str, Entry],
    features: Mapping[str, Usable],
    referee: Referee,
    on: str | None,
    amount: int | None,
    off: str | None,
    against: str | None = None,
) -> None:
    if not (on or off):
        raise Refusal("Give a switch to turn on, or one to turn off.")
    if against and not (on and switches[on]["against_one_foe"]):
        raise Refusal("That is not turned on against one foe.")
    if any(switches[each]["against_one_foe"] for each in (on, off) if each):
        unit.ties = structs.replace(unit.ties, dodged_foe=against)
    if off:
        if not (held := unit.holds(off)):
            raise Refusal(f"{switches[off]['name']} is not on.")
        unit.end_condition(referee, held)
    if not on:
        return
    entry = switches[on]
    if most_points(entry, unit.sheet) < 1:
        raise Refusal(f"{entry['name']} trades away base attack, and {unit.name} has none.")
    if amount and amount > (most := most_points(entry, unit.sheet) if entry["setting"] else 0):
        raise Refusal(f"{entry['name']} takes {f'{most} at most' if most else 'no amount'}.")
    # One that anyone has may come from another's feature, and then its amount is given.
    if on in features and not (amount and entry["use"] == "open_switch"):
        use(unit, referee, _at_setting(features[on], amount), [])
    else:
        give(unit, referee, held_from(unit, entry, amount or 1))
    if against:
        referee.note(unit, "It is against {foe}.", foe=unit.table[against])


def _at_setting(feature: Usable, amount: int | None) -> Usable:
    if not (amount and feature.ability):
        return feature
    return replace(feature, ability=feature.ability | {"setting": {"base": str(amount), "every": 1, "after": 0}})


def switch_controls(unit: CreatureBody, usables: Sequence[Usable]) -> Iterator[Control]:
    """A switch that a feature turns on has that feature's button while it is off."""
    features = _features_by_switch(usables)
    for key, entry in switches_of(unit).items():
        if held := unit.holds(key):
            figure = unit.described(held).removeprefix(unit.title_of(held)).strip()
            figure = unit.table.names.get(unit.ties.dodged_foe or "", figure) if entry["against_one_foe"] else figure
            note = switch_told(entry, unit.sheet, unit.campaign, held.amount)
            yield Control(Panel.SWITCHES, entry["name"], figure, "switch", {"off": key}, is_highlighted=True, note=note)
        elif key not in features:
            has_a_choice = entry["against_one_foe"] and unit.table.is_battle and len(unit.table) > 2
            asks = bool(entry["setting"]) or has_a_choice
            note = switch_told(entry, unit.sheet, unit.campaign)
            yield Control(Panel.SWITCHES, entry["name"], "", "switch", {"on": key}, asks=asks, note=note)
