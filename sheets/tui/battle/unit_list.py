"""A battle's units in their order, each with its side, a bar and its state."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.cells import cell_len

from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import KEEPS_DAMAGE_LEGEND, keeps_damage_sign, state_line, states_of
from sheets.systems.battle.initiative import shown_initiative
from sheets.terminal.lines import Line, Role, Span, clipped, fitted, flowed, gap, wrapped
from sheets.terminal.meters import bar
from sheets.tui.lines_view import CursorSpot, LinesView

# In the browser's order, so that a side looks the same on every screen.
_SIDE_MARKS: tuple[tuple[str, Role], ...] = (
    ("●", "side-0"),
    ("▲", "side-1"),
    ("■", "side-2"),
    ("◆", "side-3"),
    ("▼", "side-4"),
    ("✚", "side-5"),
)
_BEFORE_THE_NAME = 6
_LEAST_NAME, _LEAST_STATE = 14, 21
_WIDE_LIST = 56


def _shortened(name: str, width: int) -> str:
    """The end is kept, since the copies of a design differ only in the number there."""
    start, end = name[:-2], name[-2:]
    return name if cell_len(name) <= width else clipped(start, width - cell_len(end)) + end


class UnitList(LinesView):
    SHOWS_RESTING_CURSOR = True
    units: Sequence[Combatant] = ()
    side_numbers: Mapping[str, int] = {}
    headline = ""

    def build(self) -> Iterable[Line]:
        yield from wrapped([Span(self.headline, "title")], self.text_width) if self.headline else ()
        yield from self._rows()
        yield from self._legend()

    def _rows(self) -> Iterator[Line]:
        bar_width = 10 if self.text_width >= _WIDE_LIST else 5
        room = self.text_width - _BEFORE_THE_NAME - bar_width - 2
        longest = max((cell_len(unit.name + keeps_damage_sign(unit)) for unit in self.units), default=0)
        name_width = min(longest, max(room - _LEAST_STATE, _LEAST_NAME))
        for unit in self.units:
            has_turn, mark, standing = unit.table.turn == unit.id, keeps_damage_sign(unit), unit.standing
            name = fitted(_shortened(unit.name, name_width - len(mark)) + mark, name_width)
            left, whole = 0 if unit.is_out else standing.left or 0, standing.whole or 0
            name_role: Role = "title" if has_turn else "plain"
            state_role: Role = "warning" if states_of(unit) else "label"
            if unit.is_out:
                name_role, state_role = "faint", "error"
            yield [
                Span(f"{'▶' if has_turn else ' '}{shown_initiative(unit):>2} ", "title" if has_turn else "label"),
                self._side_mark(unit.side),
                gap(1),
                Span(name, name_role, unit.id),
                gap(1),
                *(bar(left, whole, bar_width) if whole > 0 else [gap(bar_width)]),
                Span(f" {clipped(state_line(unit), max(room - name_width, 1))}", state_role),
            ]

    def _side_mark(self, side: str) -> Span:
        return Span(*_SIDE_MARKS[self.side_numbers[side] % len(_SIDE_MARKS)])

    def _legend(self) -> list[Line]:
        sides = sorted({unit.side for unit in self.units}, key=self.side_numbers.__getitem__)
        pieces = [
            [self._side_mark(side), Span(f" {clipped(side or 'No side', self.text_width - 2)}", "label")]
            for side in (sides if any(sides) else ())
        ]
        if any(map(keeps_damage_sign, self.units)):
            pieces.append([Span(clipped(KEEPS_DAMAGE_LEGEND, self.text_width), "faint")])
        return [[], *flowed(pieces, self.text_width, between=2)] if pieces else []

    def select(self, unit_id: str) -> None:
        if place := next((each for each in self.places if each.target == unit_id), None):
            self.move_to(place)

    def place_at(self, x: int, y: int) -> CursorSpot | None:
        """A click anywhere in a unit's row chooses it."""
        return next((each for each in self.places if each.top == y), None)
