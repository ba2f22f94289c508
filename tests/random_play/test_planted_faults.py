"""A promise that holds shows nothing, unless its check is known to notice a fault."""

import pytest

from sheets.core.errors import Refusal
from sheets.web.pages import play_taps
from tests.random_play.promises import RefusalsChangeNothing
from tests.random_play.run import Run


@pytest.mark.parametrize(
    ("error", "told"), [(ZeroDivisionError(), "ZeroDivisionError"), (Refusal("Too late."), "and yet it wrote to")]
)
def test_an_action_that_fails_after_saving_is_noticed(tmp_path, monkeypatch, error, told):
    play = play_taps.play_and_tell  # A failure inside its transaction would save nothing.

    def play_and_then_fail(session, table, move):
        play(session, table, move)
        raise error

    monkeypatch.setattr(play_taps, "play_and_tell", play_and_then_fail)
    run = Run(tmp_path, promises=[RefusalsChangeNothing])
    run.play(until=lambda tally: tally.faults or tally.steps > 300)
    assert told in run.tally.shortest_fault(RefusalsChangeNothing).message


def test_a_later_game_is_replayed_without_those_before_it(tmp_path):
    run = Run(tmp_path / "first")
    run.play(until=lambda tally: tally.steps >= 10)
    run.play(until=lambda tally: tally.steps >= 40)
    again = Run(tmp_path / "again", seed=1)
    again.replay(run.name_of_game, until=lambda tally: tally.steps >= len(run.story))
    assert run.tally.games == 2
    assert again.story == run.story
