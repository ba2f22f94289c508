"""Rolling one number of a sheet. Its rule set says with which dice."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.panels import Panel
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Number
from sheets.engine.action import Action, When, Who
from sheets.engine.events import Rolled, Throw
from sheets.engine.inputs import labelled, rare, whole
from sheets.engine.referee import Referee, RefereedUnit

Die: TypeAlias = Callable[[Referee, str, RefereedUnit], int]
"""Takes the purpose and the unit that rolls, and gives what the dice come to."""


class Roll(NamedTuple):
    title: str
    stat: Stat
    die: Die | Dice
    is_main: bool = False
    """It is always on the play screen."""
    is_under: bool = False
    """The dice must come to the stat or less, where others are added to it."""
    short: str = ""
    fails_on_1: bool = False
    is_a_save: bool = False
    """Even someone who is helpless rolls it."""
    adjust: Callable[[Referee, int], int] | None = None
    """Gives the total that counts, and tells why if that is another."""
    then: Callable[[Referee, int], None] | None = None
    """What the rules do with the total."""
    check_panel: Panel | None = None
    """For a skill or an ability check, one of `CHECK_PANELS`."""

    def make(self, referee: Referee, unit: RefereedUnit, dc: int | None = None, with_working: bool = False) -> int:
        value = self.stat.value
        if not self.stat.applies:
            raise Refusal(f"{self.title} cannot be rolled. {value.formula}")
        throw = self._throw(referee, unit)
        working = f"{self.stat.figure} = {value.formula}" if with_working and value.is_worked_out else ""
        told = partial(Rolled, unit.id, self.title, throw, working=working)
        if self.is_under:
            assert isinstance(value, Number)
            referee.tell(told(against=int(value), is_under=True, has_passed=value >= throw.total))
            return throw.total
        bonus = int(value) if isinstance(value, Number) else None
        total, is_fumbled = throw.total + (bonus or 0), self.fails_on_1 and throw.total == 1
        if self.adjust:
            referee.tell(told(bonus))
            total = self.adjust(referee, total)
            if dc is not None:
                verdict = "That meets DC {dc}." if total >= dc else "That is short of DC {dc}."
                referee.note(unit, verdict, joins=True, dc=dc)
        else:
            meets_the_dc = None if dc is None else total >= dc
            referee.tell(told(bonus, dc, has_passed=False if is_fumbled else meets_the_dc))
        if is_fumbled:
            referee.note(unit, "A natural 1 always fails.")
        if self.then:
            self.then(referee, total)
        return total

    def _throw(self, referee: Referee, unit: RefereedUnit) -> Throw:
        purpose, first = f"for {self.title}", len(referee.faces)
        if isinstance(self.die, Dice):
            return referee.throw(self.die, purpose, unit)
        return referee.thrown_since(first, self.die(referee, purpose, unit))


def plain_die(sides: int) -> Die:
    return lambda referee, purpose, by: referee.roll(sides, purpose, by)


def dice_rolls(sheet: Sheet) -> dict[str, Roll]:
    """Every stat that is itself dice."""
    return {
        key: Roll(stat.title, stat, stat.value.amount)
        for key, stat in sheet.stats.items()
        if isinstance(stat.value.amount, Dice)
    }


def roll_action(unit: RefereedUnit, rolls: Mapping[str, Roll], aliases: Mapping[str, str]) -> Action:
    def roll(referee: Referee, stat: str, dc: int | None) -> None:
        referee.results["total"] = rolls[stat].make(referee, unit, dc, with_working=True)

    titles = {key: each.title for key, each in rolls.items()}
    inputs = {
        "stat": labelled("Roll", titles, "Any skill, save, check, attack or damage.", example=next(iter(rolls)))
        | {"x-aliases": aliases},
        "dc": rare(whole("Against", -100, 1000, about="A DC or target number, if you know it.")),
    }
    return Action("roll", "Roll", roll, inputs, when=When.IN_A_TURN, by=Who.PLAYER, rolls=True)
