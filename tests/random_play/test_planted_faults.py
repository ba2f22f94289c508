"""A promise that holds shows nothing, unless its check is known to notice a fault."""

import pytest

from sheets.core.errors import Refusal
from sheets.play.battles import Table
from tests.random_play.promises import RefusalsChangeNothing
from tests.random_play.run import Run


@pytest.mark.parametrize(
    ("error", "told"), [(ZeroDivisionError(), "ZeroDivisionError"), (Refusal("Too late."), "and yet it wrote to")]
)
def test_an_action_that_fails_after_saving_is_noticed(tmp_path, monkeypatch, error, told):
    play = Table.play

    def play_and_then_fail(table, move):
        play(table, move)
        raise error

    monkeypatch.setattr(Table, "play", play_and_then_fail)
    run = Run(tmp_path, promises=[RefusalsChangeNothing])
    run.play(until=lambda run: run.faults[RefusalsChangeNothing] or run.steps > 300)
    assert told in run.faults[RefusalsChangeNothing][0].message
