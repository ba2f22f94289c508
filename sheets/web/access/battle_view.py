"""A battle as the players know it: no hidden unit, and of the others only a name and how hurt each looks."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.unit import Combatant
from sheets.play.fight import Fight
from sheets.play.witnessing import how_it_looks
from sheets.systems.battle.current_sheet import state_line
from sheets.systems.battle.units import individual_of, is_hidden, is_removed

_UNSEEN = "Something unseen"


class Standing(NamedTuple):
    """A line of the order of battle."""

    id: str
    name: str
    state: str
    has_turn: bool
    is_down: bool
    is_own: bool
    initiative: str = ""
    side: str = ""


def without_hidden(fight: Fight) -> Fight:
    """To list and check what a player may choose. An action is then done in the whole fight."""
    if not any(map(is_hidden, fight.battle["units"])):
        return fight
    return Fight(
        fight.battle | {"units": [each for each in fight.battle["units"] if not is_hidden(each)]}, fight.campaign
    )


def in_full(unit: Combatant) -> Standing:
    has_turn = unit.table.turn == unit.id
    return Standing(unit.id, unit.name, state_line(unit), has_turn, unit.is_helpless, True, str(unit.count), unit.side)


def from_outside(unit: Combatant) -> Standing:
    return Standing(unit.id, unit.name, how_it_looks(unit), unit.table.turn == unit.id, unit.is_helpless, False)


def known_names(fight: Fight) -> dict[str, str]:
    """As they are called now. One that was taken off the table while it was hidden stays unknown."""
    in_sight = (each for each in fight.battle["units"] if not is_hidden(each))
    return {each["id"]: (individual_of(each, fight.battle, fight.campaign) or each)["name"] for each in in_sight}


def own_units(battle: Record, own_records: Container[str]) -> list[str]:
    units = (each for each in battle["units"] if not (is_removed(each) or is_hidden(each)))
    return [each["id"] for each in units if each["individual"] in own_records]


def _seeming(looks: str) -> str:
    return f"looks {looks}" if looks.endswith(("hurt", "damaged")) else f"is {looks}"


def log_as_witnessed(entry: Record, names: Mapping[str, str], own: Container[str], crewed: Container[str]) -> list[str]:
    """A heading and its steps, or nothing. It is built from what is known to be safe.

    The `crewed` have another's person in a seat, so their rolls are told without the working.
    """
    if not (seen := entry.get("witnessed")):
        return []
    names = {key: name for key, name in names.items() if key not in seen["hidden"]}
    actor, steps = seen["unit"], [each for each in entry["steps"].split("\n") if each]
    if actor in own and seen["is_alone"]:
        return [entry["title"], *(each for each in steps if actor not in crewed or " = " not in each)]
    if actor:
        lines = list(seen["open_steps"]) if actor in own else []
    else:  # The table's own steps each start with the name of the unit that they befall.
        hers = tuple(f"{name}: " for key, name in names.items() if key in own and list(names.values()).count(name) == 1)
        lines = [each for each in steps if each.startswith(hers)]
    lines += [  # A ship that has only spent ordnance is among them, and there is nothing to see of that.
        f"{names[key]}: {after['vitals']}." if key in own else f"{names[key]} {_seeming(after['looks'])}."
        for key, after in seen["after"].items()
        if key in names and (key in own or key != actor or not after["looks"].startswith("un"))
    ]
    is_told = actor in own or (seen["is_plain_to_see"] and actor in names)
    if not (lines or is_told):
        return []
    if not actor:
        return [seen["deed"], *lines]
    target = f", at {names[seen['target']]}" if seen["target"] in names else ""
    return [f"{names.get(actor, _UNSEEN)}: {in_sentence(seen['deed'] or 'corrected by hand')}{target}", *lines]
