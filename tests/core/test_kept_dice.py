import time
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.core.dice import Dice
from sheets.core.distribution import distribution
from sheets.core.errors import Refusal


@st.composite
def pools(draw, most_dice, most_sides):
    count, sides = draw(st.integers(1, most_dice)), draw(st.integers(1, most_sides))
    rule = draw(st.sampled_from(["kh", "kl", "dh", "dl", ""]))
    chosen = draw(st.integers(1, count)) - rule.startswith("d")
    return count, sides, rule, chosen, draw(st.sampled_from([1, 1, 3, -1, -2]))


def spelt(count, sides, rule, chosen, times):
    return f"{'-' if times < 0 else '+'}{count}d{sides}{rule}{chosen if rule else ''}*{abs(times)}"


def every_roll(count, sides, rule, chosen, times):
    rest = count - chosen
    kept = {"kh": slice(rest, None), "kl": slice(chosen), "dh": slice(rest), "dl": slice(chosen, None), "": slice(None)}
    return [(faces, times * sum(sorted(faces)[kept[rule]])) for faces in product(range(1, sides + 1), repeat=count)]


@settings(max_examples=200)
@given(st.tuples(pools(5, 6)) | st.tuples(pools(3, 4), pools(3, 4)) | st.tuples(*[pools(2, 3)] * 3), st.integers(-5, 5))
def test_rolls_odds_and_averages_agree_with_trying_every_roll(terms, modifier):
    dice = Dice.parse("".join(spelt(*term) for term in terms) + f"{modifier:+}")
    totals = Counter()
    for rolls in product(*(every_roll(*term) for term in terms)):
        faces, total = [face for each, _ in rolls for face in each], modifier + sum(each for _, each in rolls)
        left = iter(faces)
        assert dice.roll(lambda sides, left=left: next(left)) == (total, faces)
        totals[total] += 1
    odds = distribution(dice)
    assert (list(odds.ways.items()), odds.rolls) == (sorted(totals.items()), totals.total())
    assert (dice.minimum, dice.maximum) == (min(totals), max(totals))
    assert dice.average == Fraction(sum(totals.elements()), totals.total())


@pytest.mark.parametrize(
    ("typed", "average"),
    [("4d6kh3", "15869/1296"), ("4d6dl1", "15869/1296"), ("2d20kh1", "13.825"), ("2d20kl1", "7.175"), ("1", "1")],
)
def test_known_averages(typed, average):
    assert Dice.parse(typed).average == Fraction(average)


@pytest.mark.parametrize("typed", ["100d20dl1", "100d1000kh2", "30d100kl20"])
def test_the_largest_pools_account_for_every_roll(typed):
    dice = Dice.parse(typed)
    odds = distribution(dice)
    assert odds.rolls == dice.terms[0].sides ** dice.terms[0].count
    assert Fraction(sum(total * ways for total, ways in odds.ways.items()), odds.rolls) == dice.average


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("10000d1000kh5000", "among 100 dice at most"),
        ("100d1000kh50", "2,000 at most"),
        ("2d1000kh1*9999", "3,000,000 at most"),
        ("2d1000kh1*99+2d1000kh1", "3,000,000 at most"),
    ],
)
def test_too_large_a_pool_is_refused_at_once_with_its_limit(typed, limit):
    start = time.process_time()
    with pytest.raises(Refusal, match=limit):
        distribution(Dice.parse(typed))
    assert time.process_time() - start < 0.5
