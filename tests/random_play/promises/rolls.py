from sheets.engine.events import Attacked, AttackRolled, Rolled
from sheets.play.log.entries import events_in
from tests.random_play.promises.promise import Promise


class RollsMatchTheSheet(Promise):
    """A roll uses the figure that the sheet shows."""

    number = 2

    def faults(self, game, step):
        """Only a button that was pressed with nothing changed is judged, by the bonus in the event of its roll."""
        if not step.deed or step.deed.figure_shown is None or step.is_refused or step.crash:
            return
        if not step.has_changed_anything:
            return
        logged = game.gm.visit.visitor.table(step.subject).actions(1)[0]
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
