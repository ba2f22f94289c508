"""What a Neg character's maneuver, stance, position and brace do to Defense and attacks, as effects on the sheet."""

from collections.abc import Iterator

from sheets.engine.effects import Effect
from sheets.engine.state import Condition
from sheets.systems.neg.stats import (
    AGAINST_A_BLOW,
    AGAINST_A_FAR_SHOT,
    AGAINST_ALL,
    AIM,
    AUTOFIRE_OFFSET,
    BRACED,
    RANGE_OFFSET,
)
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from sheets.systems.neg.view import POSITIONS, NegView, Position

MOST_TURNS_BRACED = 5
_FEET_CHARGED_A_POINT = 10
_PLACED = {
    Position.SIDE_ON: "side_on_defense",
    Position.KNEELING: "side_on_defense",  # The same bonus, before its cost in Dex.
    Position.WAIST_COVER: "waist_cover_defense",
    Position.FULL_COVER: "full_cover_defense",
}


def guard_of(usual: NegView, ties: NegTies, position: Position, has_cover: bool = False) -> tuple[Condition, ...]:
    """`usual` is the view without the guard. Its table of Defenses gives each amount."""
    effects = (*_of_position(usual, ties, position, has_cover), *_of_stance(usual, ties), *_of_maneuver(usual, ties))
    effects = tuple(each for each in (*effects, *_of_brace(ties.turns_braced)) if each.amount)
    return (Condition("guard", effects=effects),) if effects else ()


def _change(usual: NegView, key: str) -> int:
    stat = usual.sheet.stats.get(key)  # An edit may have taken away the weapon that was parrying.
    return usual.figure(key) - usual.figure("defense") if stat and stat.applies else 0


def _of_position(usual: NegView, ties: NegTies, position: Position, has_cover: bool) -> Iterator[Effect]:
    """Only the best of cover and position counts."""
    places = [each for each in (position, Position.FULL_COVER if has_cover else None) if each in _PLACED]
    best, source = max(((_change(usual, _PLACED[each]), POSITIONS[each]) for each in places), default=(0, ""))
    yield Effect(AGAINST_ALL, best, source)
    if position is Position.KNEELING and ties.maneuver is not Maneuver.HAYMAKER:  # A haymaker has cost all the Dex.
        yield Effect(AGAINST_ALL, usual.figure("kneeling_defense") - usual.figure("side_on_defense"), "half of Dex")
    if position is Position.PRONE:
        prone = _change(usual, "prone_defense")
        yield Effect(AGAINST_A_FAR_SHOT, max(prone - best, 0) if places else prone, "prone")


def _of_stance(usual: NegView, ties: NegTies) -> Iterator[Effect]:
    if ties.stance is Stance.PARRY:
        yield Effect(AGAINST_A_BLOW, _change(usual, f"{ties.parries_with}.parry_defense"), "parry")
    elif ties.stance in (Stance.DODGE, Stance.SPENT_DODGE):
        against_the_rest = _change(usual, "dodge_others_defense")
        yield Effect(AGAINST_ALL, against_the_rest, "dodge")
        if ties.stance is Stance.DODGE:
            yield Effect(AGAINST_A_BLOW, _change(usual, "dodge_defense") - against_the_rest, "dodging this blow")


def _of_maneuver(usual: NegView, ties: NegTies) -> Iterator[Effect]:
    if ties.maneuver is Maneuver.HAYMAKER:
        yield Effect(AGAINST_ALL, _change(usual, "haymaker_defense"), "haymaker")
    elif ties.maneuver is Maneuver.SNAP_SHOT:
        yield Effect(AGAINST_ALL, _change(usual, "snap_shot_defense"), "snap shot")
    yield Effect(AGAINST_ALL, -(ties.feet_charged // _FEET_CHARGED_A_POINT), "charge")


def _of_brace(turns: int) -> Iterator[Effect]:
    yield Effect(BRACED, AIM if turns else 0, "braced")
    yield Effect(RANGE_OFFSET, 2 * turns, "2 for each turn braced")
    yield Effect(AUTOFIRE_OFFSET, turns, "1 for each turn braced")
