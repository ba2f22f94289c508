"""The odds of capital weapons and naval guns, and of hurting a tank."""

from collections.abc import Iterator

from sheets.core.blocks import Block, Chart
from sheets.core.dice import Dice
from sheets.core.distribution import distribution, mean_damage
from sheets.core.errors import Refusal
from sheets.core.value import Number, given, looked_up
from sheets.planning.charting import Subject, chart_row
from sheets.rules.builder import Builder, Campaign
from sheets.rules.d20 import hull, sizes
from sheets.rules.ledgers import round_step

_ROWS = 12
_MOST_RIVAL_GUNS = 40


def _capital_chart(out: Builder, key: str, title: str, damage: Dice, sensors: Number, speed: int) -> Chart:
    step = round_step(int(sensors) // max(speed, 1), _ROWS)
    rows = []
    for hexes in range(step, step * _ROWS + 1, step):
        to_beat = hull.number_to_beat(given(hexes, "hexes") * given(speed, "speed"), sensors)
        chance = hull.chance_to_hit(to_beat)
        average = chance.named("to hit") * looked_up(mean_damage(damage), f"of {damage}").named("average")
        rows.append(chart_row(out, f"{key}{hexes}", str(hexes), f"{title} at {hexes} hexes", chance, average))
        if not chance:
            break
    return Chart(f"{title}, target speed {speed}", ("Hexes", "Hit", "Avg"), rows)


def capital_ship(out: Builder, subject: Subject, speed: int) -> Iterator[Block]:
    seen = set()
    for key, stat in subject.sheet.stats.items():
        if key.endswith(".damage") and ".weapons." in key:
            section = key.split(".")[1]
            sensors, name = (
                subject.sheet.number(f"sections.{section}.usable_sensors"),
                stat.title.removesuffix(": damage"),
            )
            title = f"{name.removeprefix(hull.title(section)).strip()} with {int(sensors):,} sensors"
            if sensors and title not in seen:
                seen.add(title)
                yield _capital_chart(out, key.removesuffix("damage"), title, subject.sheet.dice(key), sensors, speed)


def capital_weapon(out: Builder, subject: Subject, speed: int, sensors: int) -> Iterator[Block]:
    yield _capital_chart(out, "", subject.sheet.name, subject.sheet.dice("damage"), given(sensors, "sensors"), speed)


def naval_guns(out: Builder, subject: Subject, size: str) -> Iterator[Block]:
    bonus = int(sizes.naval_bonus(size))
    for at, component in enumerate(subject.record["components"]):
        path = f"components.{at}"
        if f"{path}.reach" in subject.sheet.stats:
            accuracy, damage = (
                subject.sheet.dice(f"{path}.accuracy_die"),
                subject.sheet.dice(f"{path}.damage_die"),
            )
            step, rows = round_step(accuracy.maximum + bonus, _ROWS), []
            for hexes in range(step, max(accuracy.maximum + bonus, 0) + step, step):
                chance = looked_up(
                    distribution(accuracy).chance_of_at_least(hexes - bonus + 1), f"{accuracy} + {bonus} above {hexes}"
                )
                average = chance.named("to hit") * 100 * looked_up(mean_damage(damage), f"of {damage}").named("average")
                rows.append(
                    chart_row(
                        out, f"{path}.{hexes}", str(hexes), f"{component['name']} at {hexes} hexes", chance, average
                    )
                )
            yield Chart(f"{component['name']}, at {sizes.size_title(size)}", ("Hexes", "Hit", "Avg"), rows)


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
    for each in subject.library.listing(["tank", "firearm"]).summaries[:_MOST_RIVAL_GUNS]:
        try:
            sheet = subject.sheet if each.id == subject.sheet.id else campaign.derive(subject.library.require(each.id))
            stat = sheet.stats["shell_damage" if each.kind == "tank" else "damage"]
            if isinstance(stat.value.amount, Dice) and distribution(stat.value.amount):
                yield each.id, (each.name, stat.value.amount)
        except Refusal:
            continue  # The library's list names damaged files, and dice past the limit can be tried by hand.
