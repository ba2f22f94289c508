"""One field while it is being typed into. Every key is saved."""

from typing import Any

from sheets.core.errors import Fault, Malformed, Refusal
from sheets.core.numbers import with_plain_minus
from sheets.core.paths import Path, dotted
from sheets.core.sums import Sum, typed_sum
from sheets.editing.draft import Sums
from sheets.editing.form_model import FormModel


class TypedField(Sums):
    def __init__(self, model: FormModel, path: Path, run: str = "") -> None:
        """Edits that name the same `run`, as the taps on one stepper do, are undone together."""
        self._model, self.path, self._run = model, path, run
        self._original = self._saved = model.value(path)
        self.sum: Sum | None = None
        """What the text works out to, in a running total."""

    def __eq__(self, other: object) -> bool:
        if self._run and isinstance(other, TypedField):
            return (self._run, self.path) == (other._run, other.path)
        return self is other

    def __hash__(self) -> int:
        return hash(self.path)

    def save(self, text: str) -> None:
        """Refuses text that is not valid, and the value from before the typing then stands."""
        try:
            meant = self._meant_by(text)
            self.is_adding = self.sum is not None and _has_a_sign(text)
            self._model.set(self.path, meant, self)
        except Malformed:
            if self._model.value(self.path) != self._original:  # Emptying an empty field would make its group.
                self._model.set(self.path, self._original, self)
            raise
        finally:
            self._saved = self._model.value(self.path)
        if self.is_adding and None not in (meant, self._saved):  # The save may have met another's sum.
            self._original += self._saved - meant

    def _meant_by(self, text: str) -> Any:
        field, self.sum = self._model.field(self.path), None
        if field.is_running_total:
            self._take_in_outside_change(text)
            try:
                self.sum = typed_sum(self._model.field(self.path), self._original, text)
            except Refusal as refusal:
                raise Malformed([Fault(dotted(self.path), str(refusal))]) from None
        if self.sum is None:
            return text
        # A sign alone changes nothing yet, and must not turn an empty field into 0.
        return self.sum.result if any(map(str.isdigit, text)) else self._original

    def _take_in_outside_change(self, text: str) -> None:
        """What is being added counts on top of what another has just added.

        A plain number would replace that, so it is left to the merge, which tells both people.
        """
        if _has_a_sign(text) and not any(isinstance(step, int) for step in self.path):
            self._model.catch_up()
        now = self._model.value(self.path)
        if None not in (now, self._saved, self._original):
            self._original += now - self._saved


def _has_a_sign(text: str) -> bool:
    return with_plain_minus(text).lstrip().startswith(("+", "-"))
