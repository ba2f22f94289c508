"""Taps that roll, act and undo, on a record's own sheet or in a battle."""

from collections.abc import Mapping, Sequence
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.engine.action import Action
from sheets.engine.chosen import Chosen
from sheets.engine.questions import Option, Pick
from sheets.play.asking import Asking
from sheets.play.battles import DoneElsewhere, Table, referee_for
from sheets.play.correcting import correcting
from sheets.play.fight import Fight, Played
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_as_it_stands, sheet_in_play
from sheets.systems.battle.panels import current_stat
from sheets.web.access.libraries import NotHere
from sheets.web.access.own_dice import PlayersReferee, opening_of
from sheets.web.access.visitor import Visitor
from sheets.web.conversations import ActionDialog, WebFlow, Working
from sheets.web.pages.rolling import Rolling, refuse_if_half_rolled
from sheets.web.replies import Reply, abridged
from sheets.web.visit import BadRequest, Visit


class _Play:
    """The table and the unit that a request names."""

    def __init__(self, visit: Visit) -> None:
        refuse_if_half_rolled(visit.session)
        self._session, self._visitor, self.unit_id = visit.session, visit.visitor, visit.text("unit") or None
        self.table = self._visitor.table(visit.text("id"))
        self.fight = self._visitor.fight(self.table)
        if not (self.unit_id or self.table.IS_BATTLE):
            raise BadRequest
        self.unit = self._visitor.unit(self.fight, self.unit_id) if self.unit_id else None

    @property
    def own_unit(self) -> Combatant:
        if self.unit is None:
            raise BadRequest
        return self.unit

    def action(self, name: str) -> Action:
        if found := next((each for each in self._visitor.actions(self.fight, self.unit) if each.name == name), None):
            return found
        raise Refusal("That cannot be done just now.")

    def at_once(self, name: str, values: Mapping[str, Any], turn: str = "") -> Reply:
        """`turn` is the one that she saw, if it must still be that one."""

        def move(fight: Fight) -> Played:
            if turn not in ("", turn_of(fight.battle)):
                raise Refusal("The turn has just passed. Look at the battle, and then try again.")
            permitted = self._visitor.permitted(fight, self.unit_id, name, values)
            return fight.do(self.unit_id, name, permitted, referee_for([]))

        return self._told(self.table.play(move))

    def asking(self, action: Action, given: Mapping[str, Any], stat: Stat | None = None) -> WebFlow:
        if not (action.inputs or self._visitor.may_type_dice(action)):
            return self.at_once(action.name, {})
        asking, verb = Asking(self.fight, self.unit, action, given), action.title.partition(",")[0]

        def permitted(fight: Fight) -> Mapping[str, Any]:
            return self._visitor.permitted(fight, self.unit_id, action.name, asking.typed)

        def with_all_dice() -> Reply:
            return self._told(self.table.play(lambda fight: asking.move(fight, permitted(fight))))

        def with_her_dice(dice: Sequence[int], seed: int, rolls_rest: bool) -> Reply:
            def move(fight: Fight) -> Played:
                referee = PlayersReferee(fight, self._visitor.viewer_of(fight), dice, seed, rolls_rest)
                return fight.do(self.unit_id, action.name, permitted(fight), referee)

            return self._told(self.table.play(move))

        def opening() -> list[str]:
            return opening_of(self.fight, self._visitor.viewer_of(self.fight), self.unit, action, asking.typed)

        if not self._visitor.IS_ASKED_FOR_EACH_DIE:
            reply: Reply | None = yield ActionDialog(asking, asking.preview, with_all_dice, verb, stat)
            return reply
        rolling = Rolling(self._session, with_her_dice)
        outcome = yield ActionDialog(asking, opening, lambda: rolling.begin(asking.values.get("dice", ())), verb, stat)
        return (yield from rolling.asking_for_more(outcome))

    def correcting(self, key: str) -> WebFlow:
        unit = self.own_unit

        def correct(key: str, value: object) -> Reply:
            return self._told(
                self.table.play(lambda fight: fight.correct(self._visitor.unit(fight, unit.id), {key: value}))
            )

        return correcting(unit, key, correct)

    def _told(self, entry: Record) -> Reply:
        return Reply(told_of(self._visitor, self.table, entry))


def turn_of(battle: Record) -> str:
    return f"{battle['round']}.{battle['turn']}"


def told_of(visitor: Visitor, table: Table, entry: Record) -> list[str]:
    return [line for each in visitor.told(table, [entry]) for line in (each.heading, *abridged(each.steps, 8))]


def act(visit: Visit) -> Reply:
    play, name, values = _Play(visit), visit.text("action"), visit.given.get("values", {})
    if not isinstance(values, dict):
        raise BadRequest
    if name == "correct":
        return visit.start(play.correcting(str(values.get("key"))))
    if visit.given.get("asks"):
        return visit.start(play.asking(play.action(name), values))
    return play.at_once(name, values, visit.text("turn"))


def choose_action(visit: Visit) -> Reply:
    def choosing(play: _Play) -> WebFlow:
        options = [Option(each, each.title) for each in visit.visitor.actions(play.fight, play.unit)]
        options += [Option(None, "Correct a value by hand")] * bool(play.unit)
        if not (picked := (yield Pick(play.unit.name if play.unit else "The whole table", options))):
            return None
        return (yield from play.asking(picked.option.value, {}) if picked.option.value else play.correcting(""))

    return visit.start(choosing(_Play(visit)))


def show_number(visit: Visit) -> Reply:
    """Its working, and a way to roll it if it can be rolled."""
    key = visit.text("key")
    if not visit.text("unit"):
        record = visit.visitor.record(visit.text("id"))
        return visit.start(_working(_stat_in(sheet_as_it_stands(Chosen(record, visit.library.campaign())), key)))
    play = _Play(visit)
    unit = play.own_unit
    if (roll := unit.rolls().get(key)) and roll.stat.applies:
        return visit.start(play.asking(play.action("roll"), {"stat": key}, roll.stat))
    if (gauge := key.removeprefix("current.")) != key and gauge in unit.gauges:
        return visit.start(_working(current_stat(unit, gauge)))
    return visit.start(_working(_stat_in(sheet_in_play(unit, for_screen=True), key)))


def _stat_in(sheet: Sheet, key: str) -> Stat:
    if stat := (sheet.stats | sheet.cells).get(key):
        return stat
    raise NotHere


def _working(stat: Stat) -> WebFlow:
    yield Working(stat)
    return None


def undo_or_redo(visit: Visit) -> Reply:
    table, is_redo, revision = (
        visit.visitor.table(visit.text("id")),
        visit.text("way") == "redo",
        visit.place("revision", 10**9),
    )
    with table.library.transaction():
        for entry in table.next_to_redo() if is_redo else table.actions(1):
            visit.visitor.check_may_take_back(entry)
        if revision != visit.visitor.revision(table):
            raise DoneElsewhere
        watched = visit.visitor.fight(table).battle["revision"]
        entry = table.redo(watched) if is_redo else table.undo(watched)
    heading = told_of(visit.visitor, table, entry)[:1] or ["it"]
    return Reply([f"{'Redid' if is_redo else 'Undid'}: {heading[0]}."])
