import re
from collections import defaultdict
from functools import cache

from tests.random_play.promises.handovers import HANDOVERS
from tests.random_play.promises.promise import Promise
from tests.random_play.totals import rounds_loaded

_HARM, _STORES = {"harm"}, {"stores"}
_RESTORES = {
    **dict.fromkeys(["heal", "first-aid", "give-first-aid", "surgery", "spend", "next", "delay", "end-round"], _HARM),
    **dict.fromkeys(["initiative", "step-in", "remove"], _HARM),  # Each may begin the turn of one who heals by itself.
    "bleed": _HARM,  # A new bout drops the death saves that an undone one left.
    **dict.fromkeys(["reload", "resupply"], _STORES),
    **dict.fromkeys(["rest", "wait", "repair", "replace", "correct"], _HARM | _STORES),
}
"""The actions that may bring something back. Time passing is among them, for shields and fast healing."""


class SpentStaysSpent(Promise):
    """Nothing spent comes back, except by an action that restores it."""

    number = 1

    def __init__(self):
        self._out_of_sight = defaultdict(dict)
        """By unit, the gauges that left its sheet though nobody removed them, as a spell slot does with a level."""

    def faults(self, game, step):
        yield from _lost_craft_that_fly(step.after)
        if step.merge or (step.way_back and step.history == "play"):
            self._out_of_sight.clear()
            return
        restored = _RESTORES.get(step.deed.name, set()) if step.deed else set()
        if restored:
            self._out_of_sight.clear()
        found, units = [], step.before.units
        for key, now in step.after.units.items():
            if (then := units.get(key)) and then is not now and not _has_changed_its_nature(step, then, now):
                for old, new in self._followed(key, then, now, step):
                    if old.key.startswith("used.") and old.value - new.value <= rounds_loaded(then) - rounds_loaded(
                        now
                    ):
                        continue  # What no longer fits in a gun goes back to the gear.
                    # In play, the other gauges rise and fall by rules of their own, as temporary hit points do.
                    if old.spent and old.sort not in {"battle", *restored} and (old.is_pool or not step.deed):
                        self.has_compared = True
                        found += [f"{now.name} had {old}, and now has {new}."] if _has_come_back(old, new) else []
        yield from found

    def _followed(self, key, then, now, step):
        """Pairs each gauge with what it has become.

        One step changes a thing's name or its place, and never both. So those that keep their titles are paired
        first, and what is left of each list has been renamed or refitted, unless the step may have swapped it.
        """
        may_swap = _may_swap_things(step)
        old, new = list(then.gauges.values()), list(now.gauges.values())
        pairs, old, new = _paired(old, new, lambda each: (_list_of(each), each.title))
        if may_swap:
            self._out_of_sight.pop(key, None)
            return pairs
        renamed, old, new = _paired(old, new, _list_of)
        gone = self._out_of_sight[key]
        returned = [(gone.pop((each.key, each.title)), each) for each in new if (each.key, each.title) in gone]
        if not (step.edit and step.edit.verb == "remove"):
            titles = {each.title for each in new}
            gone |= {(each.key, each.title): each for each in old if each.title not in titles}
        return [*pairs, *renamed, *returned]


def _lost_craft_that_fly(now):
    for battle_id, battle in now.battles.items():
        for stored in (each for each in battle["units"] if "craft" in each and not each["individual"]):
            fleet = now.records.get(stored["craft"]["fleet"], {})
            entry = fleet.get("state", {}).get("craft", {}).get(stored["craft"]["key"], {})
            if entry.get("lost") and (unit := now.units.get((battle_id, stored["id"]))) and unit.can_act:
                yield f"{unit.name} is lost to its fleet, and can still act."


def _may_swap_things(step):
    """Picking another gun in place of this one rightly gives a full clip. So may undoing such a pick, or a guide."""
    if step.deed:
        return step.deed.name in HANDOVERS
    if step.edit:
        return step.edit.verb in ("pick", "mount", "mirror", "tool")
    return step.history == "edits" or step.way_back == "take back"


def _has_changed_its_nature(step, then, now):
    """A record that is no longer one of a kind is a design, whose copies are rightly fresh."""
    is_still_there = all(then.record_id in each.records for each in (step.before, step.after))
    return then.is_individual != now.is_individual and is_still_there


def _list_of(reading):
    return _without_places(reading.key)


@cache
def _without_places(key):
    return re.sub(r"\.\d+", "", key)


def _paired(old, new, group_of):
    """Gives the pairs from each group that has kept its size, and what is left over on each side."""
    groups = defaultdict(lambda: ([], []))
    for side, readings in enumerate((old, new)):
        for each in sorted(readings, key=lambda each: each.spent):
            groups[group_of(each)][side].append(each)
    pairs, left_old, left_new = [], [], []
    for before, after in groups.values():
        if len(before) == len(after):
            pairs += zip(before, after, strict=True)
        else:
            left_old += before
            left_new += after
    return pairs, left_old, left_new


def _has_come_back(old, new):
    """A gauge that has only changed size has not: either as much is spent as before, or no more is left."""
    has_moved_toward_its_start = (new.value - old.value) * (old.start - old.value) > 0
    is_held_at_a_limit = new.spent and new.value in new.limits
    return new.spent < old.spent and has_moved_toward_its_start and not is_held_at_a_limit
