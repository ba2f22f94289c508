"""The capital-ship formulas run backwards: what a design needs, and the edits that supply it."""

from bisect import bisect_left
from collections.abc import Callable
from copy import deepcopy

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.value import Number, Value, on_integers
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.records import CapitalShip

_MOST_TONS = 1_000_000
_MOST_TOP_UPS = 30
_DRIVEN_BY: dict[str, tuple[SectionName, ...]] = {"thrust": ("rear",), "turn": hull.FLANKS}
_energy_to_power = on_integers(hull.energy_to_power)


def energy_for(load: int) -> int:
    return max(_energy_to_power(load), 1)


def smallest_enough(reaches: Callable[[int], bool], most: int = _MOST_TONS) -> int | None:
    """The smallest amount that is enough, given that more never does worse."""
    found = bisect_left(range(most + 1), True, key=reaches)
    return found if found <= most else None


def int_or_zero(value: Value) -> int:
    return int(value) if isinstance(value, Number) else 0


def mirrored(ship: CapitalShip, _: Campaign) -> CapitalShip:
    ship = deepcopy(ship)
    for left, right in hull.RIGHT_OF.items():
        ship["sections"][right] = deepcopy(ship["sections"][left])
    return ship


def powered(ship: CapitalShip, campaign: Campaign) -> CapitalShip:
    """Gives the ship with enough energy for every system, and for a whole salvo."""
    sheet, ship = campaign.derive(ship), deepcopy(ship)
    for name in hull.SECTIONS:
        path, section = f"sections.{name}", ship["sections"][name]
        shots = (f"{path}.weapons.{at}.ordnance" for at in range(len(section["weapons"])))
        salvo = sum(int(sheet.number(key)) for key in shots if key in sheet.stats)
        load = max(salvo, 1, *(int(sheet.number(f"{path}.{part}")) for part in hull.POWERED))
        section["energy"] += max(_energy_to_power(load - int(sheet.number(f"{path}.power_limit"))), 0)
    return ship


def with_life_support(ship: CapitalShip, campaign: Campaign) -> CapitalShip:
    ship = deepcopy(ship)
    for name in hull.SECTIONS:
        section = ship["sections"][name]
        section["life_support"] = max(section["life_support"], -(-section["crew"] // hull.CREW_PER_LIFE_SUPPORT), 1)
        section["energy"] = max(section["energy"], energy_for(section["life_support"]))
    return ship


class NextStep:
    """The fewest engines, with their energy, that add a hex of thrust or a side of turn."""

    def __init__(self, sheet: Sheet, rounding: str, goal: str) -> None:
        self._sheet, self._rounding, self.goal = sheet, rounding, goal
        self.sections = _DRIVEN_BY[goal]
        self.target = self._now(goal) + 1
        self._bonuses = {each: self._now(each) - self._formula(each, self._usable(each), 0) for each in _DRIVEN_BY}

        def result(more: int) -> int:
            return self._after(goal, sum(self._figure(name, "engines") + more for name in self.sections), more)

        self.engines = smallest_enough(lambda more: result(more) >= self.target)

    def _now(self, goal: str) -> int:
        return int_or_zero(self._sheet.stats["thrust.rear" if goal == "thrust" else "turn"].value)

    def _usable(self, goal: str) -> int:
        return sum(self._figure(name, "usable_engines") for name in _DRIVEN_BY[goal])

    def _formula(self, goal: str, engines: int, added_tons: int) -> int:
        tons, mass = Number(engines), Number(int(self._sheet.number("mass")) + added_tons)
        return int_or_zero(hull.thrust(tons, mass, self._rounding) if goal == "thrust" else hull.turn(tons, mass))

    def _after(self, goal: str, engines: int, more: int) -> int:
        """What so many engines give, once each of this step's sections weighs `more` engines and their energy."""
        added_tons = sum(more + self.energy(name, more) for name in self.sections)
        return self._bonuses[goal] + self._formula(goal, engines, added_tons)

    def _figure(self, section: SectionName, key: str) -> int:
        return int(self._sheet.number(f"sections.{section}.{key}"))

    def energy(self, section: SectionName, more_engines: int) -> int:
        return max(
            _energy_to_power(self._figure(section, "engines") + more_engines - self._figure(section, "power_limit")), 0
        )

    def __str__(self) -> str:
        if self.engines is None:
            return f"No engines can give {self.goal} {self.target}, as their own energy weighs too much."
        energy = sum(self.energy(name, self.engines) for name in self.sections)
        where = " in the rear" if self.goal == "thrust" else " on each flank"
        needs = ([counted(self.engines, "more engine") + where] if self.engines else []) + (
            [f"{energy:,} more energy"] if energy else []
        )
        other = "turn" if self.goal == "thrust" else "thrust"
        then = max(self._after(other, self._usable(other), self.engines), 0)
        cost = f", but {other} falls to {then}" if then < self._now(other) else ""
        return f"{' and '.join(needs)} for {self.goal} {self.target}{cost}."


def one_step_up(goal: str) -> Callable[[CapitalShip, Campaign], CapitalShip]:
    """The new engines add mass, so the other figure is topped up too if it would fall."""

    def apply(ship: CapitalShip, campaign: Campaign) -> CapitalShip:
        def next_steps() -> list[NextStep]:
            sheet = campaign.derive(ship)
            return [NextStep(sheet, campaign.house_rule("thrust_rounding"), each) for each in ("thrust", "turn")]

        wanted = {step.goal: step.target if step.goal == goal else step.target - 1 for step in next_steps()}
        ship = deepcopy(ship)
        for _ in range(_MOST_TOP_UPS):
            short = next((step for step in next_steps() if step.target <= wanted[step.goal]), None)
            if short is None:
                return ship
            if short.engines is None:
                break
            for name in short.sections:
                ship["sections"][name]["engines"] += short.engines
                ship["sections"][name]["energy"] += short.energy(name, short.engines)
        raise Refusal(f"No engines can give this ship thrust {wanted['thrust']} with turn {wanted['turn']}.")

    return apply
