import re

from sheets.engine.events import Attacked, AttackRolled, Damaged, Healed, Looks, Rolled
from sheets.play.log.entries import events_in
from tests.random_play.promises.promise import Promise


class RollsMatchTheSheet(Promise):
    """A roll uses the figure that the sheet shows."""

    number = 2

    def faults(self, game, step):
        """Only a button that was pressed with nothing changed is judged, by the bonus in the event of its roll."""
        if not step.deed or step.is_refused or step.crash or not step.has_changed_anything:
            return
        if step.deed.rounds_shown:
            yield from _lasts_otherwise(step)
        if step.deed.figure_shown is None and step.deed.name not in ("heal", "hit"):
            return
        logged = game.gm.visit.visitor.table(step.subject).actions(1)[0]
        if step.deed.name == "heal":
            yield from _told_as_down_and_up(step, events_in(logged))
            return
        if step.deed.name == "hit":
            yield from _told_as_unhurt(step, events_in(logged))
            return
        own = [each for each in events_in(logged) if getattr(each, "unit", None) == step.deed.unit_id]
        if step.deed.name in ("fire", "attack"):
            yield from _defenses_that_moved([each for each in own if isinstance(each, Attacked)])
        attack = next((each for each in own if isinstance(each, Attacked)), None)
        roll = next((each for each in own if isinstance(each, AttackRolled if attack else Rolled)), None)
        # A burst has penalties of its own, and the button shows a single shot.
        if roll is None or roll.bonus is None or (attack and attack.manner):
            return
        self.has_compared = True
        modifiers = dict(attack.modifiers) if attack else {}
        if roll.bonus - sum(modifiers.get(each, 0) for each in _not_on_the_sheet(step)) != step.deed.figure_shown:
            yield f"The sheet shows {step.deed.figure_shown:+}, and the roll added {roll.bonus:+}: {attack or roll}"


def _lasts_otherwise(step):
    """A unit that had no condition, and has put one on itself, has it for as long as the button said."""
    before, after = (each.units.get((step.subject, step.deed.unit_id)) for each in (step.before, step.after))
    if not (before and after) or before.conditions:
        return
    rounds = {int(each) for each in re.findall(r"\((\d+) rounds\)", " ".join(after.conditions))}
    if rounds and step.deed.rounds_shown not in rounds:
        yield f"The button says {step.deed.rounds_shown} rounds, and {after.name} now has {after.conditions}."


def _told_as_down_and_up(step, events):
    """Those who see a healing must be told what the sheet then shows."""
    for each in events:
        unit = step.after.units.get((step.subject, each.unit)) if isinstance(each, Healed) else None
        if unit and unit.can_act and each.standing.looks is Looks.DOWN:
            yield f"{unit.name} can act after the healing, and is told of as down."


def _told_as_unhurt(step, events):
    """Those who see a Neg or Heresies character wounded must not be told that nothing happened."""
    for each in (each for each in events if isinstance(each, Damaged)):
        before, after = (snapshot.units.get((step.subject, each.unit)) for snapshot in (step.before, step.after))
        if not (before and after) or each.standing.looks is not Looks.WHOLE:
            continue
        for key in after.gauges.keys() & {"health", "guts", "blood"}:
            if (now := after.gauges[key].value) < (then := before.gauges[key].value):
                yield f"{after.name} fell from {then} to {now} {key}, and is told of as unhurt."


def _defenses_that_moved(attacks):
    """Like weapons in one action meet the same defense, even if their target drops part way."""
    met = {}
    for each in attacks:
        first = met.setdefault((each.target, each.defense_name, each.is_fired), each)
        if each.defense != first.defense:
            yield f"{first.weapon} met {first.defense}, and {each.weapon} in the same action met {each.defense}."


def _not_on_the_sheet(step):
    """The sheet cannot know how far away the target is. Range counts only once the table knows, as in a chase."""
    units = step.before.places[step.subject].units.values() if step.subject in step.before.places else ()
    return ("point blank", "range") if any(each.knows_a_distance for each in units) else ()
