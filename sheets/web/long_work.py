"""Long work that the server does a slice at a time, so that the players' taps are answered in between."""

import time
from dataclasses import dataclass

from sheets.engine.questions import LongWork

_SECONDS_A_SLICE = 0.1


@dataclass
class Underway:
    """The page asks for each further slice, so the work stops if it is closed."""

    work: LongWork
    done: int = 0
    total: int = 1
    result: object = None

    def go_on(self) -> bool:
        """Gives whether it has finished."""
        deadline = time.monotonic() + _SECONDS_A_SLICE
        try:
            while time.monotonic() < deadline:
                self.done, self.total = next(self.work.steps)
        except StopIteration as end:
            self.result = end.value
            return True
        return False
