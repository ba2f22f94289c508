"""Where an action gets its dice, and where it says what happened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sheets.core.dice import Dice, Roller
from sheets.core.errors import Refusal
from sheets.core.words import counted

_AGAIN = "Nothing there to hit on"
_MOST_FACES_TOLD = 12


class OutOfDice(Refusal):
    def __init__(self, used: int, sides: int, purpose: str, in_full: str = "") -> None:
        self.wanted_in_full = f"a d{sides} {in_full or purpose}"
        super().__init__(f"Too few dice. After {counted(used, 'die', 'dice')}, the next is a d{sides} {purpose}.")


class Referee:
    is_listening = True
    """If not, nothing need be put into words."""

    def __init__(self, own_dice: Sequence[int] = (), roller: Roller | None = None) -> None:
        """The table's own dice are used first. Without a roller, running out of them is refused."""
        self._own, self._used, self._roller = own_dice, 0, roller
        self.steps: list[str] = []
        self.open_steps: list[str] = []
        """Those that give away no figure of the target, and so may be told to the player who acts."""
        self.faces: list[int] = []
        self.results: dict[str, int] = {}
        """For scripts, such as the total of a roll."""

    @property
    def has_used_own_dice(self) -> bool:
        return self._used > 0

    def say(self, step: str) -> None:
        self.steps.append(step)

    def add(self, more: str) -> None:
        """Goes on with the last step."""
        self.say(f"{self.steps.pop()} {more}" if self.steps else more)

    def say_openly(self, step: str, in_full: str = "") -> None:
        """`in_full` is for the GM, if she is told more."""
        if self.is_listening:
            self.say(in_full or step)
            self.open_steps.append(step)

    def add_openly(self, more: str) -> None:
        if self.is_listening:
            self.add(more)
            self.open_steps.append(f"{self.open_steps.pop()} {more}" if self.open_steps else more)

    def faces_since(self, first: int) -> str:
        faces = self.faces[first:]
        return ", ".join(map(str, faces[:_MOST_FACES_TOLD])) + "…" * (len(faces) > _MOST_FACES_TOLD)

    @contextmanager
    def about(self, name: str) -> Iterator[None]:
        """Each step inside is said of this unit."""
        first = len(self.steps)
        try:
            yield
        finally:
            self.steps[first:] = [f"{name}: {step}" if name else step for step in self.steps[first:]]

    def say_rolled_again(self, face: int) -> None:
        """A run of rerolls is one step."""
        run = self.steps.pop().removesuffix(".") + "," if self.steps and self.steps[-1].startswith(_AGAIN) else _AGAIN
        self.say(f"{run} {face}.")

    def roll(self, sides: int, purpose: str, in_full: str = "") -> int:
        """The purpose gives away no figure of the target. `in_full` is for the GM, if she is told more."""
        self.faces.append(self._next_face(sides, purpose, in_full))
        return self.faces[-1]

    def _next_face(self, sides: int, purpose: str, in_full: str) -> int:
        if self._used == len(self._own):
            if self._roller is None:
                raise OutOfDice(self._used, sides, purpose, in_full)
            return self._roller(sides)
        face = self._own[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise Refusal(f"Die {self._used} is a {face}, but it is a d{sides} {purpose}.")
        return face

    def total(self, dice: Dice, purpose: str) -> int:
        return max(dice.roll(lambda sides: self.roll(sides, purpose))[0], 0)

    def check_all_used(self) -> None:
        if self._used < len(self._own):
            raise Refusal(f"Too many dice. This takes {self._used}, and {len(self._own)} were given.")
