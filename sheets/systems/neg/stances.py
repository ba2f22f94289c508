"""Dodging, parrying, blocking, bracing and changing position."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import (
    labelled,
    whole,
)
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import MOST_DAMAGE
from sheets.systems.neg.body import NegBody
from sheets.systems.neg.guard import MOST_TURNS_BRACED
from sheets.systems.neg.stats import (
    AUTOFIRE_OFFSET,
    RANGE_OFFSET,
    can_be_braced,
)
from sheets.systems.neg.ties import Stance
from sheets.systems.neg.view import POSITIONS, Position


def stance_actions(unit: NegBody) -> list[Action]:
    parries = {
        key: each["name"] for key, each in unit.weapons.items() if unit.sheet.stats[f"{key}.parry_defense"].applies
    }
    ways = {"dodge": "Dodge", "dive": "Dive for cover", "block": "Block"} | {
        key: f"Parry with {name}" for key, name in parries.items()
    }
    defending = {
        "how": labelled("How", ways, default="dodge"),
        "stops": whole("It can take", 1, MOST_DAMAGE, about="The damage that the thing in the way can take."),
    }
    place = labelled("Position", {each: each for each in POSITIONS.values()}, example=unit.reading("position"))
    return [
        Action(
            "defend",
            "Dodge, parry or block",
            partial(_defend, unit),
            defending,
            when=When.IN_A_TURN,
            by=Who.PLAYER,
            is_deed=True,
            is_quick=True,
            narrowed=lambda values: defending if values.get("how") == "block" else {"how": defending["how"]},
        ),
        *_bracing(unit),
        Action(
            "move",
            "Change position",
            partial(_move, unit),
            {"position": place},
            when=When.IN_A_TURN,
            by=Who.PLAYER,
            is_deed=True,
            is_quick=True,
        ),
    ]


def _bracing(unit: NegBody) -> Iterator[Action]:
    if any(map(can_be_braced, unit.weapons.values())):
        yield Action(
            "brace", "Brace for a turn", partial(_brace, unit), when=When.IN_A_TURN, by=Who.PLAYER, is_deed=True
        )
    if unit.ties.turns_braced:
        yield Action("unbrace", "Break the brace", unit.break_brace, when=When.IN_A_TURN, by=Who.PLAYER)


def _brace(unit: NegBody, referee: Referee) -> None:
    turns = min(unit.ties.turns_braced + 1, MOST_TURNS_BRACED)
    unit.ties = replace(unit.ties, turns_braced=turns)
    unit.refresh()
    referee.announce(unit, "{unit} braces." if turns == 1 else "{unit} stays braced.")
    offsets = "Shots count as aimed, with {range} off any range penalty and {autofire} off autofire's."
    referee.note(unit, offsets, range=unit.figure(RANGE_OFFSET), autofire=unit.figure(AUTOFIRE_OFFSET))


def _block(unit: NegBody, referee: Referee, stops: int | None) -> None:
    if not stops:
        raise Refusal("Say how much damage the thing in the way can take, with stops.")
    unit.ties = replace(unit.ties, stance=Stance.BLOCK, parries_with=None, block_stops=stops)
    referee.announce(unit, "{unit} blocks.")
    referee.note(unit, "Until the next turn, that stops up to {stops:,} of one hit.", stops=stops)


def _defend(unit: NegBody, referee: Referee, how: str, stops: int | None) -> None:
    unit.break_brace(referee)
    if how == "block":
        _block(unit, referee, stops)
        return
    if how in unit.weapons:
        unit.ties = replace(unit.ties, stance=Stance.PARRY, parries_with=how, block_stops=0)
    else:
        unit.ties = replace(unit.ties, stance=Stance.DODGE, parries_with=None, block_stops=0)
    if how == "dive":
        unit.put("position", Position.PRONE.value)
    melee, shots = (unit.defense_against(is_melee, None, False) for is_melee in (True, False))
    if how in unit.weapons:
        referee.announce(unit, "{unit} parries with {weapon}.", weapon=unit.weapons[how]["name"])
        defense = "Until the next turn, Defense is {melee} in melee and {shots} against shots."
    else:
        referee.announce(unit, "{unit} dives for cover." if how == "dive" else "{unit} dodges.")
        defense = "Until the next turn, Defense is {melee} against one blow and {shots} against the rest."
    referee.note(unit, defense, melee=melee, shots=shots)


def _move(unit: NegBody, referee: Referee, position: str) -> None:
    unit.break_brace(referee)
    unit.put("position", unit.gauges["position"].stored(position))
    referee.announce(unit, "{unit} takes a new position: {position}.", position=position)
    referee.note(unit, "Defense against shots is {shots}.", shots=unit.defense_against(False, None, False))
