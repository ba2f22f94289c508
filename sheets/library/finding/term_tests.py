"""Whether one term of a search holds for a record."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence

from tinydb import Query, where
from tinydb.queries import QueryInstance

from sheets.core.errors import Refusal
from sheets.core.numbers import with_plain_minus
from sheets.core.words import quoted, squash
from sheets.library.finding.figures import Figure, number_in
from sheets.library.finding.query import SearchTerm, name_of
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS, kind_named

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_UNIT = re.compile(r"(?<=[0-9]) ?(?!d$)[^\W\d]+$")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_DICE = re.compile(r"[0-9]*d[0-9%]", re.I)
_LETTERS_THAT_TELL_A_WORD = 4
IN_A_SUMMARY = {"": "", "kind": "Kind", "tag": "Tags", "tags": "Tags", "name": "Name", "id": "Id"}
"""The names that need no sheet, with their labels."""


def summary_query(term: SearchTerm, known_tags: Callable[[], set[str]], is_typing: bool) -> QueryInstance:
    """While a user is typing, the start of a kind or tag will do, unless it is the whole name of another."""
    name, wanted = name_of(term.key), term.value.casefold()
    if not term.key:
        titles = {key: kind.title for key, kind in KINDS.items()}
        words = Query().map(lambda each: " ".join([each["name"], *each["tags"], titles[each["kind"]]]).casefold())
        return words.test(lambda text: wanted in text) | where("kind").one_of(_kinds_called(term.value, is_typing))
    if term.operator in _ORDERINGS:
        raise Refusal(f"{quoted(term.key)} is not a number, so it takes : or = and not {term.operator}.")
    if name == "kind":
        holds = where("kind").one_of(list(_kinds(term.value, is_typing)))
    elif name in ("tag", "tags"):
        known = known_tags()
        tags = [tag for tag in known if tag.casefold() == wanted]
        if is_typing and not tags:
            tags = [tag for tag in known if tag.casefold().startswith(wanted)]
        holds = where("tags").any(tags)
    elif term.operator == ":":
        holds = where(name).map(str.casefold).test(lambda text: wanted in text)
    else:
        holds = where(name).map(str.casefold) == wanted
    return ~holds if term.operator == "!=" else holds


def summary_text(summary: Summary, name: str) -> str:
    return {"name": summary.name, "id": summary.id, "kind": summary.kind}.get(name) or ", ".join(summary.tags)


def _kinds(text: str, is_typing: bool) -> set[str]:
    wanted = squash(text)
    spellings = [(squash(each), key) for key, kind in KINDS.items() for each in (key, kind.title, kind.plural)]
    whole = {key for spelling, key in spellings if wanted in (spelling, f"{spelling}s")}
    whole = whole or set(_kinds_called(text, is_typing=False))
    if is_typing:
        begun = {key for spelling, key in spellings if spelling.startswith(wanted)}
        return whole or begun or set(_kinds_called(text, is_typing))
    return whole or {kind_named(text).name}


def _kinds_called(text: str, is_typing: bool) -> list[str]:
    """The kinds that an everyday word means, such as "guns". While it is being typed, most of the word will do."""
    wanted = squash(text)

    def fits(word: str) -> bool:
        is_begun = is_typing and len(wanted) >= _LETTERS_THAT_TELL_A_WORD and word.startswith(wanted)
        return is_begun or wanted in (word, f"{word}s")

    words = {key: (kind.title, kind.plural, *kind.everyday_words) for key, kind in KINDS.items()}
    return [key for key in KINDS if any(fits(squash(word)) for word in words[key])]


def check_comparison(term: SearchTerm) -> None:
    if _THOUSANDS_OR_DECIMALS.fullmatch(term.value):
        raise Refusal(
            f"{quoted(term.value)} is ambiguous. Type {term.value.replace('.', '')} or {float(term.value):g}."
        )
    if term.operator in _ORDERINGS and number_in(_UNIT.sub("", term.value)) is None:
        raise Refusal(f"{quoted(term.value)} is not a number or dice, so {term.operator} cannot compare it.")


def check_unit(term: SearchTerm, figures: Iterable[Figure]) -> None:
    """Refuses a figure in another unit, since the search would find nothing, as if no record fitted."""
    units = {each.unit for each in figures if each.number is not None} if term.operator in _ORDERINGS else set()
    if units and all(number_in(term.value, unit) is None for unit in units):
        raise Refusal(f"{quoted(term.value)} is not in the unit of {term.key}. Nothing is converted, so leave it out.")


def fitting(term: SearchTerm, figures: Sequence[Figure]) -> Figure | None:
    """The first figure that meets the term. `!=` asks that no figure be equal."""
    if term.operator == "!=":
        return figures[0] if figures and not any(_meets(each, "=", term.value) for each in figures) else None
    return next((each for each in figures if _meets(each, term.operator, term.value)), None)


def _meets(figure: Figure, comparison: str, typed: str) -> bool:
    number = number_in(typed, figure.unit)
    if number is not None and figure.number is not None:
        if comparison in _ORDERINGS:
            return bool(_ORDERINGS[comparison](figure.number, number))
        if _DICE.match(typed):  # 1d8 and 1d6+1 have one average, and are not equal.
            return _dice_in(typed) == _dice_in(figure.text)
        return number in (figure.number, number_in(figure.text))  # A third equals the 0.33 that is shown.
    if comparison in _ORDERINGS:
        return False
    wanted, texts = typed.casefold(), (figure.text.casefold(), figure.stored.casefold())
    return wanted in texts if comparison == "=" else any(wanted in text for text in texts)


def _dice_in(text: str) -> str:
    return re.sub(r"(?<![0-9])d", "1d", with_plain_minus(text).casefold().replace(" ", ""))
