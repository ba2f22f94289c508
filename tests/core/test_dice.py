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
        ("1d4\u20131", "1d4-1", 0, 3),
        ("1d4 \u2212 1", "1d4-1", 0, 3),
        ("1,000d6+1,000", "1000d6+1000", 2000, 7000),
        ("1", "1", 1, 1),
        ("0", "0", 0, 0),
        ("2 + 3", "5", 5, 5),
        ("4D6 KH3", "4d6kh3", 3, 18),
        ("4d6dl1*2+1", "4d6dl1*2+1", 7, 37),
        ("2d20kl", "2d20kl", 1, 20),
    ],
)
def test_notation(typed, spelt, least, most):
    dice = Dice.parse(typed)
    assert (str(dice), dice.minimum, dice.maximum) == (spelt, least, most)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "2d", "0d6", "1d0", "2d6+", "2d6 1", "1d6+3*2", "10001d6", "1d1001", "٢d٦"),
        *("-1", "1.000", "2,5", "1d6+1.000", "1d6, 100"),
        *("4d6kh5", "4d6kh0", "4d6dl4", "4d6dl5", "4d6k3", "4d6kh3dl1", "3kh1", "101d6kh3", "60d6kh1+60d6kl1"),
    ],
)
def test_what_cannot_be_rolled_is_refused(typed):
    with pytest.raises(Refusal, match="cannot be rolled"):
        Dice.parse(typed)


@given(
    st.text("0123456789dD%+-*x khl,", max_size=12)
    | st.from_regex(r"[1-9]?d[1-9%]([kd][hl][1-3]?)?([+-][1-9](d6)?){0,2}", fullmatch=True)
)
def test_any_text_is_refused_or_reads_back_and_rolls_in_range(text):
    with suppress(Refusal):
        dice = Dice.parse(text)
        assert Dice.parse(str(dice)) == dice
        assert dice.minimum <= dice.roll(lambda sides: random.Random(1).randint(1, sides))[0] <= dice.maximum
