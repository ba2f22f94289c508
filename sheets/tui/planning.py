"""The ship designer and fleet matching."""

from collections.abc import Sequence

from textual.dom import DOMNode

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.inputs import form_of, whole
from sheets.formats.choosing import choose, choose_one
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.systems.d20.capital.designer import ORDER, described, design_ship
from sheets.systems.d20.fleet.matching import (
    FLEET_KINDS,
    MOST_DESIGNS,
    MOST_OF_ONE,
    MOST_POINTS,
    Match,
    Offer,
    fleet_name,
    match_fleet,
    points_of,
)
from sheets.tui.compare import show_comparison
from sheets.tui.flows import ask
from sheets.tui.form.dialog import FormDialog, Values


async def design(node: DOMNode, library: Library) -> Record | None:
    campaign = library.campaign()

    def preview(order: Values) -> list[str]:
        return described(design_ship(order, campaign), campaign)

    def accept(order: Values) -> Record:
        return library.add(design_ship(order, campaign))

    return await ask(node, FormDialog(ORDER.title, ORDER, {"bpv": 400}, accept, preview))


async def match(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> str | None:
    """Against the chosen fleet if there is one, from the marked designs or else from all."""
    rival = next((each for each in chosen if each.kind == "fleet"), None)
    marked = [each for each in chosen if each.kind in FLEET_KINDS]
    summaries = marked if len(chosen) > 1 and marked else library.listing(FLEET_KINDS).summaries
    if not 1 <= len(summaries) <= MOST_DESIGNS:
        raise Refusal(f"Matching takes from 1 to {MOST_DESIGNS} designs. Mark some ships and fighters with Space.")
    sheets = [(each, each.sheet()) for each in choose(library, [each.id for each in summaries])]
    designs = {f"most {at}": (each, sheet) for at, (each, sheet) in enumerate(sheets) if sheet.legal}
    about = "The most of this design. 0 leaves it out, and empty sets no limit."
    inputs = {
        "points": whole("Points", 1, MOST_POINTS, "TPV", "The new fleet comes as near to this as it can.", example=0),
        "seed": whole("Seed", 1, 10**9, about="Another number gives another fleet.", default=1),
        **{
            key: whole(sheet.name, 0, MOST_OF_ONE, f"at most, at {sheet.stats['tpv'].figure} each", about)
            for key, (_, sheet) in designs.items()
        },
    }

    def found(values: Values) -> Match:
        offers = [Offer(each, 0, values.get(key, MOST_OF_ONE)) for key, (each, _) in designs.items()]
        return match_fleet(
            fleet_name(rival.name if rival else None, values["points"]),
            values["points"],
            offers,
            values["seed"],
        )

    def preview(values: Values) -> list[str]:
        result, names = found(values), {sheet.id: sheet.name for _, sheet in designs.values()}
        return [", ".join(f"{unit['count']} × {names[unit['design']]}" for unit in result.fleet["units"]), str(result)]

    points = points_of(choose_one(library, rival.id)) if rival else 1000
    title = f"Match {rival.name}" if rival else "Build a fleet"
    values = {"points": max(1, min(points, MOST_POINTS))}
    fleet = await ask(
        node, FormDialog(title, form_of(title, inputs), values, lambda typed: library.add(found(typed).fleet), preview)
    )
    if fleet and rival:
        await show_comparison(node, library, rival.id, fleet["id"])
    return fleet["id"] if fleet else None
