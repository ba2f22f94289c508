"""Small helpers for text that people type or read."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters become a visible mark."""
    return _CONTROLS.sub("\ufffd", text.expandtabs(4))


@lru_cache(maxsize=4096)
def squash(text: str) -> str:
    """The form in which two spellings of one word are equal: no case, spaces or joining marks."""
    return re.sub(r"[\s_\-()'’]", "", text.casefold())


def starts_a_word_of(label: str, typed: str) -> bool:
    """Whether the label reads so from one of its words on. "Thug 1" is no part of "Thug 10"."""
    wanted = squash(typed)
    tails = (squash(label[word.start() :]) for word in re.finditer(r"[^\W_]+|^", label))
    return any(each.startswith(wanted) and not re.match(r"\d\d", each[len(wanted) - 1 :]) for each in tails)


def slug(text: str, fallback: str) -> str:
    """Lower-case letters, digits and dashes, usable as a file name on every system."""
    # Latin letters lose their accents. In other scripts the marks are part of the spelling.
    plain = re.sub("(?<=[a-z])[\u0300-\u036f]+|['’]", "", unicodedata.normalize("NFKD", text.casefold()))
    letters = (
        c if unicodedata.category(c)[0] in "LN" or _is_spelling_mark(c) else " "
        for c in unicodedata.normalize("NFC", plain)
    )
    words = "".join(letters).split()
    name = "-".join(words)[:48].strip("-") or fallback
    return f"{name}-{fallback}" if is_device_name(name) else name


def _is_spelling_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(character, "")


def is_device_name(name: str) -> bool:
    return bool(_WINDOWS_DEVICES.fullmatch(name))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    matches = get_close_matches(word.casefold()[:100], list(known), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    match = nearest(word, known)
    return f" Did you mean {match}?" if match else ""


def listed(items: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    names = [str(item) for item in items] or [""]
    if most is not None and len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    *first, last = names
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    text = printable(str(value)).replace("\n", " ")
    return f'"{text[:40]}..."' if len(text) > 43 else f'"{text}"'


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def in_sentence(label: str) -> str:
    """A label as it reads mid-sentence: "Hit boxes" loses its capital, and "BPV" and "Silent Death" keep theirs."""
    is_a_name = not label[1:2].islower() or re.match(r"[\w'’]+ (of |from |the )*[A-Z][a-z]", label)
    return label if is_a_name else label[0].lower() + label[1:]
