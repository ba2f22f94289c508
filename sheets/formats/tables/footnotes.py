"""The marks that send a reader to a footnote, which are no part of a value."""

import re

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᴬᴮ"
_MARK = re.compile(
    rf"""\[\^[^\]\s]{{1,40}}\] | (?<=\S)\[(?:note\ )?\d{{1,3}}\] | \^\w{{1,2}}(?:,\ ?\w{{1,2}}){{0,5}}\^ | [†‡]
    | [{_RAISED}]{{1,3}}(?:[,˒]\ ?[{_RAISED}]{{1,3}}){{0,5}}
    | (?<!\*)\*{{1,4}}(?!\*)""",
    re.VERBOSE,
)
_RAISED_FRACTION = re.compile("([¹²³])[/\N{FRACTION SLASH}]([₂₃₄₈])")
_PLAIN_DIGITS = str.maketrans("¹²³₂₃₄₈", "1232348")


def without_marks(text: str) -> str:
    text = _RAISED_FRACTION.sub(lambda found: f" {found[1]}/{found[2]}".translate(_PLAIN_DIGITS), text)
    return _MARK.sub(_what_stays, text).strip()


def _what_stays(mark: re.Match[str]) -> str:
    """A mark between two figures stays, since they would run together. So do 2d6 * 10 and the 2 of square metres."""
    before, after = mark.string[max(mark.start() - 4, 0) : mark.start()], mark.string[mark.end() : mark.end() + 2]
    is_between_figures = before.rstrip()[-1:].isdecimal() and after[:1].isdecimal()
    is_a_product = mark[0] == "*" and re.search(r"\d $", before) and re.match(r" \d", after)
    is_a_power = mark[0] in ("²", "³") and re.search(r"\b(?:k?m|ft)$", before)
    return mark[0] if is_between_figures or is_a_product or is_a_power else ""


def has_a_mark(text: str) -> bool:
    text = _RAISED_FRACTION.sub("", text)
    return any(not _what_stays(mark) for mark in _MARK.finditer(text))


def starts_with_a_mark(text: str) -> bool:
    return bool(_MARK.match(text))


def is_a_raised_mark(raised: str) -> bool:
    """Whether text that a spreadsheet shows raised is a footnote mark. The end of an ordinal is not one."""
    return bool(re.fullmatch(r"[\d*†‡, ]{1,8}|[A-Za-z]", raised.strip()))
