"""What a fleet's lines stand for: designs with their own crews aboard, and the craft one by one."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import count, islice
from typing import Any

from sheets.core.copy_numbers import CopyNumbers
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.craft import Craft, craft_key, entries_in, line_of
from sheets.engine.kinds import Member
from sheets.systems.d20.capital import hull
from sheets.systems.d20.fighter.crew import gunnery_of
from sheets.systems.d20.records import CapitalShip, Fleet, Unit

FLEET_KINDS = ("capital_ship", "fighter")
_LONGEST_STEM = 100


def crewed_units(fleet: Fleet, campaign: Campaign) -> Iterator[Member]:
    """Each line with its own crew aboard, or each craft that is left of a fleet that is one of a kind.

    Refuses if a design is missing.
    """
    out = _builder(fleet, campaign)
    members = {line["id"]: member for line, member in _members(fleet, out)}
    if len(members) < len(fleet["units"]):
        missing = next(each for each in out.sheet.problems if each.path.endswith(".design"))
        raise Refusal(f"{fleet['name']}: {missing.message}")
    if not fleet["individual"]:
        yield from members.values()
        return
    from sheets.systems.battle.fleet_craft import is_lost  # It loads the code of play.

    for craft in every_craft(fleet, campaign).values():
        if not is_lost(craft, campaign):
            yield members[craft.line]._replace(copies=1, craft=None if craft.has_its_own_record else craft)


def every_craft(fleet: Fleet, campaign: Campaign) -> dict[str, Craft]:
    """Every craft by its key, lost or not. One that has no entry yet gets the next free id and name."""
    lines = list(_members(fleet, _builder(fleet, campaign)))
    line_ids, lines_of_design = {line["id"] for line in fleet["units"]}, Counter(e["design"] for e in fleet["units"])
    stored = {key: each for key, each in entries_in(fleet).items() if fleet["individual"] and line_of(key) in line_ids}
    labels = {line["id"]: line["label"] for line in fleet["units"]}
    ids, names = CopyNumbers([], "-"), CopyNumbers([], " ")
    kept_ids = {key for key, each in stored.items() if ids.claim(each["id"])}
    kept_names = {
        key
        for key, each in stored.items()
        if each.get("label", "") == labels[line_of(key)] and names.claim(each["name"])
    }
    for line, member in lines:
        ids.expected[line["design"][:_LONGEST_STEM]] += line["count"]
        names.expected[member.name] += line["count"]

    found = {}
    for line, member in lines:
        design = member.record
        if design["individual"] and line["count"] == 1 == lines_of_design[design["id"]] and not line["crew"]:
            own = {"id": design["id"], "name": design["name"], "state": design.get("state", {})}
            found[design["id"]] = Craft(fleet["id"], line["id"], design["id"], design, own)
            continue
        for key in (craft_key(line["id"], number) for number in numbers_in(line)):
            entry = dict(stored.get(key, {}))
            if key not in kept_ids:
                entry["id"] = ids.next(design["id"][:_LONGEST_STEM])
            if key not in kept_names:
                entry |= {"name": names.next(member.name), "label": line["label"]}
            found[key] = Craft(fleet["id"], line["id"], key, design, {k: v for k, v in entry.items() if v})
    return found


def numbers_in(line: Unit) -> list[int]:
    """Gives the numbers of the line's craft. The number of a craft that has been written off is not used again."""
    written_off = set(line.get("written_off", ()))
    return list(islice((each for each in count(1) if each not in written_off), line["count"]))


def _builder(fleet: Fleet, campaign: Campaign) -> Builder:
    return Builder(Sheet(fleet["id"], "fleet", fleet["name"], ""), campaign)


def _members(fleet: Fleet, out: Builder) -> Iterator[tuple[Unit, Member]]:
    """A line whose design is missing is left out, and the builder is told."""
    for index, unit in enumerate(fleet["units"]):
        if design := out.linked(unit["design"], f"units.{index}.design", *FLEET_KINDS):
            name, people = unit["label"] or design["name"], _gunners_named(unit, design)
            yield unit, Member(crewed_design(unit, design, out), name, unit["count"], people=people)


def _gunners_named(unit: Unit, design: Any) -> dict[str, str]:
    """By place, the characters at a capital ship's Silent Death weapons. Its own record has no links for them.

    A gunner who is not familiar with the ship is at the weapon, but the typed Gunnery still counts.
    """
    weapons = turrets_with_gunners(design) if design["kind"] == "capital_ship" else {}
    named = ((path, each) for path, each in zip(weapons, unit["crew"], strict=False) if "character" in each)
    return {f"{path}.gunnery" if each["familiar"] else path: each["character"] for path, each in named}


def crewed_design(unit: Unit, design: Any, out: Builder) -> Any:
    """The design with the unit's own crew aboard."""
    if not unit["crew"]:
        return design
    if design["kind"] == "fighter":
        return {**design, "crew": unit["crew"]}
    ship: CapitalShip = deepcopy(design)
    for turret, member in zip(turrets_with_gunners(ship).values(), unit["crew"], strict=False):
        turret["gunnery"] = gunnery_of(member, out)
        turret.pop("attack_die", None)
        if "attack_die" in member:
            turret["attack_die"] = member["attack_die"]
    return ship


def turrets_with_gunners(ship: CapitalShip) -> dict[str, Any]:
    """Gives them by their paths. A torpedo has no gunner."""
    return {
        f"sections.{name}.fighter_weapons.{at}": turret
        for name in hull.SECTIONS
        for at, turret in enumerate(ship["sections"][name]["fighter_weapons"])
        if not turret["torpedo"]
    }
