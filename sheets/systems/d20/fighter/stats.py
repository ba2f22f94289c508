"""Fighters and gunboats."""

from collections.abc import Sequence

from sheets.core.dice import Dice
from sheets.core.value import Number, constant, dice, fact, given, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.engine.kinds import Tool
from sheets.systems.d20.capital.rulings import GROUND_FIRE
from sheets.systems.d20.fighter import rulings
from sheets.systems.d20.fighter.cannon import attack_dice, check_figures
from sheets.systems.d20.fighter.crew import SeatedCrew, seat_crew
from sheets.systems.d20.fighter.sheet import lay_out
from sheets.systems.d20.fighter.track import spread_evenly
from sheets.systems.d20.records import Fighter, FighterWeapon

WRECK_OVERKILL = 4

TOOLS = [Tool("spread-track", "Spread drive and DR steps evenly", "track", spread_evenly)]


def derive(fighter: Fighter, out: Builder) -> None:
    seats = seat_crew(fighter["crew"], out)
    bpv = out.typed("bpv", "BPV", fighter["bpv"])
    levels = [level for seat in seats for level in seat.levels]
    out.number("tpv", "TPV", total([bpv, *levels]).per(rulings.FLIGHT_LEVELS), least=0)
    drive = out.typed("drive", "Drive", fighter["drive"])
    boxes = out.number("hit_boxes", "Hit boxes", given(fighter["hit_boxes"], "hit boxes"), least=1)
    _flying(seats, drive, out)
    _defenses(fighter, out)
    _destruction(boxes, drive, out)
    out.typed("missiles", "Missiles", fighter["missiles"])
    out.typed("torpedoes", "Torpedoes", fighter["torpedoes"])
    out.stat("missile_damage", "Missile damage on the ground", fact(Dice.of(8, 12), "the same for every missile"))
    out.stat("strafe_damage", "Strafing damage for each hit box", fact(Dice.of(1, 10), "the same for every weapon"))
    out.number("repair_dc", "Repair DC", constant(25, "fighter"))
    for index, weapon in enumerate(fighter["weapons"]):
        _weapon(index, weapon, seats, out)
    _check_track(fighter, int(boxes), out)
    lay_out(fighter, seats, out)


def _flying(seats: Sequence[SeatedCrew], drive: Number, out: Builder) -> None:
    out.number("speed_mph", "Speed in air", 120 * drive, "MPH")
    out.number("squares_per_round", "Squares a round", 210 * drive)
    pilot = next((seat for seat in seats if seat.piloting), None)
    if pilot is None or pilot.piloting is None:
        out.stat("reflex", "Reflex", undefined("There is no pilot."))
        out.stat("turn_die", "Hard-turn die", undefined("There is no pilot."))
        return
    out.number("reflex", "Reflex", (pilot.piloting + drive - 10).per(rulings.FIGHTER_REFLEX), style="signed")
    out.stat("turn_die", "Hard-turn die", pilot.stats["turn_die"].value)


def _defenses(fighter: Fighter, out: Builder) -> None:
    defense = out.typed("defensive_value", "Defensive value", fighter["defensive_value"])
    dr = out.typed("dr", "DR", fighter["dr"])
    out.number("ac_head_on", "AC head-on", defense)
    out.number("ac_flyby", "AC flying by", 2 * defense)
    out.number("ac_parked", "AC parked", constant(5, "vehicle that stands still"))
    out.number("ground_dr", "DR against ground fire", (10 * dr).per(GROUND_FIRE), least=0)


def _destruction(boxes: Number, drive: Number, out: Builder) -> None:
    out.stat("crash_damage", "Crash damage", dice(boxes, 6))
    out.number("crash_radius", "Crash radius", boxes, "square|squares")
    out.stat("crash_occupant_damage", "Crash damage to occupants", dice(2 * drive, 8))
    out.stat("disintegration_damage", "Disintegration damage", dice(drive, 20))
    limit = ((boxes / 2).round_down() + 1).per(rulings.OVERKILL)
    limit = out.number("disintegrates_at", "Overkill that disintegrates", limit, least=1)
    wreck = looked_up(WRECK_OVERKILL, "boxes past the last")
    no_wreck = undefined("So small a craft disintegrates before it can become a wreck.")
    out.stat("wreck_at", "Overkill that wrecks", (wreck if wreck < limit else no_wreck).per(rulings.OVERKILL))


def _weapon(index: int, weapon: FighterWeapon, seats: Sequence[SeatedCrew], out: Builder) -> None:
    stats = out.item(f"weapons.{index}", weapon["name"], weapon["bonuses"])
    to_hit = stats.typed("to_hit", "To hit", weapon["to_hit"], style="signed")
    check_figures(weapon, stats)
    if "ammo" in weapon:
        stats.typed("ammo", "Ammunition", weapon["ammo"])
    station = weapon.get("station")
    gunners = [seat for seat in seats if seat.station == station]
    if station and len(gunners) != 1:
        trouble = f"{len(gunners)} gunners are, and the first fires it" if gunners else "nobody is"
        stats.warn("station", f"{weapon['name']} is at gun station {station}, where {trouble}.")
    if not gunners:
        stats.stat("attack", "Attack", undefined("Nobody fires it."))
        return
    if "dice" in weapon:
        out.house_rule("matching_dice")
    stats.stat("attack", "Attack", attack_dice(weapon.get("dice"), gunners[0].stats["attack_die"].value, to_hit))


def _check_track(fighter: Fighter, boxes: int, out: Builder) -> None:
    drive, dr = fighter["drive"], fighter["dr"]
    for index, step in sorted(enumerate(fighter["track"]), key=lambda entry: entry[1]["box"]):
        box = step["box"]
        if box > boxes:
            out.warn(f"track.{index}.box", f"Box {box} is past the end of a track of {boxes}. Move or remove its mark.")
        if step.get("drive", 0) > drive:
            out.warn(f"track.{index}.drive", f"Box {box} would raise drive from {drive}. A mark can only lower it.")
        if step.get("dr", 0) > dr:
            out.warn(f"track.{index}.dr", f"Box {box} would raise DR from {dr}. A mark can only lower it.")
        drive, dr = min(drive, step.get("drive", drive)), min(dr, step.get("dr", dr))
