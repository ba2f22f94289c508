"""Plays games for as long as asked, checks the promises after every step, and keeps what it finds."""

import logging
import random
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from unittest.mock import patch

import hypothesis
from hypothesis.stateful import run_state_machine_as_test

from tests.random_play.game import Game, prepare_samples
from tests.random_play.machine import CarelessTable
from tests.random_play.promises import PROMISES

_SETTINGS = hypothesis.settings(
    max_examples=20,
    stateful_step_count=2,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
)


class Fault(NamedTuple):
    message: str
    steps: list[str]
    """Those of its game, up to the one that broke the promise."""
    found_after: int
    """How many steps the whole run had taken."""

    def __str__(self):
        return "\n".join([*(f"{number:4}. {each}" for number, each in enumerate(self.steps, 1)), "", self.message])


class Run:
    def __init__(self, folder, seed=0, promises=PROMISES):
        self._folder, self._chance, self._promises = folder, random.Random(seed), promises
        self.faults = defaultdict(list)
        """By promise."""
        self.cases_checked = Counter()
        """By promise, the steps at which it had something to compare."""
        self.done, self.refused, self.steps_by_kind = Counter(), Counter(), Counter()
        self.steps = self.games = 0
        self.seconds = 0.0
        prepare_samples(folder / "samples")

    def play(self, until):
        self._until, started = until, time.process_time()
        with self._surroundings():
            while not self.is_over:
                machine = hypothesis.seed(self._chance.getrandbits(32))(lambda: CarelessTable(self))
                run_state_machine_as_test(machine, settings=_SETTINGS)
        self.seconds += time.process_time() - started

    @property
    def is_over(self):
        return self._until(self)

    def new_game(self):
        self.games += 1
        self._checks, self._story = [each() for each in self._promises], []
        chance = random.Random(self._chance.getrandbits(64))
        folder = self._folder / f"game-{self.games}"
        return Game(self._folder / "samples", folder, chance, self._check, self.steps_by_kind)

    def shortest_fault(self, promise):
        return min(self.faults[promise], key=lambda each: len(each.steps), default=None)

    def _check(self, game, step):
        self.steps += 1
        self._story.append(str(step))
        (self.refused if step.is_refused else self.done)[step.activity] += 1
        if step.subject in step.before.records:
            self.steps_by_kind[step.before.records[step.subject]["kind"]] += 1
        step.crash = "\n".join([*self._server_log.take(), step.crash]).strip()
        for check in self._checks:
            check.has_compared = False
            if message := next(check.faults(game, step), None):
                self.faults[type(check)].append(Fault(message, list(self._story), self.steps))
            self.cases_checked[type(check)] += check.has_compared

    @contextmanager
    def _surroundings(self):
        """The program's dice follow the run's seed, its links stay in the run's folder, and it waits for no disk."""
        chance, self._server_log = self._chance, _ServerLog()

        class SeededRandom(random.Random):
            def __init__(self, seed=None):
                super().__init__(chance.getrandbits(64) if seed is None else seed)

        logger = logging.getLogger("sheets")
        with ExitStack() as stack:
            stack.enter_context(patch("random.Random", SeededRandom))
            stack.enter_context(patch("secrets.randbits", chance.getrandbits))
            stack.enter_context(patch("os.urandom", random.Random(0).randbytes))
            stack.enter_context(patch("os.fsync", lambda _: None))
            stack.enter_context(
                patch("sheets.web.access.links.user_state_path", lambda *_, **__: self._folder / "links")
            )
            logger.addHandler(self._server_log)
            stack.callback(logger.removeHandler, self._server_log)
            yield


class _ServerLog(logging.Handler):
    """The server catches a crash, and puts its traceback in the log."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self._lines = []

    def emit(self, record):
        self._lines.append(self.format(record))

    def take(self):
        lines, self._lines = self._lines, []
        return lines
