"""A value's working as rows, for a screen to draw."""

from collections.abc import Iterator
from dataclasses import dataclass

from sheets.core.value import Number, Value, show
from sheets.core.words import capitalised

_SIGNS = {" + ": 1, " - ": -1}


@dataclass(frozen=True)
class WorkingTerm:
    label: str
    figure: str
    value: Value


def terms_of(value: Value) -> list[WorkingTerm]:
    """The terms that are added up to make the value. There are none unless it is such a sum."""
    addends = list(_addends(value, 1))
    if not (addends[1:] or any(each.label for _, each in addends)):
        return []
    return [_term(each, show(sign * each.amount, signed=place > 0)) for place, (sign, each) in enumerate(addends)]


def _term(value: Value, figure: str) -> WorkingTerm:
    match value.parts:
        case (Value() as inner,) if not value.label:
            return _term(inner, figure)
        case (Value() as named, str(remark)) if named.label and named.amount == value.amount and not value.label:
            return WorkingTerm(capitalised(named.label + remark), figure, named)
    return WorkingTerm(capitalised(value.label or value.formula or "base"), figure, value)


def _addends(value: Value, sign: int) -> Iterator[tuple[int, Number]]:
    """Each number with its sign, if the value's parts are numbers with a plus or a minus between each two."""
    numbers = [each for each in value.parts[::2] if isinstance(each, Number)]
    signs = [1, *(_SIGNS[each] for each in value.parts[1::2] if isinstance(each, str) and each in _SIGNS)]
    if not len(numbers) == len(signs) == (len(value.parts) + 1) / 2:
        return
    for own_sign, each in zip(signs, numbers, strict=True):
        inner = [] if each.label else list(_addends(each, sign * own_sign))
        yield from inner or [(sign * own_sign, each)]
