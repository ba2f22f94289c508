from dataclasses import dataclass, field

from tests.random_play.promises.promise import Promise

_STARTS_AFRESH = ("initiative", "end-round", "step-in")
"""With these the GM means to change who has had a turn."""


@dataclass
class _Round:
    had: set = field(default_factory=set)
    """Each turn that was given, as a second and a unit's id."""
    due: set = field(default_factory=set)
    """The turns of those who have been able to act ever since the round began."""


class OneTurnARound(Promise):
    """Each unit has one turn a round."""

    number = 4

    def __init__(self):
        self._rounds = {}

    def faults(self, game, step):
        self._rounds = {key: each for key, each in self._rounds.items() if key in step.after.battles}
        return iter(
            [fault for key in step.after.battles if key in step.before.records for fault in self._in(key, step)]
        )

    def _in(self, battle_id, step):
        then, now = step.before.records[battle_id], step.after.records[battle_id]
        units, this = step.after.places[battle_id].units, self._rounds.setdefault(battle_id, _Round())
        able = {(second, key) for key, each in units.items() if each.can_act for second in each.seconds}
        turn, is_here = (now["second"], now["turn"]), step.subject == battle_id and step.has_changed_anything
        this.due &= able
        if not now["turn"] or (is_here and (step.way_back or _sets_the_order_aside(step))):
            has_just_begun = now["turn"] and not then["turn"] and not step.way_back
            self._rounds[battle_id] = _Round({turn}, able) if has_just_begun else _Round()
        elif now["round"] != then["round"] or not then["turn"]:
            self.has_compared |= bool(this.due)
            self._rounds[battle_id] = _Round({turn}, able & _able_before(step, battle_id))
            for _, key in sorted(this.due - this.had):
                yield f"{units[key].name} could act all through round {then['round']}, and had no turn in it."
        elif turn != (then["second"], then["turn"]):
            self.has_compared = True
            if turn in this.had:
                yield f"{units[now['turn']].name} has a second turn in round {now['round']}."
            this.had.add(turn)


def _sets_the_order_aside(step):
    """A wing that fires together also uses up the turns of its other fighters."""
    return step.deed and (step.deed.name in _STARTS_AFRESH or any("the whole wing" in each for each in step.told))


def _able_before(step, battle_id):
    """One who comes round just as the round turns may rightly have been passed over."""
    units = step.before.places[battle_id].units
    return {(second, key) for key, each in units.items() if each.can_act for second in each.seconds}
