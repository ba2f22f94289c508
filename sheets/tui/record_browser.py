"""The part of the first screen that finds records: the list, its search box, its marks and the preview."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from sheets.core.sheet import Sheet
from sheets.core.words import counted
from sheets.library.finding.folders import Folder
from sheets.library.library import Library
from sheets.library.storage.index import Summary
from sheets.terminal.lines import Span
from sheets.tui.base_screen import BaseScreen
from sheets.tui.flows import reporting
from sheets.tui.key_bar import KeyBar
from sheets.tui.paragraphs import TextDialog
from sheets.tui.record_list import RecordList
from sheets.tui.stats_pane import StatsPane


class RecordBrowser(BaseScreen):
    AUTO_FOCUS = "RecordList"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.records = RecordList(library)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Horizontal(id="panes"):
            with Vertical(id="listing"):
                yield Input(placeholder="A name, tag:raiders, clip>=30", compact=True)
                yield self.records
            yield StatsPane()
        yield KeyBar()

    def on_mount(self) -> None:
        self.reload()
        self.call_after_refresh(self._show_stats)
        self.poll_for_changes(self._show_outside_edits)
        if notice := self.library.take_unread_notice():
            self.app.push_screen(TextDialog("After the upgrade", map(Span, notice.splitlines()), from_the_top=True))

    def _show_stats(self) -> None:
        self.records.shows_stats = True
        self.records.refresh()
        self.on_lines_view_moved()

    def _show_outside_edits(self) -> None:
        if self.records.is_out_of_date:
            self.reload()

    def reload(self, select: str = "") -> None:
        with reporting(self):
            self.records.reload(select)
        if select:
            if all(each.id != select for each in self.records.shown):
                self._clear_search()
            self.records.select(select)
        self._show_count()
        self.refresh_bindings()

    def _show_count(self) -> None:
        marked = f", {len(self.records.marked):,} marked" if self.records.marked else ""
        finder, count = self.records.finder, counted(len(self.records.summaries), "record")
        found = f"{len(finder.results.hits):,} of " if finder.text else ""
        looking = f", still looking at {len(finder.results.pending):,}…" if finder.results.pending else ""
        self.set_title("sheets", found + count + marked + looking)

    def on_record_list_found(self) -> None:
        self._show_count()

    @property
    def _marked(self) -> list[Summary]:
        return [each for each in self.records.summaries if each.id in self.records.marked]

    @property
    def _chosen(self) -> list[Summary]:
        return self._marked or ([self.records.current] if self.records.current else [])

    @property
    def _chosen_or_folder(self) -> list[Summary]:
        """The chosen records, or else the folder's. Deleting does not use it, so a folder must be marked first."""
        return self._chosen or (self.records.folder.summaries if self.records.folder else [])

    def on_lines_view_moved(self) -> None:
        if not self.records.shows_stats:
            return
        target, preview = self.records.target, self.query_one(StatsPane)
        sheet = self.records.sheet_of(target) if isinstance(target, Summary) else getattr(target, "message", "")
        sheet = _about(target) if isinstance(target, Folder) else sheet
        preview.cursor = None
        preview.scroll_home(animate=False)
        if isinstance(sheet, Sheet):
            preview.show(sheet)
        else:
            preview.show_message(sheet)

    def action_search(self) -> None:
        search = self.query_one(Input)
        search.display = True
        self.set_focus(search)

    def on_input_changed(self, event: Input.Changed) -> None:
        self.records.search(event.value)
        self._show_count()

    def on_input_submitted(self) -> None:
        self.set_focus(self.records)

    def _clear_search(self) -> None:
        search = self.query_one(Input)
        with search.prevent(Input.Changed):
            search.value, search.display = "", False
        self.records.search("")
        self._show_count()

    def action_clear(self) -> None:
        if not self.query_one(Input).display and self.records.has_focus:
            self._mark(set())
        self._clear_search()
        self.set_focus(self.records)

    def action_climb(self, direction: int) -> None:
        self.records.action_climb(direction)

    def action_mark(self) -> None:
        if self.records.current:
            self._mark(self.records.marked ^ {self.records.current.id})
            self.records.step_to_next_record()
        elif self.records.folder:
            self._toggle_marks(self.records.folder.summaries)

    def action_mark_all(self) -> None:
        self._toggle_marks(self.records.shown)

    def _toggle_marks(self, summaries: list[Summary]) -> None:
        shown = {each.id for each in summaries}
        self._mark(self.records.marked - shown if shown <= self.records.marked else self.records.marked | shown)

    def _mark(self, record_ids: set[str]) -> None:
        self.records.marked = record_ids
        self.records.refresh()
        self._show_count()

    def action_group(self) -> None:
        self.records.switch_grouping()


def _about(folder: Folder) -> str:
    return (
        f"{folder.title} has {counted(len(folder.summaries), 'record')}. Space marks them all, and Enter folds or "
        "unfolds them. With nothing marked, b, p, e and T act on this folder. G groups by kind or by tag."
    )
