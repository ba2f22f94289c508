"""The state machine. Hypothesis picks the scenes of a game, and their order."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from tests.random_play import scenes


class CarelessTable(RuleBasedStateMachine):
    """Within a scene the game's own generator picks the steps, since Hypothesis does not keep to weights."""

    def __init__(self, run):
        super().__init__()
        self._run = run

    @rule(order=st.permutations(scenes.BETWEEN_FIGHTS), fights=st.permutations(scenes.FIGHTS))
    def an_evening(self, order, fights):
        """Hypothesis leaves whole rules out of a game, so each rule mixes what a short run must not miss."""
        self._run.play_scenes([*order[:3], *fights, *order[3:]])

    @rule(order=st.permutations(scenes.BETWEEN_FIGHTS + scenes.FIGHTS))
    def an_evening_of_interruptions(self, order):
        """The scenes are shorter and each comes twice, so that edits and mail fall in the middle of battles."""
        self._run.play_scenes([each.shortened() for each in order] * 2)

    def teardown(self):
        self._run.end_game()
