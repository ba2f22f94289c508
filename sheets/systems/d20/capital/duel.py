"""Fights two capital ships many times, with the damage code that battles use."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

from sheets.core.cleaning import clean
from sheets.core.errors import Refusal
from sheets.core.progress import Progress, unwatched
from sheets.core.words import counted
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import form_of, whole
from sheets.engine.referee import Referee
from sheets.systems.d20.capital.damage import Design, ShipState
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.records import CapitalShip

LAST_ROUND = 100
MOST_GUN_RUNS = 2_000_000
SETUP = form_of(
    "Duel",
    {
        "distance": whole("Distance", 0, 100_000, "hexes", "It stays the same throughout.", default=8),
        "runs": whole("Duels", 1, 100_000, about="More give a narrower interval.", default=1000),
        "seed": whole("Seed", 0, 10**15, about="The same seed gives the same result. Leave empty for a new one."),
    },
)
ASSUMPTIONS = (
    "The ships stay at one distance, bow to bow, and each counts as moving at its current forward thrust. "
    "Every capital weapon that can fire does, on both sides at once. Silent Death weapons do not. "
    "A hit strikes one of the three forward sections at random. "
    "A ship is out when it is a hulk, has no crewed bridge or can never fire again. "
    f"Both out, or {LAST_ROUND} rounds, is a draw."
)

_OUT_FROM_THE_START = "A ship is out before it starts: it has no crewed bridge, or no capital weapon that can fire."
_FORWARD: tuple[SectionName, ...] = ("front_left", "front", "front_right")
_Z_95 = 1.959964


@dataclass(frozen=True)
class DuelResult:
    names: tuple[str, str]
    counts: Mapping[str, int]
    rounds: float
    """The median."""
    distance: int
    runs: int
    seed: int

    def interval(self, outcome: str) -> tuple[float, float]:
        """Wilson's, at 95%."""
        share, spread = self.counts[outcome] / self.runs, _Z_95**2 / self.runs
        margin = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        return max((share + spread / 2 - margin) / (1 + spread), 0), min(
            (share + spread / 2 + margin) / (1 + spread), 1
        )

    def as_json(self) -> dict[str, Any]:
        shares = {outcome: count / self.runs for outcome, count in self.counts.items()}
        intervals = {f"{outcome}_interval": self.interval(outcome) for outcome in self.counts}
        setup = {"distance": self.distance, "runs": self.runs, "seed": self.seed, "assumptions": ASSUMPTIONS}
        return shares | intervals | {"median_rounds": self.rounds} | setup

    def lines(self) -> list[str]:
        one, other = self.names if self.names[0] != self.names[1] else (f"{self.names[0]} (A)", f"{self.names[1]} (B)")
        labels = {"a_wins": f"{one} wins", "b_wins": f"{other} wins", "draws": "Draws"}
        shares = [
            "{}: {:.1%} ({:.1%} to {:.1%})".format(label, self.counts[outcome] / self.runs, *self.interval(outcome))
            for outcome, label in labels.items()
        ]
        length = f"A typical duel ends in round {self.rounds:g}." if self.rounds else _OUT_FROM_THE_START
        setup = f"{counted(self.runs, 'duel')} at {self.distance} hexes, with seed {self.seed}."
        return [*shares, length, "", f"{setup} Intervals are at 95% confidence.", ASSUMPTIONS]


class _QuietReferee(Referee):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._random = random.Random(seed).random

    def say(self, step: str) -> None:
        pass

    def roll(self, sides: int, purpose: str) -> int:
        return int(self._random() * sides) + 1


def duel(one: Chosen, other: Chosen, typed: Mapping[str, Any], progress: Progress = unwatched) -> DuelResult:
    setup = clean(SETUP, dict(typed))
    distance, runs, seed = setup["distance"], setup["runs"], setup.get("seed", random.randrange(1_000_000))
    designs = [Design(cast(CapitalShip, each.record), each.sheet(), each.campaign) for each in (one, other)]
    guns = sum(len(each) for design in designs for each in design.guns.values())
    if guns * runs > MOST_GUN_RUNS:
        raise Refusal(f"With {guns:,} weapons between them, the most is {MOST_GUN_RUNS // guns:,} duels.")
    referee, counts, lengths = _QuietReferee(seed), Counter({"a_wins": 0, "b_wins": 0, "draws": 0}), []
    for done in range(runs):
        progress(done, runs)
        outcome, rounds = _fight([ShipState(design, dict(design.fresh)) for design in designs], distance, referee)
        counts[outcome] += 1
        lengths.append(rounds)
    return DuelResult(
        (one.record["name"], other.record["name"]), counts, statistics.median(lengths), distance, runs, seed
    )


def _fight(ships: list[ShipState], distance: int, referee: Referee) -> tuple[str, int]:
    for rounds in range(LAST_ROUND + 1):
        a_is_out, b_is_out = map(_is_out, ships)
        if a_is_out or b_is_out:
            return ("draws" if a_is_out and b_is_out else "b_wins" if a_is_out else "a_wins"), rounds
        if rounds == LAST_ROUND:
            break
        salvos = [
            (target, _salvo(ship, distance, target.thrust("rear"), referee)) for ship, target in (ships, ships[::-1])
        ]
        for target, hits in salvos:
            for damage in hits:
                target.take_hit(referee, damage, _FORWARD[referee.roll(3, "") - 1], "capital")
            target.end_round(referee)
    return "draws", LAST_ROUND


def _salvo(ship: ShipState, distance: int, speed: int, referee: Referee) -> list[int]:
    hits = []
    for gun in ship.design.capital_guns:
        if gun.damage and not ship.why_it_cannot_fire(gun) and ship.fire(gun, distance, speed) < referee.roll(100, ""):
            hits.append(referee.total(gun.damage, ""))
    return hits


def _is_out(ship: ShipState) -> bool:
    return not ship.can_move() or all(map(ship.why_it_can_never_fire, ship.design.capital_guns))
