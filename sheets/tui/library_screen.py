"""The first screen: its keys, and what they do to records."""

from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.binding import Binding, BindingType
from textual.events import Paste

from sheets.core.paths import Record, undotted
from sheets.editing.draft import Drafts
from sheets.editing.new_records import creating, duplicate
from sheets.engine.guides import Guide
from sheets.library.library import Library
from sheets.library.samples import add_samples
from sheets.library.storage.index import Summary
from sheets.library.templates import from_template
from sheets.play.recruits import starting
from sheets.systems.kinds import KINDS
from sheets.tui import bin_and_history, clipboard, files, imports, plans
from sheets.tui.battle.group_screen import own_play_screen
from sheets.tui.battle.screen import BattleScreen
from sheets.tui.calculators import pick_calculator
from sheets.tui.compare import compare
from sheets.tui.editor import EditorScreen
from sheets.tui.flows import answered, ask, reporting, start_flow
from sheets.tui.lines_view import LinesView
from sheets.tui.print_dialogs import print_blank_or_reference, print_ids
from sheets.tui.record_browser import RecordBrowser
from sheets.tui.simulation_screen import find_even_fight, simulate
from sheets.tui.stats_pane import StatsPane
from sheets.tui.tag_picker import change_tags

if TYPE_CHECKING:
    from sheets.tui.open_table import OpenTable

_NEED_A_RECORD = {
    "print",
    "mark",
    "mark_all",
    "duplicate",
    "rename",
    "export",
    "copy_block",
    "back_up",
    "delete",
    "history",
    "search",
    "compare",
    "battle",
    "play",
    "tag",
    "group",
}


class LibraryScreen(RecordBrowser):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New", tooltip="Make a new record from a template"),
        Binding("slash", "search", "Search", tooltip="Search by name, tag, kind or any stat: kind:firearm clip>=30"),
        Binding("p,f3", "print", "Print", tooltip="Print to a PDF"),
        Binding("P", "print_other", show=False, tooltip="Print a blank sheet or a table reference"),
        Binding("space", "mark", "Mark", tooltip="Mark a record or a folder, to print, export or delete several"),
        Binding("a", "mark_all", show=False, tooltip="Mark all that are listed, or none"),
        Binding("T", "tag", show=False, tooltip="Add a tag to the marked records, or remove one"),
        Binding("G", "group", show=False, tooltip="Group by kind or by tag"),
        Binding("c", "compare", show=False, tooltip="Compare two records side by side"),
        Binding("d", "duplicate", show=False, tooltip="Duplicate"),
        Binding("r", "rename", show=False, tooltip="Rename"),
        Binding("delete", "delete", show=False, tooltip="Delete, into the bin"),
        Binding("backspace", "delete(True)", show=False),
        Binding("u", "bin", show=False, tooltip="Restore from the bin"),
        Binding("v", "history", show=False, tooltip="Restore an earlier version"),
        Binding("i", "import", show=False, tooltip="Import a file"),
        Binding("e", "export", show=False, tooltip="Export to a file"),
        Binding("V", "paste", show=False, tooltip="Paste stat blocks or a table"),
        Binding("U", "undo_import", show=False, tooltip="Undo an import"),
        Binding("C", "copy_block", show=False, tooltip="Copy as a short block of text, for a chat or a forum"),
        Binding("B", "back_up", show=False, tooltip="Back up the whole library to one file"),
        Binding("y,ctrl+r", "play", "Play", tooltip="Play from this sheet: roll, fire, take damage, rest"),
        Binding("b", "battle", "Battle", tooltip="Start a battle"),
        Binding("W", "serve", show=False, tooltip="Open the table to phones and browsers, and invite players"),
        Binding("k", "calculators", "Calculators", show=False, tooltip="Open a rule calculator"),
        Binding("g", "design", show=False, tooltip="Generate a capital ship from a BPV and a role"),
        Binding("m", "match", show=False, tooltip="Match a fleet, or a budget, with an opposing fleet"),
        Binding("x", "simulate", show=False, tooltip="Simulate a fight many times, to see who wins"),
        Binding("X", "balance", show=False, tooltip="Find how many foes make an even fight"),
        Binding("h", "house_rules", show=False, tooltip="Choose the house rules"),
        Binding("s", "samples", show=False, tooltip="Add the sample campaign"),
        Binding("t", "app.toggle_dark", show=False, tooltip="Switch between light and dark"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "clear", show=False),
        Binding("f2", "app.focus_next", show=False),
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
    ]
    GUIDE = (
        ("Enter", "Open the record"),
        ("← →", "Fold or unfold a folder"),
        ("Tab", "Move to the preview, where Enter shows any number's working"),
    )

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self._drafts = Drafts(library)
        self._table: OpenTable | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in _NEED_A_RECORD or bool(self.records.summaries)

    def on_lines_view_chosen(self, message: LinesView.Chosen) -> None:
        if isinstance(message.target, Summary):
            self.open(message.target.id)

    def on_sheet_view_field_wanted(self, message: StatsPane.FieldWanted) -> None:
        if self.records.current:
            self.open(self.records.current.id, message.path)

    def places(self) -> Iterator[tuple[str, Callable[[], object]]]:
        return ((f"Open {each.name}", partial(self.open, each.id)) for each in self.records.summaries)

    def open(self, record_id: str, field: str = "") -> None:
        with reporting(self):
            start_flow(self, self._edit(self.library.require(record_id), field))

    async def _edit(self, record: Record, field: str = "", guide: Guide | None = None) -> None:
        screen = (
            BattleScreen(self.library, record["id"])
            if record["kind"] == "battle"
            else EditorScreen(self._drafts, record, guide)
        )
        if field and isinstance(screen, EditorScreen):
            screen.call_after_refresh(screen.show_field, undotted(field))
        await ask(self, screen)
        self.set_focus(self.records)
        self.reload(record["id"])

    def action_new(self) -> None:
        async def create() -> None:
            if created := await answered(self, creating(self.library)):
                await self._edit(created.record, guide=created.guide)

        start_flow(self, create())

    def action_play(self) -> None:
        async def play(record_id: str) -> str:
            await ask(self, own_play_screen(self.library, record_id))
            return record_id

        if (current := self.records.current) and self._is_played_only_in_battles(current):
            self.action_battle()
        elif current:
            self._then_reload(play(current.id))

    def _is_played_only_in_battles(self, summary: Summary) -> bool:
        """A party, or a fleet that is one of a kind, also has things to do between battles."""
        kind = KINDS[summary.kind]
        if not kind.rules.members:
            return summary.kind == "battle"
        return not (kind.is_played and self.library.require(summary.id).get("individual", True))

    def action_battle(self) -> None:
        async def start() -> None:
            current = self.records.current
            is_on_an_encounter = current and KINDS[current.kind].is_a_whole_battle
            picked = self._chosen_or_folder if self.records.marked or self.records.folder or is_on_an_encounter else []
            if started := await answered(self, starting(self.library, picked)):
                if started.remarks:
                    self.app.call_later(self.app.notify, "\n".join(started.remarks), severity="warning", timeout=15)
                self._mark(set())
                await self._edit(started.battle)

        start_flow(self, start())

    def action_design(self) -> None:
        async def design() -> None:
            if record := await plans.design(self, self.library):
                await self._edit(record)

        start_flow(self, design())

    def action_match(self) -> None:
        self._then_reload(plans.match(self, self.library, self._chosen))

    def action_simulate(self) -> None:
        start_flow(self, simulate(self, self.library, self._marked, self.records.current))

    def action_balance(self) -> None:
        self._then_reload(find_even_fight(self, self.library, self._marked))

    def action_house_rules(self) -> None:
        with reporting(self):
            unsaved = self.library.as_new(from_template("house_rules"))
            start_flow(self, self._edit(self.library.house_rules() or unsaved))

    def action_samples(self) -> None:
        with reporting(self):
            self.notify(str(add_samples(self.library)))
        self.reload()

    def action_duplicate(self) -> None:
        if self.records.current:
            with reporting(self):
                self.reload(duplicate(self.library, self.records.current.id)["id"])

    def action_rename(self) -> None:
        if self.records.current:
            self._then_reload(bin_and_history.rename(self, self.library, self.records.current))

    def action_tag(self) -> None:
        if chosen := self._chosen_or_folder:
            self._then_reload(change_tags(self, self.library, chosen))

    def action_delete(self, always_asks: bool = False) -> None:
        if self._chosen:
            self._then_reload(bin_and_history.delete(self, self.library, self._chosen, always_asks))

    def action_bin(self) -> None:
        self._then_reload(bin_and_history.restore_from_bin(self, self.library))

    def action_history(self) -> None:
        if self.records.current:
            self._then_reload(bin_and_history.restore_version(self, self.library, self.records.current))

    def action_import(self) -> None:
        self._then_reload(files.import_file(self, self.library))

    def action_undo_import(self) -> None:
        self._then_reload(imports.undo_an_import(self, self.library))

    def action_paste(self, text: str = "") -> None:
        self._then_reload(clipboard.import_pasted(self, self.library, text))

    def on_paste(self, event: Paste) -> None:
        if event.text.strip():
            self.action_paste(event.text)

    def action_copy_block(self) -> None:
        if self._chosen:
            start_flow(self, clipboard.copy_blocks(self, self.library, [each.id for each in self._chosen]))

    def _then_reload(self, flow: Coroutine[Any, Any, str | None]) -> None:
        """The flow gives the id of the record to put the cursor on, if any."""

        async def run() -> None:
            self.reload(await flow or "")

        start_flow(self, run())

    def action_export(self) -> None:
        if chosen := self._chosen_or_folder:
            start_flow(self, files.export_file(self, self.library, chosen))

    def action_back_up(self) -> None:
        start_flow(self, files.back_up(self, self.library))

    def action_print(self) -> None:
        if chosen := self._chosen_or_folder:
            start_flow(self, print_ids(self, self.library, [each.id for each in chosen]))

    def action_print_other(self) -> None:
        start_flow(self, print_blank_or_reference(self, self.library))

    def action_compare(self) -> None:
        if self._chosen:
            start_flow(self, compare(self, self.library, self._chosen))

    def action_serve(self) -> None:
        from sheets.tui.open_table import opened  # The server's code is slow to import.

        async def serve() -> None:
            if not (self._table and self._table.is_open):
                self._table = await opened(self, self.library)
            if self._table:
                await self._table.manage(self)

        start_flow(self, serve())

    def on_unmount(self) -> None:
        if self._table:
            self._table.close()

    def action_calculators(self) -> None:
        start_flow(self, pick_calculator(self, self.library))
