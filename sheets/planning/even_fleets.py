"""Finds the fleets that give a rival the most even fight. Points say little about that, so it simulates them.

It draws unlike fleets at about the full points. Each that is too strong is thinned out until it stops winning.
The most even of all that were tried then have more fights.
"""

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from sheets.core.errors import Refusal
from sheets.core.progress import Stepping
from sheets.core.words import counted
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import flag, whole
from sheets.play.simulation.arena import Tally
from sheets.play.simulation.fight_pool import INPUTS, Setup, Simulation
from sheets.play.simulation.sides import USUAL_HEXES, matchup
from sheets.systems.d20.fleet.fleet_matcher import FleetOrder, Match, Matcher

TRIAL_INPUTS = {
    "exact": flag("Spend all the points", "Otherwise a cheaper fleet comes first if its fight is more even."),
    "seed": whole("Seed", 0, 10**15, about="Another number gives other fleets.", default=1),
    "distance": INPUTS["distance"] | {"x-unit": "hexes", "default": USUAL_HEXES},
    "runs": whole("Fights", 1, 1000, about="For each fleet on offer. Large fleets get fewer.", default=100),
}
MOST_OFFERS = 3
_MOST_FLEETS = 6
_DRAWS, _DRAWS_OF_A_NARROWER_ORDER = 24, 3
_MOST_SHIPS_TRIED_ALONE = 4
_CHEAPER_PERCENTS = (99, 97, 94)
_FIRST_LOOK, _SECOND_LOOK = 0.1, 0.3
"""The first and second look at a fleet take these shares of the fights that an offer has."""
_USUAL_LOOKS_AT_A_FLEET = 5
_WORK_OF_A_SMALL_FIGHT = 800
"""Work is weapons times rounds. Where a fight is more work, fewer fleets are tried, in fewer fights."""
_FEWEST_FIGHTS = 10
_COST_OF_UNSPENT_POINTS = 0.2
"""Of two fleets that are about as even, the one nearer to the points comes first."""
_EVEN_ENOUGH = 0.35
_NONE_IS_EVEN = "None of these is even. Try other points, other designs or another number of capital ships."


@dataclass(frozen=True)
class FleetOffer:
    match: Match
    outcome: str
    """How its fights went, or why there were none."""


@dataclass(frozen=True)
class Offers:
    best_first: Sequence[FleetOffer]
    warning: str = ""


@dataclass(eq=False)
class _Trial:
    match: Match
    simulation: Simulation
    tally: Tally = field(default_factory=Tally)

    @property
    def lead(self) -> float:
        """How far its share of the wins is above the rival's, from -1 to 1."""
        return (self.tally.outcomes["b_wins"] - self.tally.outcomes["a_wins"]) / self.tally.runs

    @property
    def unevenness(self) -> float:
        """Draws count against it too, or fleets that cannot hurt each other would seem ideal."""
        return abs(self.lead) + self.tally.outcomes["draws"] / self.tally.runs / 2

    def rank(self) -> float:
        return self.unevenness + _COST_OF_UNSPENT_POINTS * (1 - self.match.tpv / self.match.order.points)

    def as_offer(self) -> FleetOffer:
        outcomes, rival = self.tally.outcomes, self.simulation.setup.matchup.names[0]
        wins = f"it won {outcomes['b_wins']} and {rival} won {outcomes['a_wins']}"
        draws = f", with {counted(outcomes['draws'], 'draw')}" if outcomes["draws"] else ""
        return FleetOffer(self.match, f"In {counted(self.tally.runs, 'fight')}, {wins}{draws}.")


@dataclass
class FleetSearch:
    """The same seed gives the same offers, however quick the machine."""

    matcher: Matcher
    rival: Chosen
    exact: bool
    seed: int
    distance: int
    runs: int
    _trials: dict[tuple[int, ...], _Trial] = field(default_factory=dict)
    _done: int = 0
    _expected: int = 1

    def offers(self) -> Stepping[Offers]:
        drawn = yield from self._unlike_fleets()
        usable, why_not = [], ""
        for match in drawn[:_MOST_FLEETS]:
            try:
                usable.append(self._trial_of(match))
            except Refusal as refusal:
                why_not = f"It was not simulated. {refusal}"
            yield self._progress
        if not usable:
            return Offers([FleetOffer(each, why_not) for each in drawn if each.is_nearest][:MOST_OFFERS])
        for trial in usable:
            yield from self._fight(trial, 1)
        work = statistics.mean(each.simulation.weapons * max(*each.tally.rounds, 1) for each in usable)
        share = min(_WORK_OF_A_SMALL_FIGHT / work, 1)
        fleets = max(round(_MOST_FLEETS * math.sqrt(share)), MOST_OFFERS)
        last = min(max(round(self.runs * share * _MOST_FLEETS / fleets), _FEWEST_FIGHTS), self.runs)
        first, second = (math.ceil(last * each) for each in (_FIRST_LOOK, _SECOND_LOOK))
        self._expected = fleets * (_USUAL_LOOKS_AT_A_FLEET * first + second - first) + MOST_OFFERS * (last - second)
        for trial in usable[:fleets]:
            yield from self._fight(trial, first)
            if trial.lead > 0 and not self.exact:
                yield from self._thin_out(trial.match, first)
        trials = [each for each in self._trials.values() if each.tally.runs >= first]
        for kept, fights in ((fleets, second), (MOST_OFFERS, last)):
            for trial in (trials := _best_of(trials, kept)):
                yield from self._fight(trial, fights)
        trials.sort(key=_Trial.rank)
        is_even = any(each.unevenness <= _EVEN_ENOUGH for each in trials)
        return Offers([each.as_offer() for each in trials], "" if is_even else _NONE_IS_EVEN)

    @property
    def _progress(self) -> tuple[int, int]:
        return self._done, max(self._expected, self._done + 1)

    def _unlike_fleets(self) -> Stepping[list[Match]]:
        """Each mix of capital ships has one fleet before any has a second. The first spends all that can be spent."""
        generator = random.Random(self.seed)
        found: dict[tuple[int, ...], Match] = {}
        for order in self._narrower_orders(generator):
            with suppress(Refusal):  # No fleet may fill a narrower order.
                matcher = Matcher(order)
                for _ in range(_DRAWS if order is self.matcher.order else _DRAWS_OF_A_NARROWER_ORDER):
                    match = self.matcher.match_of(matcher.draw(generator).counts)
                    if match.is_nearest or not self.exact:
                        found[match.counts] = match
                    yield self._progress
        # A near copy of the rival would always look even, so it is tried only when nothing else can be.
        by_ships: dict[tuple[int, ...], list[Match]] = {}
        for match in [each for each in found.values() if not each.resembles_the_rival] or found.values():
            by_ships.setdefault(match.capital_ships, []).append(match)
        return [each for each in chain(*zip_longest(*by_ships.values())) if each]

    def _narrower_orders(self, generator: random.Random) -> Iterator[FleetOrder]:
        """The order itself is first. Few mixes make its exact total, and they may all be alike."""
        yield (order := self.matcher.order)
        if order.capital_ships is None:
            yield from (replace(order, capital_ships=count) for count in (1, 2, 0, 3))
        ships = [each for each in order.allowances if each.is_a_capital_ship and not each.fewest]
        for only in generator.sample(ships, min(len(ships), _MOST_SHIPS_TRIED_ALONE)):
            others = [each for each in ships if each is not only]
            yield replace(
                order, allowances=[replace(each, most=0) if each in others else each for each in order.allowances]
            )
        if not self.exact:
            yield from (replace(order, points=order.points * percent // 100) for percent in _CHEAPER_PERCENTS)

    def _trial_of(self, match: Match) -> _Trial:
        if match.counts not in self._trials:
            sides = matchup([(self.rival.record["name"], [self.rival]), (match.order.fleet_name, match.designs)])
            self._trials[match.counts] = _Trial(match, Simulation(Setup(sides, self.distance, 1, self.seed)))
        return self._trials[match.counts]

    def _fight(self, trial: _Trial, fights: int) -> Stepping[None]:
        while trial.tally.runs < fights:
            trial.simulation.fight_once_more(trial.tally)
            self._done += 1
            yield self._progress

    def _thin_out(self, match: Match, fights: int) -> Stepping[None]:
        """Searches by halves for the size at which the fleet stops winning."""
        thinner = self.matcher.thinned(match)
        while thinner:
            middle = len(thinner) // 2
            yield from self._fight(trial := self._trial_of(thinner[middle]), fights)
            thinner = thinner[middle + 1 :] if trial.lead > 0 else thinner[:middle]


def _best_of(trials: Sequence[_Trial], kept: int) -> list[_Trial]:
    """The best fleet that spends all the points is always among those that are kept."""
    ranked = sorted(trials, key=_Trial.rank)
    at_full_points = [each for each in ranked if each.match.is_nearest][:1]
    return [*at_full_points, *(each for each in ranked if each not in at_full_points)][:kept]
