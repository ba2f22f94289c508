"""Writes an NPC as a block that reads back to the same figures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.typed_dice import TypedDice
from sheets.core.words import listed
from sheets.engine.campaign import Campaign
from sheets.systems.battle.units import alone
from sheets.systems.d20.attacks.harm import NEVER_MEET_DR
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.attacks.weapon_qualities import BULLET, extra_damage_of
from sheets.systems.d20.defenses.defense_words import in_words
from sheets.systems.d20.npc.blocks.fields.attacks import SWARM
from sheets.systems.d20.npc.blocks.fields.breath import BREATH, breath_in_words
from sheets.systems.d20.npc.blocks.fields.creature_types import follows_its_words, type_in_words
from sheets.systems.d20.npc.blocks.fields.gear import gear_in_words
from sheets.systems.d20.npc.blocks.fields.qualities import qualities_in_words
from sheets.systems.d20.npc.blocks.fields.reductions import reductions_in_words
from sheets.systems.d20.npc.blocks.fields.weapon_qualities import counts_as_in_words
from sheets.systems.d20.npc.blocks.patterns import COUNTS
from sheets.systems.d20.npc.blocks.printed_creature import BY_WISDOM
from sheets.systems.d20.npc.combat import NpcUnit
from sheets.systems.d20.npc.stats import listed_skills
from sheets.systems.d20.scores import SCORES

_NONE = "—"
_TAKES_AN_S = re.compile(r"(?![sfh])[a-z]$")  # "claw", but not "claws" or "hoof"


class _Listed(NamedTuple):
    single: str
    full: str
    routine: int


def block_of(npc: Record, campaign: Campaign) -> str:
    """The block gives the design, without an individual's wounds and conditions."""
    unit = alone(npc | {"individual": False}, campaign)[npc["id"]]
    assert isinstance(unit, NpcUnit)
    rows = (f"{label}: {text}" for label, text in _rows(npc, unit) if text)
    return "\n".join(" ".join(each.split()) for each in (npc["name"], *rows))


def _rows(npc: Record, unit: NpcUnit) -> Iterator[tuple[str, str]]:
    sheet = unit.sheet

    def figure(key: str, form: str = "") -> str:
        return format(int(sheet.number(key)), form) if sheet.stats[key].applies else _NONE

    yield "Size/Type", f"{npc['size'].capitalize()} {npc['type']}"
    yield "Hit Dice", f"{figure('level')} ({figure('hit_points')} hp)"
    yield "Initiative", f"{figure('initiative', '+')} {BY_WISDOM}"
    yield "Speed", ", ".join(filter(None, [f"{figure('speed')} ft.", npc["other_speeds"]]))
    armors = {"armor": npc["armor"], "natural": npc["natural_armor"]}
    parts = ", ".join(f"+{bonus} {sort}" for sort, bonus in armors.items() if bonus)
    worn = f" ({parts})" if parts else ""
    yield "Armor Class", f"{figure('ac')}{worn}, touch {figure('touch_ac')}, flat-footed {figure('flat_footed_ac')}"
    yield "Base Attack/Grapple", f"{figure('base_attack', '+')}/{figure('grapple', '+')}"
    weapons = list(_weapons(npc, unit))
    single, full = " or ".join(each.single for each in weapons), _full_attack(weapons)
    yield "Attack", single or _NONE
    yield "Full Attack", "" if full.replace("; or ", " or ") == single else full
    yield "Sneak Attack", npc.get("sneak_attack", "")
    yield "Creature Type", "" if follows_its_words(npc) else type_in_words(npc)
    # With several, the stat is the best of them, and need not be the first.
    yield "Damage Reduction", "; ".join(reductions_in_words(npc, npc["dr"] if npc["more_dr"] else unit.figure("dr")))
    yield "Defenses", "; ".join(qualities_in_words(npc))
    yield BREATH, breath_in_words(npc)
    yield "Spell Resistance", "" if figure("spell_resistance") == "0" else figure("spell_resistance")
    yield "Traits", ", ".join(each.replace("_", " ") for each in npc["traits"])
    yield from _special(npc["special"])
    yield "Saves", f"Fort {figure('fortitude', '+')}, Ref {figure('reflex', '+')}, Will {figure('will', '+')}"
    yield "Abilities", ", ".join(f"{key.capitalize()} {figure(f'abilities.{key}')}" for key in SCORES)
    yield "Skills", _skills(npc, sheet)
    yield "Feats", npc["feats"]
    yield "Gear", gear_in_words(npc)
    yield "Challenge Rating", npc["challenge"]
    yield "Alignment", npc.get("alignment", "").replace("_", " ").capitalize()


def _special(text: str) -> Iterator[tuple[str, str]]:
    """Every line gets a label, so that none of the user's words can be read back as a figure."""
    unused = {"Special Attacks", "Special Qualities"}
    for line in text.splitlines():
        label, _, rest = line.partition(": ")
        yield (label, rest) if label in unused else ("Special", line.strip())
        unused.discard(label)


def _skills(npc: Record, sheet: Sheet) -> str:
    skills = ((sheet.stats[key], each["notes"]) for key, each in listed_skills(npc["skills"]).items())
    return ", ".join(f"{stat.label} {stat.figure}" + (f" ({note})" if note else "") for stat, note in skills)


def _weapons(npc: Record, unit: NpcUnit) -> Iterator[_Listed]:
    for at, each in enumerate(npc["weapons"]):
        if weapon := unit.weapons.get(f"weapons.{at}"):
            yield _rolled(weapon, each["routine"], counts_as_in_words(each, weapon.name))
        else:
            damage = unit.sheet.stats[f"weapons.{at}.damage"]
            hit = damage.figure if damage.applies else ""
            hit += " nonlethal" if each["nonlethal"] else ""
            hit += f" {each['energy']}" if "energy" in each and damage.applies else ""
            hit = " plus ".join(filter(None, [hit, *map(_extra, extra_damage_of(each)), each["effect"]]))
            text = each["name"] + ("" if SWARM.fullmatch(each["name"]) else " automatic") + f" ({hit or _NONE})"
            yield _Listed(text, text, each["routine"])
    guns = (each for key, each in unit.weapons.items() if key.startswith("firearms."))
    for gun in guns:
        made = listed(map(in_words, sorted(gun.counts_as)))
        yield _rolled(gun, 0, "" if gun.counts_as == BULLET else f"counts as {made}")


def _extra(extra: TypedDice) -> str:
    return f"{extra.dice} {extra.type if extra.type in NEVER_MEET_DR else 'extra'}"


def _rolled(weapon: Weapon, routine: int, counts_as: str) -> _Listed:
    effect = " plus ".join(filter(None, [*map(_extra, weapon.extra_damage), weapon.effect]))
    weapon = replace(weapon, effect=effect)
    single, full = (_attack(weapon, weapon.bonuses(is_full), counts_as) for is_full in (False, True))
    return _Listed(single, full, routine)


def _full_attack(weapons: Sequence[_Listed]) -> str:
    routines: dict[int, list[str]] = {}
    for at, each in enumerate(weapons, 1):
        routines.setdefault(each.routine or -at, []).append(each.full)
    return "; or ".join(" and ".join(each) for each in routines.values())


def _attack(weapon: Weapon, bonuses: Sequence[int], counts_as: str) -> str:
    name = weapon.name
    if len(bonuses) > 1 and len(set(bonuses)) == 1:
        plural = f"{name}s" if _TAKES_AN_S.search(name) else name
        name, bonuses = f"{len(bonuses)} {plural}", bonuses[:1]
    elif re.match(rf"(?i)(?:\d+|{'|'.join(COUNTS)}) ", name):
        name = f"1 {name}"  # Or "9 mm pistol" would read back as nine pistols.
    hit = [
        f"{weapon.damage or ''}",
        f"/{weapon.threat}-20" if weapon.threat != 20 else "",
        f"/x{weapon.multiplier}" if weapon.multiplier != 2 else "",
        " nonlethal" if weapon.is_nonlethal else "",
        f" {weapon.energy}" if weapon.energy and weapon.damage else "",
        f" plus {weapon.effect}" if weapon.effect else "",
        f", {counts_as}" if counts_as else "",
        f", range increment {weapon.increment} ft." if weapon.increment and not weapon.is_melee else "",
    ]
    sort = ("melee" if weapon.is_melee else "ranged") + (" touch" if weapon.is_touch else "")
    said = "".join(hit).strip(" ,")
    said = said.removeprefix("plus ") if not weapon.effect[:1].isdecimal() else said
    return f"{name} {'/'.join(f'{each:+}' for each in bonuses)} {sort}" + (f" ({said})" if said else "")
