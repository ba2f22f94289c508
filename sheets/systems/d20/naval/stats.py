"""Ships and submarines."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from sheets.core.blocks import Block, Cell, Stats, Table, Text, Tiles, Track, WriteIn
from sheets.core.dice import Dice
from sheets.core.value import Number, constant, fact, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_text, with_notes
from sheets.engine.scope import Scope
from sheets.systems.d20 import sizes
from sheets.systems.d20.firearms.gun_sheet import add_guns
from sheets.systems.d20.firearms.wielded_gun import wield_mounted
from sheets.systems.d20.ground.blasts import blast_reminder
from sheets.systems.d20.ground.rulings import SPEEDS
from sheets.systems.d20.naval import rulings
from sheets.systems.d20.naval.gunnery import DAMAGE_PER_PIP
from sheets.systems.d20.records import Ship, ShipComponent

CRUSH_DEPTH = 200
_TARGET_SIZES = ("huge", "gargantuan", "colossal", "colossal+", "colossal++", "colossal+++")
_LEDGER_ROUNDS = 10
_GAUGE_BOXES = 20


def is_submarine(ship: Ship) -> bool:
    return bool(ship.get("dive_speed") or ship.get("rise_speed"))


def derive(ship: Ship, out: Builder) -> None:
    _as_target(ship["size"], out)
    out.typed("hardness", "Hardness", ship["hardness"])
    water = out.number("max_water", "Max water", given(ship["max_water"], "max water"), "gal", least=1)
    out.number("listing_at", "Lists at", (water / 2).round_up().per(rulings.FLOODING), "gal", least=1)
    _movement(ship, out)
    _diving(ship, out)
    components = [(each, _component(index, each, out)) for index, each in enumerate(ship["components"])]

    out.sheet.caption = f"{sizes.size_title(ship['size'])} {'submarine' if is_submarine(ship) else 'ship'}"
    out.headline("max_water", "speed", "ac")
    out.add(Tiles("", out.pick("ac", "size_bonus", "hardness", "speed", "turn_rate", "listing_at", "max_water")))
    if is_submarine(ship):
        out.add(Tiles("", out.pick("dive_speed", "rise_speed", "crush_depth", "rounds_to_crush_depth")))
    out.add(*_component_tables(components))
    out.add(_gauge(out), _ledger(ship), keep_together=True)
    add_guns(wield_mounted(ship["firearms"], out), out)
    movement = Stats("Under way", out.pick("speeding_up", "slowing_down", "squares_per_round", "rounds_per_hex"))
    out.columns((1, [movement, _moving_reminders()]), (1, [_harm_reminders(ship, out)]), keep_together=True)


def _as_target(size: str, stats: Scope) -> None:
    stats.number("ac", "AC", (5 + sizes.ac_modifier(size)).per(rulings.SHIP_AC))
    stats.number("size_bonus", "Enemy gun bonus", sizes.naval_bonus(size).per(rulings.NAVAL_GUNS), style="signed")


def slowest_after(speed: int) -> int:
    return 0 if speed <= 1 else -(-speed // 2)


def fastest_after(speed: int, top: int) -> int:
    return min(max(2 * speed, 1), top)


def _movement(ship: Ship, out: Builder) -> None:
    speed = out.typed("speed", "Top speed", ship["speed"], "point|points")
    out.typed("turn_rate", "Turn rate", ship["turn_rate"], "point|points")
    out.number("squares_per_round", "Squares a round", (22 * speed).per(SPEEDS))
    out.stat(
        "rounds_per_hex", "Rounds to cross a hex", (10 / speed).round_up() if speed else undefined("It cannot move.")
    )
    top = int(speed)
    up = [*takewhile(lambda each: each < top, (2**power for power in range(top))), top]
    down = [top]
    while down[-1]:
        down.append(slowest_after(down[-1]))
    out.stat("speeding_up", "Speeds from rest", fact(tuple(up), "1, then doubling up to ", speed), style="steps")
    out.stat(
        "slowing_down",
        "Speeds to a stop",
        fact(tuple(down), "halving from ", speed).per(rulings.SHIP_SPEED),
        style="steps",
    )


def _diving(ship: Ship, out: Builder) -> None:
    labels = {"dive_speed": "Dives", "rise_speed": "Rises", "crush_depth": "Crushed below"}
    if not is_submarine(ship):
        for key, label in labels.items():
            out.stat(key, label, undefined("It is not a submarine."))
        return
    dive = out.typed("dive_speed", labels["dive_speed"], ship.get("dive_speed", 0), "ft a round")
    if not out.typed("rise_speed", labels["rise_speed"], ship.get("rise_speed", 0), "ft a round"):
        out.warn("rise_speed", "It can dive but never rise. Give it a rising speed.")
    depth = out.number("crush_depth", labels["crush_depth"], constant(CRUSH_DEPTH, "submarine"), "ft")
    safe = (depth / dive).round_down() if dive else undefined("It cannot dive.")
    out.stat("rounds_to_crush_depth", "Safe diving", safe, "round|rounds")


def _component(index: int, component: ShipComponent, out: Builder) -> Scope:
    stats = out.item(f"components.{index}", component["name"], component["bonuses"])
    _as_target(component["size"], stats)
    stats.number("hp", "Hit points", given(component["hp"], "hit points"), least=1)
    gun = component["gun"]
    if len(gun) == 1:
        missing = "damage_die" if "accuracy_die" in gun else "accuracy_die"
        stats.error(
            f"gun.{missing}", f"{component['name']}: a naval gun needs both dice. Add its {missing.replace('_', ' ')}."
        )
    elif gun:
        bonus = stats.number("accuracy_bonus", "Accuracy bonus", looked_up(0, "none of its own"), style="signed")
        accuracy = Dice.parse(gun["accuracy_die"]).plus(int(bonus))
        stats.stat("accuracy_die", "Accuracy", fact(accuracy, gun["accuracy_die"], " + ", bonus))
        stats.stat("damage_die", "Damage die", fact(Dice.parse(gun["damage_die"])))
        best = looked_up(accuracy.maximum, f"the best of {accuracy}").named("best roll")
        stats.number("reach", "Reach against Huge", (best - 1).per(rulings.NAVAL_GUNS), "hex|hexes")
    return stats


def _component_tables(components: Sequence[tuple[ShipComponent, Scope]]) -> Iterator[Block]:
    rows: list[Sequence[Cell]] = [
        [
            with_notes(each, stats.path),
            "" if stats.sheet.is_blank else sizes.size_title(each["size"]),
            *stats.pick("ac", "size_bonus", "hp"),
            *[WriteIn(f"{stats.path}.hp")] * 4,
        ]
        for each, stats in components
    ]
    heads = ["Component", "Size", "AC", "Enemy gun bonus", "HP", "HP left", "", "", ""]
    yield Table("Components", heads, rows, text_columns=(0, 1), least_rows=1)
    guns: list[Sequence[Cell]] = [
        [
            field_text(each, stats.path),
            stats["accuracy_die"],
            f"{stats['damage_die'].figure} × {DAMAGE_PER_PIP}",
            *_reaches(stats),
        ]
        for each, stats in components
        if len(each["gun"]) == 2
    ]
    heads = ["Gun", "Accuracy", "Damage", "Huge or less", *map(sizes.size_title, _TARGET_SIZES[1:])]
    note = "Reach is in hexes. Roll + sizes past Huge must beat the distance: try the component, then the hull."
    yield Table("Naval guns, and their reach by target size", heads, guns, note)


def _reaches(stats: Scope) -> Iterator[Cell]:
    for size in _TARGET_SIZES:
        reach: Number = (stats.value("reach") + sizes.naval_bonus(size)).at_least(0)
        yield stats.table_cell(f"reach.{size}", f"Reach against {sizes.size_title(size)}", reach)


def _gauge(out: Builder) -> Track:
    water, listing = int(out.value("max_water")), int(out.value("listing_at"))
    step = -(-water // _GAUGE_BOXES)
    boxes = -(-water // step)
    half, full = out["listing_at"].figure, out["max_water"].figure
    note = f"At {half} gallons she lists: -4 to attacks, Balance, Climb and Tumble. At {full} she sinks."
    return Track(
        "Water aboard, in gallons",
        boxes,
        {-(-listing // step): ["HALF"], boxes: ["FULL"]},
        note,
        step,
        water,
        not out.sheet.is_blank,
        "water",
    )


def _ledger(ship: Ship) -> Table:
    lines = [
        ("Speed", "speed"),
        *([("Depth", "depth")] if is_submarine(ship) else []),
        ("New hull damage", ""),
        ("All hull damage: next round's leak", "hull_damage"),
        ("Water aboard", "water"),
    ]
    rows: list[Sequence[Cell]] = [[label, *[WriteIn(key)] * _LEDGER_ROUNDS] for label, key in lines]
    heads = ["Round", *map(str, range(1, _LEDGER_ROUNDS + 1))]
    return Table("", heads, rows, pencil_columns=range(len(heads)))


def _moving_reminders() -> Text:
    return Text(
        "",
        [
            ("A point", "is 22 squares, and 10 make a hex. After its turn rate in points she may turn one hex side."),
            ("Each round", "she moves from half to double her last speed, and can stop from 1."),
        ],
    )


def _harm_reminders(ship: Ship, out: Builder) -> Text:
    paragraphs = [
        ("Hits:", "hardness comes off each. Within 30 ft, attacks need no roll."),
        ("Saves:", "she fails Reflex, passes Will and never rolls Fortitude."),
        ("Leaks:", "each point of hull damage lets in a gallon a round, from the round after."),
        blast_reminder(out),
    ]
    if is_submarine(ship):
        crushing = f"ending a round below {out['crush_depth'].text} doubles all hull damage, before water comes in."
        paragraphs.insert(2, ("Crushing:", crushing))
    return Text("Harm", paragraphs)
