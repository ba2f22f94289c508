"""The odds of hurting a tank."""

from collections.abc import Iterator

from sheets.core.blocks import Block, Chart
from sheets.core.dice import Dice
from sheets.core.distribution import distribution
from sheets.core.errors import Refusal
from sheets.core.value import Number, looked_up
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import dice_input, whole
from sheets.engine.odds import Odds, RecordWithSheet, chart_row
from sheets.systems.d20.ground.blasts import least_roll_to_deal, squares_covered

_MOST_RIVAL_GUNS = 40


def against_tank(out: Builder, subject: RecordWithSheet, damage: str | None, blast_radius: int) -> Iterator[Block]:
    typed = {"typed": (damage, Dice.parse(damage), blast_radius)} if damage else None
    weapons, sheet = typed or dict(_library_weapons(subject, out.campaign)), subject.sheet
    dr, to_half = int(sheet.number("dr")), int(sheet.number("hp") - sheet.number("immobile_at"))
    needs = {
        "pierces": int(sheet.number("penetrated_at_before_dr")),
        "stops": min(int(sheet.number("disabled_at_before_dr")), to_half + dr),
    }

    def chance(dice: Dice, radius: int, needed: int) -> Number:
        if (squares := min(squares_covered(radius), int(sheet.number("squares")))) < 2:
            return looked_up(distribution(dice).chance_of_at_least(needed), f"{dice} reaching {needed}")
        each = least_roll_to_deal(needed - dr, squares, dr, out.house_rule("area_damage"))
        return looked_up(distribution(dice).chance_of_at_least(each), f"{dice} reaching {each}, on {squares} squares")

    for verb, needed in needs.items():
        rows = [
            chart_row(out, f"{key}.{verb}", name, f"{name} {verb} it", chance(dice, radius, needed), None)
            for key, (name, dice, radius) in weapons.items()
        ]
        able = [row for row in rows if row.chance.value.amount or damage]
        note = f"{len(rows) - len(able)} weapons in the library cannot." if len(able) < len(rows) else ""
        yield Chart(f"One hit {verb} it: {needed}+ damage", ("", "Chance", ""), able, note)


def _library_weapons(subject: RecordWithSheet, campaign: Campaign) -> Iterator[tuple[str, tuple[str, Dice, int]]]:
    for record_id in campaign.list_ids(["tank", "firearm"])[:_MOST_RIVAL_GUNS]:
        try:
            record = subject.record if record_id == subject.sheet.id else campaign.find(record_id)
            sheet = record and campaign.derive(record)
            damage = sheet and sheet.stats["shell_damage" if sheet.kind == "tank" else "damage"].value.amount
            if record and sheet and isinstance(damage, Dice) and distribution(damage):
                yield record_id, (sheet.name, damage, record["blast_radius"])
        except Refusal:
            continue  # The library's list names damaged files, and dice past the limit can be tried by hand.


_INPUTS = {
    "damage": dice_input("Damage", "Leave empty for the library's guns and shells."),
    "blast_radius": whole("Blast radius", 0, 10_000, "ft", "For damage that is typed.", default=0),
}
AGAINST_TANK = Odds(_INPUTS, against_tank)
