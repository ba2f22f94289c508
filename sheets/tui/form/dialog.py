"""A few fields in a dialog, with a live preview. Enter goes ahead."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Static

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.fields import Field
from sheets.editing.form_model import FormModel
from sheets.engine.questions import Enter
from sheets.terminal.lines import Span
from sheets.tui.dialogs import Dialog, reason_for
from sheets.tui.form.widget import Form
from sheets.tui.paragraphs import Paragraphs

Outcome = TypeVar("Outcome")
Values = dict[str, Any]
_HINT_LINES = 2


class QuickForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", show=False),
        Binding("escape", "screen.close", show=False, priority=True),
    ]

    class Submitted(Message):
        pass

    def action_submit(self) -> None:
        if not self.mistakes:
            self.post_message(self.Submitted())


class FormDialog(Dialog[Outcome], Generic[Outcome]):
    def __init__(
        self,
        title: str,
        form: Field,
        values: Values,
        accept: Callable[[Values], Outcome],
        preview: Callable[[Values], list[str]] | None = None,
    ) -> None:
        """`accept` and `preview` may refuse, and the dialog then stays open with the reason."""
        keys = "↑↓ move · type or Space to change · Enter does it · Esc cancels"
        super().__init__(title, keys, "form")
        self._accept, self._preview = accept, preview or (lambda _: [])
        self._model = FormModel(form, clean(form, values), self._changed)
        self._form = QuickForm(self._model, list(form.children))

    def compose_body(self) -> ComposeResult:
        yield self._form
        yield Static(id="hint")
        yield Paragraphs()

    def on_mount(self) -> None:
        self._changed(None)

    def _changed(self, group: object) -> None:
        self._form.rebuild()
        try:
            self._show_beneath([Span(line) for line in self._preview(self._model.values)])
        except Refusal as refusal:
            self._show_refusal(refusal)

    def _show_refusal(self, error: Refusal | OSError) -> None:
        self._show_beneath([Span(line, "error") for line in reason_for(error).split("\n")])

    def _show_beneath(self, paragraphs: list[Span]) -> None:
        beneath = self.query_one(Paragraphs)
        beneath.display = bool(paragraphs or beneath.size.height)
        beneath.show(*paragraphs)
        self._fit_to_the_screen()

    def _fit_to_the_screen(self) -> None:
        """The preview may take whatever room the fields leave."""
        room = self.room - _HINT_LINES
        most_fields = room * 3 // 5
        fields = min(max(self._form.size.height, len(self._form.lines)), most_fields)
        self._form.styles.max_height = most_fields
        self.query_one(Paragraphs).styles.max_height = room - fields

    def on_form_hint(self, message: Form.Hint) -> None:
        self.query_one("#hint", Static).update(message.text, layout=False)

    def on_quick_form_submitted(self) -> None:
        try:
            self.finish(self._accept(self._model.values))
        except (Refusal, OSError) as error:
            self._show_refusal(error)


def dialog_for(question: Enter) -> FormDialog[Any]:
    return FormDialog(question.title, question.form, question.values, question.accept, question.preview)
