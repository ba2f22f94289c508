from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from sheets.core.numbers import read_number, read_whole_number


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,000", "1000"),
        ("-1,234,567.5", "-1234567.5"),
        ("2,5", "2.5"),
        ("12,50", "12.5"),
        ("0,125", "0.125"),
        ("1.000", "1"),
        ("1/4", "0.25"),
        ("\u20132", "-2"),
        ("\u22122,5", "-2.5"),
    ],
)
def test_numbers_as_people_write_them(typed, meant):
    assert read_number(typed) == Fraction(meant)


@pytest.mark.parametrize("typed", ["", ",", "1,2,3", "1.000,5", "1,00,000", "1/0", "1e3", "--1", "1 000", "nan"])
def test_what_is_no_number(typed):
    assert read_number(typed) is None


@pytest.mark.parametrize("typed", ["1.000", "12.500", "\u20131.000", "1.000.000"])
def test_dots_that_may_mark_thousands_are_ambiguous_in_a_whole_number(typed):
    with pytest.raises(Refusal, match="ambiguous"):
        read_whole_number(typed)


@pytest.mark.parametrize("typed", ["2,5", "1,0000", "1000,000"])
def test_a_misplaced_comma_makes_no_whole_number(typed):
    with pytest.raises(Refusal, match="not a whole number"):
        read_whole_number(typed)


@given(st.integers(-(10**12), 10**12), st.booleans())
def test_a_number_reads_back_as_it_is_shown(number, whole):
    assert read_number(f"{number:,}", whole) == number


@pytest.mark.parametrize("typed", ["25/25", "20/10", "-4/2", "12/25"])
def test_a_pair_of_figures_is_not_divided_to_make_a_whole_number(typed):
    with pytest.raises(Refusal, match="not a whole number"):
        read_whole_number(typed)
