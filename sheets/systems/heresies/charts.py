"""The exact odds of Heresies attacks."""

from collections.abc import Iterator
from fractions import Fraction

from sheets.core.blocks import Block, Chart
from sheets.core.distribution import mean_damage
from sheets.core.sheet import Sheet
from sheets.core.value import Number, given, looked_up
from sheets.engine.builder import Builder
from sheets.engine.inputs import whole
from sheets.engine.odds import Odds, RecordWithSheet, chart_row
from sheets.systems.heresies import odds, rulings


def chance_to_strike(sheet: Sheet, key: str, ac: int, dexterity: int) -> Number:
    if not sheet.stats[f"{key}.attack"].applies:
        return (1 - odds.save_chance(given(dexterity, "Dexterity")).named("to save")).per(rulings.SAVES)
    faces = odds.faces_that_hit(int(sheet.number(f"{key}.attack")), ac)
    return looked_up(Fraction(faces, 20), f"{faces} of the 20 faces reach AC {ac}").per(rulings.ATTACKS)


def _charts(out: Builder, subject: RecordWithSheet, ac: int, armor: int, dexterity: int) -> Iterator[Block]:
    rows = []
    for at, weapon in enumerate(subject.record["weapons"]):
        key, dice = f"weapons.{at}", subject.sheet.dice(f"weapons.{at}.damage")
        chance = chance_to_strike(subject.sheet, key, ac - armor if "power" in weapon["traits"] else ac, dexterity)
        mean = chance.named("to hit") * looked_up(mean_damage(dice), f"of {dice}").named("average")
        rows.append(chart_row(out, key, weapon["name"], weapon["name"], chance, mean))
    note = f"A Power weapon ignores {armor} of it, and a Blast meets Dexterity {dexterity}. Burning is not counted."
    yield from [Chart(f"Against AC {ac}", ("", "Hit", "Avg"), rows, note)] if rows else []


_INPUTS = {
    "ac": whole("Target AC", -100, 200, default=14),
    "armor": whole("Of which armor", 0, 100, default=4),
    "dexterity": whole("Its Dexterity", 0, 100, default=10),
}
WEAPONS = Odds(_INPUTS, _charts)
