"""Reads a breath weapon that has dice and a DC into a special ability, and writes it back."""

import re

from sheets.core.paths import Record
from sheets.systems.d20.npc.blocks.fields.qualities import paragraphs_on
from sheets.systems.d20.npc.blocks.patterns import DICE, ENERGY, NOT_HIT_POINTS
from sheets.systems.d20.npc.blocks.phrases import for_figures
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

BREATH = "Breath Weapon"
_NAME = "Breath weapon"
_DAMAGE = re.compile(rf"(?<![\d+-])({DICE})(?![\d+-])(?! {NOT_HIT_POINTS})")
_SECOND_DAMAGE = re.compile(rf"\b(?:and|plus) {_DAMAGE.pattern} \w+")  # "and 3d6 fire"
_SAVE = re.compile(r"\b(?:fortitude|reflex|will(?= dc| save| half| neg))")
_SHAPE = re.compile(r"\d+[ -](?:foot|ft\.?)[ -](?:cone|line)")  # "30-ft. cone"
_TIMES = {"once": 1, "twice": 2, "three times": 3, "four times": 4, "five times": 5}
_DAILY = re.compile(rf"({'|'.join(_TIMES)}|[1-9]\d?)(?: times)?(?: per |/| a )day")  # "twice a day" or "3/day"


def read_breath(printed: PrintedCreature) -> list[Record]:
    texts = [printed.rows[BREATH]] if BREATH in printed.rows else []
    if not (texts or printed.is_ours):
        texts = re.findall(r"(?i)breath weapon \(([^()]{9,300})\)", printed.row("Special Attacks"))
        texts = texts or paragraphs_on(BREATH, printed.other_text)
    for second in filter(None, map(_SECOND_DAMAGE.search, texts)):
        printed.doubt(BREATH, second[0], "is not counted")
    if len(texts) > 1:
        printed.doubts.append("It has several breath weapons, which are left for you to type in.")
    # d20 Modern describes it with a formula for the DC, and lists the DC itself among the qualities.
    listed = re.search(r"(?i)breath weapon \(([^()]*\bDC \d[^()]*)\)", printed.row("Special Qualities"))
    if listed:
        texts = [f"{listed[1]}, {each}" for each in texts or [""]]
    return list(filter(None, map(_breath, texts))) if len(texts) == 1 else []


def _breath(words: str) -> Record | None:
    text = for_figures(words).casefold()
    damage, dc = _DAMAGE.search(text), re.search(r"\bdc (\d{1,3})\b( ?\+)?", text)
    if not (damage and dc) or dc[2]:  # In "DC 10 + half its Hit Dice", the 10 is no DC.
        return None
    save, shape, daily = _SAVE.search(text), _SHAPE.search(text), _DAILY.search(text)
    energy = re.compile(ENERGY).search
    typed = energy(text, damage.end(), damage.end() + 30) or energy(text)
    recharge = re.search(rf"every ({DICE}|[1-9]\d?) rounds", text)
    ability = {
        "reaches": "several",
        "damage": damage[1],
        "damage_type": typed and typed[0],
        "save": save[0] if save else "reflex",
        "save_does": "negates" if "negates" in text and "half" not in text else "half",
        "dc": int(dc[1]),
    }
    return {
        "name": _NAME,
        "summary": f"A {shape[0]}." if shape else "",
        "recharge": recharge and recharge[1],
        "uses": daily and (_TIMES.get(daily[1]) or int(daily[1])),
        "ability": ability,
    }


def breath_in_words(npc: Record) -> str:
    """The text is empty unless the NPC has a breath weapon that one line can describe."""
    entry: Record = next((each for each in npc["special_abilities"] if each["name"].casefold() == _NAME.casefold()), {})
    ability = entry.get("ability", {})
    dc = ability.get("dc", entry.get("dc"))
    if not (dc and "save" in ability and "base" in ability.get("damage", ()) and "more" not in ability["damage"]):
        return ""
    parts = [
        entry["summary"].removeprefix("A ").removesuffix("."),
        f"once every {entry['recharge']} rounds" if "recharge" in entry else "",
        f"{entry['uses']}/day" if "uses" in entry else "",
        f"damage {ability['damage']['base']} {ability.get('damage_type', '')}".strip(),
        f"{ability['save'].capitalize()} DC {dc} {ability['save_does']}",
    ]
    return ", ".join(filter(None, parts))
