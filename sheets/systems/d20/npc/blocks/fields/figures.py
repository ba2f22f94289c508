"""Reads the lines that hold a creature's figures. Whatever else is on such a line is reported as a doubt."""

import re

from sheets.core.errors import Refusal
from sheets.core.numbers import without_thousands_commas
from sheets.core.paths import Record
from sheets.core.value import given
from sheets.systems.d20.npc.blocks.layouts import TABLE
from sheets.systems.d20.npc.blocks.phrases import is_nothing, masked, split_outside_brackets, without
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature
from sheets.systems.d20.scores import SCORES, ability_modifier
from sheets.systems.d20.sizes import grapple_modifier

_WHOLE = r"(?!\d \d\b)\d{1,3}(?![\w]|[.,/-]\d)"
"""A PDF may put a space into 14, and then it is no figure."""
_SIGNED = rf"[+-]?{_WHOLE}"
_IN_THE_TOTAL = re.compile(r"(?i)(?:\d+ ?)?\((?:includes )?(?:robust|toughness)[^()]*\)")
"""Hit points from a feat or a talent, which the printed total has already."""
_SUITS = r"armou?r|padded|leather|chain ?(?:shirt|mail)|hide|mail|breastplate|plate|barding|equipment|vest|jacket"

_POINTS = r"(\d{1,7})"
_TOTAL = re.compile(rf"(?<![\w.,/+-]){_POINTS} ?(?:hp|hit points?)\b|\bhp {_POINTS}\b|\({_POINTS}\)", re.I)
"""Such as "13 hp", "hp 13" or "(13)"."""
_TOTAL_THEN_DICE = re.compile(r"(\d+)(?: each)? ?\((?:(\d+) HD\b[^()]*|([^()]*\dd\d[^()]*))\)")
"""Such as "13 (2d8+4)" or "13 (2 HD)"."""
_TWO_TOTALS = re.compile(rf"(?:\d (?:or|to)|\(\d+) {_POINTS} ?hp")  # "9 or 13 hp"
_HIT_DICE = re.compile(
    r"(?<![\w.])\(?(\d{1,4})(/\d{1,2})?\)? ?d\d{1,3}(?: ?[+-]\d{1,5}(?![\dd]| d))*|^(\d{1,4})(?: \(|$)", re.I
)
"""Such as "2d8+4", "1/2 d8" or a bare "2". Its groups are the count, a fraction's divisor and the bare count."""
_BETWEEN_HIT_DICE = re.compile(r"(?i)\b(?:plus|and|each)\b|\+|\( ?\)")

_AC = re.compile(rf"(?:AC )?({_SIGNED})(?: ?\(([^()]*(?:\([^()]*\)[^()]*)*)\))?")  # "15 (+2 Dex, +3 natural)"
_LATE_PARTS_OF_AC = re.compile(r"\(([+-]\d+ (?!vs|against)[^()]*)\)")  # "(+2 Dex)", but not "(+4 vs. giants)"
_OTHER_ACS = (("touch_ac", "touch", "touch"), ("flat_footed_ac", "flat-footed", "(?:flat[- ]{0,3}footed|FF)"))
_NATURAL_ARMOR = re.compile(r"(?i)\+(\d\d?) natural\b")
_SUIT = re.compile(rf"(?i)(?!.*(?:natural|mage|bracers|shield))\+(\d\d?) .*\b(?:{_SUITS})\b")  # "+3 studded leather"

_PARTS_OF_INITIATIVE = re.compile(r" ?\([^()]*(?:Dex|Improved Init)[^()]*\)")  # "(+2 Dex)"
_SQUARES = re.compile(r"(?i) ?\(\d{1,3} squares?\.?\)")
_LAND_SPEED_FIRST = re.compile(r"(?i)(?:land )?(\d{1,5}) ?(?:ft\b\.?|feet|['’]|$)")  # "30 ft., fly 60 ft."
_LAND_SPEED_LAST = re.compile(r"(?i)[,;] (?:land )?(\d{1,5}) ?(?:ft\b\.?|feet)$")  # "fly 60 ft., 30 ft."
_ATTACK_AND_GRAPPLE = re.compile(rf"([+-]?\d{{1,3}})(?: ?/ ?(?:({_SIGNED})|[—-]+(?!\d))|$|(?= \())")
"""Such as "+1/+3" or "+1/—"."""


def _row(printed: PrintedCreature, label: str) -> str:
    return without_thousands_commas(printed.figures(label))


def _words_first(text: str) -> str:
    """In "18 Str 12 Dex", each word would otherwise take the figure of the next."""
    return re.sub(r"([+-]?\d+|—) ([A-Za-z]+)", r"\2 \1", text) if re.match(r"[+\d—-]", text) else text


def _lacking(printed: PrintedCreature, label: str, what: str, example: str) -> Refusal:
    seen = f'"{printed.rows[label][:80]}" does not give {what}' if label in printed.rows else "no such line was read"
    return Refusal(f'{label}: {seen}. Write it as "{label}: {example}".')


def _name_the_rest(printed: PrintedCreature, label: str, rest: str) -> None:
    if rest.strip(" ,;.()"):
        printed.doubt(label, " ".join(rest.split()), "is not counted")


def _take(pattern: str, text: str) -> tuple[str | None, str]:
    """The first figure outside brackets that fits, and the text without it."""
    found = re.search(pattern, masked(text), re.I)
    return (found[1], without(found, text, " ")) if found else (None, text)


def hit_points(printed: PrintedCreature) -> Record:
    text, own_line = _row(printed, "Hit Dice"), _row(printed, "Hit Points")
    if not text and (both := _TOTAL_THEN_DICE.match(own_line)):
        _name_the_rest(printed, "Hit Points", own_line[both.end() :])
        text, own_line = both[2] or both[3], both[1]
    totals = {"".join(each) for each in _TOTAL.findall(text)}
    if total := re.fullmatch(rf"{_POINTS}(?: each)?\.?", own_line):
        totals.add(total[1])
    elif "Hit Points" in printed.rows or (printed.layout is not TABLE and not text):
        raise _lacking(printed, "Hit Points", "one total", "13")
    if len(totals) != 1 or _TWO_TOTALS.search(text):
        raise _lacking(printed, "Hit Dice", "one total of hit points", "2d8+4 (13 hp)")
    text = _TOTAL.sub("", text)
    counts = [0 if fraction else int(count or bare) for count, fraction, bare in _HIT_DICE.findall(text)]
    rest = _IN_THE_TOTAL.sub("", _HIT_DICE.sub("", text))
    _name_the_rest(printed, "Hit Dice", _BETWEEN_HIT_DICE.sub("", rest))
    if not counts:
        printed.doubts.append("It gives no Hit Dice, so they are left at 1.")
    level = 0 if text.startswith("0 ") else max(sum(counts), 1)
    return {"hit_points": int(totals.pop()), "level": level}


def armor_class(printed: PrintedCreature) -> Record:
    text = _row(printed, "Armor Class")
    if not (first := _AC.match(text)):
        raise _lacking(printed, "Armor Class", "a figure", "15, touch 12, flat-footed 13")
    ac, parts, rest = int(first[1]), first[2] or "", text[first.end() :]
    if not parts and (late := _LATE_PARTS_OF_AC.search(rest)):
        parts, rest = late[1], rest.replace(late[0], "")
    rest = rest.replace("(", "") if rest.count("(") > rest.count(")") else rest
    rest = f"{parts}, {rest}" if "touch" in parts.casefold() else rest
    figures = {"ac": ac}
    for key, word, pattern in _OTHER_ACS:
        figure, rest = _take(rf"\b{pattern}(?: AC)?:? ?({_SIGNED})", rest)
        figures[key] = ac if figure is None else int(figure)
        if figure is None:
            printed.doubts.append(f"It gives no {word} AC, so its full AC stands there until you type one.")
    if rest.strip(" ,;."):
        printed.doubt("Armor Class", text, f"has more than the first figures, and AC {ac} is used")
    suit = next(filter(None, map(_SUIT.match, split_outside_brackets(parts, ","))), None)
    hide = _NATURAL_ARMOR.search(parts)
    return figures | {"armor": int(suit[1]) if suit else 0, "natural_armor": int(hide[1]) if hide else 0}


def saves(printed: PrintedCreature) -> Record:
    rest, lacking = _words_first(_row(printed, "Saves")), []
    figures: Record = {}
    for key, word in (("fortitude", "Fort(?:itude)?"), ("reflex", "Ref(?:lex)?"), ("will", "Will")):
        figure, rest = _take(rf"\b{word}[.:]? ?({_SIGNED}|[—-]+(?!\d))", rest)
        if figure is None or _take(rf"\b{word} ?({_SIGNED})", rest)[0]:
            raise _lacking(printed, "Saves", f"one {key.capitalize()} save", "Fort +3, Ref +1, Will +0")
        figures[key] = 0 if is_nothing(figure) else int(figure)
        if is_nothing(figure):
            lacking.append(key)
    if rest.strip(" ,;."):
        printed.doubt("Saves", printed.rows["Saves"], "has more than three figures, and the plain ones are used")
    return figures | {"lacks_saves": lacking}


def abilities(printed: PrintedCreature) -> dict[str, int]:
    rest, scores, lacking = _words_first(_row(printed, "Abilities")), {}, []
    for key in SCORES:
        figure, rest = _take(rf"\b{key}[a-z]{{0,9}}[.:_]? ?({_WHOLE}|[—Ø_-]+(?!\d)|n/a)", rest)
        if figure is None:
            lacking.append(key.capitalize())
        elif figure.isdecimal():
            scores[key] = int(figure)
    if lacking:
        printed.doubts.append(f"Abilities: no score was read for {', '.join(lacking)}.")
    _name_the_rest(printed, "Abilities", rest)
    return scores


def initiative(printed: PrintedCreature, scores: dict[str, int]) -> int:
    text = re.sub(r"(?<=\d)M\b", "", _row(printed, "Initiative"))  # The M marks a mythic feat.
    dexterity, wisdom = (int(ability_modifier(given(scores.get(key, 10), key))) for key in ("dex", "wis"))
    if not (found := re.match(_SIGNED, text)):
        printed.doubt("Initiative", text, "gives no figure, so it goes by Wisdom alone")
        return wisdom
    if printed.is_ours:
        return int(found[0])
    if not _PARTS_OF_INITIATIVE.fullmatch(rest := text[found.end() :]):
        _name_the_rest(printed, "Initiative", rest)
    return int(found[0]) - dexterity + wisdom


def speeds(printed: PrintedCreature) -> Record:
    text = _SQUARES.sub("", _row(printed, "Speed"))
    if land := _LAND_SPEED_FIRST.match(text):
        rest = text[land.end() :]
        is_qualified = rest.strip()[:1] not in ",;"
        return {"speed": int(land[1]), "other_speeds": (text if is_qualified else rest.strip(" ,;"))[:300]}
    if land := _LAND_SPEED_LAST.search(text):
        return {"speed": int(land[1]), "other_speeds": text[: land.start()][:300]}
    if not re.match(r"(?i)fly|swim|burrow|climb|[—-]", text):
        printed.doubt("Speed", text, "gives no speed in feet, so it is left at 0")
    return {"speed": 0, "other_speeds": "" if is_nothing(text) else text[:300]}


def base_attack(printed: PrintedCreature) -> Record:
    label = "Base Attack/Grapple"
    text = _row(printed, label) or f"{_row(printed, 'Base Attack')}/{_row(printed, 'Grapple')}".strip("/")
    text = _without_further_attacks(text, has_grapple=label in printed.rows or "Grapple" in printed.rows)
    if not text:
        printed.doubts.append(f"No {label} line was read, so base attack is left at +0 and grapple empty.")
        return {}
    if not (found := _ATTACK_AND_GRAPPLE.match(text)):
        printed.doubt(label, text, "gives no figures, so base attack is left at +0 and grapple empty")
        return {}
    _name_the_rest(printed, label, text[found.end() :])
    return {"base_attack": int(found[1])} | ({"grapple": int(found[2])} if found[2] else {})


def grapple_for_maneuvers(printed: PrintedCreature, fields: Record, scores: dict[str, int]) -> Record:
    """Pathfinder's CMB counts size differently, so grapple is worked out afresh."""
    if is_nothing(_row(printed, "CMB")) or "grapple" in fields or "base_attack" not in fields or "str" not in scores:
        return {}
    strength = ability_modifier(given(scores["str"], "str"))
    return {"grapple": fields["base_attack"] + int(strength) + int(grapple_modifier(fields.get("size", "medium")))}


def _without_further_attacks(text: str, has_grapple: bool) -> str:
    """In +6/+1/+9, the +1 is a second attack and not the grapple."""
    first, *rest = re.split(r" ?[/;] ?(?=[+—-])", text)
    if not re.fullmatch(r"\+?\d{1,3}", first):
        return text
    further = [f"+{bonus}" for bonus in range(int(first) - 5, 0, -5)[:3]]
    is_a_series = further and rest[: len(further)] == further and (len(rest) > 1 or not has_grapple)
    return "/".join([first, *rest[len(further) :]]) if is_a_series else text
