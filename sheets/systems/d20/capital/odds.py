"""The odds of capital weapons."""

from collections.abc import Iterator
from typing import cast

from sheets.core.blocks import Block, Chart
from sheets.core.clean_values import new_record
from sheets.core.dice import Dice
from sheets.core.distribution import mean_damage
from sheets.core.paths import Record
from sheets.core.value import Number, given, looked_up
from sheets.engine.builder import Builder
from sheets.engine.inputs import whole
from sheets.engine.odds import CHART_ROWS, Odds, RecordWithSheet, chart_row
from sheets.engine.pencil_tables import round_step
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.ship_state import Design
from sheets.systems.d20.capital.weapons import BUILT_IN
from sheets.systems.d20.fighter.odds import DEFENSE, DR, cannon_charts
from sheets.systems.d20.records import CapitalShip


def _capital_chart(out: Builder, key: str, title: str, damage: Dice, sensors: Number, speed: int) -> Chart:
    step = round_step(int(sensors) // max(speed, 1), CHART_ROWS)
    rows = []
    for hexes in range(step, step * CHART_ROWS + 1, step):
        to_beat = hull.number_to_beat(given(hexes, "hexes") * given(speed, "speed"), sensors)
        chance = hull.chance_to_hit(to_beat)
        average = chance.named("to hit") * looked_up(mean_damage(damage), f"of {damage}").named("average")
        rows.append(chart_row(out, f"{key}{hexes}", str(hexes), f"{title} at {hexes} hexes", chance, average))
        if not chance:
            break
    return Chart(f"{title}, target speed {speed}", ("Hexes", "Hit", "Avg"), rows)


def capital_ship(out: Builder, subject: RecordWithSheet, speed: int, defense: int, dr: int) -> Iterator[Block]:
    design, seen = Design(cast(CapitalShip, subject.record), subject.sheet, out.campaign), set()
    for gun in design.capital_guns:
        sensors = subject.sheet.number(f"sections.{gun.section}.usable_sensors")
        if gun.damage and sensors and (gun.id, int(sensors)) not in seen:
            seen.add((gun.id, int(sensors)))
            title = f"{gun.name} with {int(sensors):,} sensors"
            yield _capital_chart(out, f"{gun.path}.", title, gun.damage, sensors, speed)
    yield from cannon_charts(out, (gun.cannon for gun in design.turrets if gun.cannon), defense, dr)


def capital_weapon(out: Builder, subject: RecordWithSheet, speed: int, sensors: int) -> Iterator[Block]:
    yield _capital_chart(out, "", subject.sheet.name, subject.sheet.dice("damage"), given(sensors, "sensors"), speed)


def built_in_record(weapon_id: str) -> Record:
    weapon = BUILT_IN[weapon_id]
    return new_record("capital_weapon", name=weapon.name, damage=str(weapon.damage)) | {"id": weapon_id}


_SPEED = whole("Target speed", 0, 10_000, about="Its drive, or the hexes that a capital ship last moved.", default=2)

CAPITAL_SHIP = Odds({"speed": _SPEED, "defense": DEFENSE, "dr": DR}, capital_ship)
CAPITAL_WEAPON = Odds({"speed": _SPEED, "sensors": whole("Sensors", 1, 1_000_000, default=40)}, capital_weapon)
