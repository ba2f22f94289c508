"""Finds how many of some designs give a side the fight that is wanted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheets.core.clean_values import new_record
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.progress import Progress, unwatched
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import whole
from sheets.play.simulation.fight_pool import INPUTS, Setup, Simulation
from sheets.play.simulation.report import SimulationReport
from sheets.play.simulation.sides import matchup, title_of
from sheets.systems.battle.units import usual_side
from sheets.systems.kinds import KINDS, kind_for_a_group_of

MOST_FOES = 128
BALANCE_INPUTS = {
    "wins": whole("They should win", 1, 99, "%", "50 is an even fight. A draw counts as half a win.", default=50),
    **INPUTS,
    "runs": whole("Fights a try", 20, 5000, about="More tell close counts apart.", default=300),
}
_MOST_TRIES = 16


@dataclass(frozen=True)
class Balanced:
    record: Record
    told: list[str]


def balance(
    side: tuple[str, Sequence[Chosen]], designs: Sequence[Chosen], typed: Record, progress: Progress = unwatched
) -> Balanced:
    """`typed` is clean, under BALANCE_INPUTS. The designs are added in turn, one copy at a time."""
    if unfit := [
        each.record["name"] for each in designs if not KINDS[each.record["kind"]].can_fight or each.is_from_file
    ]:
        raise Refusal(f"{unfit[0]} is not one character or vehicle in the library.")
    wanted = typed["wins"] / 100
    reports: dict[int, SimulationReport] = {}
    given = {key: value for key, value in typed.items() if key != "wins"}

    def foes(count: int) -> list[Chosen]:
        copies = (len(range(at, count, len(designs))) for at in range(len(designs)))
        return [replace(each, copies=number) for each, number in zip(designs, copies, strict=True) if number]

    def score(count: int) -> float:
        if count not in reports:
            simulation = Simulation(Setup.read(matchup([side, (title_of(foes(count)), foes(count))]), given))
            given["seed"] = simulation.setup.seed
            for tally in simulation.estimates():
                progress(len(reports), _MOST_TRIES)
                reports[count] = SimulationReport(simulation, tally)
        return reports[count].share("a_wins") + reports[count].share("draws") / 2

    few, many = 1, 1
    while score(many) > wanted and many < MOST_FOES:
        few, many = many, 2 * many
    while many - few > 1 and score(many) <= wanted:
        middle = (few + many) // 2
        few, many = (middle, many) if score(middle) > wanted else (few, middle)
    best = min((few, many), key=lambda count: abs(score(count) - wanted))
    if score(many) > wanted:
        raise Refusal(f"{side[0]} still scores {score(many):.0%} against {MOST_FOES} of those. Pick stronger foes.")
    others = (f"With {count} of them, the share would be {score(count):.0%}." for count in {few, many} - {best})
    return Balanced(_record_for(side, foes(best)), [*reports[best].outcome_lines(), *others])


def _record_for(side: tuple[str, Sequence[Chosen]], foes: Sequence[Chosen]) -> Record:
    """An encounter also lists those of the party whom it was measured against, so that its battle has both sides."""
    kind = kind_for_a_group_of(each.record["kind"] for each in foes)
    own_side = [member for each in side[1] for member in _members_of(each)] if kind.is_a_whole_battle else []
    party = (each for each in own_side if KINDS[each.record["kind"]].can_fight and not each.is_from_file)
    listed = [
        *foes,
        *(each for each in party if each.copies == 1 and usual_side(each.record, KINDS)),
    ]
    units = [{"design": each.record["id"], "count": each.copies} for each in listed]
    return new_record(kind.name, name=f"Against {side[0]}"[:120], units=units)


def _members_of(chosen: Chosen) -> list[Chosen]:
    """Anything but a party stands for itself."""
    members = KINDS[chosen.record["kind"]].rules.own_members(chosen.record, chosen.campaign)
    return [replace(chosen, record=each) for each in members.values()] or [chosen]
