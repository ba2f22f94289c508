"""Which of a character's gear counts, by its grades, its spells and its places on the body."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.systems.d20.compendium.entries import picked
from sheets.systems.d20.compendium.wares import Ware, prices_by_grade
from sheets.systems.d20.records import Character, GearItem

_RINGS = 2


def gear_in_use(character: Character, wares: Sequence[Ware | None], out: Builder) -> Iterator[int]:
    """Gives the place in the list of each entry that works. What keeps any other from working is a problem."""
    worn = defaultdict[str, list[str]](list)
    suits = (each for each in character["armor"] if each["worn"] and each["type"] == "armor")
    worn["body"] = [each["name"] for each in suits if each["enhancement"]][:1]
    for at, (entry, ware) in enumerate(zip(character["gear"], wares, strict=True)):
        _check_choices(entry, ware, f"gear.{at}", out)
        if not (ware and ware.item["category"] == "gear" and ware.exists and entry["carried"]):
            continue
        place = ware.item.get("worn_on") if entry["quantity"] else None
        if place and len(worn[place]) == (_RINGS if place == "finger" else 1):
            rule = "Only two rings count" if place == "finger" else f"Only one item on the {place} counts"
            out.warn(f"gear.{at}.name", f"{entry['name']} does nothing. {rule}: {listed(worn[place])}.")
            continue
        if place:
            worn[place].append(entry["name"])
        yield at


def _check_choices(entry: GearItem, ware: Ware | None, path: str, out: Builder) -> None:
    applying = {"enhancement": ware and ware.item["grades"], "spell": ware and "holds" in ware.item}
    out.sheet.idle_fields |= {
        f"{path}.{name}" for name, applies in applying.items() if not (applies or entry.get(name))
    }
    if ware and ware.item["grades"]:
        grades = listed((f"+{each}" for each in prices_by_grade(ware.item)), "or")
        if not ware.exists:
            out.error(f"{path}.enhancement", f"There is no {ware.name}. It comes as {grades}.")
        elif not entry.get("enhancement"):
            out.hint(f"{path}.enhancement", f"Choose the grade of {ware.item['name']}: {grades}.")
    elif entry.get("enhancement"):
        out.error(f"{path}.enhancement", f"{entry['name']} has no grades. Leave its enhancement empty.")
    if ware and "holds" in ware.item:
        _check_spell(entry, ware, path, out)
    elif "spell" in entry:
        out.error(f"{path}.spell", f"{entry['name']} holds no spell. Pick a potion, a wand or a scroll.")


def _check_spell(entry: GearItem, ware: Ware, path: str, out: Builder) -> None:
    picked("spell", entry.get("spell"), f"{path}.spell", out)
    holder, stored = ware.item["holds"], ware.stored
    if "spell" not in entry:
        out.hint(f"{path}.spell", f"Choose the spell that the {holder} holds.")
    if not stored:
        return
    name = stored.spell["name"]
    if stored.is_too_high_for(ware.item):
        out.error(f"{path}.spell", stored.why_too_high_for(ware.item))
    elif stored.is_unfit_for(ware.item):
        out.warn(f"{path}.spell", f"No potion is brewed of {name}: it is only for its caster, or slow to cast.")
    if stored.caster_level_fault:
        out.error(f"{path}.caster_level", stored.caster_level_fault)
