"""A scrolling view of styled lines, with a cursor that moves among the pieces that have a target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, get_args

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sheets.terminal.lines import Line, Role

_SPARE_LINES = 3


@dataclass(slots=True)
class CursorSpot:
    target: object
    top: int
    bottom: int
    left: int
    right: int

    def distance_across(self, x: int) -> int:
        return max(self.left - x, x - self.right + 1, 0)


class LinesView(ScrollView, can_focus=True):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"lines--{role}" for role in (*get_args(Role), "cursor", "resting")}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "climb(-1)", "Up", show=False),
        Binding("down", "climb(1)", "Down", show=False),
        Binding("left", "step(-1)", "Left", show=False),
        Binding("right", "step(1)", "Right", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("pagedown", "page(1)", "Page down", show=False),
        Binding("home", "jump(0)", "First", show=False),
        Binding("end", "jump(-1)", "Last", show=False),
        Binding("enter", "choose", "Choose", show=False),
    ]
    SHOWS_RESTING_CURSOR: ClassVar[bool] = False
    PAINTS_ONLY_CHANGES: ClassVar[bool] = False
    """It suits a view that is rebuilt on every key, and whose lines are cheap to ask for."""

    @dataclass
    class Chosen(Message):
        target: object

    @dataclass
    class Moved(Message):
        target: object

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.places: list[CursorSpot] = []
        self.cursor: CursorSpot | None = None
        self._drawn_width = 0
        self._offered_width = 0
        self._tallest = 0
        self._may_have_changed = False
        self._painted: dict[int, list[tuple[str, str]]] = {}
        self._styles: dict[str, Style] = {}

    @property
    def target(self) -> object:
        return self.cursor.target if self.cursor else None

    @property
    def text_width(self) -> int:
        return max((self._offered_width or self.size.width) - self.styles.scrollbar_size_vertical, 20)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """In a dialog, it is as tall as its lines. It never shrinks, or what is beneath it would jump about."""
        if width != self._offered_width:
            self._offered_width, self._tallest = width, 0
            self.rebuild()
        self._tallest = max(self._tallest, len(self.lines))
        return self._tallest

    def build(self) -> Iterable[Line]:
        raise NotImplementedError

    def line_at(self, y: int) -> Line:
        return self.lines[y]

    def rebuild(self) -> None:
        """Keeps the cursor on the same thing, or failing that near the same spot."""
        old, self._drawn_width = self.cursor, self.text_width
        self.lines = list(self.build())
        self.places, width = _places_and_width(self.lines)
        self.virtual_size = self._steady(width, len(self.lines))
        self.cursor = self.places[0] if self.places else None
        if old and self.places:
            wanted = _identity(old.target)
            same = [place for place in self.places if _identity(place.target) == wanted]
            self.cursor = min(same or self.places, key=lambda p: (abs(p.top - old.top), p.distance_across(old.left)))
        if self.PAINTS_ONLY_CHANGES:
            self._may_have_changed = True
            self.check_idle()
        else:
            self.refresh()

    def _steady(self, width: int, height: int) -> Size:
        """Each change of size lays the whole screen out again, so a long view keeps a few spare lines."""
        if not self.PAINTS_ONLY_CHANGES:
            return Size(width, height)
        is_near = self.size.height < height <= self.virtual_size.height <= height + _SPARE_LINES
        room = self.size.width - self.styles.scrollbar_size_vertical
        return Size(max(width, room), self.virtual_size.height if is_near else height)

    def on_idle(self) -> None:
        """By now, whoever rebuilt it has also finished moving its cursor."""
        if self._may_have_changed:
            self._may_have_changed = False
            width, height = self.size
            if changed := [Region(0, y, width, 1) for y in range(height) if self._pieces(y) != self._painted.get(y)]:
                self.refresh(*changed)

    def on_resize(self) -> None:
        if self.text_width != self._drawn_width:
            self.rebuild()
            if self.cursor and self.SHOWS_RESTING_CURSOR:
                self.bring_into_view(self.cursor)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        self._painted[y] = pieces = self._pieces(y)
        for role in {role for _, role in pieces} - self._styles.keys():
            self._styles[role] = self.get_component_rich_style(f"lines--{role}")
        strip, left = Strip([Segment(text, self._styles[role]) for text, role in pieces]), self.scroll_offset.x
        return strip.crop_extend(left, left + self.size.width, self.rich_style)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles = {}

    def _pieces(self, y: int) -> list[tuple[str, str]]:
        """The texts on a row of the screen, with their roles."""
        y += self.scroll_offset.y
        cursor = self.cursor if self.cursor and self.cursor.top <= y <= self.cursor.bottom else None
        pieces = []
        for span in self.line_at(y) if y < len(self.lines) else ():
            role: str = span.role
            if cursor and span.target is cursor.target and role != "caret":
                if self.has_focus:
                    role = "cursor"
                elif self.SHOWS_RESTING_CURSOR:
                    role = "resting"
            pieces.append((span.text, role))
        return pieces

    def move_to(self, place: CursorSpot) -> None:
        self.cursor = place
        self.bring_into_view(place)

    def bring_into_view(self, place: CursorSpot) -> None:
        # The first and last stops bring whatever lies beyond them into view.
        height = max(self.size.height, 1)
        top = max(place.bottom - height + 1, 0) if place.top == self.places[0].top else max(place.top - 1, 0)
        bottom = min(len(self.lines), top + height) if place.top == self.places[-1].top else place.bottom + 2
        left = 0 if place.right <= self.size.width else place.left
        self.scroll_to_region(Region(left, top, place.right - left, bottom - top), animate=False, immediate=True)
        self.refresh()
        self.post_message(self.Moved(place.target))

    def action_climb(self, direction: int) -> None:
        here = self.cursor
        if here is None:
            self.scroll_relative(y=direction, animate=False)
            return
        beyond = [place for place in self.places if (place.top - here.top) * direction > 0]
        if not beyond:
            self.past_the_end(direction)
            return
        x = min((here.left + here.right) // 2, here.left + 3)
        self.move_to(min(beyond, key=lambda place: (abs(place.top - here.top), place.distance_across(x))))

    def past_the_end(self, direction: int) -> None:
        self.scroll_relative(y=direction, animate=False)

    def action_step(self, direction: int) -> None:
        if self.cursor:
            self.move_to(self.places[(self.places.index(self.cursor) + direction) % len(self.places)])

    def action_page(self, direction: int) -> None:
        distance = direction * (self.size.height - 1)
        y = (self.cursor.top if self.cursor else 0) + distance
        self.scroll_relative(y=distance, animate=False, immediate=True)
        visible = range(self.scroll_offset.y, self.scroll_offset.y + self.size.height)
        if in_view := [place for place in self.places if place.top in visible]:
            self.move_to(min(in_view, key=lambda place: abs(place.top - y)))

    def action_jump(self, index: int) -> None:
        if self.places:
            self.move_to(self.places[index])

    def action_choose(self) -> None:
        if self.cursor:
            self.post_message(self.Chosen(self.cursor.target))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (y := offset.y + self.scroll_offset.y) >= len(self.lines):
            return
        if place := self.place_at(offset.x + self.scroll_offset.x, y):
            self.clicked(place)

    def place_at(self, x: int, y: int) -> CursorSpot | None:
        for span in self.line_at(y):
            x -= cell_len(span.text)
            if x < 0:
                return next((p for p in self.places if p.target is span.target and p.top <= y <= p.bottom), None)
        return None

    def clicked(self, place: CursorSpot) -> None:
        self.move_to(place)
        self.action_choose()


def _identity(target: object) -> object:
    """A stat is made anew with every edit, but keeps its key."""
    return getattr(target, "key", target)


def _places_and_width(lines: Sequence[Line]) -> tuple[list[CursorSpot], int]:
    places: list[CursorSpot] = []
    width = 0
    for y, line in enumerate(lines):
        x = 0
        for span in line:
            start, x = x, x + (len(span.text) if span.text.isascii() else cell_len(span.text))
            if span.target is None:
                continue
            if places and places[-1].target is span.target and places[-1].bottom >= y - 1:
                places[-1].bottom, places[-1].right = y, max(places[-1].right, x)
            else:
                places.append(CursorSpot(span.target, y, y, start, x))
        width = max(width, x)
    return places, width
