"""The ship designer and fleet matching."""

from collections.abc import Sequence

from textual.dom import DOMNode

from sheets.core.paths import Record
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.planning.fleet_offers import matching
from sheets.systems.d20.capital.designer import ORDER, described, design_ship
from sheets.systems.d20.fleet.lines import FLEET_KINDS
from sheets.tui.compare import show_comparison
from sheets.tui.flows import answered, ask
from sheets.tui.form.dialog import FormDialog, Values, dialog_for


async def design(node: DOMNode, library: Library) -> Record | None:
    campaign = library.campaign()

    def preview(order: Values) -> list[str]:
        return described(design_ship(order, campaign), campaign)

    def accept(order: Values) -> Record:
        return library.add(design_ship(order, campaign))

    return await ask(node, FormDialog(ORDER.title, ORDER, {"bpv": 400}, accept, preview))


async def match(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> str | None:
    """Matches the chosen fleet if there is one, from the marked designs or else from all."""
    rival = next((each for each in chosen if each.kind == "fleet"), None)
    marked = [each.id for each in chosen if each.kind in FLEET_KINDS] if len(chosen) > 1 else []
    fleet = await answered(node, matching(library, rival.id if rival else None, marked), dialog_for)
    if fleet and rival:
        await show_comparison(node, library, rival.id, fleet["id"])
    return fleet["id"] if fleet else None
