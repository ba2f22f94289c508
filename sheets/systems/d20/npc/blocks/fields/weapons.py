"""Makes one list of weapons from the Attack and Full Attack lines, or from Melee and Ranged."""

import re

from sheets.core.paths import Record
from sheets.systems.d20.npc.blocks.fields.attacks import HIT, PrintedAttack, attacks_in, with_sort
from sheets.systems.d20.npc.blocks.patterns import SIZES
from sheets.systems.d20.npc.blocks.phrases import is_nothing
from sheets.systems.d20.npc.blocks.printed_creature import PrintedCreature

_PLURAL_OR_PRIMARY = re.compile(r"(?:e?s|e)\b|^primary ")  # Without it, "axe" and "primary axes" are one weapon.


def read_weapons(printed: PrintedCreature) -> tuple[list[Record], list[str]]:
    """Gives the weapons, and the words of the attack lines that could not be read as an attack."""
    unrolled: list[str] = []
    texts = {label: printed.figures(label) for label in ("Attack", "Full Attack")}
    if by_sort := [with_sort(printed.rows[label], label) for label in ("Melee", "Ranged") if label in printed.rows]:
        texts["Full Attack"] = "; ".join(each for each in by_sort if not is_nothing(each))
    singles, in_full = (list(attacks_in(printed, label, text, unrolled)) for label, text in texts.items())
    if not by_sort and printed.rows.keys().isdisjoint(texts):
        printed.doubts.append("No Attack line was read.")
    _fill_gaps(printed, singles, in_full)
    return _merged(printed, singles, in_full), list(dict.fromkeys(unrolled))


def _merged(printed: PrintedCreature, singles: list[PrintedAttack], in_full: list[PrintedAttack]) -> list[Record]:
    """A weapon that is on both lines is listed once, with its bonuses and its routine in a full attack."""
    weapons = [each.weapon for each in singles]
    unclaimed = list(singles)
    rounds = in_full or singles
    groups = [each.group for each in rounds]
    routines = [group for group in dict.fromkeys(groups) if groups.count(group) > 1]
    for each in rounds:
        if single := next((other for other in unclaimed if _is_same(other, each)), None):
            unclaimed.remove(single)
            weapon = single.weapon
            if each.weapon["effect"] not in weapon["effect"]:
                printed.doubt("Full Attack", each.weapon["effect"], "is not on the Attack line, and is not counted")
            if each.has_sort and not single.has_sort:
                weapon["ranged"], single.has_sort = each.weapon["ranged"], True
        else:
            weapons.append(weapon := each.weapon)
            alone = (other.weapon["attack"] for other in singles if _is_same(other, each))
            weapon["attack"] = next(alone, weapon["attack"])
        weapon["full"] = each.bonuses if each.bonuses != [weapon["attack"]] else []
        weapon["routine"] = routines.index(each.group) + 1 if each.group in routines else 0
    for each in singles:
        if not each.has_sort:
            printed.doubt("Attack", each.weapon["name"], "is not called melee or ranged, and is listed as melee")
    return weapons


def _stem(name: str) -> str:
    return _PLURAL_OR_PRIMARY.sub("", name.casefold().replace("hooves", "hoof"))


def _is_same(one: PrintedAttack, other: PrintedAttack) -> bool:
    is_same_sort = one.weapon["ranged"] == other.weapon["ranged"] or not (one.has_sort and other.has_sort)
    is_same_hit = all(one.weapon.get(key) == other.weapon.get(key) for key in HIT)
    return is_same_sort and is_same_hit and _stem(one.weapon["name"]) == _stem(other.weapon["name"])


def _fill_gaps(printed: PrintedCreature, singles: list[PrintedAttack], in_full: list[PrintedAttack]) -> None:
    """One of the two lines may leave out a weapon's damage, critical or size."""
    for single in singles:
        if any(_is_same(single, each) for each in in_full):
            continue
        spare = (each for each in in_full if not any(_is_same(other, each) for other in singles))
        if not (full := next((each for each in spare if _agree(single.weapon, each.weapon)), None)):
            continue
        name = full.weapon["name"] = single.weapon["name"]
        for key, word in HIT.items():
            for label, lacking, giving in (("Attack", single, full), ("Full Attack", full, single)):
                if key not in lacking.weapon and key in giving.weapon:
                    lacking.weapon[key] = giving.weapon[key]
                    printed.doubt(label, name, f"has no {word} here, so that of its other line is used")


def _agree(one: Record, other: Record) -> bool:
    names = {re.sub(rf"(?i)^(?:{SIZES}) ", "", each["name"]) for each in (one, other)}
    shared = (key for key in ("attack", "ranged", *HIT) if key in one and key in other)
    return len(set(map(_stem, names))) == 1 and all(one[key] == other[key] for key in shared)
