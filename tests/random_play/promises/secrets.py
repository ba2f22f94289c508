import json
import re
from functools import cache
from html import unescape

from sheets.core.built_ins import built_in
from sheets.engine.references import companions_in
from sheets.library.templates import starters
from sheets.web.access.battle_view import is_hidden
from tests.random_play.game import OPEN_KINDS, SECRET, TELLTALE_FOE, TELLTALE_HIT_POINTS
from tests.random_play.promises.hidden_turns import HiddenTurns
from tests.random_play.promises.promise import Promise
from tests.random_play.step import SIZING_UP, TURNING_COAT
from tests.random_play.values import NAMES

_SERVERS_RUN = re.compile(r'data-run="[^"]*"')
_ATTACK_BONUS = re.compile(r'class="odds"><b>([+-]\d+)')
_COMPENDIUM = ("armor", "classes", "conditions", "feats", "gear", "species", "weapons")


class SecretsStaySecret(Promise):
    """Nothing that a player receives holds a hidden unit's name or id, a secret note or an enemy's figure."""

    number = 6

    def __init__(self):
        self._hidden_turns = HiddenTurns()
        self._ever_in_sight = set()

    def faults(self, game, step):
        self._ever_in_sight |= {key for key, unit in step.before.units.items() if not unit.is_hidden}
        if step.activity == "reinforce":
            yield from _telling_numbers(step, self._ever_in_sight)
        if step.activity == SIZING_UP:
            yield from _telling_fields(step)
        if step.activity == "pass the turn" and any("Ask the GM" in message for message, _, _ in step.refusals):
            yield f"{step.actor} is shown a turn and cannot end it, which tells of a hidden unit."
        if step.activity == "pass the turn" and step.actor != game.gm.name and _names_no_turn(step):
            yield f"{step.actor} ends a turn and is not told whose is next, which tells of a hidden unit."
        if step.activity == TURNING_COAT and len({_SERVERS_RUN.sub("", page) for _, page in step.received}) > 1:
            yield "A player's page has changed with a secret change of sides."
        for name, sent in step.received:
            self.has_compared, text = True, unescape(sent)
            leaks = [("a secret note", _found(SECRET, text))]
            if step.activity != "mail a sheet":  # There the GM chooses to send the record.
                own = next((each.record_ids for each in game.players if each.name == name), ())
                leaks += [*_hidden_names(step, own, text), *_enemy_figures(step, own, text)]
            for what, found in leaks:
                if found:
                    around = " ".join(text[max(found.start() - 80, 0) : found.end() + 80].split())
                    yield f"{name} was sent {what}: …{around}…"
            if look := self._hidden_turns.gives_it_away(game, step, name, sent):
                yield f"{name} can tell that a hidden unit has the turn: only then does the page have {look}."


def _names_no_turn(step):
    if step.is_refused or not step.has_changed_anything:
        return False
    units = step.after.places[step.subject].units.values()
    return any(each.can_act and not each.is_hidden for each in units) and "'s turn" not in " ".join(step.told)


def _telling_fields(step):
    """A field that is asked for only against some foes tells of their figures, as one about DR would."""
    forms = [set(re.findall(r'id="field-([^"]+)"', text)) for _, text in step.received if "<form" in text]
    if forms and (telling := set.union(*forms) - set.intersection(*forms)):
        yield f"{step.actor} is asked for {', '.join(sorted(telling))} against one foe, and not against another."
    # A shot's bonus may differ with each foe's distance, so only blows are compared.
    blows = (text for _, text in step.received if "Attack in melee" in text)
    if len(bonuses := {found[1] for text in blows if (found := _ATTACK_BONUS.search(text))}) > 1:
        yield f"{step.actor} is shown a blow at {' and '.join(sorted(bonuses))}, which tells what each foe is."


def _telling_numbers(step, ever_in_sight):
    """A newcomer called Thug 3 tells of a Thug 2. A fleet's craft have lasting names, so only copies count."""
    for battle_id, battle in step.after.battles.items():
        units = (each for each in battle["units"] if "craft" not in each and not each["individual"])
        copies = {(battle_id, each["id"]): each for each in units}
        unseen = {each["name"] for key, each in copies.items() if is_hidden(each) and key not in ever_in_sight}
        for key, unit in copies.items():
            stem, _, number = unit["name"].rpartition(" ")
            is_new_in_sight = key in step.after.units and key not in step.before.units and not is_hidden(unit)
            if is_new_in_sight and number.isdecimal() and f"{stem} {int(number) - 1}" in unseen:
                yield f"{unit['name']} has joined in sight, and its number tells of a hidden copy."


def _found(word, text):
    """An id may end a longer one, as it does in the id of a page's element."""
    return word in text and re.search(rf"(?<!\w){re.escape(word)}(?![\w-])", text)


def _hidden_names(step, own, text):
    """Leaves out a name that the player could be sent for another reason, such as that of a twin in plain sight."""
    for key, unit in step.after.units.items():
        if unit.is_hidden and step.before.units.get(key, unit).is_hidden:
            for what, word in (("name", unit.name), ("id", key[1]), ("design's id", unit.record_id)):
                if (found := _found(word, text)) and word.casefold() not in _known_words(step, own):
                    yield f"the {what} of {unit.name}, which is hidden", found


def _known_words(step, own):
    known = [_common_words(), str(step.deed.inputs if step.deed else "")]
    for moment in (step.before, step.after):
        readable = (each for key, each in moment.records.items() if key in own or each["kind"] in OPEN_KINDS)
        known += (json.dumps(each, ensure_ascii=False) for each in readable)
        for party in (each for each in moment.records.values() if set(own) & set(each.get("members", ()))):
            # A player reads her party, with the names of its members and their companions.
            known += [json.dumps(party, ensure_ascii=False)]
            members = [moment.records[key] for key in party["members"] if key in moment.records]
            companions = (key for each in members for key in companions_in(each).values() if key in moment.records)
            known += (each["name"] for each in (*members, *map(moment.records.get, companions)))
        known += (
            f"{key} {unit.name} {unit.record_id}"
            for (at, key), unit in moment.units.items()
            if at in moment.battles and not unit.is_hidden
        )
        known += (
            f"{unit['id']} {unit['name']}"
            for each in moment.battles.values()
            for unit in each["units"]
            if not is_hidden(unit)
        )
    return "\n".join(known).casefold()


def _enemy_figures(step, own, text):
    for (place, _), unit in step.after.units.items():
        if place in step.after.battles and unit.record_id not in own:
            if f"AC {unit.ac}" in text:
                pattern = rf"(?<![\w-]){re.escape(unit.name)}\b[^.<\n]*\bAC {unit.ac}(?![\w-])"
                yield f"the AC of {unit.name}", re.search(pattern, text)
            if unit.record_id == TELLTALE_FOE:
                for figure in (f"{TELLTALE_HIT_POINTS}", f"{TELLTALE_HIT_POINTS:,}"):
                    yield f"the hit points of {unit.name}", _found(figure, text)


@cache
def _common_words():
    return json.dumps([NAMES, starters(), *map(built_in, _COMPENDIUM)], ensure_ascii=False)
