"""The cells that only a table of guns has: the type, the magazine and the rate of fire."""

import re

from sheets.core.numbers import without_thousands_commas
from sheets.core.schemas import schema_of
from sheets.core.words import counted, in_sentence, squash
from sheets.engine.notation import CellReading, WrittenCell
from sheets.systems.d20.notation import figures
from sheets.systems.d20.notation.figures import left_out, plain, read_as
from sheets.systems.d20.notation.weapon_words import gun_types_in, has

BELT = 100
BELT_WORDS = r"link(?:ed)?|belt(?:[ -]fed)?|linked belt"
LONG_GUNS = r"long[ -]?arm|long gun|two-handed|heavy"
_ROUNDS_IN_A_MINUTE = 10
_LEAST_BARE_RATE_A_MINUTE = 200
_FEEDS = rf"box|cyl(?:inder)?|int(?:ernal)?|mag(?:azine)?|clip|drum|tube|cell|barrel|shell|charge|{BELT_WORDS}"
_CLIP = re.compile(rf"(\d{{1,5}})[ -]?(?:(?:round|rd|rnd|shot)s?\.? ?)?(?:(?:{_FEEDS})s?\.?|[(\[][a-z. ]+[)\]])?")
_SEVERAL_CLIPS = re.compile(r"(\d{1,5})(?: [a-z]+\.?)? ?(?:[/+(]|, |or ).*")
_MODES = {
    "single": r"s|ss|sa|1|standard|multifire|single(?:[ -]shot)?|semi(?:[ -]?auto(?:matic)?)?"
    r"|(?:bolt|pump|lever|break)(?:[ -]action)?",
    "burst": r"b3?|bf|3rb|(?:3[ -](?:round|rd|shot) )?burst(?: fire)?(?: ?\(3\))?",
    "auto": r"a|fa|(?:full(?:y)?[ -]?)?auto(?:matic)?(?: ?fire)?|full",
    "chain": r"chain(?: gun| fire)?",
}
_A_MINUTE = r"rpm|(?:/|per |a ) ?min(?:ute)?"
_RATE = re.compile(
    rf"~?(?P<figure>\d{{1,5}})(?P<upper> ?- ?\d+)? ?(?:(?:round|rd|rnd|shot|bullet)s?\.? ?)?"
    rf"(?:(?P<a_minute>{_A_MINUTE})|(?:/|per |a ) ?(?:round|rd|turn))?\.?"
)


def type_title(gun_type: str) -> str:
    title = in_sentence(schema_of("firearm").children["type"].choices[gun_type])
    return f"{'an' if title[0] in 'aeiou' else 'a'} {title}"


def is_a_group(text: str) -> bool:
    """Whether the text names a group of guns that is wider than any one type."""
    return has(rf"{LONG_GUNS}|one-handed|light|simple|martial|exotic|firearm|ranged", text)


def gun_type(cell: WrittenCell) -> CellReading | None:
    if squash(cell.text) in schema_of("firearm").children["type"].spellings:
        return None
    if types := gun_types_in(cell.text):
        return CellReading({"type": types[0]}, read_as(cell, type_title(types[0])), is_plain=len(types) == 1)
    is_wider = is_a_group(cell.text) or figures.names_damage_types(cell.text)
    return CellReading({}, is_kept=True) if is_wider else None


def clip(cell: WrittenCell) -> CellReading | None:
    text = without_thousands_commas(plain(cell.text))
    if re.fullmatch(BELT_WORDS, text):
        return CellReading({"clip": BELT}, read_as(cell, f"a clip of {BELT}"), is_plain=True)
    if parts := _CLIP.fullmatch(text):
        return CellReading({"clip": int(parts[1])})
    if parts := _SEVERAL_CLIPS.fullmatch(text):
        return CellReading({"clip": int(parts[1])}, read_as(cell, f"a clip of {parts[1]}"), is_kept=True)
    return left_out(cell) if re.fullmatch(rf"{_FEEDS}|power pack", text) else None


def modes(cell: WrittenCell) -> CellReading | None:
    found = []
    for entry in filter(None, re.split(r" ?(?:[,;/+&|.]|\band\b|\bor\b) ?", plain(cell.text))):
        for word in entry.split() if re.fullmatch(r"[sba]( [sba])+", entry) else [entry]:
            mode = next((mode for mode, words in _MODES.items() if re.fullmatch(words, word)), None)
            if not mode:
                return None
            found.append(mode)
    return CellReading({"modes": list(dict.fromkeys(found))}) if found else None


def rate_of_fire(cell: WrittenCell) -> CellReading | None:
    """d20 Modern lists fire modes under this heading. Other tables give bullets a round, or a minute."""
    if cell.is_under_own_name and cell.text.isdecimal():
        return None
    if reading := modes(cell):
        return reading
    if not (parts := _RATE.fullmatch(without_thousands_commas(plain(cell.text)))):
        return None
    rate = int(parts["figure"])
    is_a_minute = parts["a_minute"] or re.search(_A_MINUTE, plain(cell.heading))
    if is_a_minute or (rate >= _LEAST_BARE_RATE_A_MINUTE and cell.text.replace(",", "").isdecimal()):
        bullets = max(round(rate / _ROUNDS_IN_A_MINUTE), 1)
        told = read_as(cell, f"{rate:,} a minute, which is {counted(bullets, 'bullet')} a round")
        return CellReading({"rate_of_fire": bullets}, told)
    return CellReading({"rate_of_fire": rate}, read_as(cell, rate) if parts["upper"] else "")


def critical(cell: WrittenCell) -> CellReading | None:
    """A gun is never a double weapon, so a second multiplier is not read."""
    reading = figures.critical(cell)
    return None if reading and "other_multiplier" in reading.values else reading


READERS = figures.with_no_figure_left_out(
    figures.READERS
    | {
        "type": gun_type,
        "clip": clip,
        "modes": modes,
        "rate_of_fire": rate_of_fire,
        "multiplier": critical,
        "threat": lambda cell: None if cell.text.isdecimal() else critical(cell),
        "blast_radius": figures.figure_for("blast_radius"),
    }
)
