"""How a capital ship's figures are arranged on its sheet."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Boxes, Cell, Hull, HullLine, HullSection, Stats, Table, Text, Tiles
from sheets.core.stat import Stat
from sheets.core.value import Number, given, undefined
from sheets.rules.builder import Builder
from sheets.rules.d20 import hull
from sheets.rules.d20.records import CapitalShip
from sheets.rules.d20.ship_section import BuiltSection

_TO_HIT_COLUMNS = 12


def lay_out(ship: CapitalShip, sections: Sequence[BuiltSection], out: Builder) -> None:
    out.sheet.caption = ship["class_name"] or out.sheet.caption
    out.headline("bpv", "thrust.rear", "turn")
    out.add(Tiles("", out.pick("bpv", "tpv", "mass", "thrust.rear", "turn", "shields", "crew", "hexes")))
    tonnage = out.pick(*(f"tons.{part}" for part in (*hull.COMPONENTS, "weapons")))
    drawn = [_drawn(section, out) for section in sections]
    out.add(Hull("Hull", drawn, tonnage, out["shields"], out["shield_regeneration"], out["turn"]))
    defenses = out.pick("defensive_value", "dr", "ground_ac", "ground_dr")
    out.add(Stats("Defenses", [out["shield_regeneration"], *defenses]), on_paper=False)
    out.columns((11, [*_weapons(sections), *_to_hit(sections, out)]), (10, [_damage_steps(out)]))


def _drawn(section: BuiltSection, out: Builder) -> HullSection:
    def line(part: hull.Component, die: int) -> HullLine:
        idle = part in section.usable and section.usable[part].amount != section.tons[part].amount
        usable = out[f"{section.path}.usable_{part}"] if idle else None
        return HullLine(hull.title(part), out[f"{section.path}.{part}"], die or None, usable)

    lines = [line(part, die) for die, part in enumerate(hull.COMPONENTS)]
    lines.insert(hull.COMPONENTS.index("life_support") + 1, HullLine("Crew", out[f"{section.path}.crew"]))
    return HullSection(
        section.title,
        lines,
        [mount.weapon.name for mount in section.mounts] + [turret.record["name"] for turret in section.turrets],
        section.record["bridge"],
        out[f"{section.path}.mass"],
        out[f"{section.path}.power_limit"],
        out.sheet.stats.get(f"thrust.{section.name}"),
    )


def _weapons(sections: Sequence[BuiltSection]) -> Iterator[Block]:
    rows: list[Sequence[Cell]] = []
    for section in sections:
        for mount in section.mounts:
            shots: Cell = mount.stats["shots"] if mount.stats["shots"].applies else "any"
            rows.append([mount.weapon.name, section.title, *mount.stats.pick("damage", "ordnance"), shots, Boxes()])
    heads = ["Weapon", "Section", "Damage", "Uses", "Shots", "Lost"]
    yield Table("Capital weapons", heads, rows, text_columns=(0, 1), least_rows=2, pencil_columns=[5])

    rows = []
    for section in sections:
        for turret in section.turrets:
            name = " – ".join(filter(None, [turret.record["name"], turret.record["notes"]]))
            gunner: Sequence[Cell] = turret.stats.pick("gunnery", "attack_die") if turret.gunnery else ["–", "–"]
            rows.append([name, section.title, *gunner, Boxes()])
    if rows:
        yield Table(
            "",
            ["Silent Death weapon", "Section", "Gunnery", "Die", "Lost"],
            rows,
            text_columns=(0, 1),
            pencil_columns=[4],
        )


def _to_hit(sections: Sequence[BuiltSection], out: Builder) -> Iterator[Block]:
    armed = [section for section in sections if section.mounts and section.name != "center"]
    sensors = {int(each.usable["sensors"]): each.usable["sensors"] for each in armed}
    if not any(sensors):
        return
    products = _products(max(sensors))
    rows: list[Sequence[Cell]] = [
        [f"{amount:,}", *(_roll_needed(product, sensors[amount]) for product in products)]
        for amount in sorted(sensors, reverse=True)
        if amount
    ]
    heads = ["Sensors", *(f"{product // 1000}k" if product >= 10_000 else str(product) for product in products)]
    note = "Roll this or more on d%. The roll must be above 100 × hexes × speed / sensors."
    yield Table("To hit, by hexes × target speed", heads, rows, note)


def _products(best_sensors: int) -> list[int]:
    """Round values of hexes × speed, spread over the reach of the best sensors."""
    columns = _TO_HIT_COLUMNS if best_sensors < 1000 else _TO_HIT_COLUMNS - 3
    steps = (base * 10**power for power in range(8) for base in (1, 2, 4, 5))
    step = next(step for step in steps if step * (columns + 1) >= best_sensors)
    return list(range(step, max(best_sensors, 2), step))


def _roll_needed(product: int, sensors: Number) -> Stat:
    roll = hull.lowest_hit(hull.number_to_beat(given(product, "hexes × speed"), sensors))
    value = roll if roll <= 100 else undefined("No d% is high enough.")
    title = f"To hit with {int(sensors):,} sensors, at hexes × speed of {product:,}"
    return Stat(f"to_hit.{int(sensors)}.{product}", str(product), title, value)


def _damage_steps(out: Builder) -> Text:
    cascades = out.house_rule("energy_hit") == "cascading"
    energy = "the whole hit doubles, leftover too" if cascades else "each point destroys 2"
    value, dr, ground_ac, ground_dr = (s.figure for s in out.pick("defensive_value", "dr", "ground_ac", "ground_dr"))
    steps = [
        (
            "1 DR.",
            f"Fighters: defensive value {value}, DR {dr}. Ground fire: AC {ground_ac}, DR {ground_dr}, "
            "then 10 damage a box. Capital weapons: no DR.",
        ),
        ("2 Shields", "take 90%, rounded up, while they last."),
        ("3 Armor", "takes 90% of the rest, rounded up."),
        (
            "4 Roll d8",
            "for all that is left; again for an empty line or a leftover. Lost ordnance explodes as a new "
            f"internal hit. On energy, {energy}. An 8 destroys one weapon.",
        ),
        (
            "5 Lines 1-8 all gone:",
            "damage goes on to the center, then the far edge, skipping armor. With all three gone she is a hulk.",
        ),
        (
            "Each round,",
            "crew above 10 × life support lose half their number (characters: Fortitude DC 20 or 2d6). No crew: "
            "the section cannot fire. No crewed bridge: no moving or turning.",
        ),
    ]
    return Text("Taking a hit", steps)
