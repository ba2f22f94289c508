"""The text in a cell while it is being typed."""

from dataclasses import dataclass

from rich.cells import cell_len

from sheets.editing.typed_field import TypedField
from sheets.terminal.lines import Line, Span, clipped, gap, width_of
from sheets.tui.form.slots import Slot


@dataclass(eq=False)
class TypedText:
    slot: Slot
    field: TypedField
    text: str
    caret: int
    arrows_leave: bool
    """As in a spreadsheet, the arrows leave a number that was typed over."""

    def insert(self, characters: str) -> None:
        self.text = self.text[: self.caret] + characters + self.text[self.caret :]
        self.caret += len(characters)

    def press(self, key: str) -> bool:
        """Edits the text by the key. Gives False if the key is not one for editing."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        carets = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        cuts = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+u": ("", after),
            "ctrl+w": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        if key in cuts:
            self.text, self.caret = "".join(cuts[key]), len(cuts[key][0])
        elif key in carets and not self.arrows_leave:
            self.caret = max(0, min(carets[key], len(self.text)))
        else:
            return False
        return True

    def spans(self, width: int) -> Line:
        """The text, scrolled so that the caret is in view."""
        before, under = (
            self.text[max(self.caret - width, 0) : self.caret],
            self.text[self.caret : self.caret + 1] or " ",
        )
        while before and cell_len(before + under) > width:
            before = before[1:]
        line = [Span(clipped(before, width), "moved"), Span(clipped(under, 2), "caret")]
        room = width - width_of(line)
        line.append(Span(clipped(self.text[self.caret + 1 :], room) if room > 0 else "", "moved"))
        return [*line, Span(gap(width - width_of(line)).text, "moved")]
