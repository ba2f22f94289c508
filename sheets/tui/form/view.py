"""A form as it is drawn, and the cursor that moves about it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType

from sheets.core.paths import Path
from sheets.editing.form_model import FormModel
from sheets.editing.forms import form_parts, is_in_hull
from sheets.terminal.lines import Line
from sheets.tui.form.cells import Cells
from sheets.tui.form.layout import DrawnEntry, FormLayout
from sheets.tui.form.slots import Mistake, Slot
from sheets.tui.form.typed_text import TypedText
from sheets.tui.lines_view import CursorSpot, LinesView


class FormView(LinesView):
    SHOWS_RESTING_CURSOR = True
    PAINTS_ONLY_CHANGES = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "along(-1)", show=False),
        Binding("right", "along(1)", show=False),
        Binding("home", "along(-99)", show=False),
        Binding("end", "along(99)", show=False),
        Binding("ctrl+home", "jump(0)", show=False),
        Binding("ctrl+end", "jump(-1)", show=False),
        Binding("tab", "step(1)", "Next field", show=False),
        Binding("shift+tab", "step(-1)", "Previous field", show=False),
    ]

    def __init__(self, model: FormModel, names: Sequence[str]) -> None:
        super().__init__()
        self.model, self.names = model, names
        self.mistakes: dict[Path, Mistake] = {}
        self.expanded: set[Path] = set()
        self.typing: TypedText | None = None
        self._left_at: dict[str, CursorSpot | None] = {}
        self._drawn: dict[Path, DrawnEntry] = {}

    @property
    def slot(self) -> Slot | None:
        return self.target if isinstance(self.target, Slot) else None

    def build(self) -> Iterable[Line]:
        parts = form_parts(self.model, self.names, self.expanded)
        return FormLayout(Cells(self.mistakes), self._drawn).lines(parts, self.text_width)

    def rebuild(self) -> None:
        super().rebuild()
        if self.typing and self.typing.slot != self.slot:
            self.typing = None

    def line_at(self, y: int) -> Line:
        typing, line = self.typing, self.lines[y]
        if typing is None:
            return line
        shown: Line = []
        for span in line:
            shown += typing.spans(cell_len(span.text)) if span.target == typing.slot else [span]
        return shown

    def show_fields(self, names: Sequence[str]) -> None:
        """The cursor goes back to where it last was among these fields."""
        self._left_at[self.names[0]] = self.cursor
        self.names, self.cursor, self.typing = names, self._left_at.get(names[0]), None
        self.rebuild()
        self.scroll_home(animate=False, immediate=True)
        if self.cursor:
            self.move_to(self.cursor)

    def go_to(self, path: Path) -> None:
        """Moves to the field, opening entries on the way. If it is not shown, moves to the nearest thing to it."""
        self.rebuild()
        for end in range(1, len(path)):
            if self._place_of(path) is None and isinstance(path[end - 1], int):
                self.expanded.add(path[:end])
                self.rebuild()
        places = (self._place_of(path[:end]) for end in range(len(path), 0, -1))
        if place := next(filter(None, places), None):
            self.move_to(place)

    def _place_of(self, path: Path) -> CursorSpot | None:
        return next((p for p in self.places if isinstance(p.target, Slot) and p.target.path[: len(path)] == path), None)

    def move_to(self, place: CursorSpot) -> None:
        self.typing = None
        super().move_to(place)
        self._keep_hull_headings(place)

    def _keep_hull_headings(self, place: CursorSpot) -> None:
        """Scrolls back to the names of the sections, which are on the line under the mirror's tick box."""
        slot = self.slot
        if slot is None or slot.action == "add" or not (slot.action == "mount" or is_in_hull(self.model, slot.path)):
            return
        mirror = next(each for each in self.places if isinstance(each.target, Slot) and each.target.action == "mirror")
        headings = mirror.top + 1
        if headings < self.scroll_offset.y and place.bottom < headings + self.size.height:
            self.scroll_to(y=headings, animate=False, immediate=True)

    def action_along(self, steps: int) -> None:
        if self.cursor:
            row = [place for place in self.places if place.top == self.cursor.top]
            self.move_to(row[max(0, min(row.index(self.cursor) + steps, len(row) - 1))])
