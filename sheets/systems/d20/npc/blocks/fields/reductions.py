"""Reads DR and what beats it, and writes it in the same words."""

import re

from sheets.core.paths import Record
from sheets.systems.d20.defenses.defense_words import weakness_text
from sheets.systems.d20.defenses.protection import Weakness
from sheets.systems.d20.npc.blocks.patterns import AND
from sheets.systems.d20.npc.blocks.phrases import for_figures, is_nothing
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_MOST = 1000
QUALITIES = {
    "magic": r"magic(?:al)?|\+[1-5]",
    "epic": r"epic|\+[6-9]",
    "silver": r"(?:alchemical )?silver(?:ed)?",
    "cold_iron": r"cold[ -]iron",
    "adamantine": r"adamantine",
    "good": r"good(?:-aligned)?|holy",
    "evil": r"evil(?:-aligned)?|unholy",
    "lawful": r"law(?:ful)?(?:-aligned)?|axiomatic",
    "chaotic": r"chao(?:s|tic)(?:-aligned)?|anarchic",
    "bludgeoning": r"bludgeoning",
    "piercing": r"piercing",
    "slashing": r"slashing",
}
QUALITY = "|".join(QUALITIES.values())
_MENTION = re.compile(r"(?i)\b(?:damage reduction|DR)(?![a-z]):? ?")
_MORE_QUALITIES = rf"(?= (?:(?:{QUALITY}),? ){{0,4}}(?:and|or) (?:{QUALITY})\b)"
"""This follows a comma that does not end a DR, as in "15/epic, good, and silver"."""
_BEFORE_ANOTHER = r"(?:[,;] ?| and )(?=\d{1,4} ?/ ?(?!day))"  # The "and" of "5/magic and 10/silver"
_AT_THE_END = rf"(?=;|,(?!{_MORE_QUALITIES})|$)"
_REDUCTION = re.compile(rf"(\d{{1,4}}) ?/ ?((?:[^,;]|,{_MORE_QUALITIES}){{1,200}}?)(?:{_BEFORE_ANOTHER}|{_AT_THE_END})")
"""An amount and what beats it, as in "10/cold iron"."""
_NEEDS_MORE_THAN_PLUS_ONE = re.compile(r"\+[2-5]\b")
_NEXT_QUALITY = re.compile(r" (?:darkvision|spell res|immun|low-?light|resistance|\()")  # Where a comma is missing


def read_dr(printed: PrintedCreature, text: str) -> Record:
    reductions = printed_reductions(text)
    fields = read_reductions(reductions)
    for mention in _MENTION.finditer(text):
        if not _REDUCTION.match(text, mention.end()):
            name_uncounted(printed, mention)
    if fields.get("dr_beaten_by") and not printed.is_ours:
        printed.doubt("Damage Reduction", fields["dr_beaten_by"], "is no sort of weapon here, so it is a reminder")
    for amount, beaten_by in reductions:
        if _NEEDS_MORE_THAN_PLUS_ONE.search(beaten_by):
            printed.doubt("Damage Reduction", f"{amount}/{beaten_by}", "is beaten here by any magic weapon, even a +1")
    return fields


def name_uncounted(printed: PrintedCreature, mention: re.Match[str]) -> None:
    item = re.split("[,;]", mention.string[mention.start() : mention.end() + 60])[0]
    printed.doubt("Special", item, "is not counted")


def printed_reductions(text: str) -> list[tuple[int, str]]:
    """Each DR's amount, and what follows its slash. One mention may list several."""
    found, text = [], for_figures(text)
    for mention in _MENTION.finditer(text):
        at = mention.end()
        while reduction := _REDUCTION.match(text, at):
            beaten_by = _NEXT_QUALITY.split(reduction[2])[0]
            found.append((min(int(reduction[1]), _MOST), beaten_by.strip(" .")))
            at = reduction.end()
    return found


def qualities_named(text: str) -> list[str]:
    return named_in(QUALITIES, text)


def named_in(patterns: dict[str, str], text: str) -> list[str]:
    """The keys of the patterns that the text has, in the order in which they come."""
    found = {key: re.search(rf"(?<![\w+])(?:{pattern})(?!\w)", text.casefold()) for key, pattern in patterns.items()}
    return [key for _, key in sorted((each.start(), key) for key, each in found.items() if each)]


def _weakness(text: str) -> tuple[Weakness, str]:
    """Reads what follows a DR's slash. It also gives the words that no weapon quality stands for."""
    parts = [] if is_nothing(text) else [each for each in re.split(AND, text.strip(" .")) if each.strip()]
    known = {
        part: key
        for part in parts
        for key, pattern in QUALITIES.items()
        if re.fullmatch(rf"(?i)(?:{pattern})(?: weapons?)?", part.strip())
    }
    needs_all = " and " in text and " or " not in text and len(parts) > 1
    is_mixed = " and " in text and " or " in text
    if is_mixed or (len(known) < len(set(parts)) and (needs_all or not known)):
        return Weakness(), text.strip(" .")
    unknown = " or ".join(each for each in parts if each not in known)
    return Weakness(tuple(dict.fromkeys(known.values())), needs_all), unknown


def read_reductions(printed: list[tuple[int, str]]) -> Record:
    """Each printed DR is an amount, and what follows its slash."""
    read = list(dict.fromkeys((amount, *_weakness(text)) for amount, text in printed))
    if not read:
        return {}
    (amount, first, _), *others = read
    more = [
        {"amount": min(each, _MOST), "overcome_by": list(weakness.qualities), "needs_all": weakness.needs_all}
        for each, weakness, _ in others[:10]
    ]
    return {
        "dr": amount,
        "dr_overcome_by": list(first.qualities),
        "dr_needs_all": first.needs_all,
        "dr_beaten_by": " or ".join(filter(None, (rest for _, _, rest in read)))[:200],
        "more_dr": more,
    }


def reductions_in_words(npc: Record, first_amount: int) -> list[str]:
    beaten_by = weakness_text(Weakness(tuple(npc["dr_overcome_by"]), npc["dr_needs_all"]))
    reductions = [(first_amount, " or ".join(filter(None, [beaten_by, npc["dr_beaten_by"]])))]
    reductions += [
        (each["amount"], weakness_text(Weakness(tuple(each["overcome_by"]), each["needs_all"])))
        for each in npc["more_dr"]
    ]
    return [f"{amount}/{text or '—'}" for amount, text in reductions if amount]
