"""How a capital ship's figures are arranged on its sheet."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

from sheets.core.blocks import Block, Boxes, Cell, Flag, Hull, HullLine, HullSection, Stats, Table, Text, Tiles
from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.core.value import Number, given, show, undefined
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import with_notes
from sheets.engine.scope import Scope
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.advice import NextStep
from sheets.systems.d20.capital.section import BuiltSection, Mounted
from sheets.systems.d20.records import CapitalShip

_TO_HIT_COLUMNS = ((100, 14), (1000, 11), (inf, 9))
"""Up to so many sensors, so many columns fit. More sensors make longer headings."""
_ROWS_ABOVE_TO_HIT = 7
_ROWS_IN_A_COLUMN = 14
_NAME_ON_A_LINE = 22
_LEGEND = (
    "Numbers are tons, and hit boxes. Cross off boxes or write what is left. "
    "No system can use more tons than Power; * means some lie idle."
)


def hull_flags(has_bridge: bool = True, is_hulk: bool = False) -> list[Flag]:
    return [Flag("No crewed bridge", not has_bridge), Flag("Hulk", is_hulk)]


def lay_out(ship: CapitalShip, sections: Sequence[BuiltSection], out: Builder) -> None:
    out.sheet.caption = ship["class_name"] or out.sheet.caption
    out.headline("bpv", "thrust.rear", "turn", "mass")
    out.add(Tiles("", out.pick("bpv", "tpv", "mass", "thrust.rear", "turn", "shields", "crew", "hexes")))
    steps = (NextStep(out.sheet, out.house_rule("thrust_rounding"), goal) for goal in ("thrust", "turn"))
    out.add(Text("", [("", str(step)) for step in steps]), on_paper=False)
    tonnage = out.pick(*(f"tons.{part}" for part in (*hull.COMPONENTS, "weapons")))
    drawn = [_drawn(section, out) for section in sections]
    out.add(
        Hull(
            "Hull",
            drawn,
            tonnage,
            out["shields"],
            out["shield_regeneration"],
            out["turn"],
            _LEGEND,
            "Hexes last moved",
            hull_flags(),
        )
    )
    defenses = out.pick("defensive_value", "dr", "ground_ac", "ground_dr")
    out.add(Stats("Defenses", [out["shield_regeneration"], *defenses]), on_paper=False)
    armed = (each for each in sections if each.mounts and each.name != "center")
    weapons, to_hit = (
        list(_weapons(sections, out)),
        list(to_hit_blocks((each.usable["sensors"] for each in armed), out)),
    )
    rows = sum(1 + len(str(row[0])) // _NAME_ON_A_LINE for table in weapons for row in table.rows)
    if rows <= _ROWS_ABOVE_TO_HIT:
        out.columns((1, [*weapons, *to_hit]), (1, [_damage_steps(out)]))
    elif rows <= _ROWS_IN_A_COLUMN:
        out.columns((1, weapons), (1, [*to_hit, _damage_steps(out)]))
    else:
        out.columns((1, to_hit), (1, [_damage_steps(out)]))
        out.add(*weapons)


def _drawn(section: BuiltSection, out: Builder) -> HullSection:
    def line(part: hull.Component, die: int) -> HullLine:
        idle = part in section.usable and section.usable[part].amount != section.tons[part].amount
        usable = out[f"{section.path}.usable_{part}"] if idle else None
        return HullLine(hull.title(part), out[f"{section.path}.{part}"], die or None, usable, f"{section.name}.{part}")

    lines = [line(part, die) for die, part in enumerate(hull.COMPONENTS)]
    crew = HullLine("Crew", out[f"{section.path}.crew"], is_indented=True, key=f"{section.name}.crew")
    lines.insert(hull.COMPONENTS.index("life_support") + 1, crew)
    return HullSection(
        section.title,
        lines,
        [mount.weapon.name for mount in section.mounts] + [turret.record["name"] for turret in section.turrets],
        Flag("Bridge", section.record["bridge"]),
        out[f"{section.path}.mass"],
        out[f"{section.path}.power_limit"],
        out.sheet.stats.get(f"thrust.{section.name}"),
        section.path,
    )


def _weapons(sections: Sequence[BuiltSection], out: Builder) -> Iterator[Table]:
    rows: list[Sequence[Cell]] = []
    for section in sections:
        alike: dict[object, list[Mounted]] = {}
        for mount in section.mounts:
            alike.setdefault((mount.weapon.id, mount.ordnance.amount, mount.stats["shots"].figure), []).append(mount)
        for mount, *others in alike.values():
            name = mount.weapon.name + (f" ×{len(others) + 1}" if others else "")
            shots: Cell = mount.stats["shots"] if mount.stats["shots"].applies else "any"
            figures = [out[f"{section.path}.usable_sensors"], *mount.stats.pick("damage", "ordnance"), shots]
            places = [at for at, each in enumerate(section.mounts) if any(each is one for one in (mount, *others))]
            lost = tuple(f"{section.path}.lost.{at}" for at in places)
            rows.append([name, _place(section, places), *figures, Boxes(len(lost), lost)])
    heads = ["Weapon", "Section", "Sensors", "Damage", "Ordn.", "Shots", "Lost"]
    is_shared = any(sum(1 for mount in section.mounts if mount.ordnance) > 1 for section in sections)
    note = "A section's weapons share its ordnance. Shots are for one firing alone." if is_shared else ""
    yield Table("Capital weapons", heads, rows, note, (0, 1), least_rows=2, pencil_columns=[6], spare_columns=[2, 4, 1])

    rows = []
    for section in sections:
        for at, turret in enumerate(section.turrets, len(section.mounts)):
            name = with_notes(turret.record, turret.stats.path)
            no_gunner = "torpedo" if turret.record["torpedo"] else "none"
            attack = "attack" if "dice" in turret.record else "attack_die"
            gunner: Sequence[Cell] = turret.stats.pick("gunnery", attack) if turret.gunnery else [no_gunner, ""]
            effect = ", ".join(filter(None, [turret.record["damage"], turret.record["range"]]))
            rows.append([name, _place(section, [at]), *gunner, effect, Boxes(1, (f"{section.path}.lost.{at}",))])
    if rows:
        yield Table(
            "",
            ["Silent Death weapon", "Section", "Gunnery", "Dice", "Damage, range", "Lost"],
            rows,
            text_columns=(0, 1),
            pencil_columns=[5],
            spare_columns=[2],
        )


def _place(section: BuiltSection, places: Sequence[int]) -> str:
    """Names the section, with the faces of the die that picks these among its weapons."""
    if len(section.mounts) + len(section.turrets) == 1:
        return section.title
    is_run = len(places) > 1 and places[-1] - places[0] == len(places) - 1
    faces = f"{places[0] + 1}-{places[-1] + 1}" if is_run else ", ".join(str(at + 1) for at in places)
    return f"{section.title} #{faces}"


def to_hit_blocks(usable_sensors: Iterable[Number], out: Scope) -> Iterator[Block]:
    title, sensors = "To hit, by hexes × target speed", {int(each): each for each in usable_sensors}
    if not any(sensors):
        rule = "Roll d% above 100 × hexes × target speed / the section's powered sensors."
        yield Text(title, [("", rule)], panel=Panel.ATTACKS)
        return
    products = _products(min(filter(None, sensors)), max(sensors))
    rows: list[Sequence[Cell]] = [
        [show(amount), *(_roll_needed(product, sensors[amount], out) for product in products)]
        for amount in sorted(sensors, reverse=True)
        if amount
    ]
    heads = ["Sensors", *(f"{product // 1000}k" if product >= 10_000 else str(product) for product in products)]
    note = "Roll this or more on d%. The roll must be above 100 × hexes × speed / sensors."
    yield Table(title, heads, rows, note, panel=Panel.ATTACKS)


def _products(worst_sensors: int, best_sensors: int) -> list[int]:
    """Round values of hexes × speed, from easy shots for the worst sensors to the limit of the best."""
    ladder = sorted({base * 10**power for power in range(7) for base in (1, 2, 3, 4, 6, 8, 12, 16, 24, 50)})
    useful = [each for each in ladder if worst_sensors / 12 <= each < best_sensors] or [1]
    room = next(columns for most_sensors, columns in _TO_HIT_COLUMNS if best_sensors <= most_sensors)
    columns = min(len(useful), room)
    return [useful[at * (len(useful) - 1) // max(columns - 1, 1)] for at in range(columns)]


def _roll_needed(product: int, sensors: Number, out: Scope) -> Stat:
    roll = hull.lowest_hit(hull.number_to_beat(given(product, "hexes × speed"), sensors))
    value = roll if roll <= 100 else undefined("No d% is high enough.")
    title = f"To hit with {int(sensors):,} sensors, at hexes × speed of {product:,}"
    return out.table_cell(f"to_hit.{int(sensors)}.{product}", title, value)


def _damage_steps(out: Builder) -> Text:
    cascades = out.house_rule("energy_hit") == "cascading"
    energy = "the whole hit doubles, leftover too" if cascades else "each point destroys 2"
    value, dr, ground_ac, ground_dr = (s.figure for s in out.pick("defensive_value", "dr", "ground_ac", "ground_dr"))
    fighters = f"Fighters: defensive value {value}, DR {dr}."
    ground = f"Ground fire: AC {ground_ac}, DR {ground_dr}, then 10 damage a box."
    steps = [
        ("First DR.", f"{fighters} {ground} Capital weapons: no DR."),
        ("Then shields", "take 90%, rounded up, while they last."),
        ("Then armor", "takes 90% of the rest, rounded up."),
        (
            "Then roll d8",
            "for all that is left; again for an empty line or a leftover. Lost ordnance explodes as a new "
            f"internal hit. On energy, {energy}. An 8 destroys a weapon, picked by its #.",
        ),
        (
            "When lines 1-8 are gone,",
            "damage goes on to the center, then the far edge, skipping armor. With all three gone she is a hulk.",
        ),
        (
            "Each round",
            "that a section has over 10 crew for each powered life support, half of all its crew die, rounded up "
            "(characters: Fortitude DC 20 or 2d6). No crew: it cannot fire. No crewed bridge: no moving or turning.",
        ),
        ("Outside:", "Climb DC 5, or 20 under thrust. Hitting her is a fall or a crash. She never enters air."),
    ]
    return Text("Taking a hit", steps)
