"""Small modal questions. Users' text goes in as Content, so that it is never read as markup."""

import re
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, OptionList, Static, TextArea
from textual.widgets.option_list import Option as Choice

from sheets.core.errors import Refusal, describe
from sheets.core.words import printable, squash
from sheets.engine.questions import Option

Result = TypeVar("Result")
_TALL_SCREEN = 38
_FRAME_WIDTH = 6
_TALLEST_DETAIL = 5
_LONGEST_NOTE = 45
_WIDEST_LIST, _WIDEST_MESSAGE = 72, 60


def plain(text: str, style: str = "") -> Content:
    return Content.styled(printable(text), style) if style else Content(printable(text))


def rewrite(line: Static, text: Content) -> None:
    """Sets a line of fixed size only if its text differs, since painting it on every key would slow typing."""
    if not (isinstance(line.content, Content) and line.content.is_same(text)):
        line.update(text, layout=False)


class Dialog(ModalScreen[Result | None], Generic[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close", show=False)]

    def __init__(self, title: str, keys: str, size: str = "", widest_line: int | None = None) -> None:
        """Given the `widest_line` of its contents, it is no wider than that and its title and keys need."""
        super().__init__()
        self._heading, self._keys, self._size_class, self._widest_line = title, keys, size, widest_line

    @property
    def _top_margin(self) -> int:
        """A dialog hangs from a fixed line, so that its fields stay where they are as it grows."""
        return 4 if self.app.size.height >= _TALL_SCREEN else 1

    @property
    def room(self) -> int:
        """How many lines fit inside its frame."""
        return self.app.size.height - self._top_margin - 2

    def on_resize(self) -> None:
        self.query_one(".dialog").styles.margin = (self._top_margin, 0, 0, 0)
        self._fit_to_the_screen()

    def _fit_to_the_screen(self) -> None:
        """A dialog that shares out its room among its parts does that here."""

    def compose(self) -> ComposeResult:
        with Vertical(classes=f"dialog {self._size_class}") as frame:
            frame.styles.margin = (self._top_margin, 0, 0, 0)
            if self._widest_line is not None:
                frame.styles.width = max(self._widest_line, cell_len(self._heading), len(self._keys)) + _FRAME_WIDTH
            frame.border_title = plain(self._heading)
            frame.border_subtitle = plain(self._keys)
            yield from self.compose_body()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def finish(self, result: Result | None) -> None:
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.action_close()


def _widest(options: Sequence[Option]) -> int:
    return max((cell_len(f"{each.label}  {each.note_and_price}") for each in options), default=0)


def _no_detail(value: object) -> str:
    return ""


class Detail(Static):
    """Text that follows the cursor. It never shrinks, or the dialog's foot would jump with every key."""

    _tallest = 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._tallest = max(self._tallest, super().get_content_height(container, viewport, width))
        return self._tallest


class Picker(Dialog[Option]):
    """A list that narrows as you type."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move('cursor_up')", show=False),
        Binding("down,tab", "move('cursor_down')", show=False),
        Binding("pageup", "move('page_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False),
    ]
    MOST_SHOWN, MOST_ROWS = 300, 26

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        current: object = None,
        typed: str = "",
        detail: Callable[[Any], str] | None = None,
    ) -> None:
        if detail is None and any(each.about for each in options):
            detail = _no_detail
        rows, margin = _widest(options), max((cell_len(each.group) + 2 for each in options if each.group), default=0)
        # Groups are named in a margin, unless that would cut the rows short.
        self._margin = margin if margin + rows <= _WIDEST_LIST else 0
        keys, widest = "Type to search · Enter picks · Esc cancels", min(self._margin + rows, _WIDEST_LIST)
        super().__init__(title, keys, "picker", _WIDEST_LIST if detail else widest)
        if self._margin:
            groups = list(dict.fromkeys(each.group for each in options))
            options = sorted(options, key=lambda each: groups.index(each.group))
        self._options, self._current, self.typed, self._detail = options, current, typed, detail
        self._shown: list[Option] = []

    def compose_body(self) -> ComposeResult:
        yield Input(self.typed, placeholder="Search", compact=True, select_on_focus=False)
        choices = OptionList(compact=True)
        choices.can_focus = False
        yield choices
        if self._detail:
            yield Detail(id="detail")

    def on_mount(self) -> None:
        self._fit_to_the_screen()
        self._narrow(self.typed)

    def _fit_to_the_screen(self) -> None:
        """The list keeps its height as a search narrows it. It has two rows at least, for a search may add one."""
        room = self.room - 1 - (_TALLEST_DETAIL if self._detail else 0)
        self.query_one(OptionList).styles.height = max(min(len(self._options), self.MOST_ROWS, room), 2)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if event.value != self.typed:
            self._narrow(event.value)

    def wanted(self, typed: str) -> str:
        """The part of the typed text to search for."""
        return typed

    def _narrow(self, typed: str) -> None:
        self.typed, wanted = typed, self.wanted(typed).casefold().strip()

        def closeness(option: Option) -> tuple[bool, ...]:
            label = option.label.casefold()
            is_exact = label == wanted or squash(wanted) in option.also
            is_at_the_foot = option.takes_back and not wanted
            return (
                is_at_the_foot,
                not is_exact,
                wanted not in label,
                option.is_out_of_reach,
                not label.startswith(wanted),
            )

        def is_match(option: Option) -> bool:
            text = " ".join([option.label, option.note, *option.also]).casefold()
            return squash(wanted) in option.also or all(word in text for word in wanted.split())

        matches = list(filter(is_match, self._options))
        self._shown = sorted(matches, key=closeness)[: self.MOST_SHOWN]
        at_the_foot = (each for each in self._options if each.always and each not in self._shown)
        self._shown += [each for each in at_the_foot if matches or not each.takes_back]
        choices = self.query_one(OptionList)
        choices.set_options(map(self._row, self._shown, [None, *self._shown]))
        current = (at for at, each in enumerate(self._shown) if each.value == self._current and not wanted)
        choices.highlighted = next(current, 0) if self._shown else None
        if self._detail and not self._shown:
            self.query_one("#detail", Static).update("Nothing matches.")
        elif not self._shown:
            choices.add_option(Choice("Nothing matches.", disabled=True))

    def _row(self, option: Option, above: Option | None) -> Content:
        group = "" if above and above.group == option.group else option.group
        margin = plain(set_cell_size(group, self._margin), "bold")
        label = plain(option.label, "dim" if option.is_out_of_reach else "")
        return margin + label + plain(f"  {option.note_and_price}", "dim")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._detail and event.option_index < len(self._shown):
            option = self._shown[event.option_index]
            is_whole_in_its_row = option.about == option.note and len(option.about) <= _LONGEST_NOTE
            told = filter(None, ["" if is_whole_in_its_row else option.about, self._detail(option.value)])
            self.query_one("#detail", Static).update(plain("\n".join(told)))

    async def action_move(self, action: str) -> None:
        await self.query_one(OptionList).run_action(action)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._shown[event.option_index])


class DecisionDialog(Dialog[Option]):
    def __init__(self, title: str, message: str, options: Sequence[Option]) -> None:
        widest = min(max([_widest(options), *map(cell_len, message.split("\n"))]), _WIDEST_MESSAGE)
        super().__init__(title, "Enter picks · Esc cancels", widest_line=widest)
        self._message, self._options = message, options

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._message), classes="message")
        yield OptionList(*(plain(each.label) + plain(f"  {each.note}", "dim") for each in self._options), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(self._options[event.option_index])


class CountingPicker(Picker):
    """What is typed may start with a count."""

    _COUNT = re.compile(r"([1-9][0-9]{0,3})(?:x? +|$)")
    count = 1

    def wanted(self, typed: str) -> str:
        is_a_name = any(each.label.casefold().startswith(typed.casefold()) for each in self._options)
        match = None if is_a_name else self._COUNT.match(typed)
        self.count = int(match[1]) if match else 1
        return typed[match.end() :] if match else typed


class Prompt(Dialog[Result]):
    """Asks for a line of text, and stays open with the reason if `accept` refuses it."""

    def __init__(
        self,
        title: str,
        accept: Callable[[str], Result],
        text: str = "",
        about: str = "",
        suggester: Suggester | None = None,
    ) -> None:
        super().__init__(title, "Enter accepts · Esc cancels")
        self._accept, self._text, self._about, self._suggester = accept, text, about, suggester

    def compose_body(self) -> ComposeResult:
        yield Input(printable(self._text), compact=True, suggester=self._suggester)
        yield Static(plain(self._about), id="detail")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            self.finish(self._accept(event.value))
        except (Refusal, OSError) as error:
            self.query_one("#detail", Static).update(plain(reason_for(error), "$text-error"))


class NotesDialog(Dialog[None]):
    def __init__(self, title: str, text: str, save: Callable[[str], None]) -> None:
        super().__init__(title, "Saved as you type · Esc closes", "writing")
        self._text, self._save = text, save

    def compose_body(self) -> ComposeResult:
        yield TextArea("\t".join(map(printable, self._text.split("\t"))), compact=True)

    def on_mount(self) -> None:
        area = self.query_one(TextArea)
        area.move_cursor(area.document.end)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        self._save(event.text_area.text)


def reason_for(error: Refusal | OSError) -> str:
    """The TUI knows which field is meant, so it leaves out the path."""
    faults = getattr(error, "faults", None)
    return str(faults[0].reason) if faults else describe(error)
