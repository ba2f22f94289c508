"""Where an action gets its dice, and where it tells what happened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeAlias

from msgspec.structs import replace

from sheets.core.dice import Dice, Roller
from sheets.core.errors import Refusal
from sheets.core.words import counted
from sheets.engine.events import Acted, Audience, Damaged, Event, Healed, Loss, Note, Spent, Standing, Stands, Throw

_MOST_FACES_KEPT = 12


class RefereedUnit(Protocol):
    """A unit, as far as a referee needs to know it."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def standing(self) -> Standing: ...


Part: TypeAlias = int | str | RefereedUnit | list[Any]
"""What fills a place in a note's template. A unit, or a list of them, is given as itself and never by name."""


class OutOfDice(Refusal):
    def __init__(self, used: int, die: str) -> None:
        self.die = die
        super().__init__(f"Too few dice. After {counted(used, 'die', 'dice')}, the next is {die}.")


class Referee:
    is_listening = True
    """While it is false no event is made, which keeps a simulation quick."""
    looks_at_what_foes_are = True
    """It is false in a player's preview, which must not tell a foe's alignment or type before anything is spent."""

    def __init__(self, own_dice: Sequence[int] = (), roller: Roller | None = None) -> None:
        """The table's own dice are used first. Without a roller, running out of them is refused."""
        self._own, self._used, self._roller = own_dice, 0, roller
        self.events: list[Event] = []
        self.faces: list[int] = []
        self._sides: list[int] = []
        self.results: dict[str, int] = {}
        """For scripts, such as the total of a roll."""

    @property
    def has_used_own_dice(self) -> bool:
        return self._used > 0

    @property
    def actor(self) -> str:
        """The id of the unit whose action this is, if it is one unit's."""
        return self.events[0].unit if self.events and isinstance(self.events[0], Acted) else ""

    def roll(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        """`by` is the unit whose roll it is, or None for the table's own. The purpose names no unit or figure."""
        face = self.next_face(sides, purpose, by)
        self.faces.append(face)
        self._sides.append(sides)
        return face

    def next_face(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        if self._used == len(self._own):
            if self._roller is None:
                raise OutOfDice(self._used, self.described(sides, purpose, by))
            return self._roller(sides)
        face = self._own[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise Refusal(f"Die {self._used} is a {face}, but it is {self.described(sides, purpose, by)}.")
        return face

    def described(self, sides: int, purpose: str, by: RefereedUnit | None) -> str:
        whose = f"{by.name}'s" if by and by.id != self.actor else "a"
        return f"{whose} d{sides} {purpose}"

    def total(self, dice: Dice, purpose: str, by: RefereedUnit | None) -> int:
        return max(dice.roll(lambda sides: self.roll(sides, purpose, by))[0], 0)

    def throw(self, dice: Dice, purpose: str, by: RefereedUnit | None) -> Throw:
        first = len(self.faces)
        return self.thrown_since(first, self.total(dice, purpose, by), dice)

    def thrown_since(self, first: int, total: int, dice: Dice | None = None) -> Throw:
        """`first` is how many `faces` there were before these dice."""
        if not self.is_listening:
            return Throw(total)
        last = first + _MOST_FACES_KEPT
        faces = tuple(zip(self._sides[first:last], self.faces[first:last], strict=True))
        return Throw(total, faces, str(dice or ""), len(self.faces) > last)

    def last_die(self) -> Throw:
        return self.thrown_since(len(self.faces) - 1, self.faces[-1] if self.faces else 0)

    def check_all_used(self) -> None:
        if self._used < len(self._own):
            raise Refusal(f"Too many dice. This takes {self._used}, and {len(self._own)} were given.")

    @contextmanager
    def listening_only_if(self, is_worth_telling: bool) -> Iterator[None]:
        """For a long stretch of which only the outcome is told. Its dice are rolled as ever."""
        was_listening, self.is_listening = self.is_listening, self.is_listening and is_worth_telling
        try:
            yield
        finally:
            self.is_listening = was_listening

    def tell(self, event: Event) -> None:
        if self.is_listening:
            self.events.append(event)

    def announce(self, unit: RefereedUnit | None, template: str, /, joins: bool = False, **parts: Part) -> None:
        """A note of something that anyone present can see."""
        if self.is_listening:
            self.events.append(note_of(unit, template, Audience.EVERYONE, joins, parts))

    def note(self, unit: RefereedUnit, template: str, /, joins: bool = False, **parts: Part) -> None:
        """A note for the GM and for the unit's player. It holds no figure of any other unit."""
        if self.is_listening:
            self.events.append(note_of(unit, template, Audience.OWNER, joins, parts))

    def confide(self, unit: RefereedUnit | None, template: str, /, joins: bool = False, **parts: Part) -> None:
        """A note for the GM alone."""
        if self.is_listening:
            self.events.append(note_of(unit, template, Audience.GM, joins, parts))

    def work_out(
        self,
        unit: RefereedUnit,
        template: str,
        /,
        joins: bool = False,
        audience: Audience = Audience.OWNER,
        **parts: Part,
    ) -> None:
        """A note that is only a step on the way to a result."""
        if self.is_listening:
            self.events.append(replace(note_of(unit, template, audience, joins, parts), is_working=True))

    def damaged(
        self,
        unit: RefereedUnit,
        amount: int,
        stopped: int = 0,
        stopped_by: str = "",
        is_nonlethal: bool = False,
        part: str = "",
        joins: bool = False,
        losses: tuple[Loss, ...] = (),
    ) -> None:
        """Called once the unit has taken it. The amount is what got through."""
        if self.is_listening:
            by = stopped_by if stopped else ""
            damaged = Damaged(unit.id, amount, unit.standing, stopped, by, is_nonlethal, part, losses, joins=joins)
            self.events.append(damaged)

    def healed(self, unit: RefereedUnit, amount: int) -> None:
        if self.is_listening:
            self.events.append(Healed(unit.id, amount, unit.standing))

    def stands(self, unit: RefereedUnit, joins: bool = False) -> None:
        if self.is_listening:
            self.events.append(Stands(unit.id, unit.standing, joins=joins))

    def spent(self, unit: RefereedUnit, what: str, amount: int, left: int, most: int | None = None) -> None:
        if self.is_listening:
            self.events.append(Spent(unit.id, what, amount, left, most))


def note_of(unit: RefereedUnit | None, template: str, audience: Audience, joins: bool, parts: dict[str, Part]) -> Note:
    facts: dict[str, int | str] = {}
    others: dict[str, tuple[str, ...]] = {}
    for name, part in parts.items():
        if isinstance(part, int | str):
            facts[name] = part if isinstance(part, str) else int(part)
        else:
            others[name] = tuple(each.id for each in part) if isinstance(part, list) else (part.id,)
    return Note(unit.id if unit else "", template, audience, facts, others, joins=joins)
