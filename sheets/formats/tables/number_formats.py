"""The unit that a spreadsheet shows beside a number, which is in the cell's format and not in its value."""

import operator
import re

_TOKEN = re.compile(r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[(?P<bracketed>[^\]]*)\]|[_*].|(?i:general|e[+-])|.', re.S)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)(-?\d{1,15}(?:\.\d{1,15})?)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISONS |= {"=": operator.eq, "<>": operator.ne}
_SHOWN = re.compile(r"(?P<before>\D*?)(?P<figure>[-−]?\d(?:[\d.,\s]*\d)?(?:E[+-]\d+)?)(?P<after>.*)", re.S)
_UNIT = re.compile(r"[^\W\d_]|['\"′″]")


def with_unit_of_format(value: float, number_format: str) -> float | str:
    """XLSX stores only the format, such as 0" m". The figure is not rounded as the format would show it."""
    before, after, is_past_figure = "", "", False
    for token in _section_for(value, number_format):
        if token[0] in ("0", "#", "?", "@") or token[0].casefold() == "general":
            after, is_past_figure = "", True
        elif token[0] == "%":
            return f"{value * 100:.15g}%"
        elif words := token["quoted"] or token["escaped"] or (token[0] if re.fullmatch(r"[\w ',]", token[0]) else ""):
            before, after = (before, after + words) if is_past_figure else (before + words, after)
    if not is_past_figure or not _UNIT.search(before + after):
        return value
    thousands = len(after) - len(after.lstrip(","))  # Each comma after the figure shows it in thousands.
    return f"{before}{value / 1000**thousands:.15g}{after[thousands:]}".strip()


def _section_for(value: float, number_format: str) -> list[re.Match[str]]:
    """A format may have several sections, with conditions such as [>=1000]."""
    sections: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(number_format[:255]):
        if token[0] == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    for section in sections:
        conditions = filter(None, (_CONDITION.fullmatch(token["bracketed"] or "") for token in section))
        if all(_COMPARISONS[each[1]](value, float(each[2])) for each in conditions):
            return section
    return []


def with_unit_as_shown(value: float, shown: str) -> float | str:
    """ODS also stores the text that was shown, so the unit is read from that."""
    parts = _SHOWN.fullmatch(shown.strip()[:255])
    if parts and "%" in shown:
        return f"{value * 100:.15g}%"
    if not parts or not _UNIT.search(parts["before"] + parts["after"]):
        return value
    is_scaled = len(re.sub(r"\D", "", parts["figure"])) < len(str(abs(int(value))))
    return shown if is_scaled else f"{parts['before']}{value:.15g}{parts['after']}"
