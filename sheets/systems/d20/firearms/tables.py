"""The tables and reminders for a gun, on its own card or in someone's hands."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Boxes, Cell, Table
from sheets.core.sheet import Sheet
from sheets.core.value import Number, given, looked_up
from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.d20.firearms import range_and_modes, rulings
from sheets.systems.d20.firearms.attachment import effect
from sheets.systems.d20.firearms.fitted_attachments import FittedAttachments
from sheets.systems.d20.ground.blasts import blast_in_words
from sheets.systems.d20.records import Firearm

_NONE = Number(0)
_LADDER_STEPS = 10
_USUAL_RELOADS = 10
_MOST_SPARE_BOXES = 60

PENETRATION = (
    "Penetration:",
    "damage past 8 goes on to the next in line as an errant shot: a bare d20 with only range and cover counted.",
)


def range_table(gun: Firearm, sheet: Sheet, attack: Number, stats: Scope, rapid_shot_offset: Number = _NONE) -> Table:
    """`rapid_shot_offset` is added to every mode but single shots."""
    increment, penalties = int(sheet.number("range_increment")), sheet.stats["range_penalties"].value
    assert isinstance(penalties.amount, tuple)
    limits = [increment * (band + 1) for band in range(range_and_modes.RANGE_BANDS)]
    modes = {"Single": attack} if "single" in gun["modes"] else {"Base": attack.plus_any(rapid_shot_offset)}
    if "burst" in gun["modes"]:
        modes["Burst"] = (attack.plus_any(rapid_shot_offset) + given(range_and_modes.burst_of(0)[0], "burst")).per(
            rulings.BURST
        )
    rows: list[Sequence[Cell]] = []
    for mode, bonus in modes.items():
        row: list[Cell] = [mode]
        for band, (limit, penalty) in enumerate(zip(limits, penalties.amount, strict=True)):
            at_range = looked_up(penalty, f"band {band + 1} of ", penalties).named("range")
            row.append(stats.table_cell(f"{mode}.{band}", f"{mode}, under {limit:,} ft", bonus + at_range, "signed"))
        rows.append(row)
    if sheet.is_blank:
        return Table("", [], [["Feet", *[""] * len(limits)], *rows])
    return Table("", ["Under ft", *map(_short, limits)], rows)


def _short(feet: int) -> str:
    return f"{feet / 1000:g}k" if feet >= 10_000 else str(feet)


def auto_ladder(gun: Firearm, sheet: Sheet, attack: Number, stats: Scope, out: Builder) -> Iterator[Table]:
    """Chain fire is auto fire into each square."""
    most = int(sheet.number("clip")) if "auto" in gun["modes"] else 0
    most = max(most, int(sheet.number("bullets_per_square"))) if "chain" in gun["modes"] else most
    if not most:
        return
    rule, steps = out.house_rule("auto_fire"), list(range(1, min(most, _LADDER_STEPS) + 1))
    if "chain" in gun["modes"] and sheet.number("bullets_per_square") > _LADDER_STEPS:
        steps[-1] = int(sheet.number("bullets_per_square"))
    row: list[Cell] = ["To hit"]
    for bullet in steps:
        string = range_and_modes.auto_penalties(bullet, rule)
        assert isinstance(string.amount, tuple)
        penalty = looked_up(string.amount[-1], string).named("auto fire")
        title = f"Each of {bullet} bullets" if rule == "flat" else f"Bullet {bullet}"
        row.append(stats.table_cell(f"auto.{bullet}", title, attack + penalty, "signed"))
    unused = [""] * (_LADDER_STEPS - len(steps))
    title = f"{listed(mode for mode in ('auto', 'chain') if mode in gun['modes']).capitalize()} fire"
    yield Table(title, ["If firing" if rule == "flat" else "Bullet", *map(str, steps), *unused], [[*row, *unused]])


def ammunition(clip: int, path: str = "") -> Table:
    """Boxes for the clip that is in the gun, and a few for reloads, since no gear says how many there are."""
    return _ammunition_table([_loaded(clip, path), ["Reloads", Boxes(_USUAL_RELOADS)]])


def counted_ammunition(clip: int, path: str, spare: Boxes | None) -> Table:
    """For a gun that is fed from the gear. `spare` is None if no rounds are left, or if another gun shows them."""
    row = _loaded(clip, path)
    if spare:
        worth = f", {spare.step}\u00a0a\u00a0box" if spare.step != clip else ""
        row += [f"Spare\u00a0{spare.total:,}{worth}", spare]
    return _ammunition_table([row])


def _loaded(clip: int, path: str) -> list[Cell]:
    return ["Clip", Boxes(clip, (f"spent.{path}ammo",))]


def _ammunition_table(rows: list[list[Cell]]) -> Table:
    width = len(rows[0])
    return Table("", [], rows, text_columns=range(1, width, 2), pencil_columns=range(width), is_dense=True)


def spare_boxes(sort: str, rounds: int, clip: int = 1) -> Boxes:
    step = clip * -(-rounds // (clip * _MOST_SPARE_BOXES))
    return Boxes(-(-rounds // step), (f"used.{sort}",), step=step, total=rounds)


def reminders(
    gun: Firearm, sheet: Sheet, fitting: FittedAttachments, out: Builder, in_full: bool = False
) -> list[tuple[str, str]]:
    """Only for the modes and attachments that this gun has."""
    stats = sheet.stats
    notes = []
    if in_full:
        modes = {"burst": "Burst: three shots.", "auto": "Auto: a full round; add the range penalty."}
        handling = [f"{stats['reload'].figure} action.", *(modes.get(mode, "") for mode in gun["modes"])]
        price = f"Costs {stats['price'].text}." if sheet.number("price") else ""
        notes.append(("Reload:", " ".join(filter(None, [*handling, f"Weighs {stats['weight'].text}.", price]))))
    if radius := gun["blast_radius"]:
        notes.append(("Blast:", blast_in_words(radius) if in_full else f"{radius} ft."))
    if "chain" in gun["modes"]:
        text = (
            f"a full round and {stats['rate_of_fire'].figure} rounds of ammo. Auto fire of "
            f"{stats['bullets_per_square'].figure} into each of {stats['spread'].text}: a cone "
            f"{stats['cone_depth'].figure} deep, or a square from above or below. Bystanders may get only errant shots."
        )
        strength = f" Strength DC {stats['strength_dc'].figure}, or fire stops." if stats["strength_dc"].applies else ""
        notes.append(("Chain fire:", text + strength))
    for sort, attachment in fitting.records.items():
        text = effect(attachment, fitting.sheets[sort], out)
        if sort == "underslung" and (second := fitting.underslung(out)):
            slung = out.campaign.sheet_of(second).stats
            text = f"{slung['damage'].figure}, increment {slung['range_increment'].text}. {text}"
        notes.append((f"{attachment['name']}:", text))
    return [*notes, PENETRATION] if in_full else notes
