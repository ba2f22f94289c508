"""An amount that grows with level, as one line of text: "2d6", "1d6/level max 10" or "1d8 + 1/level max 5"."""

import re
from collections.abc import Mapping
from typing import Any

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.words import quoted, squash

EXAMPLES = 'an amount such as 2d6, "1d6/level max 10", "1d8 + 1/level max 5", "1/2 levels past 1" or "1d8 + Cha"'
_LONGEST = 200
_PER_LEVEL = re.compile(
    r"(?:(?P<base>.+)\+)??(?P<more>\([^()]+\)|[^+()/]+?) ?(?:/|\b(?:per|a|every)\b) ?(?P<every>\d{1,4})? ?"
    r"(?:caster )?(?:levels?|lvls?)"
    r"(?: (?:past|after|above|beyond) (?P<after>\d{1,4})(?:st|nd|rd|th)?)?"
    r",? ?\(?(?:max(?:imum)?\.? ?\+?(?P<limit>\d{1,6})(?:d\d+)?(?P<in_times> times)?)?\)?"
    r"(?: ?\+(?P<last>.+))?"
)


def read_amount(text: str, modifiers: Mapping[str, str]) -> dict[str, Any]:
    """`modifiers` has the key of each ability score, by its squashed spellings."""
    advice = f"{quoted(text)} is not allowed. Use {EXAMPLES}."
    terms = " ".join(text.casefold().split()).split("+")
    named = [modifiers[squash(each)] for each in terms if each.strip().isalpha() and squash(each) in modifiers]
    rest = "+".join(each for each in terms if not (each.strip().isalpha() and squash(each) in modifiers)).strip()
    if len(named) > 1 or len(text) > _LONGEST:
        raise Refusal(advice)
    amount: dict[str, Any] = {"modifier": named[0]} if named else {}
    parts = _PER_LEVEL.fullmatch(rest)
    try:
        if parts is None:
            return amount | ({"base": str(Dice.parse(rest))} if rest else {})
        more, base = Dice.parse(parts["more"].strip("() ")), "+".join(filter(None, [parts["base"], parts["last"]]))
        amount |= {"more": str(more)} | ({"base": str(Dice.parse(base))} if base else {})
    except Refusal:
        raise Refusal(advice) from None
    amount |= {name: int(parts[name]) for name in ("every", "after") if parts[name]}
    if parts["limit"]:
        step = 1 if parts["in_times"] else _step_of(more)
        if not step or int(parts["limit"]) % step:
            raise Refusal(f'Steps of {more} never come to just {parts["limit"]}. Count them, as in "max 5 times".')
        amount["most"] = int(parts["limit"]) // step
    if 0 in (amount.get("every"), amount.get("most")):
        raise Refusal(advice)
    return amount


def amount_text(amount: Mapping[str, Any]) -> str:
    """`read_amount` gives the same amount back."""
    parts = [amount["base"]] if "base" in amount else []
    if "more" in amount:
        step = _step_of(Dice.parse(amount["more"]))
        text = amount["more"] if step else f"({amount['more']})"
        text += "/level" if amount["every"] == 1 else f"/{amount['every']} levels"
        text += f" past {amount['after']}" if amount["after"] else ""
        if "most" in amount:
            text += f" max {amount['most'] * step}" if step else f" max {amount['most']} times"
        parts.append(text)
    parts += [amount["modifier"].capitalize()] if "modifier" in amount else []
    return " + ".join(parts)


def _step_of(more: Dice) -> int:
    """A limit counts dice, or points if there are none. It is 0 for a mixture, whose limit can only count the steps."""
    if not more.terms:
        return max(more.modifier, 0)
    is_plain = len(more.terms) == 1 and not more.modifier and more.terms[0].times == 1
    return more.terms[0].count if is_plain else 0
