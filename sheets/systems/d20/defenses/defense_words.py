"""A creature's defenses in words, for its sheet, its card and its play screen."""

from dataclasses import replace

from sheets.core.words import listed
from sheets.systems.d20.defenses.creature_types import TYPES
from sheets.systems.d20.defenses.protection import Defenses, Reduction, Weakness

_TO_A_LINE = 4
_IMMUNITIES = {"mind": "mind effects", "death": "death effects", "negative": "negative energy"}


def in_words(name: str) -> str:
    return name.replace("_", " ")


def weakness_text(weakness: Weakness) -> str:
    return f" {'and' if weakness.needs_all else 'or'} ".join(map(in_words, weakness.qualities))


def reduction_text(reduction: Reduction) -> str:
    return f"{reduction.amount}/{weakness_text(reduction.weakness) or '—'}"


def immunity_text(name: str) -> str:
    return _IMMUNITIES.get(name) or in_words(name)


def _by_label(defenses: Defenses) -> dict[str, str]:
    """Words each defense that the creature has, by its label. One plain DR is left to its stat."""
    reductions, beaten_by = defenses.reductions, weakness_text(defenses.regeneration_weakness)
    is_dr_plain = len(reductions) < 2 and not any(each.weakness.qualities for each in reductions)
    regeneration = f"{defenses.regeneration}, beaten by {beaten_by or 'nothing'}"
    lines = {
        "Damage reduction": "" if is_dr_plain else ", ".join(map(reduction_text, reductions)),
        "Resists": ", ".join(f"{energy} {amount}" for energy, amount in defenses.resistances.items()),
        "Immune to": ", ".join(map(immunity_text, defenses.immunities)),
        "Vulnerable to": listed(defenses.vulnerabilities) if defenses.vulnerabilities else "",
        "Incorporeal": "only magic harms it, half the time" if defenses.is_incorporeal else "",
        "Miss chance": f"{defenses.miss_chance}%" if defenses.miss_chance else "",
        "Fast healing": str(defenses.fast_healing or ""),
        "Regeneration": regeneration if defenses.regeneration else "",
        "Turn resistance": f"+{defenses.turn_resistance}" if defenses.turn_resistance else "",
    }
    return {label: text for label, text in lines.items() if text}


def defenses_in_brief(defenses: Defenses) -> list[str]:
    """Each text must fit on one line of a play screen. The immunities of the creature's type are left to its sheet."""
    inborn = TYPES[defenses.creature_type].immunities if defenses.creature_type in TYPES else ()
    own = replace(defenses, immunities=tuple(each for each in defenses.immunities if each not in inborn))
    lines = [f"{in_words(defenses.creature_type).capitalize()} traits"] if inborn else []
    for label, text in _by_label(own).items():
        parts = text.split(", ")
        lines += [f"{label}: {', '.join(parts[at : at + _TO_A_LINE])}" for at in range(0, len(parts), _TO_A_LINE)]
    return lines


def defense_lines(defenses: Defenses) -> list[tuple[str, str]]:
    lines = [(f"{label}:", text) for label, text in _by_label(defenses).items()]
    if not defenses.is_living:
        lines.append(("Not alive:", "it takes no criticals or nonlethal damage, and is destroyed at 0."))
    return lines
