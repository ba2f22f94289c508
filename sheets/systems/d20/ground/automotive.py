"""Cars, trucks, motorcycles and bicycles."""

from collections.abc import Sequence

from sheets.core.blocks import Cell, Fan, Stats, Table, Text, Tiles
from sheets.core.sheet import Sheet
from sheets.core.value import Number, constant, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import round_step, running_totals
from sheets.systems.d20.firearms.gun_sheet import add_guns
from sheets.systems.d20.firearms.wielded_gun import wield_mounted
from sheets.systems.d20.ground import motion, rulings
from sheets.systems.d20.ground.blasts import blast_reminder
from sheets.systems.d20.records import Automotive
from sheets.systems.d20.sizes import size_title

_SPEED_ROWS = 14


def derive(car: Automotive, out: Builder) -> None:
    piloting, strength = given(car["piloting"], "Piloting"), given(car["strength_modifier"], "Str")
    if driver := out.person_at("driver", car.get("driver")):
        piloting = driver.number("skills.piloting").named(f"{driver.name}'s Piloting")
        strength = driver.number("modifiers.str").named(f"{driver.name}'s Str")
    piloting = out.number("piloting", "Piloting", piloting, style="signed")
    out.number("reflex", "Reflex", (piloting - 10).per(rulings.DRIVER), style="signed")
    out.stat("turn_die", "Hard-turn die", motion.driver_turn_die(piloting, car.get("turn_die")))
    _body(car, out)

    speed = given(car["top_speed"], "top speed")
    if car["bicycle"] and not speed:
        speed = (2 * (10 + strength)).per(rulings.BICYCLE)
    elif not speed:
        out.warn("top_speed", "It cannot move. Give it a top speed.")
    speed = out.number("top_speed", "Top speed", speed, "MPH", least=0)
    out.number("squares_per_round", "Squares a round", motion.squares_per_round(speed), least=0)
    out.number("crossing_ac", "Crossing AC", out.value("ac") + motion.tens(speed))

    out.sheet.caption = " · ".join(
        filter(None, ["Bicycle" if car["bicycle"] else "Automotive", driver.name if driver else car["driver_name"]])
    )
    _lay_out(car, out)


def _body(car: Automotive, out: Builder) -> None:
    tons = out.typed("tons", "Weight", car["tons"], "ton|tons").named("tons")
    out.typed("squares", "Fills", car["squares"], "sq")
    out.typed("seats", "Seats", car["seats"])
    parked = constant(5, "vehicle").named("base")
    if car["bicycle"]:
        out.number("chassis_hp", "Chassis HP", looked_up(10, "any bicycle").per(rulings.BICYCLE), least=1)
        for key, label in (("engine_hp", "Engine HP"), ("engine_dr", "Engine DR")):
            out.stat(key, label, undefined("A bicycle has no engine."))
        out.number("ac", "AC", parked + given(6, "small profile"))
        return
    out.number("chassis_hp", "Chassis HP", (200 * tons).round_down().per(rulings.POOLS), least=1)
    out.number("engine_hp", "Engine HP", (20 * tons).round_down().per(rulings.POOLS), least=1)
    out.number("engine_dr", "Engine DR", constant(10, "engine casing"), least=0)
    out.number("ac", "AC", parked)


def _lay_out(car: Automotive, out: Builder) -> None:
    pools = ["chassis_hp"] if car["bicycle"] else ["chassis_hp", "engine_hp"]
    out.headline("top_speed", "chassis_hp", "reflex")
    out.add(Tiles("", out.pick(*pools, "top_speed"), pools, large=True))
    out.add(
        Tiles(
            "",
            out.pick(
                "ac", "crossing_ac", "reflex", "piloting", "turn_die", "squares_per_round", "tons", "seats", "squares"
            ),
        )
    )
    out.add(running_totals("Round by round", {"speed": "Speed"} | {key: out[key].label for key in pools}, 12))
    veer = (
        "Roll d6 for the line, and d20 - Piloting. Up to 10: drift 10 ft a point, then regain control. "
        "11 or more: roll over, 10 ft a point past 10, with 1d6 to all inside; it is wrecked."
    )
    out.columns((7, [_speed_table(out)]), (4, [Fan("Veering", motion.VEER_DIRECTIONS, veer)]))
    out.columns((1, [_driving_reminders(car)]), (1, [_harm_reminders(car, out)]))
    add_guns(wield_mounted(car["firearms"], out), out)
    out.add(Stats("", out.pick("engine_dr")), on_paper=False)


def _speed_table(out: Builder) -> Table:
    top = int(out.value("top_speed"))
    step = max(round_step(top, _SPEED_ROWS), 10 if top > 40 else 5)
    rows = [
        _speed_row(constant(mph, "vehicle at this speed").named("MPH"), out)
        for mph in [*range(step, top, step), top]
        if mph
    ]
    heads = ["MPH", "Squares", "Crossing AC", "Turn radius", "Crash", "To those inside", "Jumping out"]
    return Table("By speed", heads, rows, "The turn radius is in squares. Head-on or fleeing, AC gains nothing.", ())


def bonuses_at_any_speed(sheet: Sheet) -> tuple[int, int]:
    """What bonuses add to crossing AC and to squares at top speed, and so at every other."""
    top = sheet.number("top_speed")
    return (
        int(sheet.number("crossing_ac") - sheet.number("ac") - motion.tens(top)),
        int(sheet.number("squares_per_round") - motion.squares_per_round(top)),
    )


def _speed_row(speed: Number, out: Builder) -> Sequence[Cell]:
    tens, harmless = motion.tens(speed), undefined("Under 10 MPH there is no damage.")
    extra_ac, extra_squares = bonuses_at_any_speed(out.sheet)
    squares, crossing = motion.squares_per_round(speed), out.value("ac") + tens
    figures = {
        "Squares": (squares + given(extra_squares, "bonuses")).at_least(0) if extra_squares else squares,
        "Crossing AC": crossing + given(extra_ac, "bonuses") if extra_ac else crossing,
        "Turn radius": motion.turn_radius(out["turn_die"].value, speed),
        "Crash damage": motion.crash_damage(speed, out.value("tons")) if tens else harmless,
        "Crash damage to occupants": motion.occupant_damage(speed) if tens else harmless,
        "Damage for jumping out": motion.impact_damage(speed) if tens else harmless,
    }
    mph = int(speed)
    return [
        str(mph),
        *(out.table_cell(f"at.{mph}.{name}", f"{name} at {mph} MPH", value) for name, value in figures.items()),
    ]


def _driving_reminders(car: Automotive) -> Text:
    pace = "Up to twice a Strength check in MPH, rolled each round." if car["bicycle"] else "Gain up to 20 MPH a round."
    return Text(
        "Driving: a full round",
        [
            ("Speed:", f"{pace} Shed 20 freely. Squares left scale with the speed, and all must be used."),
            ("Push:", "at top speed, move a Piloting check of extra squares."),
            ("Brake:", "pick 2 to 25 and divide speed and squares left by it. Piloting at that DC, or veer."),
            ("Hard turn:", "roll the radius. If it is too wide, veer."),
            ("React:", "first travel (d20 - initiative) × MPH / 20 squares."),
            ("Grappled", f"only by {size_title(car['size'])} or larger, by the base rules. Its Strength is its MPH."),
            ("Unless pinned,", "it drives out of a grapple. It passes Will saves and never rolls Fortitude."),
        ],
    )


def _harm_reminders(car: Automotive, out: Builder) -> Text:
    engine = f"has total cover and DR {out['engine_dr'].figure}. Without it the vehicle only stops."
    cover = "have +4 cover. A shot that misses only by that hits, against 10 more DR."
    paragraphs = [
        (
            "Crash:",
            "against half its weight or more, it stops and both take the damage. "
            "Occupants save: Reflex DC 20 gets out first, or DC 15 halves theirs.",
        ),
        ("Jumping out:", "Reflex DC 15 for a quarter."),
        ("Leaving a wreck:", "a full round and a Strength check against the damage that it took, up to its full HP."),
        blast_reminder(out),
    ]
    return Text("Harm", paragraphs if car["bicycle"] else [("The engine", engine), ("Occupants", cover), *paragraphs])
