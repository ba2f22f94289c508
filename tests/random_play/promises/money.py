from sheets.systems.kinds import CLIP_DESIGNS
from tests.random_play.promises.handovers import HANDOVERS
from tests.random_play.promises.promise import Promise
from tests.random_play.totals import WOUNDS, hit_points_of, is_gear, rounds_loaded, totals_of

_GAINS = (*HANDOVERS, "loot", "xp")
"""The actions that are meant to change what someone owns."""


class MoneyAddsUp(Promise):
    """Money and items are neither made nor lost when they move or merge, by the rulings."""

    number = 5

    def faults(self, game, step):
        for key, record in step.after.records.items():
            earlier = step.before.records.get(key)
            if earlier is None or step.is_refused or step.crash:
                continue
            if step.shots_on_paper and key == step.subject:
                yield from _rounds_merged(record["name"], step)
            elif step.merge and key == step.subject:
                yield from self._merged(record["name"], step.merge, totals_of(earlier), totals_of(record))
                yield from self._wounds_merged(record["name"], step)
                yield from _slots_merged(record["name"], step)
            elif step.deed and step.deed.name == "end":
                yield from self._ended(step, record, totals_of(earlier), totals_of(record))
            elif earlier is not record and step.deed and step.deed.name not in _GAINS:
                yield from self._played(step, record["name"], totals_of(earlier), totals_of(record))
            elif earlier is not record and _must_keep_totals(step, key) and (then := totals_of(earlier)):
                self.has_compared = True
                if then != (now := totals_of(record)) and not _has_only_unloaded(step, key, then, now):
                    yield f"{record['name']} had {then}, and for no reason now has {now}."

    def _played(self, step, name, then, now):
        """An action may use gear up. The rounds that a reload takes from the gear must all arrive in the gun."""
        self.has_compared |= bool(then)
        taken = {key: then.get(key, 0) - now.get(key, 0) for key in then | now if then.get(key) != now.get(key)}
        if any(amount < 0 or not is_gear(key) for key, amount in taken.items()):
            yield f"{name} had {then}, and for no reason now has {now}."
        elif taken and step.deed.name == "reload":
            old, new = (each.units[step.subject, step.deed.unit_id].gauges for each in (step.before, step.after))
            moved = {key: each.value - old[key].value for key, each in new.items() if each.sort == "stores"}
            # Rounds that were only tallied as used leave the gear now, and go into no gun.
            tallied = sum(amount for key, amount in moved.items() if key.startswith("used."))
            loaded = sum(moved.values()) - tallied
            if loaded != sum(taken.values()) + tallied:
                yield f"{name} took {taken} to reload, and {loaded} rounds arrived in the gun."

    def _ended(self, step, record, then, now):
        """Each sharer gets an even share of the XP. Only a party gains anything else, and only the fallen lose it."""
        sharers = [step.before.units.get((step.subject, key)) for key in step.deed.inputs.get("share", ())]
        here = (each for each in step.before.places[step.subject].units.values() if each.is_individual)
        has_fallen = not any(each.can_act for each in here if each.record_id == record["id"])
        for key in then | now:
            if not (change := now.get(key, 0) - then.get(key, 0)):
                continue
            self.has_compared = True
            if key == "xp":
                is_due = bool(sharers) and change == step.deed.inputs["xp"] // len(sharers)
            else:
                is_due = change > 0 if record["kind"] == "party" else change < 0 and has_fallen
            if not is_due:
                yield f"The end of the battle changed {key} of {record['name']} by {change:+}."

    def _merged(self, name, merge, mine, merged):
        """Both sides' changes count, but equal ones only once. A file is compared with what was last taken from it."""
        # If the gear is not the same, an entry may have become something else.
        has_same_gear = list(mine) == [key for key in merge.own_then if key != WOUNDS]
        for key in merge.written:
            if not all(key in side for side in (mine, *merge)) or (is_gear(key) and not has_same_gear):
                continue
            theirs, own = merge.written[key] - merge.last_taken[key], mine[key] - merge.own_then[key]
            # On a second sending, the library's change may be counted from its own figure then, or from the file's.
            own_changes = (own, mine[key] - merge.last_taken[key])
            due = {mine[key] if theirs == each else mine[key] + theirs for each in own_changes}
            self.has_compared = True
            # A sum below nothing is for the field's own limits to settle.
            if min(due) > 0 and not any(abs(merged.get(key, 0) - each) < 0.001 for each in due):
                yield (
                    f"{name} had {mine[key]} of {key}, and the file had changed it by {theirs:+} while the library "
                    f"changed it by {own:+}. The merge gave {merged.get(key, 0)}, where {max(due)} is due."
                )

    def _wounds_merged(self, name, step):
        """Hit points are no running total. The side that changed them stands, and if both did the GM is asked."""
        written, last_taken, _ = (side.get(WOUNDS) for side in step.merge)
        mine, merged = (hit_points_of(each, step.subject) for each in (step.before, step.after))
        if None in (written, last_taken, mine, merged):
            return
        due = (
            {mine.spent} if written == last_taken else {written} if mine.spent == last_taken else {mine.spent, written}
        )
        # Wounds from before an edit lowered her hit points stop one short of death, as no edit kills.
        if merged.spent not in due and merged.value > merged.limits[0] + 1:
            yield f"{name} had {mine}, and the file's wounds went from {last_taken} to {written}. That gave {merged}."


def _slots_merged(name, step):
    """Each prepared spell that a merge takes away takes one slot of its level along."""
    mine, merged = (each.units.get((step.subject, step.subject)) for each in (step.before, step.after))
    if not (mine and merged and mine.gauges.keys() == merged.gauges.keys()):
        return
    lost = {key: each.value - merged.gauges[key].value for key, each in mine.gauges.items()}
    for key in (each for each in lost if each.startswith("spell_slots.")):
        prefix = f"prepared.{key.removeprefix('spell_slots.')}."
        cast = sum(amount for each, amount in lost.items() if each.startswith(prefix))
        if cast > 0 and lost[key] != min(cast, mine.gauges[key].value):
            yield f"{name} had {mine.gauges[key]}, and a merge that cast {cast} of them gave {merged.gauges[key]}."


def _rounds_merged(name, step):
    """The guns and the gear together lose just the rounds that were fired on paper."""
    mine, merged = (_rounds_owned(each, step.subject) for each in (step.before, step.after))
    if mine - merged != step.shots_on_paper:
        yield f"{name} had {mine} rounds, and {merged} after merging {step.shots_on_paper} shots."


def _rounds_owned(snapshot, record_id):
    spare = sum(amount for key, amount in totals_of(snapshot.records[record_id]).items() if key.endswith("ammunition"))
    return spare + rounds_loaded(snapshot.units[record_id, record_id])


def _has_only_unloaded(step, record_id, then, now):
    """Another order of attachments may give a smaller clip, and the rounds that no longer fit go back to the gear."""
    before, after = (each.units.get((record_id, record_id)) for each in (step.before, step.after))
    gained = {key: now.get(key, 0) - then.get(key, 0) for key in then | now if then.get(key) != now.get(key)}
    if not (before and after and all(is_gear(key) and amount > 0 for key, amount in gained.items())):
        return False
    return sum(gained.values()) <= rounds_loaded(before) - rounds_loaded(after)


def _must_keep_totals(step, record_id):
    if step.deed:
        return False
    if step.edit and record_id == step.subject:
        return step.edit.verb == "up"
    if step.before.records.get(step.subject, {}).get("kind") in CLIP_DESIGNS:
        return False  # The rounds that no longer fit in a gun go back to its holder's gear.
    return record_id != step.subject and not (step.merge or step.way_back)
