"""A fighter's damage track."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.systems.d20.records import Fighter, TrackStep


@dataclass(frozen=True)
class DriveAndDr:
    drive: int
    dr: int


def drive_and_dr_after(lost: int, fresh: DriveAndDr, fighter: Fighter) -> DriveAndDr:
    """Drive and DR once `lost` boxes are gone. Bonuses to either carry down the track, and a mark never raises one."""
    reached = [step for step in fighter["track"] if step["box"] <= lost]
    drive = min([fighter["drive"], *(step["drive"] for step in reached if "drive" in step)])
    dr = min([fighter["dr"], *(step["dr"] for step in reached if "dr" in step)])
    return DriveAndDr(max(drive + fresh.drive - fighter["drive"], 0), max(dr + fresh.dr - fighter["dr"], 0))


def spread_evenly(fighter: Fighter, _: object = None) -> Fighter:
    """Drive falls in step with the boxes left, and each DR from full to none gets an equal run. Notes stay."""
    boxes, full_drive, full_dr = fighter["hit_boxes"], fighter["drive"], fighter["dr"]
    steps: list[TrackStep] = [{"box": step["box"], "note": step["note"]} for step in fighter["track"] if step["note"]]
    before = DriveAndDr(full_drive, full_dr)
    for box in range(1, boxes):
        now = DriveAndDr(full_drive - full_drive * box // boxes, full_dr - box * (full_dr + 1) // boxes)
        if now != before:
            step = _step_at(box, steps)
            if now.drive != before.drive:
                step["drive"] = now.drive
            if now.dr != before.dr:
                step["dr"] = now.dr
        before = now
    return {**fighter, "track": sorted(steps, key=lambda step: step["box"])}


def _step_at(box: int, steps: list[TrackStep]) -> TrackStep:
    if all(step["box"] != box for step in steps):
        steps.append({"box": box, "note": ""})
    return next(step for step in steps if step["box"] == box)


def notes_at(box: int, track: Sequence[TrackStep]) -> list[str]:
    return [step["note"] for step in track if step["box"] == box and step["note"]]
