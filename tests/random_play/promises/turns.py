from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tests.random_play.promises.promise import Promise


class _Turn(NamedTuple):
    second: int
    unit_id: str


@dataclass(frozen=True)
class _Round:
    at: tuple[int, _Turn] | None = None
    """The number of the round, and the present turn."""
    had: frozenset[_Turn] = frozenset()
    due: frozenset[_Turn] = frozenset()
    """The turns of those who have been able to act ever since the round began, or since they arrived."""


@dataclass
class _Account:
    """Of one battle. Undo and redo move through it as they do through the battle's log."""

    now: _Round = field(default_factory=_Round)
    earlier: list[_Round] = field(default_factory=list)
    undone: list[_Round] = field(default_factory=list)


class OneTurnARound(Promise):
    """Each unit has one turn a round."""

    number = 4

    def __init__(self):
        self._accounts = {}

    def faults(self, game, step):
        self._accounts = {key: self._accounts.get(key, _Account()) for key in step.after.battles}
        changed = (key for key, each in step.before.places.items() if step.after.places.get(key, each) is not each)
        return iter([fault for key in changed if key in self._accounts for fault in self._in(game, key, step)])

    def _in(self, game, battle_id, step):
        account, deed = self._accounts[battle_id], step.deed if step.subject == battle_id else None
        before, at = (_position(each.records[battle_id]) for each in (step.before, step.after))
        able = _able(step.after, battle_id)
        account.now = replace(account.now, due=account.now.due & able)
        if at is None or (before and deed and deed.name == "initiative" and deed.inputs.get("all")):
            self._accounts[battle_id] = _Account()  # Nobody has the turn, or the GM has begun the order afresh.
        elif step.way_back:
            if at != before:
                _go_back(account, step.way_back, at, able)
        elif at != before or (deed and deed.name == "next" and not step.is_refused):
            account.earlier.append(account.now)
            account.undone.clear()
            if before and step.actor != game.gm.name and _is_hidden(step.before, battle_id, before[1]):
                account.now = _Round(at, frozenset([at[1]]))  # A turn that was shown early has ended with this one.
            elif before is None or at[0] != before[0]:
                yield from self._new_round(account, battle_id, step, before, at)
            else:
                yield from self._new_turn(account, battle_id, step, before[1], at)
        else:
            account.now = replace(account.now, due=_due_after(step, battle_id, account.now.due, at[1].second))

    def _new_round(self, account, battle_id, step, before, at):
        last, units = account.now, step.after.places[battle_id].units
        # One who comes round just as the round turns may rightly have been passed over.
        account.now = _Round(at, frozenset([at[1]]), _able(step.after, battle_id) & _able(step.before, battle_id))
        if before and not (step.deed and step.deed.name == "end-round"):
            self.has_compared |= bool(last.due)
            for turn in sorted(last.due - last.had):
                yield f"{units[turn.unit_id].name} could act all through round {before[0]}, and had no turn in it."

    def _new_turn(self, account, battle_id, step, last_turn, at):
        (number, turn), had = at, account.now.had
        self.has_compared = True
        if step.deed and step.deed.name == "step-in":
            had -= {last_turn}  # The delayed turn is taken just ahead of this one, which must then be given again.
        elif turn in had or turn == last_turn:
            yield f"{step.after.places[battle_id].units[turn.unit_id].name} has a second turn in round {number}."
        account.now = _Round(at, had | {turn}, account.now.due)


def _position(battle):
    return (battle["round"], _Turn(battle["second"], battle["turn"])) if battle["turn"] else None


def _is_hidden(snapshot, battle_id, turn):
    holder = snapshot.places[battle_id].units.get(turn.unit_id)
    return holder is not None and holder.is_hidden


def _able(snapshot, battle_id):
    units = snapshot.places[battle_id].units
    return frozenset(_Turn(second, key) for key, each in units.items() if each.can_act for second in each.seconds)


def _go_back(account, way, at, able):
    source, other = (account.earlier, account.undone) if way == "undo" else (account.undone, account.earlier)
    other.append(account.now)
    found = source.pop() if source else _Round()
    account.now = replace(found, due=found.due & able) if found.at == at else _Round()


def _due_after(step, battle_id, due, second):
    """A newcomer has a turn in the round in which it arrives. A wing that fires together uses up its turns."""
    then, now = (each.places[battle_id].units for each in (step.before, step.after))
    if step.activity == "reinforce":
        return due | {
            each for each in _able(step.after, battle_id) if each.unit_id not in then and each.second >= second
        }
    if step.deed and step.deed.name == "fire":
        return frozenset(each for each in due if not now[each.unit_id].is_turn_used)
    return due
