"""Turning switches on and off, such as Power Attack and rage."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.engine.action import Action, Who
from sheets.engine.controls import Control
from sheets.engine.inputs import Role, Schema, labelled, one_unit, whole
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.d20.attacks.target import KINDS
from sheets.systems.d20.compendium.entries import offered
from sheets.systems.d20.creature.body import DODGE, Body
from sheets.systems.d20.creature.conditions import entry_for, held_from
from sheets.systems.d20.records import Condition as Entry
from sheets.systems.d20.talents import talents_of

_RIVALS = {
    "total_defense": ("fighting_defensively", "combat_expertise_switch", "charging"),
    **dict.fromkeys(("fighting_defensively", "combat_expertise_switch", "charging"), ("total_defense",)),
}
FOR_ONE_TURN = ("charging", "total_defense", "smite_evil")


def switches_of(unit: Combatant) -> dict[str, Entry]:
    """Her own, then those that anyone has, and any other that is on."""
    own = talents_of(unit.sheet).switches
    common = (each["id"] for each in offered("condition", unit.table.campaign) if each["use"] == "open_switch")
    entries = (entry_for(unit, each) for each in (*own, *common, *(held.id for held in unit.conditions)))
    return {each["id"]: each for each in entries if each and each["use"] != "condition"}


def switch_action(unit: Body) -> Action:
    switches = switches_of(unit)
    names = {key: each["name"] for key, each in switches.items()}
    inputs = {"on": labelled("Turn on", names), "amount": whole("Amount", 1, 1000), "off": labelled("Turn off", names)}
    foes = unit.targets(*KINDS) if unit.table.is_battle and DODGE in switches else {}
    if foes:
        inputs["against"] = one_unit("Against", foes, Role.OTHER, "For Dodge. Left empty, it counts against all.")

    def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"against": unit.usual_target(foes)} if foes and chosen.get("on") == DODGE else {}

    def narrowed(values: Mapping[str, Any]) -> dict[str, Schema]:
        entry = switches.get(values.get("on") or "")
        if entry and entry["setting"]:
            return {
                "amount": whole(
                    entry["setting"],
                    1,
                    max(_most(unit, entry), 1),
                    about=entry["summary"],
                    default=_usual_amount(unit, entry),
                ),
                "on": inputs["on"],
            }
        is_dodge = bool(foes) and values.get("on") == DODGE
        return {name: inputs[name] for name in (("against", "on") if is_dodge else ("on", "off"))}

    run = partial(_switch, unit, switches)
    return Action("switch", "Turn a switch on or off", run, inputs, by=Who.PLAYER, usual=usual, narrowed=narrowed)


def _usual_amount(unit: Body, entry: Entry) -> int:
    """Her own song and her own smite are as strong as her class makes them."""
    if entry["id"] == "inspire_courage" and "features.inspire_courage" in unit.sheet.stats:
        return max(unit.figure("features.inspire_courage"), 1)
    return max(unit.levels_with(entry["id"]), 1)


def _most(unit: Combatant, entry: Entry) -> int:
    if "most" not in entry:
        return 1000
    base = unit.figure("base_attack")
    return base if entry["most"] == "base_attack" else min(base, 5)


def _switch(
    unit: Body,
    switches: Mapping[str, Entry],
    referee: Referee,
    on: str | None,
    amount: int | None,
    off: str | None,
    against: str | None = None,
) -> None:
    if not (on or off):
        raise Refusal("Give a switch to turn on, or one to turn off.")
    if against and on != DODGE:
        raise Refusal("Only Dodge is turned on against one foe.")
    if DODGE in (on, off):
        unit.ties = replace(unit.ties, dodged_foe=None)
    if off:
        if not (held := unit.holds(switches[off]["id"])):
            raise Refusal(f"{switches[off]['name']} is not on.")
        unit.end_condition(referee, held)
    if on:
        entry = switches[on]
        if _most(unit, entry) < 1:
            raise Refusal(f"{entry['name']} trades away base attack, and {unit.name} has none.")
        if amount and amount > (most := _most(unit, entry) if entry["setting"] else 0):
            raise Refusal(f"{entry['name']} takes {f'{most} at most' if most else 'no amount'}.")
        for rival in filter(None, map(unit.holds, _RIVALS.get(entry["id"], ()))):
            unit.end_condition(referee, rival)
        is_new = unit.holds(entry["id"]) is None
        unit.add_condition(referee, held := held_from(unit, entry, amount or _usual_amount(unit, entry)))
        if against:
            unit.ties = replace(unit.ties, dodged_foe=against)
            referee.note(unit, "It is against {foe}.", foe=unit.table[against])
        if on == "rage":
            unit.set_conditions([*unit.conditions[:-1], replace(held, rounds=_rounds_of_rage(unit))])
            unit.begin_duration(held.id)
            referee.note(unit, "It lasts {rounds} rounds.", rounds=_rounds_of_rage(unit))
        uses = next((each.gauge for each in talents_of(unit.sheet).daily_uses if each.switch == on), None)
        if is_new and uses:
            if unit.lose(uses, 1):
                referee.spent(unit, "Uses", 1, unit.values[uses], unit.gauges[uses].most)
            else:
                referee.note(unit, "No use was left.")


def _rounds_of_rage(unit: Combatant) -> int:
    return max(3 + unit.figure("modifiers.con"), 1)


def switch_controls(unit: Body) -> Iterator[Control]:
    for key, entry in switches_of(unit).items():
        if held := unit.holds(entry["id"]):
            figure = unit.described(held).removeprefix(unit.title_of(held)).strip()
            figure = unit.table.names.get(unit.ties.dodged_foe or "", figure) if held.id == DODGE else figure
            yield Control(
                "Switches", entry["name"], figure, "switch", {"off": key}, is_marked=True, note=entry["summary"]
            )
        else:
            has_a_choice = entry["id"] == DODGE and unit.table.is_battle and len(unit.table) > 2
            asks = bool(entry["setting"]) or has_a_choice
            yield Control("Switches", entry["name"], "", "switch", {"on": key}, asks=asks, note=entry["summary"])
