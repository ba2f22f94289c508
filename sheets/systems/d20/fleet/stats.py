"""Fleets: live designs with counts, labels and crews of their own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from sheets.core.blocks import Boxes, Cell, FieldText, Table, Tiles
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.value import Number, fact, given, total, undefined
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.kinds import Member
from sheets.engine.scope import Scope
from sheets.systems.d20.capital import hull
from sheets.systems.d20.fighter.crew import gunnery_of
from sheets.systems.d20.records import CapitalShip, Fleet, Unit


@dataclass(frozen=True)
class Line:
    name: str
    sheet: Sheet
    stats: Scope
    count: Number
    tpv: Number


def derive(fleet: Fleet, out: Builder) -> None:
    found = (_line(index, unit, out) for index, unit in enumerate(fleet["units"]))
    lines = [line for line in found if line]
    tpv = out.number("tpv", "TPV", total((line.tpv.named(line.name) for line in lines), "no units"))
    out.number("unit_count", "Units", total((line.count.named(line.name) for line in lines), "no units"))
    for key, label, kind in (("capital_ships", "Capital ships", "capital_ship"), ("fighters", "Fighters", "fighter")):
        counts = (line.count.named(line.name) for line in lines if line.sheet.kind == kind)
        out.number(key, label, total(counts, "none"))
    if "budget" in fleet:
        remaining = out.number("remaining", "Remaining", out.typed("budget", "Budget", fleet["budget"]) - tpv)
        if remaining < 0:
            out.warn("budget", f"{counted(-int(remaining), 'point')} over budget.")
    else:
        out.stat("budget", "Budget", undefined("The fleet has no budget."))
        out.stat("remaining", "Remaining", undefined("The fleet has no budget."))

    out.sheet.is_a_roster = True
    out.headline("tpv", "unit_count", "remaining")
    out.add(Tiles("", out.pick("tpv", "budget", "remaining", "unit_count", "capital_ships", "fighters")))
    out.add(_roster(lines, out))
    out.sheet.enclosures = lambda: list(_unit_sheets(fleet["name"], lines))


def crewed_units(fleet: Fleet, campaign: Campaign) -> Iterator[Member]:
    """Each line's design with its own crew aboard, its name and its count. Refuses if a design is missing."""
    out = Builder(Sheet(fleet["id"], "fleet", fleet["name"], ""), campaign)
    for index, unit in enumerate(fleet["units"]):
        design = out.linked(unit["design"], f"units.{index}.design", "capital_ship", "fighter")
        if design is None:
            raise Refusal(f"{fleet['name']}: {out.sheet.problems[-1].message}")
        name, people = unit["label"] or design["name"], _gunners_named(unit, design)
        yield Member(_crewed_design(unit, design, out), name, unit["count"], people=people)


def _gunners_named(unit: Unit, design: Any) -> dict[str, str]:
    """By place, the characters at a capital ship's Silent Death weapons. Its own record has no links for them.

    One who is not familiar with the ship is at the weapon, but does not stand for its typed Gunnery.
    """
    weapons = _gunned(design) if design["kind"] == "capital_ship" else {}
    named = ((path, each) for path, each in zip(weapons, unit["crew"], strict=False) if "character" in each)
    return {f"{path}.gunnery" if each["familiar"] else path: each["character"] for path, each in named}


def _crewed_design(unit: Unit, design: Any, out: Builder) -> Any:
    """The design with the unit's own crew aboard."""
    if not unit["crew"]:
        return design
    if design["kind"] == "fighter":
        return {**design, "crew": unit["crew"]}
    ship: CapitalShip = deepcopy(design)
    for turret, member in zip(_gunned(ship).values(), unit["crew"], strict=False):
        turret["gunnery"] = gunnery_of(member, out)
        turret.pop("attack_die", None)
        if "attack_die" in member:
            turret["attack_die"] = member["attack_die"]
    return ship


def _gunned(ship: CapitalShip) -> dict[str, Any]:
    """The weapons that have a gunner, by their paths."""
    return {
        f"sections.{name}.fighter_weapons.{at}": turret
        for name in hull.SECTIONS
        for at, turret in enumerate(ship["sections"][name]["fighter_weapons"])
        if not turret["torpedo"]
    }


def _line(index: int, unit: Unit, out: Builder) -> Line | None:
    path = f"units.{index}"
    design = out.linked(unit["design"], f"{path}.design", "capital_ship", "fighter")
    if design is None:
        return None
    name = unit["label"] or design["name"]
    crewed = _crewed_design(unit, design, out)
    sheet = out.campaign.derive(crewed) if unit["crew"] else out.campaign.sheet_of(design)
    out.note_house_rules(sheet.house_rules)
    stats = out.item(path, name, unit["bonuses"])
    for seat, member in enumerate(unit["crew"]):
        if design["kind"] == "capital_ship":
            out.linked_sheet(member.get("character"), f"{path}.crew.{seat}.character", "character")
        targets = sheet.bonus_targets.get(f"crew.{seat}.bonuses", {"gunnery": "Gunnery"})
        out.sheet.bonus_targets[f"{path}.crew.{seat}.bonuses"] = targets
    if not sheet.legal:
        stats.error("design", f"{name} is not legal. {sheet.problems[0].message}")
    if design["kind"] == "capital_ship" and (spare := len(unit["crew"]) - len(_gunned(design))) > 0:
        stats.warn("crew", f"{name} has no Silent Death weapon for {counted(spare, 'gunner')} of its own crew.")
    count = given(unit["count"], "craft")
    stats.stat("count", "Count", fact(unit["count"]))
    each = stats.number("each", "TPV each", sheet.number("tpv"), least=0)
    return Line(name, sheet, stats, count, stats.number("tpv", "TPV", count * each))


def _roster(lines: Sequence[Line], out: Builder) -> Table:
    rows: list[Sequence[Cell]] = [
        [
            FieldText(line.name, f"{line.stats.path}.label"),
            _described(line),
            *line.stats.pick("count", "each", "tpv"),
            Boxes(int(line.count)),
        ]
        for line in lines
    ]
    if lines:
        rows.append(["Total", "", out["unit_count"], "", out["tpv"], ""])
    heads = ["Unit", "Design", "Count", "Each", "TPV", "Lost"]
    return Table(
        "Roster",
        heads,
        rows,
        text_columns=(0, 1),
        least_rows=0 if lines else 20,
        pencil_columns=[5],
        spare_columns=[1, 3],
    )


def _described(line: Line) -> str:
    return line.sheet.caption if line.name == line.sheet.name else f"{line.sheet.name} ({line.sheet.caption})"


def _unit_sheets(fleet_name: str, lines: Sequence[Line]) -> Iterator[Sheet]:
    totals: Counter[str] = Counter()
    for line in lines:
        totals[line.name] += int(line.count)
    numbered: Counter[str] = Counter()
    # Ships first, so that the small craft end up together and can share pages.
    for line in sorted(lines, key=lambda line: line.sheet.size != "page"):
        for _ in range(int(line.count)):
            numbered[line.name] += 1
            name = f"{line.name} {numbered[line.name]}" if totals[line.name] > 1 else line.name
            yield replace(line.sheet, name=name, caption=f"{_described(line)} · {fleet_name}")
