"""A whole capital ship: cost, shields, movement and legality."""

from collections.abc import Sequence

from sheets.core.value import Number, constant, given, lesser, looked_up, total
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.engine.kinds import Tool
from sheets.systems.d20.capital import hull, rulings
from sheets.systems.d20.capital.advice import mirrored, one_step_up, powered, with_life_support
from sheets.systems.d20.capital.section import BuiltSection
from sheets.systems.d20.capital.sheet import lay_out
from sheets.systems.d20.records import CapitalShip


def derive(ship: CapitalShip, out: Builder) -> None:
    sections = [BuiltSection(name, ship["sections"][name], out) for name in hull.SECTIONS]
    added = _tonnage(sections, out)
    mass = total([*(each.mass.named(hull.words(each.name)) for each in sections), added]).per(rulings.MASS)
    mass = out.number("mass", "Mass", mass, "ton|tons", least=0)
    _cost(sections, mass, out)
    _shields(sections, out)
    _movement(sections, mass, out)
    _defenses(out)
    out.number("crew", "Crew", total(each.crew.named(hull.words(each.name)) for each in sections), least=0)
    out.stat("hexes", "Size", given(ship["hexes"], "size"), "hex|hexes")

    _check_bridges(sections, out)
    for section in sections:
        section.report_problems()
    lay_out(ship, sections, out)


def _tonnage(sections: Sequence[BuiltSection], out: Builder) -> Number:
    """Gives the tons that bonuses add to these totals."""
    built: dict[str, Number] = {
        part: total(each.tons[part].named(hull.words(each.name)) for each in sections) for part in hull.COMPONENTS
    }
    built["weapons"] = total((mount.mass for each in sections for mount in each.mounts), "no capital weapons")
    added = [
        out.number(f"tons.{part}", hull.title(part), tons, "ton|tons", of="Whole ship", least=0)
        - tons.named("as built")
        for part, tons in built.items()
    ]
    return total(added).named("from bonuses")


def _cost(sections: Sequence[BuiltSection], mass: Number, out: Builder) -> None:
    turrets = [turret for each in sections for turret in each.turrets]
    free = _free_tons(sections, mass, out)
    bpv = mass - free.named("free non-military")
    if turrets:
        bpv += total(turret.cost for turret in turrets).named("Silent Death weapons")
    bpv = out.number("bpv", "BPV", bpv.per(rulings.BPV).per(rulings.SMALLEST_SHIP), least=0)
    gunners = [turret.gunnery.named(f"{turret.record['name']} gunner") for turret in turrets if turret.gunnery]
    out.number("tpv", "TPV", total([bpv, *gunners]).per(rulings.SHIP_TPV), least=0)


def _free_tons(sections: Sequence[BuiltSection], mass: Number, out: Builder) -> Number:
    non_military = out.value("tons.non_military")
    bridges = looked_up(sum(1 for each in sections if each.record["bridge"]), "sections with a bridge").named("bridges")
    spare = (non_military - hull.BRIDGE_TONS * bridges).at_least(0)
    line = (mass / 10).named("at the 10% line")
    fullest = max(sections, key=lambda each: each.tons["non_military"].amount)
    if out.house_rule("non_military") == "allowance":
        free, over = lesser(spare, line.round_down()).per(rulings.ALLOWANCE), spare - line
        advice = ""
    elif non_military <= line:
        return spare
    else:
        free, over = looked_up(0, "none, as ", non_military, " is over ", line), non_military - line
        # Each ton taken off also lowers the line.
        to_remove = int((over * 10 / 9).round_up())
        advice = (
            f" Remove {counted(to_remove, 'non-military ton')}."
            if int(over.round_up()) < to_remove <= int(spare)
            else ""
        )
    if cost := int(spare - free):
        message = f"{counted(int(over.round_up()), 'ton')} over the 10% line, which costs {cost:,} BPV.{advice}"
        out.warn(f"{fullest.path}.non_military", message)
    return free


def _shields(sections: Sequence[BuiltSection], out: Builder) -> None:
    pool = total(each.usable["shields"].named(hull.words(each.name)) for each in sections)
    pool = out.number("shields", "Shields", pool.per(rulings.SHIELDS), least=0)
    regained = hull.regeneration(pool)
    regained = out.number("shield_regeneration", "Shield regeneration", regained, "a round", least=0)
    if 0 < int(pool) < 10 and not regained:
        path = next((each.path for each in sections if each.usable["shields"]), sections[0].path)
        out.warn(f"{path}.shields", f"Shields of {int(pool)} never regenerate. Add {10 - int(pool)} powered shields.")


def _movement(sections: Sequence[BuiltSection], mass: Number, out: Builder) -> None:
    rounding = out.house_rule("thrust_rounding")
    for each in sections:
        if each.name != "center":
            thrust = hull.thrust(each.usable["engines"], mass, rounding)
            out.stat(f"thrust.{each.name}", "Thrust", thrust, "hex|hexes", of=each.title)
    flanks = total(each.usable["engines"].named(hull.words(each.name)) for each in sections if each.name in hull.FLANKS)
    out.stat("turn", "Turn", hull.turn(flanks.named("side engines"), mass), "hex side|hex sides")


def _defenses(out: Builder) -> None:
    out.number("defensive_value", "Defensive value", constant(5, "capital ship"))
    dr = out.number("dr", "DR against fighters", constant(hull.DR, "capital ship"), least=0)
    out.number("ground_ac", "AC against ground fire", constant(-11, "capital ship"))
    out.number("ground_dr", "DR against ground fire", (10 * dr).per(rulings.GROUND_FIRE), least=0)


def _check_bridges(sections: Sequence[BuiltSection], out: Builder) -> None:
    bridges = [each for each in sections if each.record["bridge"]]
    if not bridges:
        out.error("sections.center.bridge", "The ship has no bridge. Mark one in a section with 5 non-military tons.")
    elif not any(each.crew for each in bridges):
        out.error(f"{bridges[0].path}.crew", f"{bridges[0].title}: nobody is on the bridge. Add crew.")


TOOLS = [
    Tool("power", "Power everything", "sections", powered),
    Tool("air", "Give all the crew air", "sections", with_life_support),
    Tool("thrust", "Add a hex of thrust", "sections", one_step_up("thrust")),
    Tool("turn", "Add a side of turn", "sections", one_step_up("turn")),
    Tool("mirror", "Copy the left side to the right", "", mirrored),
]
