"""How a fighter's figures are arranged on its sheet."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Boxes, Cell, Stats, Table, Text, Tiles, Track, WriteIn
from sheets.core.panels import Panel
from sheets.core.value import given
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_text
from sheets.systems.d20.fighter.crew import SeatedCrew
from sheets.systems.d20.fighter.track import DriveAndDr, drive_and_dr_after, notes_at
from sheets.systems.d20.records import Fighter

_STORES_ABREAST = 3


def lay_out(fighter: Fighter, seats: Sequence[SeatedCrew], out: Builder) -> None:
    out.sheet.size = "small"
    out.headline("tpv", "drive", "reflex")
    tiles = ("drive", "defensive_value", "dr", "turn_die", "reflex", "ac_head_on", "ac_flyby", "bpv", "tpv")
    out.add(Tiles("", out.pick(*tiles)))
    fresh = DriveAndDr(int(out.value("drive")), int(out.value("dr")))
    boxes = int(out.value("hit_boxes"))
    marked = sorted({step["box"] for step in fighter["track"] if step["box"] <= boxes})
    steps = {box: drive_and_dr_after(box, fresh, fighter) for box in marked}
    out.add(track := _track(fighter, boxes, fresh, steps))
    out.sheet.craft_strip = [track, *_stores(fighter, out)]
    drives = list(dict.fromkeys([fresh.drive, *(step.drive for step in steps.values())]))
    out.columns((7, list(_weapons(fighter, out))), (4, [_crew(seats)]))
    out.columns((6, [*_by_drive(drives, out), _overkill(out)]), (5, [_in_air(out)]))
    out.columns(*((1, [each]) for each in _reminders(fighter, out)))
    details = ("speed_mph", "squares_per_round", "ac_parked", "ground_dr", "crash_damage", "crash_radius")
    out.add(Stats("Against the ground", out.pick(*details, "crash_occupant_damage")), on_paper=False)


def _track(fighter: Fighter, boxes: int, before: DriveAndDr, steps: dict[int, DriveAndDr]) -> Track:
    marks, notes = {}, []
    for box, now in steps.items():
        marks[box] = [f"Drv{now.drive}"] if now.drive != before.drive else []
        if now.dr != before.dr:
            marks[box].append(f"DR{now.dr}")
        if remarks := notes_at(box, fighter["track"]):
            marks[box].append("*")
            notes.append(f"*{box}: {'; '.join(remarks).rstrip('.')}.")
        before = now
    return Track(
        "Damage track",
        boxes,
        marks,
        " ".join(["A mark gives the new drive (Drv) or DR once its box is lost.", *notes]),
        key="spent.hit_boxes",
    )


def _crew(seats: Sequence[SeatedCrew]) -> Table:
    rows: list[Sequence[Cell]] = [
        [seat.title, seat.stats["piloting"] if seat.piloting else "–", *seat.stats.pick("gunnery", "attack_die")]
        for seat in seats
    ]
    return Table("Crew", ["Seat", "Piloting", "Gunnery", "Die"], rows, least_rows=1)


def _weapons(fighter: Fighter, out: Builder) -> Iterator[Block]:
    rows: list[Sequence[Cell]] = []
    for index, weapon in enumerate(fighter["weapons"]):
        ammo = (
            Boxes(int(out.value(f"weapons.{index}.ammo")), (f"spent.weapons.{index}.ammo",)) if "ammo" in weapon else ""
        )
        rows.append(
            [
                field_text(weapon, f"weapons.{index}"),
                out[f"weapons.{index}.attack"],
                *(field_text(weapon, f"weapons.{index}", key) for key in ("damage", "range", "arc")),
                ammo,
            ]
        )
    for key, name in (("missiles", fighter["missile_type"]), ("torpedoes", fighter["torpedo_type"])):
        if count := int(out.value(key)):
            label = f"{out[key].label}: {name}" if name else out[key].label
            rows.append([label, "", "", "", "", Boxes(count, (f"spent.{key}",))])
    yield Table(
        "Weapons", ["Weapon", "Attack", "Damage", "Range", "Arc", "Ammo"], rows, least_rows=1, panel=Panel.ATTACKS
    )


def _stores(fighter: Fighter, out: Builder) -> Iterator[Table]:
    names = {f"weapons.{at}.ammo": each["name"] for at, each in enumerate(fighter["weapons"]) if "ammo" in each}
    names |= {key: out[key].label for key in ("missiles", "torpedoes")}
    stores = [(name, Boxes(count, (f"spent.{key}",))) for key, name in names.items() if (count := int(out.value(key)))]
    for start in range(0, len(stores), _STORES_ABREAST):
        row: list[Cell] = [cell for store in stores[start : start + _STORES_ABREAST] for cell in store]
        # An empty last cell takes the spare width, which keeps each name beside its boxes.
        yield Table("", [], [[*row, ""]], text_columns=(len(row),), is_dense=True)


def _by_drive(drives: Sequence[int], out: Builder) -> Iterator[Block]:
    if not out["reflex"].applies:
        return
    if out.sheet.is_blank:
        blanks: list[Cell] = [WriteIn()] * 7
        yield Table("Reflex: Piloting + drive - 10", [], [["Drive", *blanks], ["Reflex", *blanks]])
        return
    reflex, full_drive = out.value("reflex"), out.value("drive")
    for start in range(0, len(drives), 12):
        some = drives[start : start + 12]
        values = [reflex - (full_drive - given(drive, "current drive")) for drive in some]
        cells = [
            out.table_cell(f"reflex_at.{drive}", f"Reflex at drive {drive}", value, "signed")
            for drive, value in zip(some, values, strict=True)
        ]
        yield Table("" if start else "Reflex by drive", ["Drive", *map(str, some)], [["Reflex", *cells]])


def _overkill(out: Builder) -> Table:
    gone = int(out.value("disintegrates_at"))
    wreck = int(out.value("wreck_at")) if out["wreck_at"].applies else gone
    rows = [[_band(0, wreck - 1), "Intact until it hits the ground."]]
    if wreck < gone:
        rows.append([_band(wreck, gone - 1), "Wreck. Eject this round, or be trapped at 1d20 a round."])
    rows.append([f"{gone}+", "Disintegrates. No escape; 1d20 × drive before the hit."])
    if out.sheet.is_blank:
        rows = [[band, text] for band, (_, text) in zip(("0-3", "4 to half", "Over half"), rows, strict=True)]
    return Table("Overkill: boxes past the last", [], rows, text_columns=(1,))


def _band(low: int, high: int) -> str:
    return f"{low}-{high}" if high > low else str(low)


def _in_air(out: Builder) -> Text:
    def figure(key: str) -> str:
        return out[key].figure

    crash = f"{figure('crash_damage')} within {out['crash_radius'].text}"
    paragraphs = [
        (
            "Speed:",
            f"{figure('speed_mph')} MPH, {figure('squares_per_round')} squares unhurt. "
            f"Parked AC {figure('ac_parked')}.",
        ),
        ("Ground fire", f"loses 10 × DR ({figure('ground_dr')} unhurt)."),
        ("Crash:", f"{crash}; occupants 2d8 × drive ({figure('crash_occupant_damage')} at full)."),
        ("Repair:", f"supplies and Craft (engineering) DC {figure('repair_dc')} a box."),
    ]
    return Text("In air", paragraphs, is_reminder=False)


def _reminders(fighter: Fighter, out: Builder) -> list[Text]:
    """The reminders have none of the fighter's figures, so that fighters on one page can share them."""
    out.house_rule("area_damage")
    strafing = (
        "3 × 5 squares (or two in line) at close range, no +1, against touch AC: 1d10 a hit box, "
        "less 2 for each point of armor."
    )
    ground = [("Initiative", "is 0. Ground fire deals a box for each 10 past DR."), ("Strafe", strafing)]
    ejecting = [
        ("It is free", "on the pilot's turn; the chute opens on a d20 of 2+."),
        ("From a destroyed craft", "it takes Reflex DC 10, and the chute needs 4+. In a crash, Reflex DC 15 halves."),
    ]
    missile = "locks singly. Reflex DC 20 reaches cover, or 8d12 a square within 25 ft; DC 15 halves."
    ordnance = [("A missile", missile)] if fighter["missiles"] else []
    ordnance += [("Torpedoes", "cannot be used in air.")] if fighter["torpedoes"] else []
    return [
        Text("Ground combat", ground),
        Text("Ejecting", ejecting),
        *([Text("Ordnance in air", ordnance)] if ordnance else []),
    ]
