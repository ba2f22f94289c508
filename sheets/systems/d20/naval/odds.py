"""The odds of naval guns."""

from collections.abc import Iterator

from sheets.core.blocks import Block, Chart
from sheets.core.distribution import distribution, mean_damage
from sheets.core.schemas import schema_of
from sheets.core.value import looked_up
from sheets.engine.builder import Builder
from sheets.engine.inputs import like
from sheets.engine.odds import CHART_ROWS, Odds, RecordWithSheet, chart_row
from sheets.engine.pencil_tables import round_step
from sheets.systems.d20 import sizes
from sheets.systems.d20.naval.gunnery import DAMAGE_PER_PIP


def naval_guns(out: Builder, subject: RecordWithSheet, size: str) -> Iterator[Block]:
    bonus = int(sizes.naval_bonus(size))
    for at, component in enumerate(subject.record["components"]):
        path = f"components.{at}"
        if f"{path}.reach" in subject.sheet.stats:
            accuracy, damage = (
                subject.sheet.dice(f"{path}.accuracy_die"),
                subject.sheet.dice(f"{path}.damage_die"),
            )
            step, rows = round_step(accuracy.maximum + bonus, CHART_ROWS), []
            for hexes in range(step, max(accuracy.maximum + bonus, 0) + step, step):
                chance = looked_up(
                    distribution(accuracy).chance_of_at_least(hexes - bonus + 1), f"{accuracy} + {bonus} above {hexes}"
                )
                average = (
                    chance.named("to hit")
                    * DAMAGE_PER_PIP
                    * looked_up(mean_damage(damage), f"of {damage}").named("average")
                )
                rows.append(
                    chart_row(
                        out, f"{path}.{hexes}", str(hexes), f"{component['name']} at {hexes} hexes", chance, average
                    )
                )
            yield Chart(f"{component['name']}, at {sizes.size_title(size)}", ("Hexes", "Hit", "Avg"), rows)


NAVAL_GUNS = Odds({"size": like(schema_of("ship").children["size"], "Target size", default="colossal+")}, naval_guns)
