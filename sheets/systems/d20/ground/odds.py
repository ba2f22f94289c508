"""The odds of hurting a tank."""

from collections.abc import Iterator

from sheets.core.blocks import Block, Chart
from sheets.core.dice import Dice
from sheets.core.distribution import distribution
from sheets.core.errors import Refusal
from sheets.core.value import looked_up
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import dice_input
from sheets.engine.odds import Odds, Subject, chart_row

_MOST_RIVAL_GUNS = 40


def against_tank(out: Builder, subject: Subject, damage: str | None) -> Iterator[Block]:
    weapons = {"typed": (damage, Dice.parse(damage))} if damage else dict(_library_weapons(subject, out.campaign))
    sheet = subject.sheet
    to_half = int(sheet.number("hp") - sheet.number("immobile_at") + sheet.number("dr"))
    needs = {
        "pierces": int(sheet.number("penetrated_at_before_dr")),
        "stops": min(int(sheet.number("disabled_at_before_dr")), to_half),
    }
    for verb, needed in needs.items():
        rows = [
            chart_row(
                out,
                f"{key}.{verb}",
                name,
                f"{name} {verb} it",
                looked_up(distribution(dice).chance_of_at_least(needed), f"{dice} reaching {needed}"),
                None,
            )
            for key, (name, dice) in weapons.items()
        ]
        able = [row for row in rows if row.chance.value.amount or damage]
        note = f"{len(rows) - len(able)} weapons in the library cannot." if len(able) < len(rows) else ""
        yield Chart(f"One hit {verb} it: {needed}+ damage", ("", "Chance", ""), able, note)


def _library_weapons(subject: Subject, campaign: Campaign) -> Iterator[tuple[str, tuple[str, Dice]]]:
    for record_id in campaign.list_ids(["tank", "firearm"])[:_MOST_RIVAL_GUNS]:
        try:
            record = subject.record if record_id == subject.sheet.id else campaign.find(record_id)
            sheet = record and campaign.derive(record)
            damage = sheet and sheet.stats["shell_damage" if sheet.kind == "tank" else "damage"].value.amount
            if sheet and isinstance(damage, Dice) and distribution(damage):
                yield record_id, (sheet.name, damage)
        except Refusal:
            continue  # The library's list names damaged files, and dice past the limit can be tried by hand.


AGAINST_TANK = Odds({"damage": dice_input("Damage", "Leave empty for the library's guns and shells.")}, against_tank)
