import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.core.dice import Dice
from sheets.core.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "spelt", "least", "most"),
    [
        ("5d8", "5d8", 5, 40),
        ("d%", "d%", 1, 100),
        ("4d20*3", "4d20*3", 12, 240),
        ("4D20 x 3", "4d20*3", 12, 240),
        (" 2D6 + 1 ", "2d6+1", 3, 13),
        ("3 + 1d8 - 1d4", "1d8-1d4+3", 0, 10),
    ],
)
def test_notation(typed, spelt, least, most):
    dice = Dice.parse(typed)
    assert (str(dice), dice.minimum, dice.maximum) == (spelt, least, most)


@pytest.mark.parametrize(
    "typed", ["", "26", "2d", "0d6", "1d0", "2d6+", "2d6 1", "1d6+3*2", "10001d6", "1d1001", "٢d٦"]
)
def test_what_cannot_be_rolled_is_refused(typed):
    with pytest.raises(Refusal, match="cannot be rolled"):
        Dice.parse(typed)


@given(
    st.text("0123456789dD%+-*x ", max_size=12) | st.from_regex(r"[1-9]?d[1-9%]([+-][1-9](d6)?){0,2}", fullmatch=True)
)
def test_any_text_is_refused_or_reads_back_and_rolls_in_range(text):
    with suppress(Refusal):
        dice = Dice.parse(text)
        assert Dice.parse(str(dice)) == dice
        assert dice.minimum <= dice.roll(lambda sides: random.Random(1).randint(1, sides))[0] <= dice.maximum
