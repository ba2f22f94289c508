"""A page must not tell a player, or the TV, that it is a hidden unit's turn."""

import re
from collections import defaultdict

_TURN_BAR = re.compile(r'class="turn-bar">\s*<p><span role="status">(.*?)</span>', re.DOTALL)
_OWN_TURN = 'class="turn-bar own-turn"'
_ORDER = 'aria-label="Order of battle"'


class HiddenTurns:
    """In a hidden unit's turn, a battle's page must have a look that it also has in the turn of a unit in sight."""

    def __init__(self):
        self._usual_looks = defaultdict(set)
        self._has_seen_a_foes_turn = set()
        """Both are by viewer."""

    def gives_it_away(self, game, step, viewer, page):
        """Gives what is telling about the page, if anything is."""
        battle_id = game.links.on_screen if viewer == game.tv.name else step.subject
        if _ORDER not in page or battle_id not in step.after.battles:
            return None
        units = step.after.places[battle_id].units
        if not (holder := units.get(step.after.records[battle_id]["turn"])):
            return None
        # A player's own turn has a look that she may not have met yet, and so has a battle where nobody can act.
        if _OWN_TURN in page or not any(each.can_act and not each.is_hidden for each in units.values()):
            return None
        look = _look_of(page)
        if not holder.is_hidden:
            self._usual_looks[viewer].add(look)
            self._has_seen_a_foes_turn |= set() if holder.is_individual else {viewer}
        elif viewer in self._has_seen_a_foes_turn and look not in self._usual_looks[viewer]:
            return look
        return None


def _look_of(page):
    """The banner without the names in it, and whether the order of battle marks anyone."""
    banner = _TURN_BAR.search(page)
    words = re.sub(r"<b>.*?</b>", "…", banner[1]) if banner else ""
    mark = "a unit" if 'aria-current="step"' in page else "no unit"
    return f'the banner "{words}", and {mark} marked in the order'
