"""What a run has done and found. It is plain data, so that the tallies of several processes can be added up."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Fault(NamedTuple):
    promise: int
    message: str
    steps: list[str]
    """Those of its game, up to the one that broke the promise."""
    game: str
    """What `--replay` takes to play that game again."""

    def told(self, most_steps=None):
        lines = [f"{number:4}. {each}" for number, each in enumerate(self.steps, 1)]
        replay = f"python scripts/random_play.py --replay {self.game} --steps {len(self.steps)}"
        return "\n".join([*lines[-(most_steps or len(lines)) :], "", self.message, "", f"To play it again: {replay}"])


@dataclass
class Tally:
    done: Counter = field(default_factory=Counter)
    refused: Counter = field(default_factory=Counter)
    """Both are by activity."""
    steps_by_kind: Counter = field(default_factory=Counter)
    compared: Counter = field(default_factory=Counter)
    """By a promise's number, the steps at which it had something to compare."""
    times_found: Counter = field(default_factory=Counter)
    """By the sort of fault."""
    faults: dict[tuple, Fault] = field(default_factory=dict)
    """Of each sort, the one with the fewest steps."""
    games: int = 0
    seconds: float = 0.0
    """Of processor time."""

    @property
    def steps(self):
        return self.done.total() + self.refused.total()

    def note(self, sort, fault, times=1):
        self.times_found[sort] += times
        if sort not in self.faults or len(fault.steps) < len(self.faults[sort].steps):
            self.faults[sort] = fault

    def shortest_fault(self, promise):
        faults = (each for each in self.faults.values() if each.promise == promise.number)
        return min(faults, key=lambda each: len(each.steps), default=None)

    def times_broken(self, promise):
        return sum(self.times_found[sort] for sort, each in self.faults.items() if each.promise == promise.number)


def added_up(tallies):
    total = Tally()
    for tally in tallies:
        for name in ("done", "refused", "steps_by_kind", "compared", "games", "seconds"):
            setattr(total, name, getattr(total, name) + getattr(tally, name))
        for sort, fault in tally.faults.items():
            total.note(sort, fault, tally.times_found[sort])
    return total


def sort_of_fault(promise, step, message):
    """Two faults are of one sort if they crash on one line, or if one deed led to one message about other units."""
    if lines := re.findall(r'File ".*", line \d+', message):
        return promise.number, lines[-1]
    names = {each.name for moment in (step.before, step.after) for each in moment.units.values()}
    names |= {step.actor, *(name for name, _ in step.received), *(each["name"] for each in step.after.records.values())}
    for name in sorted(names, key=len, reverse=True):
        message = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", message)
    gist = re.sub(r"[\W\d]+", " ", message.partition(": ")[0]).strip()[:80]
    return promise.number, step.deed.name if step.deed else step.activity, gist
