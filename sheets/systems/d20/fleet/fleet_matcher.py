"""Builds fleets from given designs, as near to a cost as they allow and never above it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from sheets.core.clean_values import new_record
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted, listed
from sheets.engine.chosen import Chosen
from sheets.systems.d20.fleet.lines import FLEET_KINDS, crewed_units
from sheets.systems.d20.fleet.mixes import Mixes, Stock
from sheets.systems.d20.records import Fleet

MOST_POINTS = 1_000_000
MOST_DESIGNS = 100
MOST_OF_ONE = 1_000
MOST_CAPITAL_SHIPS = 50
_TRIES = 3
_MOST_IN_COMMON = Fraction(2, 3)


@dataclass(frozen=True)
class Allowance:
    design: Chosen
    fewest: int = 0
    most: int = MOST_OF_ONE

    @property
    def is_a_capital_ship(self) -> bool:
        return bool(self.design.record["kind"] == "capital_ship")


@dataclass(frozen=True)
class FleetOrder:
    """What the GM asks for."""

    points: int
    allowances: Sequence[Allowance]
    rival: Chosen | None = None
    capital_ships: int | None = None
    """None allows any number."""
    name: str = ""

    @property
    def fleet_name(self) -> str:
        return self.name or (f"Against {self.rival.record['name'][:100]}" if self.rival else f"Fleet of {self.points}")


@dataclass(frozen=True)
class Match:
    order: FleetOrder
    counts: tuple[int, ...]
    """One for each allowance of the order."""
    designs: Sequence[Chosen]
    """Each design has its number of copies, and the dearest is first."""
    tpv: int
    is_nearest: bool
    """No fleet that fills the order comes nearer to its points."""
    resembles_the_rival: bool

    @property
    def capital_ships(self) -> tuple[int, ...]:
        return tuple(n for n, each in zip(self.counts, self.order.allowances, strict=True) if each.is_a_capital_ship)

    @property
    def fleet(self) -> Record:
        units = [{"design": each.record["id"], "count": each.copies} for each in self.designs]
        return new_record("fleet", name=self.order.fleet_name, budget=self.order.points, units=units)

    @property
    def makeup(self) -> str:
        return ", ".join(f"{each.copies} × {each.record['name']}" for each in self.designs)

    def __str__(self) -> str:
        craft, points = counted(sum(each.copies for each in self.designs), "unit"), self.order.points
        why = ": these designs, within their limits, come no nearer" if self.is_nearest else ""
        gap = f"{points - self.tpv:,} short of {points:,}{why}"
        return f"{craft} for {self.tpv:,} TPV, {'exactly' if self.tpv == points else gap}."


class Matcher:
    """Draws fleets that fill an order, other than the rival's own fleet. It refuses an order that no fleet fills."""

    def __init__(self, order: FleetOrder) -> None:
        if not 1 <= order.points <= MOST_POINTS:
            raise Refusal(f"{order.points:,} points cannot be matched. Use 1 to {MOST_POINTS:,}.")
        if not 1 <= len(order.allowances) <= MOST_DESIGNS:
            raise Refusal(f"Choose from 1 to {MOST_DESIGNS} designs.")
        self.order, self._costs = order, [_cost(each) for each in order.allowances]
        self._fewest = [each.fewest for each in order.allowances]
        if (needed := self._cost_of(self._fewest)) > order.points:
            raise Refusal(f"The craft that must be in it cost {needed:,}, which is over {order.points:,}.")
        self._points_left, self._ships_left = order.points - needed, self._ships_to_add()
        own = _craft_of(order.rival) if order.rival else {}
        self._own = [own.get(each.design.record["id"], 0) for each in order.allowances]
        most = [each.most for each in order.allowances]
        best = self._mixes_within(most)
        if best.total < 0:
            ships = counted(order.capital_ships or 0, "capital ship")
            raise Refusal(f"No fleet of these designs has {ships} within {order.points:,} points.")
        if not needed + best.total:
            cheapest = f"The cheapest design costs {min(self._costs):,}."
            raise Refusal(f"Nothing that is allowed fits in {order.points:,} points. {cheapest}")
        self._could_be_own = sum(self._own) == sum(own.values())
        is_own_among_the_best = (
            self._could_be_own
            and self._cost_of(self._own) == needed + best.total
            and all(mine >= fewest for mine, fewest in zip(self._own, self._fewest, strict=True))
        )
        self._mixes = self._mixes_other_than_own(most) if is_own_among_the_best else [best]
        self._nearest = needed + self._mixes[0].total

    def _cost_of(self, counts: Sequence[int]) -> int:
        return sum(cost * count for cost, count in zip(self._costs, counts, strict=True))

    def _ships_to_add(self) -> int:
        if (wanted := self.order.capital_ships) is None:
            return 0
        if not 0 <= wanted <= MOST_CAPITAL_SHIPS:
            raise Refusal(f"Ask for 0 to {MOST_CAPITAL_SHIPS} capital ships.")
        needed = sum(each.fewest for each in self.order.allowances if each.is_a_capital_ship)
        if needed > wanted:
            raise Refusal(f"{counted(needed, 'capital ship')} must be in it, which is more than {wanted}.")
        return wanted - needed

    def _mixes_within(self, most: Sequence[int]) -> Mixes:
        counts_ships = self.order.capital_ships is not None
        stocks = [
            Stock(cost, limit - each.fewest, counts_ships and each.is_a_capital_ship)
            for cost, limit, each in zip(self._costs, most, self.order.allowances, strict=True)
        ]
        return Mixes(stocks, self._points_left, self._ships_left)

    def _mixes_other_than_own(self, most: Sequence[int]) -> list[Mixes]:
        """Any other fleet that costs no more has fewer of one of the rival's designs."""
        found = [
            self._mixes_within([*most[:at], min(most[at], mine - 1), *most[at + 1 :]])
            for at, mine in enumerate(self._own)
            if mine > self._fewest[at]
        ]
        best = max((each.total for each in found), default=-1)
        if best < 0 or not best + self._cost_of(self._fewest):
            raise Refusal("The only fleet that fits is a copy of the one to be matched. Allow another design.")
        return [each for each in found if each.total == best]

    def draw(self, generator: random.Random) -> Match:
        extras = generator.choice(self._mixes).draw(generator)
        return self.match_of([fewest + extra for fewest, extra in zip(self._fewest, extras, strict=True)])

    def match_of(self, counts: Sequence[int]) -> Match:
        lines = sorted(zip(self._costs, counts, self.order.allowances, strict=True), key=lambda line: -line[0])
        designs = [replace(each.design, copies=count) for _, count, each in lines if count]
        tpv, in_common = self._cost_of(counts), self._cost_of(list(map(min, counts, self._own)))
        return Match(self.order, tuple(counts), designs, tpv, tpv == self._nearest, in_common > _MOST_IN_COMMON * tpv)

    def thinned(self, match: Match) -> list[Match]:
        """Ever smaller fleets that still fill the order. Fighters leave first, from each design in proportion."""
        leaving = sorted(
            (each.is_a_capital_ship, (number + 0.5) / (count - each.fewest), at)
            for at, (count, each) in enumerate(zip(match.counts, self.order.allowances, strict=True))
            if self.order.capital_ships is None or not each.is_a_capital_ship
            for number in range(count - each.fewest)
        )
        counts, found = list(match.counts), []
        for _, _, at in leaving:
            counts[at] -= 1
            if any(counts) and not (self._could_be_own and counts == self._own):
                found.append(self.match_of(counts))
        return [each for each in found if match.resembles_the_rival or not each.resembles_the_rival]

    def varied(self, seed: int) -> Match:
        """Draws a few fleets, and gives the one with the most designs."""
        generator = random.Random(seed)
        return max((self.draw(generator) for _ in range(_TRIES)), key=lambda each: len(each.designs))


def _cost(allowance: Allowance) -> int:
    sheet = allowance.design.sheet()
    if sheet.kind not in FLEET_KINDS:
        raise Refusal(f"{sheet.name} cannot be in a fleet. Use capital ships and fighters.")
    if not sheet.legal:
        raise Refusal(f"{sheet.name} is not legal. {sheet.problems[0].message}")
    if not 0 <= allowance.fewest <= allowance.most <= MOST_OF_ONE:
        raise Refusal(f"{sheet.name}: the least must be no more than the most, and both from 0 to {MOST_OF_ONE:,}.")
    return int(sheet.number("tpv"))


def _craft_of(fleet: Chosen) -> Mapping[str, int]:
    """How many it has now of each design. Refuses if a design is missing."""
    if fleet.record["kind"] != "fleet":
        raise Refusal(f"{fleet.record['name']} is no fleet, so it cannot be matched.")
    counts: Counter[str] = Counter()
    for each in crewed_units(cast(Fleet, fleet.record), fleet.campaign):
        counts[each.record["id"]] += each.copies
    return counts


def points_of(rival: Chosen) -> int:
    """Refuses a fleet with a missing design, whose TPV would be too low."""
    if not _craft_of(rival):
        raise Refusal(f"{rival.record['name']} has no craft to match.")
    return int(rival.sheet().number("tpv"))


def designs_among(chosen: Sequence[Chosen]) -> tuple[list[Chosen], str]:
    """Gives each design once, with a fleet's in place of the fleet, and a remark on any individuals left out."""
    found: dict[str, Chosen] = {}
    for each in chosen:
        members = [record for record in each.referred_to() if record["kind"] in FLEET_KINDS]
        for record in members if each.record["kind"] == "fleet" else [each.record]:
            found.setdefault(record["id"], replace(each, record=record))
    individuals = [
        key for key, each in found.items() if each.record["kind"] in FLEET_KINDS and each.record["individual"]
    ]
    names = listed([found.pop(key).record["name"] for key in individuals], most=5) if individuals else ""
    remark = f"Left out, as one of a kind: {names}." if names else ""
    if remark and not found:
        raise Refusal(f"No design is left. {remark}")
    return list(found.values()), remark
