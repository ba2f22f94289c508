"""The state machine. Hypothesis picks the scenes of a game, and the seed of each."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from tests.random_play import scenes

SEEDS = st.integers(0, 2**32)


class CarelessTable(RuleBasedStateMachine):
    """Within a scene a plain generator picks the steps, since Hypothesis does not keep to weights."""

    def __init__(self, run):
        super().__init__()
        self._run, self._game = run, None

    @rule(seed=SEEDS, order=st.permutations(scenes.BETWEEN_FIGHTS), fights=st.permutations(scenes.FIGHTS))
    def an_evening(self, seed, order, fights):
        """Hypothesis leaves whole rules out of a game, so each rule mixes what a short run must not miss."""
        self._play(seed, *order[:3], *fights, *order[3:])

    @rule(seed=SEEDS, order=st.permutations(scenes.BETWEEN_FIGHTS + scenes.FIGHTS))
    def an_evening_of_interruptions(self, seed, order):
        """The scenes are shorter and each comes twice, so that edits and mail fall in the middle of battles."""
        self._play(seed, *[each._replace(length=each.length // 2 + 1) for each in order] * 2)

    def _play(self, seed, *some_scenes):
        for scene in some_scenes:
            if self._run.is_over:
                return
            game = self._game = self._game or self._run.new_game()
            game.chance.seed(game.chance.getrandbits(64) + seed)
            subject = scene.subject(game)
            for activity in game.chance.choices(list(scene.weights), list(scene.weights.values()), k=scene.length):
                if subject in game.now.records and not self._run.is_over:
                    game.attempt(activity, subject)

    def teardown(self):
        if self._game:
            self._game.clear_away()
