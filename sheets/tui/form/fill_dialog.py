"""Shows some of a record's fields in a dialog, as one step of a guide."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from sheets.editing.form_model import FormModel
from sheets.engine.questions import Fill
from sheets.tui.dialogs import Dialog, plain
from sheets.tui.form.widget import Form


class FillDialog(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]

    def __init__(self, question: Fill, model: FormModel) -> None:
        super().__init__(question.title, "Type, then Enter for the next · Esc when done", "fill")
        self._question, self._model = question, model
        self._form = Form(model, question.names)

    def compose_body(self) -> ComposeResult:
        yield Static(id="status")
        yield self._form
        yield Static(id="hint")

    def on_mount(self) -> None:
        self._model.listeners.append(self._changed)
        self._changed(None)

    def on_unmount(self) -> None:
        self._model.listeners.remove(self._changed)

    def _changed(self, group: object) -> None:
        self._form.rebuild()
        self.query_one("#status", Static).update(plain(self._question.status(), "bold"))

    def on_form_hint(self, message: Form.Hint) -> None:
        message.stop()
        self.query_one("#hint", Static).update(message.text, layout=False)

    def on_form_finished(self) -> None:
        self.finish(True)
