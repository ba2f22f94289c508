import re

from tests.random_play.promises.promise import Promise

_PLAIN_ROLL = re.compile(r": -?\d+, from [\d, ]+ and ([+-]\d+)\.")
_ATTACK_ROLL = re.compile(r": \d+(?: \(a 20, rolled again\))? ([+-]\d+) (?:is|hits AC) ")
_POINT_BLANK = re.compile(r"([+-]\d+) point blank")
_SEVERAL_SHOTS = re.compile(r", (?:burst|auto|chain) at ")


class RollsMatchTheSheet(Promise):
    """A roll uses the figure that the sheet shows."""

    number = 2

    def faults(self, game, step):
        """Only a button that was pressed with nothing changed is judged, by the bonus that the log says was added."""
        if not step.deed or step.deed.figure_shown is None or step.is_refused or step.crash:
            return
        logged = game.gm.visit.visitor.table(step.subject).actions(1)[0]["steps"]
        if _SEVERAL_SHOTS.search(logged) or not (rolled := _PLAIN_ROLL.search(logged) or _ATTACK_ROLL.search(logged)):
            return
        self.has_compared = True
        # The feat holds only up close, so the sheet cannot have it in the figure.
        up_close = int(found[1]) if (found := _POINT_BLANK.search(logged)) else 0
        if int(rolled[1]) - up_close != step.deed.figure_shown:
            yield f"The sheet shows {step.deed.figure_shown:+}, and the roll added {rolled[1]}: {logged}"
