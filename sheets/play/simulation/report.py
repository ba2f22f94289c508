"""What the fights came to, for scripts and as charts."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from sheets.core.blocks import Band, Block, Chart, ChartRow, Text
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import looked_up
from sheets.core.words import counted, listed
from sheets.play.simulation.arena import LAST_ROUND, Tally
from sheets.play.simulation.fight_pool import Simulation

OUTCOMES = ("a_wins", "b_wins", "draws")
_Z_95 = 1.959964
_MOST_ROWS = 8
_EVEN_WITHIN = 0.1
_NEARLY_ALL = 0.95
_FOR_ALL = (
    "Each unit keeps to one target until it is out, and draws the next at random, favoring those that it hurts most. "
    "Individuals start with the wounds and ammunition that they have now. "
    f"It is a draw if both sides are out, nobody can attack, or {LAST_ROUND} rounds pass."
)
_OUT_FROM_THE_START = "A side is out before it starts: it has nobody who can act, or no weapon that can be rolled."


class SimulationReport:
    def __init__(self, simulation: Simulation, tally: Tally) -> None:
        self._setup, self._participants, self._tally = simulation.setup, simulation.arena.participants, tally

    def share(self, outcome: str) -> float:
        return self._tally.outcomes[outcome] / self._tally.runs

    def percent(self, outcome: str) -> str:
        """Only what always or never happened is 100% or 0%."""
        share = self.share(outcome)
        if 0 < share < 0.01:
            return "under 1%"
        return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"

    @property
    def names(self) -> Sequence[str]:
        return self._setup.matchup.names

    @property
    def verdict(self) -> str:
        """Who wins, in one plain sentence."""
        sides = sorted(zip(OUTCOMES, self.names, strict=False), key=lambda side: -self.share(side[0]))
        (wins, leader), (losses, other) = sides
        if self._tally.runs == 1:
            return f"{leader} won the fight." if self.share(wins) else "The fight was a draw."
        if self.share("draws") > 0.5:
            return f"Neither side is likely to win: {self.percent('draws')} of the fights were draws."
        if self.share(wins) == 1:
            return f"{leader} won every fight."
        if self.share(wins) - self.share(losses) <= _EVEN_WITHIN:
            return f"It is an even match: {leader} won {self.percent(wins)}, and {other} {self.percent(losses)}."
        how_often = "nearly always" if self.share(wins) >= _NEARLY_ALL else "more often"
        return f"{leader} won {how_often}, in {self.percent(wins)} of the fights."

    def interval(self, outcome: str) -> tuple[float, float]:
        """Wilson's score interval, at 95%."""
        share, spread = self.share(outcome), _Z_95**2 / self._tally.runs
        middle, margin = share + spread / 2, math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        return max((middle - margin) / (1 + spread), 0), min((middle + margin) / (1 + spread), 1)

    @property
    def median_rounds(self) -> float:
        return statistics.median(self._tally.rounds.elements())

    def _median_losses(self, side: str) -> float:
        return statistics.median(lost for own, lost in self._tally.losses.elements() if own == side)

    @property
    def assumptions(self) -> list[str]:
        return [*dict.fromkeys(text for each in self._participants for text in each.tactics.assumptions), _FOR_ALL]

    @property
    def left_out(self) -> dict[str, list[str]]:
        found = {each.unit.record["name"]: list(dict.fromkeys(each.tactics.left_out)) for each in self._participants}
        return {name: things for name, things in found.items() if things}

    def _downs(self) -> Iterator[tuple[str, str, Fraction]]:
        for unit in (each.unit for each in self._participants if each.unit.id in self._setup.matchup.individuals):
            yield unit.id, unit.name, Fraction(self._tally.downs[unit.id], self._tally.runs)

    def as_json(self) -> dict[str, Any]:
        setup, runs = self._setup, self._tally.runs
        units = [each.unit for each in self._participants]
        return {
            **{outcome: self.share(outcome) for outcome in OUTCOMES},
            **{f"{outcome}_interval": self.interval(outcome) for outcome in OUTCOMES},
            "median_rounds": self.median_rounds,
            **{f"{side}_median_losses": self._median_losses(side) for side in "ab"},
            "goes_down": {unit.id: self._tally.downs[unit.id] / runs for unit in units},
            "mean_damage": {unit.id: self._tally.damage[unit.id] / runs for unit in units},
            "distance": setup.distance,
            "runs": runs,
            "seed": setup.seed,
            "assumptions": " ".join(self.assumptions),
            "left_out": self.left_out,
            "missing": list(self._setup.matchup.missing),
        }

    def outcome_lines(self) -> list[str]:
        labels = [*(f"{name} win{'s' if ' and ' not in name else ''}" for name in self._setup.matchup.names), "Draws"]
        return [
            "{}: {:.1%} ({:.1%} to {:.1%})".format(label, self.share(outcome), *self.interval(outcome))
            for outcome, label in zip(OUTCOMES, labels, strict=True)
        ]

    @property
    def _how_many(self) -> str:
        unit = "hexes" if self._setup.matchup.is_in_hexes else "ft"
        return f"{counted(self._tally.runs, 'fight')} at {self._setup.distance} {unit}"

    def intervals_and_seed(self) -> list[str]:
        return [*self.outcome_lines(), f"{self._how_many}, with seed {self._setup.seed}. Intervals are at 95%."]

    def typical_fight(self) -> str:
        if not self.median_rounds:
            return _OUT_FROM_THE_START
        sizes = Counter(each.unit.side for each in self._participants)
        losses = (
            f"{name} loses {self._median_losses(side):g} of {sizes[side]}"
            for side, name in zip("ab", self.names, strict=True)
        )
        length = f"A typical fight ends in round {self.median_rounds:g}."
        return f"{length} {listed(losses)}." if sizes.total() > 2 else length

    def caveats(self) -> list[str]:
        left_out = [f"Left out, for {name}: {listed(things)}." for name, things in self.left_out.items()]
        return [*left_out, *self._setup.matchup.missing]

    def charts(self) -> list[Chart]:
        """Who goes down, and who deals the damage."""
        downs = _chart("Chance of going down", "Down", [(name, share) for _, name, share in self._downs()])
        dealers = (
            _chart(f"Damage dealt by {name}", "Share", self._dealers(side))
            for side, name in zip("ab", self.names, strict=True)
        )
        return [each for each in (downs, *dealers) if each.rows]

    def sheet(self, with_intervals: bool = True) -> Sheet:
        tally, names = self._tally, self.names
        shares = (Fraction(tally.outcomes[each], tally.runs) for each in OUTCOMES)
        figures = self.intervals_and_seed() if with_intervals else [f"From {self._how_many}."]
        blocks: list[Block] = [
            Text("", [(self.verdict, ""), ("", self.typical_fight())], is_reminder=False),
            _chart("Who wins", "Share", list(zip([*names, "Draws"], shares, strict=True))),
            Text("", [("", each) for each in figures], is_reminder=False),
            *self.charts(),
            Text("Left out", [(f"{name}:", f"{listed(things)}.") for name, things in self.left_out.items()]),
            Text("Missing", [("", each) for each in self._setup.matchup.missing]),
            Text("Assumed", [("", each) for each in self.assumptions]),
        ]
        bands = [Band([[each]], [1]) for each in blocks]
        return Sheet("", "simulation", " against ".join(names), "Simulation", bands=bands)

    def _dealers(self, side: str) -> list[tuple[str, Fraction]]:
        """Numbered copies count together."""
        dealt: Counter[str] = Counter()
        units = [each.unit for each in self._participants if each.unit.side == side]
        for unit in units:
            dealt[unit.group or unit.name] += max(self._tally.damage[unit.id], 0)
        rows = dealt.most_common(_MOST_ROWS) if len(dealt) > 1 and dealt.total() else []
        return [(name, Fraction(amount, dealt.total())) for name, amount in rows]


def _chart(title: str, head: str, shares: list[tuple[str, Fraction]]) -> Chart:
    def row(label: str, share: Fraction) -> ChartRow:
        value = looked_up(round(share, 2) if 1 <= 100 * share <= 99 else share, "counted over the fights")
        return ChartRow(label, Stat(f"{title}.{label}", label, f"{title}: {label}", value, style="chance"))

    return Chart(title, ("", head, ""), [row(*each) for each in shares])
