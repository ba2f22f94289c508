"""Play's undo and the earlier versions never both take one change back."""

import pytest

AWARD, UNDO, REDO, EDIT = "do vex xp amount=1000", "do vex undo", "do vex redo", "set vex notes=again"


def restore(number):
    return f"history vex --restore {number}"


@pytest.mark.parametrize(
    ("lines", "last", "gained", "is_refused"),
    [
        ([AWARD, restore(2)], UNDO, 0, True),
        ([AWARD, AWARD, EDIT, restore(1)], UNDO, 0, True),
        ([AWARD, EDIT, restore(3)], UNDO, 0, False),
        ([AWARD, restore(2), restore(3)], UNDO, 0, False),
        ([AWARD, UNDO, restore(1)], UNDO, 0, True),
        ([AWARD, EDIT, UNDO, restore(4)], REDO, 1000, True),
        ([AWARD, EDIT, UNDO, restore(3)], REDO, 1000, True),
        ([AWARD, "delete vex --force", restore(2)], UNDO, 0, True),
        ([AWARD, restore(2), AWARD], UNDO, 0, False),
    ],
)
def test_xp_from_play_goes_back_once(run, campaign, lines, last, gained, is_refused):
    start = campaign.require("vex")["xp"]
    for line in ["set vex notes=hi", *lines]:
        outcome = run(line)
        assert outcome.status == 0, (line, outcome.err)
    assert (bool(run(last).status), campaign.require("vex")["xp"] - start) == (is_refused, gained)
