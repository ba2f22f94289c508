"""Rolling one number of a sheet. Its rule set says with which dice."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.core.value import Number
from sheets.engine.action import Action, Who
from sheets.engine.inputs import labelled, whole
from sheets.engine.referee import Referee


@dataclass(frozen=True)
class Roll:
    title: str
    stat: Stat
    dice: Callable[[Referee, str], int]
    """Takes the purpose, and gives what the dice come to."""
    is_main: bool = False
    """It is always on the play screen."""
    is_under: bool = False
    """The dice must come to the stat or less, where others are added to it."""
    short: str = ""
    fails_on_1: bool = False
    adjust: Callable[[Referee, int], int] = lambda _referee, total: total

    def make(self, referee: Referee, dc: int | None = None) -> int:
        value, first = self.stat.value, len(referee.faces)
        if not self.stat.applies:
            raise Refusal(f"{self.title} cannot be rolled. {value.formula}")
        total = self.dice(referee, f"for {self.title}")
        faces = referee.faces_since(first)
        if self.is_under:
            assert isinstance(value, Number)
            referee.say(f"{self.title}: {faces} against {int(value)}, {'passed' if value >= total else 'failed'}.")
            return total
        if isinstance(value, Number):
            referee.say(f"{self.title}: {total + int(value)}, from {faces} and {int(value):+}.")
            total = self.adjust(referee, total + int(value))
        else:
            referee.say(f"{self.title}: {total}, from {value.amount}{f' rolling {faces}' * bool(faces)}.")
        if self.fails_on_1 and faces == "1":
            referee.add("A natural 1 fails.")
        elif dc is not None:
            referee.add(f"That {'meets' if total >= dc else 'is short of'} {dc}.")
        return total


def plain_die(sides: int) -> Callable[[Referee, str], int]:
    return lambda referee, purpose: referee.roll(sides, purpose)


def dice_rolls(sheet: Sheet) -> dict[str, Roll]:
    """Every stat that is itself dice."""
    return {
        key: Roll(stat.title, stat, _thrown(stat.value.amount))
        for key, stat in sheet.stats.items()
        if isinstance(stat.value.amount, Dice)
    }


def _thrown(dice: Dice) -> Callable[[Referee, str], int]:
    return lambda referee, purpose: referee.total(dice, purpose)


def roll_action(rolls: Mapping[str, Roll], aliases: Mapping[str, str]) -> Action:
    def roll(referee: Referee, stat: str, dc: int | None) -> None:
        referee.results["total"] = rolls[stat].make(referee, dc)
        if rolls[stat].stat.value.is_worked_out:
            referee.say(f"{rolls[stat].stat.figure} = {rolls[stat].stat.value.formula}")

    titles = {key: each.title for key, each in rolls.items()}
    inputs = {
        "stat": labelled("Roll", titles, "Any skill, save, check, attack or damage.", example=next(iter(rolls)))
        | {"x-aliases": aliases},
        "dc": whole("Against", -100, 1000, about="A DC or target number, if you know it."),
    }
    return Action("roll", "Roll", roll, inputs, by=Who.PLAYER, rolls=True)
