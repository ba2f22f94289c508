"""The GM's taps that match a fleet and simulate a fight."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sheets.engine.inputs import form_of
from sheets.engine.questions import Decide, Enter, LongWork, Option
from sheets.planning.fleet_offers import matching
from sheets.play.recruits import FIRST_SIDE, SECOND_SIDE, recruiting
from sheets.play.simulation.fight_pool import INPUTS, Setup, Simulation, with_unit
from sheets.play.simulation.report import SimulationReport
from sheets.play.simulation.sides import matchup, title_of
from sheets.web.access.libraries import NotHere
from sheets.web.conversations import WebFlow
from sheets.web.replies import Reply, address
from sheets.web.visit import Visit

_USUAL_FIGHTS = 300


@dataclass(frozen=True, kw_only=True)
class Simulated(Decide):
    report: SimulationReport


def match_fleet(visit: Visit) -> Reply:
    def going_there() -> WebFlow:
        fleet = yield from matching(visit.whole_library, visit.text("id"))
        return Reply([f"Saved as {fleet['name']}."], address("sheet", id=fleet["id"])) if fleet else None

    if visit.library.kind_of(visit.text("id")) != "fleet":
        raise NotHere
    return visit.start(going_there())


def simulate(visit: Visit) -> Reply:
    return visit.start(_simulating(visit))


def _simulating(visit: Visit) -> WebFlow:
    first = yield from recruiting(visit.whole_library, FIRST_SIDE)
    if not (second := first and (yield from recruiting(visit.whole_library, SECOND_SIDE))):
        return None
    sides = matchup([(title_of(first), first), (title_of(second), second)])
    title, form = " against ".join(sides.names), form_of("Simulation", with_unit(INPUTS, sides))

    def accept(values: Mapping[str, Any]) -> Simulation:
        return Simulation(Setup.read(sides, values))

    values = {"distance": sides.usual_distance, "runs": _USUAL_FIGHTS}
    while simulation := (yield Enter(title, form, values, accept, verb="Fight")):
        values = {"distance": simulation.setup.distance, "runs": simulation.setup.runs}
        if tally := (yield LongWork(title, simulation.one_by_one())):
            report, again = SimulationReport(simulation, tally), [Option(True, "Change the distance or the fights")]
            if not (yield Simulated(title, report.verdict, again, report=report)):
                break
    return None
