"""Shares the fights among the processor's cores. Each fight has a seed of its own, so the sharing changes nothing."""

import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import redirect_stderr
from dataclasses import dataclass
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.progress import Stepping
from sheets.engine.inputs import Schema, form_of, whole
from sheets.play.simulation.arena import Arena, Tally
from sheets.play.simulation.sides import Matchup

MOST_RUNS = 100_000
MOST_WEAPON_RUNS = 2_000_000
INPUTS = {
    "distance": whole("Distance", 0, 100_000, about="It stays the same throughout."),
    "runs": whole("Fights", 1, MOST_RUNS, about="More give a narrower interval.", default=1000),
    "seed": whole("Seed", 0, 10**15, about="The same seed gives the same result. Leave empty for a new one."),
}
_FIRST_FIGHTS = 10
_SECONDS_A_SHARE = 0.1
_SECONDS_WORTH_SHARING = {"fork": 0.15, "spawn": 2.0}
_arena_here: list[Arena] = []


@dataclass(frozen=True)
class Setup:
    matchup: Matchup
    distance: int
    runs: int
    seed: int

    @classmethod
    def read(cls, matchup: Matchup, typed: Mapping[str, Any]) -> "Setup":
        form = form_of("Simulation", INPUTS)
        values = clean(form, dict(typed), is_validated=True)
        # To load jsonschema takes as long as many simulations do, so it is loaded only to say what is wrong.
        if not all(_is_in_range(value, INPUTS[name]) for name, value in values.items()):
            clean(form, dict(typed))
        seed = values.get("seed", random.randrange(1_000_000))
        return cls(matchup, values.get("distance", matchup.usual_distance), values["runs"], seed)


def with_unit(inputs: dict[str, Schema], sides: Matchup) -> dict[str, Schema]:
    return inputs | {"distance": inputs["distance"] | {"x-unit": "hexes" if sides.is_in_hexes else "ft"}}


def _is_in_range(value: object, node: Schema) -> bool:
    return type(value) is int and bool(node["minimum"] <= value <= node["maximum"])


class Simulation:
    def __init__(self, setup: Setup) -> None:
        self.setup, self.arena = setup, Arena(setup.matchup, setup.distance)
        weapons = sum(max(sum(gun.battery.weapons for gun in each.batteries), 1) for each in self.arena.participants)
        self.weapons = weapons
        if weapons * setup.runs > MOST_WEAPON_RUNS:
            raise Refusal(f"With {weapons:,} weapons between them, the most is {MOST_WEAPON_RUNS // weapons:,} fights.")

    def sample_log(self) -> list[str]:
        """The log of the first fight."""
        return self.arena.fight(self.setup.seed * MOST_RUNS, Tally(), is_told=True)

    def fight_once_more(self, tally: Tally) -> None:
        """With the seed that `estimates` gives to the next fight."""
        self.arena.fight(self.setup.seed * MOST_RUNS + tally.runs, tally)

    def one_by_one(self) -> Stepping[Tally]:
        tally = Tally()
        while tally.runs < self.setup.runs:
            self.fight_once_more(tally)
            yield tally.runs, self.setup.runs
        return tally

    def estimates(self, cores: int | None = None) -> Generator[Tally, None, None]:
        """Each counts more fights than the last. Closing it stops the work."""
        first, runs = self.setup.seed * MOST_RUNS, self.setup.runs
        started, done = time.perf_counter(), min(_FIRST_FIGHTS, runs)
        tally = _fights(self.arena, range(first, first + done))
        a_fight = max(time.perf_counter() - started, 1e-6) / done
        yield tally
        size = max(int(_SECONDS_A_SHARE / a_fight), 1)
        shares = [range(first + start, first + min(start + size, runs)) for start in range(done, runs, size)]
        # Forking is much the quicker, but is safe only with no other thread.
        method = "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
        is_worth_it = cores is not None or a_fight * (runs - done) > _SECONDS_WORTH_SHARING[method]
        cores = min(cores or os.cpu_count() or 1, len(shares))
        if is_worth_it and cores > 1:
            parts = self._shared(shares, method, cores)
        else:
            parts = (_fights(self.arena, each) for each in shares)
        for part in parts:
            yield (tally := tally + part)

    def _shared(self, shares: list[range], method: str, cores: int) -> Iterator[Tally]:
        _arena_here[:] = [self.arena] if method == "fork" else []
        with redirect_stderr(sys.__stderr__):  # The app's stand-in for it cannot be handed to a process.
            pool = multiprocessing.get_context(method).Pool(cores, _prepare, (self.setup,))
        with pool:
            yield from pool.imap_unordered(_fights_here, shares)


def _fights(arena: Arena, seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        arena.fight(seed, tally)
    return tally


def _prepare(setup: Setup) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends the pool.
    _arena_here[:] = _arena_here or [Arena(setup.matchup, setup.distance)]


def _fights_here(seeds: range) -> Tally:
    return _fights(_arena_here[0], seeds)
