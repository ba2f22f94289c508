import operator
import re
from fractions import Fraction

from hypothesis import given as for_any
from hypothesis import strategies as st

from sheets.core.value import Number, Ruling, given, total


def test_the_arithmetic_is_the_explanation():
    engines, mass = given(100, "side engines"), given(800, "mass")
    turn = (engines * 10 / (mass - engines)).round_up().per(Ruling("Turning", "Up."))
    assert turn.amount == 2
    assert turn.formula == "round up(100 side engines × 10 / (800 mass - 100 side engines))"
    assert [source.label for source in turn.sources] == ["side engines", "mass"]
    assert [ruling.title for ruling in turn.rulings] == ["Turning"]


def test_a_sum_reads_as_a_person_would_write_it():
    assert total([given(10, "base"), given(0, "shield"), given(-2, "size")]).formula == "10 base - 2 size"


def test_a_typed_decimal_is_exact():
    assert (1 / given(0.1, "density")).amount == 10


def combined(parts):
    left, sign, right = parts
    return left if sign is operator.truediv and not right else sign(left, right)


SIGNS = st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv])


@for_any(st.recursive(st.integers(-9, 9).map(Number), lambda inner: st.tuples(inner, SIGNS, inner).map(combined)))
def test_a_formula_works_out_to_its_value(number):
    formula = re.sub(r"\d+", r"F(\g<0>)", (number + 0).formula.replace("×", "*"))
    assert eval(formula, {"F": Fraction}) == number.amount
