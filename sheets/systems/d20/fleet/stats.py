"""Fleets: live designs with counts, labels and crews of their own."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheets.core.blocks import Boxes, Cell, FieldText, Table, Tiles
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.value import Number, fact, given, total, undefined
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.craft import Craft
from sheets.engine.scope import Scope
from sheets.systems.battle.rulings import LOST_CRAFT
from sheets.systems.d20.fleet.lines import FLEET_KINDS, crewed_design, every_craft, turrets_with_gunners
from sheets.systems.d20.records import Fleet, Unit

_MOST_LISTED = 2_000


class Remembered(NamedTuple):
    """One craft of a fleet that is one of a kind."""

    craft: Craft
    is_lost: bool
    standing: str


@dataclass(frozen=True)
class FleetLine:
    id: str
    name: str
    sheet: Sheet
    stats: Scope
    count: Number
    """How many of its craft are not lost."""
    each: Number
    tpv: Number
    remembered: Sequence[Remembered]

    @property
    def lost(self) -> Number:
        return given(sum(1 for each in self.remembered if each.is_lost), "lost")


def derive(fleet: Fleet, out: Builder) -> None:
    remembered = _remembered(fleet, out.campaign) if fleet["individual"] else {}
    found = (_line(index, unit, remembered.get(unit["id"], []), out) for index, unit in enumerate(fleet["units"]))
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
    if fleet["individual"]:
        out.sheet.caption = "Fleet, one of a kind"
        out.number("lost", "Craft lost", total((line.lost.named(line.name) for line in lines), "none").per(LOST_CRAFT))
        losses = total(((line.lost * line.each).named(line.name) for line in lines), "none")
        out.number("full_tpv", "TPV at full strength", tpv + out.number("lost_tpv", "TPV lost", losses))
        out.add(Tiles("Losses", out.pick("lost", "lost_tpv", "full_tpv")))
    out.add(_roster(lines, out))
    if remembered:
        out.add(_craft_table(lines))
    out.sheet.enclosures = lambda: list(_unit_sheets(fleet, lines, out.campaign))


def _remembered(fleet: Fleet, campaign: Campaign) -> dict[str, list[Remembered]]:
    """Gives the craft of each line, by the id of the line."""
    from sheets.systems.battle.fleet_craft import is_lost, standing_of  # It loads the code of play.

    found: dict[str, list[Remembered]] = {}
    for craft in every_craft(fleet, campaign).values():
        found.setdefault(craft.line, []).append(
            Remembered(craft, is_lost(craft, campaign), standing_of(craft, campaign))
        )
    return found


def _line(index: int, unit: Unit, remembered: Sequence[Remembered], out: Builder) -> FleetLine | None:
    path = f"units.{index}"
    design = out.linked(unit["design"], f"{path}.design", *FLEET_KINDS)
    if design is None:
        return None
    name = unit["label"] or design["name"]
    crewed = crewed_design(unit, design, out)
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
    if design["kind"] == "capital_ship" and (spare := len(unit["crew"]) - len(turrets_with_gunners(design))) > 0:
        stats.warn("crew", f"{name} has no Silent Death weapon for {counted(spare, 'gunner')} of its own crew.")
    count = given(unit["count"], "craft")
    if lost := sum(1 for each in remembered if each.is_lost):
        count = count - given(lost, "lost")
    stats.stat("count", "Count", count if lost else fact(unit["count"]))
    each = stats.number("each", "TPV each", sheet.number("tpv"), least=0)
    tpv = stats.number("tpv", "TPV", count * each)
    return FleetLine(unit["id"], name, sheet, stats, count, each, tpv, remembered)


def _roster(lines: Sequence[FleetLine], out: Builder) -> Table:
    rows: list[Sequence[Cell]] = [
        [
            FieldText(line.name, f"{line.stats.path}.label"),
            _described(line),
            *line.stats.pick("count", "each", "tpv"),
            Boxes(int(line.count + line.lost), crossed=int(line.lost)),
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


def _craft_table(lines: Sequence[FleetLine]) -> Table:
    rows: list[Sequence[Cell]] = [
        [each.craft.name, each.craft.id, each.standing] for line in lines for each in line.remembered
    ]
    note = f"The first {_MOST_LISTED:,} are listed." if len(rows) > _MOST_LISTED else ""
    heads = ["Craft", "Id", "State"]
    return Table(
        "Craft", heads, rows[:_MOST_LISTED], note, text_columns=(0, 1, 2), spare_columns=[1], panel=Panel.CRAFT
    )


def _described(line: FleetLine) -> str:
    return line.sheet.caption if line.name == line.sheet.name else f"{line.sheet.name} ({line.sheet.caption})"


class _Printed(NamedTuple):
    """One craft that is not lost."""

    name: str
    line: FleetLine
    remembered: Craft | None = None


def _unit_sheets(fleet: Fleet, lines: Sequence[FleetLine], campaign: Campaign) -> Iterator[Sheet]:
    from sheets.systems.battle.units import craft_alone  # These load the code of play.
    from sheets.systems.battle.wings import wing_for

    individuals = {each.line: each for each in every_craft(fleet, campaign).values() if each.has_its_own_record}
    alike: dict[int, list[_Printed]] = {}
    # Ships first, so that the small craft end up together and can share pages.
    for each in _craft_to_print(sorted(lines, key=lambda line: line.sheet.size != "page"), individuals):
        alike.setdefault(id(each.line.sheet), []).append(each)
    for group in alike.values():
        if (design := group[0].line.sheet).craft_strip and len(group) > 1:
            craft = [(name, craft_alone(own, campaign) if own and own.state else None) for name, _, own in group]
            yield wing_for(design, craft, fleet["name"])
        else:
            yield from (_own_sheet(each, fleet["name"], campaign) for each in group)


def _craft_to_print(lines: Sequence[FleetLine], individuals: Mapping[str, Craft]) -> Iterator[_Printed]:
    """`individuals` go by line id. Each keeps its damage on its own record, even if the fleet remembers none."""
    totals: Counter[str] = Counter()
    for line in lines:
        totals[line.name] += int(line.count)
    numbered: Counter[str] = Counter()
    for line in lines:
        yield from (_Printed(each.craft.name, line, each.craft) for each in line.remembered if not each.is_lost)
        for _ in range(0 if line.remembered else int(line.count)):
            numbered[line.name] += 1
            name = f"{line.name} {numbered[line.name]}" if totals[line.name] > 1 else line.name
            yield _Printed(name, line, individuals.get(line.id))


def _own_sheet(printed: _Printed, fleet_name: str, campaign: Campaign) -> Sheet:
    from sheets.systems.battle.current_sheet import sheet_in_play
    from sheets.systems.battle.units import craft_alone

    name, line, craft = printed
    sheet = sheet_in_play(craft_alone(craft, campaign), normal=line.sheet) if craft and craft.state else line.sheet
    design = "" if name.startswith(line.name) or line.name != line.sheet.name else f"{line.name} · "
    return replace(sheet, id=line.sheet.id, name=name, caption=f"{design}{_described(line)} · {fleet_name}")
