import json
import re
from functools import cache
from html import unescape

from sheets.core.built_ins import built_in
from sheets.library.templates import starters
from sheets.web.access.battle_view import is_hidden
from tests.random_play.game import OPEN_KINDS, SECRET, TELLTALE_FOE, TELLTALE_HIT_POINTS
from tests.random_play.promises.promise import Promise
from tests.random_play.values import NAMES

_COMPENDIUM = ("armor", "classes", "conditions", "feats", "gear", "species", "weapons")


class SecretsStaySecret(Promise):
    """Nothing that a player receives holds a hidden unit's name or id, a secret note or an enemy's figure."""

    number = 6

    def faults(self, game, step):
        for name, sent in step.received:
            self.has_compared, text = True, unescape(sent)
            secrets = [("a secret note", re.escape(SECRET))]
            if step.activity != "mail a sheet":  # There the GM chooses to send the record.
                own = next((each.record_ids for each in game.players if each.name == name), ())
                secrets += [*_hidden_names(step, own), *_enemy_figures(step, own)]
            for what, pattern in secrets:
                if found := re.search(rf"(?<![\w-]){pattern}(?![\w-])", text):
                    around = " ".join(text[max(found.start() - 80, 0) : found.end() + 80].split())
                    yield f"{name} was sent {what}: …{around}…"


def _hidden_names(step, own):
    """Leaves out a name that the player could be sent for another reason, such as that of a twin in plain sight."""
    hidden = {key: unit for key, unit in step.after.units.items() if unit.is_hidden}
    hidden = {
        key: unit for key, unit in hidden.items() if key in step.before.units and step.before.units[key].is_hidden
    }
    if not hidden:
        return
    known = [_common_words()]
    for moment in (step.before, step.after):
        readable = (each for key, each in moment.records.items() if key in own or each["kind"] in OPEN_KINDS)
        known += (json.dumps(each, ensure_ascii=False) for each in readable)
        known += (
            f"{key} {unit.name}"
            for (at, key), unit in moment.units.items()
            if at in moment.battles and not unit.is_hidden
        )
        known += (
            f"{unit['id']} {unit['name']}"
            for each in moment.battles.values()
            for unit in each["units"]
            if not is_hidden(unit)
        )
    words = "\n".join(known).casefold()
    for (_, unit_id), unit in hidden.items():
        for what, word in (("name", unit.name), ("id", unit_id)):
            if word.casefold() not in words:
                yield f"the {what} of {unit.name}, which is hidden", re.escape(word)


def _enemy_figures(step, own):
    for (place, _), unit in step.after.units.items():
        if place in step.after.battles and unit.record_id not in own:
            if unit.ac is not None:
                yield f"the AC of {unit.name}", rf"{re.escape(unit.name)}\b[^.<\n]*\bAC {unit.ac}"
            if unit.record_id == TELLTALE_FOE:
                yield f"the hit points of {unit.name}", f"{TELLTALE_HIT_POINTS // 1000},?{TELLTALE_HIT_POINTS % 1000}"


@cache
def _common_words():
    return json.dumps([NAMES, starters(), *map(built_in, _COMPENDIUM)], ensure_ascii=False)
