"""The questions by which the GM asks for an opposing fleet, and takes one of those on offer."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import Schema, form_of, whole
from sheets.engine.questions import Decide, Enter, Flow, LongWork, Option, Paragraph
from sheets.formats.chosen_records import choose
from sheets.library.library import Library
from sheets.planning.even_fleets import TRIAL_INPUTS, FleetSearch, Offers
from sheets.systems.d20.fleet.fleet_matcher import (
    MOST_CAPITAL_SHIPS,
    MOST_DESIGNS,
    MOST_OF_ONE,
    MOST_POINTS,
    Allowance,
    FleetOrder,
    Matcher,
    designs_among,
    points_of,
)
from sheets.systems.d20.fleet.lines import FLEET_KINDS

_USUAL_POINTS = 1000
_INPUTS = {
    "points": whole("Points", 1, MOST_POINTS, "TPV", "The new fleet comes as near to this as it can.", example=0),
    "capital_ships": whole("Capital ships", 0, MOST_CAPITAL_SHIPS, about="Exactly so many. Leave it empty for any."),
}
_ABOUT_A_LIMIT = "The most of this design. 0 leaves it out, and empty sets no limit."


def matching(library: Library, rival_id: str | None, design_ids: Sequence[str] = ()) -> Flow[Record | None]:
    """Gives the new fleet, once it is saved. With no designs named, it uses all that the library has."""
    design_ids = design_ids or [each.id for each in library.listing(FLEET_KINDS).summaries]
    if not design_ids:
        raise Refusal("The library has no capital ship or fighter to build a fleet from.")
    found, left_out = designs_among(choose(library, design_ids))
    if len(found) > MOST_DESIGNS:
        raise Refusal(f"Matching takes up to {MOST_DESIGNS} designs. In the app, mark some with Space.")
    designs = {f"most_{at}": each for at, each in enumerate(found) if each.sheet().legal}
    rival = choose(library, [rival_id])[0] if rival_id else None
    title = f"Match {rival.record['name']}" if rival else "Build a fleet"
    inputs = _INPUTS | (TRIAL_INPUTS if rival else {"seed": TRIAL_INPUTS["seed"]})
    form = form_of(title, inputs | {key: _limit_of(each) for key, each in designs.items()})

    def matcher_for(values: Mapping[str, Any]) -> Matcher:
        allowances = [Allowance(each, 0, values.get(key, MOST_OF_ONE)) for key, each in designs.items()]
        return Matcher(FleetOrder(values["points"], allowances, rival, values.get("capital_ships")))

    def preview(values: Mapping[str, Any]) -> list[str]:
        match = matcher_for(values).varied(values["seed"])
        lines = (
            [f"Fleets of up to {match.tpv:,} TPV will be simulated against it."]
            if rival
            else [match.makeup, str(match)]
        )
        return [*lines, left_out] if left_out else lines

    def accept(values: Mapping[str, Any]) -> tuple[Matcher, dict[str, Any]]:
        return matcher_for(values), dict(values)

    values = {"points": max(1, min(points_of(rival), MOST_POINTS)) if rival else _USUAL_POINTS}
    while entered := (yield Enter(title, form, values, accept, preview, "Find fleets" if rival else "Save")):
        matcher, values = entered
        if not rival:
            return library.add(matcher.varied(values["seed"]).fleet)
        search = FleetSearch(matcher, rival, **{name: values[name] for name in TRIAL_INPUTS}).offers()
        if not (offers := (yield LongWork("Trying fleets", search))):
            continue
        if not (taken := (yield _which_offer(title, offers))):
            return None
        if taken.value:
            return library.add(taken.value.match.fleet)
        values["seed"] = values["seed"] % TRIAL_INPUTS["seed"]["maximum"] + 1
    return None


def _limit_of(design: Chosen) -> Schema:
    sheet = design.sheet()
    return whole(sheet.name, 0, MOST_OF_ONE, f"at most, at {sheet.stats['tpv'].figure} each", _ABOUT_A_LIMIT)


def _which_offer(title: str, offers: Offers) -> Decide:
    options = [Option(each, f"Save fleet {number}") for number, each in enumerate(offers.best_first, 1)]
    return Decide.of_paragraphs(title, described(offers), [*options, Option(None, "Look again")])


def described(offers: Offers) -> list[Paragraph]:
    paragraphs: list[Paragraph] = [("warning", offers.warning)] if offers.warning else []
    for number, each in enumerate(offers.best_first, 1):
        heading = f"Fleet {number}: {each.match.makeup} ({each.match.tpv:,} TPV)"
        paragraphs += [("title", heading), ("plain", each.outcome)]
    return paragraphs
