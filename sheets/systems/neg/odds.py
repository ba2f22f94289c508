"""The exact odds of Neg attacks."""

from collections.abc import Iterator
from fractions import Fraction

from sheets.core.blocks import Block, Chart
from sheets.core.distribution import mean_damage
from sheets.core.value import looked_up
from sheets.engine.builder import Builder
from sheets.engine.inputs import whole
from sheets.engine.odds import Odds, RecordWithSheet, chart_row
from sheets.systems.neg import rulings
from sheets.systems.neg.attacks import CRITICAL_MARGIN, NegBlow, blow_with
from sheets.systems.neg.open_rolls import chance_of_at_least

_A_CRITICAL_DIE = Fraction(7, 2)
_SHOWN = {"none": "Plain", "aim": "Aimed", "snap_shot": "Snap", "haymaker": "Haymaker"}


def blow_odds(blow: NegBlow, defense: int) -> tuple[Fraction, Fraction]:
    """The chance to hit, and the average damage before armor."""
    needed = defense - blow.bonus
    hit = chance_of_at_least(max(needed, 2))
    usual = sum((mean_damage(each) for each in (blow.damage, blow.precision) if each is not None), Fraction())
    criticals = Fraction()
    while (needed := needed + CRITICAL_MARGIN) < 2:
        criticals += hit
    # Each further 20 is a twentieth as likely, so the rest is a geometric series.
    criticals += (chance_of_at_least(needed) + chance_of_at_least(needed + CRITICAL_MARGIN)) * Fraction(20, 19)
    return hit, hit * usual + _A_CRITICAL_DIE * criticals


def _charts(out: Builder, subject: RecordWithSheet, defense: int) -> Iterator[Block]:
    for at, weapon in enumerate(subject.record["weapons"]):
        key, rows = f"weapons.{at}", []
        for maneuver, label in _SHOWN.items():
            if maneuver != "haymaker" or f"{key}.haymaker" in subject.sheet.stats:
                blow = blow_with(subject.sheet, key, weapon, maneuver)
                hit, mean = blow_odds(blow, defense)
                chance = looked_up(hit, f"an open d20 {blow.bonus:+} reaching {defense}").per(rulings.OPEN_20)
                damage = looked_up(mean, f"of {blow.damage}, with criticals").per(rulings.CRITICALS)
                rows.append(chart_row(out, f"{key}.{maneuver}", label, f"{blow.name}, {label.lower()}", chance, damage))
        yield Chart(f"{weapon['name']}, Defense {defense}", ("", "Hit", "Avg"), rows)


WEAPONS = Odds({"defense": whole("Target Defense", -100, 200, default=15)}, _charts)
