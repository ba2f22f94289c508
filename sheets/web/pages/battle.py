"""A battle: its order, one unit's controls, and the log. The GM also starts one and adds to it here."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.questions import Flow
from sheets.play.battles import PlayTable, rename_battle
from sheets.play.ending.form import EndingForm
from sheets.play.fight import Fight
from sheets.play.log.blows import latest_that_befell
from sheets.play.recruits import naming, reinforcing, starting
from sheets.play.survivors import keeping
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import hull_in_play, sheet_in_play
from sheets.systems.battle.headings import heading_of, outcome_line
from sheets.systems.battle.initiative import yet_to_roll
from sheets.web.access.battle_view import OrderLine, sides_of
from sheets.web.access.libraries import NotHere
from sheets.web.conversations import OpenActionDialog, WebFlow
from sheets.web.pages.action_replies import play_and_tell, reply_for
from sheets.web.pages.sheet import log_values, unit_values
from sheets.web.replies import Page, Reply, address
from sheets.web.turns import turns_for
from sheets.web.tv_board import board_of
from sheets.web.visit import Visit

_RESULTS_ON_THE_TV = 3
_TEMPLATES = {"gm": "battle.html", "player": "players_battle.html", "screen": "screen.html"}


def _battle_table(visit: Visit, battle_id: str = "") -> PlayTable:
    table = visit.visitor.table(battle_id or visit.text("id"))
    if not table.IS_BATTLE:
        raise NotHere
    return table


def battle_page(visit: Visit, battle_id: str = "") -> Page:
    visitor, role = visit.visitor, visit.visitor.link.role
    table = _battle_table(visit, battle_id)
    fight, order = visitor.fight(table), visitor.order(table.record_id)
    units, known_in_full = visitor.units_known(table.record_id)
    values: dict[str, Any] = {
        "heading": heading_of(fight.battle),
        "has_ended": fight.battle["ended"],
        "order": order,
        "sides": sides_of(order),
        "chase": visitor.chase(table.record_id),
        "absences": visitor.absences(table.record_id),
        "has_begun": bool(fight.battle["turn"]),
        "yet_to_roll": yet_to_roll(each for each in units.values() if each.id in known_in_full),
        "this_turn": visitor.turn_in(fight),
        "turn": next((each for each in order if each.has_turn), None),
        "next": next((each for each in order if each.is_next), None),
    }
    values |= log_values(visit, table, fight)
    if chosen := _in_hand(order, visit.text("unit")):
        values |= _chosen_values(visit, fight, chosen, values["this_turn"])
    if role == "gm":
        values["outcome"] = outcome_line(units)
        values["is_on_screen"] = visit.links.on_screen == table.record_id
        values["secret_notes"] = fight.battle["secret_notes"]
        values["noted"] = _record_with_notes(visit, values["unit"]) if chosen else None
    elif role == "player":
        values["turns"] = turns_for(visitor, fight, order, [units[each.id] for each in order if each.is_own])
        values["blow"] = latest_that_befell(known_in_full, values["log"])
    else:
        values["board"] = board_of(values["sides"])
        results = [each for each in values["log"] if each.steps or not each.begins_a_turn]
        values["results"] = results[:_RESULTS_ON_THE_TV]
    return Page(_TEMPLATES[role], fight.battle["name"], values)


def _in_hand(order: Sequence[OrderLine], asked_for: str) -> OrderLine | None:
    """Of the visitor's own units: the one asked for, or else the one whose turn it is, or else the first."""
    own = (each for each in order if each.is_own)
    return max(own, key=lambda each: (each.id == asked_for, each.has_turn), default=None)


def _chosen_values(visit: Visit, fight: Fight, chosen: OrderLine, this_turn: str) -> dict[str, Any]:
    unit, battle_id = visit.visitor.unit(fight, chosen.id), fight.battle["id"]
    values = unit_values(visit, fight, unit)
    panels = values["panels"]
    foremost = [each for _, found in reversed(panels) for each in found if each.is_foremost]
    values |= {
        "chosen": chosen,
        "at": {"id": battle_id, "unit": unit.id, "turn": this_turn},
        "link_to": {"id": battle_id, "unit": unit.id if visit.text("unit") else ""},
        "foremost_controls": [] if unit.is_out else foremost,
        "panels": [(name, [each for each in found if not each.is_foremost]) for name, found in panels],
    }
    if visit.text("whole") or fight.battle["ended"]:
        return values | {"sheet": sheet_in_play(unit, for_screen=True), "hull": None}
    return values | {"hull": hull_in_play(unit)}


def _record_with_notes(visit: Visit, unit: Combatant) -> Record | None:
    """A battle's copies hold no secret notes, so they are read from the record that the unit was made from."""
    with suppress(Refusal):  # The library's page reports a damaged file.
        record = visit.whole_library.campaign().find(unit.record["id"])
        if record and record["kind"] == unit.record["kind"] and record["secret_notes"]:
            return record
    return None


def write_secret_notes(visit: Visit) -> Reply:
    table = _battle_table(visit)
    library, text = visit.whole_library, visit.text("value")
    with library.transaction():
        is_crossed = library.require(table.record_id)["secret_notes"] not in (visit.text("before"), text)
        library.update(table.record_id, lambda battle: battle | {"secret_notes": text})
    if is_crossed:
        return Reply(["These notes were changed elsewhere while you typed. That text is among the earlier versions."])
    return Reply()


def new_battle(visit: Visit) -> Reply:
    """From a record's page, it starts with that record picked."""
    library, marked = visit.whole_library, []
    if visit.text("id"):
        record = visit.visitor.record(visit.text("id"))
        marked = [each for each in library.listing([record["kind"]]).summaries if each.id == record["id"]]

    def going_there() -> WebFlow:
        started = yield from starting(library, marked)
        return Reply(started.remarks, address("battle", id=started.battle["id"])) if started else None

    return visit.start(going_there())


def rename(visit: Visit) -> Reply:
    table = _battle_table(visit)
    library = visit.whole_library

    def asking() -> WebFlow:
        yield naming(partial(rename_battle, library, table.record_id), library.require(table.record_id)["name"])
        return None

    return visit.start(asking())


def reinforce(visit: Visit) -> Reply:
    table = _battle_table(visit)
    return visit.start(_replying(visit, table, reinforcing(visit.whole_library, table)))


def keep_survivor(visit: Visit) -> Reply:
    table = visit.visitor.table(visit.text("id"))
    unit = visit.visitor.unit(table.fight(), visit.text("unit"))
    return visit.start(_replying(visit, table, keeping(visit.whole_library, table, unit)))


def end_battle(visit: Visit) -> Reply:
    table = _battle_table(visit)

    def asking(form: EndingForm) -> WebFlow:
        end = partial(play_and_tell, visit.session, table, form.move)
        reply: Reply | None = yield OpenActionDialog(form, form.preview_to_draw, end, form.title)
        return reply

    return visit.start(asking(EndingForm(visit.whole_library, table.fight())))


def _replying(visit: Visit, table: PlayTable, flow: Flow[Record | None]) -> WebFlow:
    entry = yield from flow
    return reply_for(visit.visitor, table, entry) if entry else None


def put_on_screen(visit: Visit) -> Reply:
    visit.links.put_on_screen(visit.text("id"))
    return Reply(["The TV shows this battle. Its link is under Players." if visit.text("id") else "The TV is blank."])
