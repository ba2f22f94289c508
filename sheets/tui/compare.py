"""Compares two records."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Static

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.questions import Option
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS
from sheets.terminal.comparison import comparison
from sheets.terminal.lines import Line
from sheets.tui.base_screen import BaseScreen
from sheets.tui.dialogs import Picker
from sheets.tui.flows import ask
from sheets.tui.key_bar import KeyBar
from sheets.tui.stats_pane import SheetView


class Comparison(SheetView):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Show working")]

    def __init__(self, one: Sheet, other: Sheet) -> None:
        super().__init__()
        self.pair, self.only_differences = (one, other), False

    def build(self) -> Iterable[Line]:
        return comparison(*self.pair, self.text_width, self.only_differences)


class CompareScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "narrow", "Differences only", tooltip="Show only the differences, or everything"),
        Binding("escape", "dismiss", "Back", tooltip="Go back"),
    ]
    GUIDE = (("Enter", "Show a number's working"),)

    def __init__(self, library: Library, one: Sheet, other: Sheet) -> None:
        super().__init__(library)
        self._view = Comparison(one, other)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield self._view
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_title("Compare", " and ".join(sheet.name for sheet in self._view.pair))

    def action_narrow(self) -> None:
        self._view.only_differences = not self._view.only_differences
        self._view.rebuild()


async def _pick_rival(node: DOMNode, library: Library, one: Summary) -> str | None:
    """The id of another record of the same kind."""
    others = [each for each in library.listing([one.kind]).summaries if each.id != one.id]
    if not others:
        raise Refusal(f"{one.name} is the only one among the {KINDS[one.kind].plural_noun}.")
    options = [Option(each.id, each.name, " ".join(each.tags)) for each in others]
    option = await ask(node, Picker(f"Compare {one.name} with", options))
    return option.value if option else None


async def compare(node: DOMNode, library: Library, chosen: Sequence[Summary]) -> None:
    if len(chosen) > 2:
        raise Refusal(f"{len(chosen)} records are marked, and a comparison takes two.")
    if len(chosen) == 2:
        other: str | None = chosen[1].id
    else:
        other = await _pick_rival(node, library, chosen[0])
    if other:
        await show_comparison(node, library, chosen[0].id, other)


async def show_comparison(node: DOMNode, library: Library, one: str, other: str) -> None:
    campaign = library.campaign()
    await ask(
        node, CompareScreen(library, campaign.derive(library.require(one)), campaign.derive(library.require(other)))
    )
