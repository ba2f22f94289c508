"""Plays games for as long as asked, checks the promises after every step, and keeps what it finds."""

import logging
import random
import time
import traceback
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import hypothesis
from hypothesis.stateful import run_state_machine_as_test

from tests.random_play.game import Game, prepare_samples
from tests.random_play.machine import CarelessTable
from tests.random_play.promises import PROMISES, RefusalsChangeNothing
from tests.random_play.scenes import LETTERS, SCENES
from tests.random_play.tally import Fault, Tally, sort_of_fault

_SETTINGS = hypothesis.settings(
    max_examples=20,
    stateful_step_count=2,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
)


class Run:
    """A game depends only on its own seed and its scenes, so any one can be played again without those before it."""

    def __init__(self, folder, seed=0, promises=PROMISES):
        self._folder, self._seeds, self._promises = folder, random.Random(seed), promises
        self._chance, self._noise = random.Random(), random.Random(0)
        """The first is the game's. The other gives the bytes of ids and of temporary files' names."""
        self._game, self._server_log = None, _ServerLog()
        self.tally = Tally()
        self.name_of_game, self.story = "", []
        """The latest game's seed and scenes, and its steps."""
        with self._surroundings():
            prepare_samples(folder / "samples")

    def play(self, until):
        """`until` is given the tally before each activity."""
        with self._playing(until):
            while not self._is_over:
                machine = hypothesis.seed(self._seeds.getrandbits(32))(lambda: CarelessTable(self))
                run_state_machine_as_test(machine, settings=_SETTINGS)

    def replay(self, game, until):
        """Takes a game as a `Fault` names it."""
        seed, _, letters = game.partition("-")
        with self._playing(until):
            self._begin_game(int(seed))
            self.play_scenes([SCENES[each] for each in letters])
            self.end_game()

    def play_scenes(self, scenes):
        for scene in scenes:
            if self._is_over:
                return
            if not self._game:
                self._begin_game(self._seeds.getrandbits(32))
            self.name_of_game += LETTERS[scene]
            try:
                self._play_scene(self._game, scene)
            except Exception:  # A check has crashed, or the setting of a scene. A long run goes on with a new game.
                fault = Fault(RefusalsChangeNothing.number, traceback.format_exc(), list(self.story), self.name_of_game)
                self.tally.note((fault.promise, fault.message.splitlines()[-1]), fault)
                self.end_game()

    def end_game(self):
        if self._game:
            self._game.clear_away()
        self._game = None

    @property
    def _is_over(self):
        self.tally.seconds = time.process_time() - self._clock_at_start
        return self._until(self.tally)

    def _begin_game(self, seed):
        self.tally.games += 1
        self._chance.seed(seed)
        self._noise.seed(seed)
        self.name_of_game, self._checks, self.story = f"{seed}-", [each() for each in self._promises], []
        self._game = Game(self._folder / "samples", self._folder / "game", self._chance, self._check)

    def _play_scene(self, game, scene):
        subject = scene.subject(game)
        for activity in game.chance.choices(list(scene.weights), list(scene.weights.values()), k=scene.length):
            if subject in game.now.records and not self._is_over:
                game.attempt(activity, subject)

    def _check(self, game, step):
        tally = self.tally
        self.story.append(str(step))
        (tally.refused if step.is_refused else tally.done)[step.activity] += 1
        if step.subject in step.before.records:
            for counts in (tally.steps_by_kind, game.steps_by_kind):
                counts[step.before.records[step.subject]["kind"]] += 1
        step.crash = "\n".join([*self._server_log.take(), step.crash]).strip()
        for check in self._checks:
            check.has_compared = False
            if message := next(check.faults(game, step), None):
                fault = Fault(check.number, message, list(self.story), self.name_of_game)
                tally.note(sort_of_fault(check, step, message), fault)
            tally.compared[check.number] += check.has_compared

    @contextmanager
    def _playing(self, until):
        self._until, self._clock_at_start = until, time.process_time() - self.tally.seconds
        with self._surroundings():
            yield

    @contextmanager
    def _surroundings(self):
        """The program's dice follow the game's seed, its files stay in the game's folder, and it waits for no disk."""
        chance, folder = self._chance, self._folder / "game"

        class SeededRandom(random.Random):
            def __init__(self, seed=None):
                super().__init__(chance.getrandbits(64) if seed is None else seed)

        stand_ins = {
            "random.Random": SeededRandom,
            "secrets.randbits": chance.getrandbits,
            "os.urandom": self._noise.randbytes,
            "os.fsync": lambda _: None,
            "sheets.web.access.links.user_state_path": lambda *_, **__: folder / "links",
            "sheets.library.storage.index_cache.user_cache_path": lambda *_, **__: folder / "cache",
        }
        logger = logging.getLogger("sheets")
        with ExitStack() as stack:
            for name, stand_in in stand_ins.items():
                stack.enter_context(patch(name, stand_in))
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
