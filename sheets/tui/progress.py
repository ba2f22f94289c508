"""Runs long work off the UI thread, behind a progress bar that can be cancelled."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import ProgressBar

from sheets.core.errors import Refusal
from sheets.core.progress import Progress
from sheets.tui.dialogs import Dialog

Outcome = TypeVar("Outcome")


class _Cancelled(Exception):
    pass


@dataclass
class Ended(Message):
    outcome: object


class ProgressDialog(Dialog[Outcome | Exception], Generic[Outcome]):
    def __init__(self, title: str, job: Callable[[Progress], Outcome]) -> None:
        super().__init__(title, "Esc cancels")
        self._job, self._cancel = job, Event()
        self._done, self._total = 0, 0

    def compose_body(self) -> ComposeResult:
        yield ProgressBar(show_eta=False)

    def on_mount(self) -> None:
        self.set_interval(
            0.1, lambda: self.query_one(ProgressBar).update(total=self._total or None, progress=self._done)
        )
        self.run_worker(self._work, thread=True)

    def on_unmount(self) -> None:
        self._cancel.set()

    def _work(self) -> None:
        try:
            self.post_message(Ended(self._job(self._report)))
        except _Cancelled:
            self.post_message(Ended(None))
        except (Refusal, OSError) as error:
            self.post_message(Ended(error))

    def _report(self, done: int, total: int) -> None:
        self._done, self._total = done, total
        if self._cancel.is_set():
            raise _Cancelled

    def on_ended(self, message: Ended) -> None:
        self.dismiss(message.outcome)  # type: ignore[arg-type]

    def action_close(self) -> None:
        """The dialog stays until the job has stopped, so that what it reports is true."""
        self._cancel.set()
