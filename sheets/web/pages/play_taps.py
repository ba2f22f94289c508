"""Taps that roll, act and undo, on a record's own sheet or in a battle."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.stat import Stat
from sheets.engine.action import Action
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import role_of
from sheets.engine.questions import Flow, Option
from sheets.play.action_dialog import ActionInputs
from sheets.play.action_groups import action_groups
from sheets.play.battles import DoneElsewhere, referee_for
from sheets.play.corrections import correcting
from sheets.play.fight import Fight, Played
from sheets.play.long_waits import confirming_the_wait
from sheets.play.preview import Preview
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_as_it_stands, sheet_in_play
from sheets.systems.battle.panels import current_stat
from sheets.web.access.libraries import NotHere
from sheets.web.access.own_dice import DieWanted, opening_of
from sheets.web.conversations import ActionMenu, OpenActionDialog, WebFlow, Working
from sheets.web.expectation import Doubt, Expectation, confirmed, tried
from sheets.web.pages.action_replies import play_and_tell, reply_for
from sheets.web.pages.guides import after_action
from sheets.web.pages.typed_rolls import TypedRoll, new_roll, refuse_if_half_rolled
from sheets.web.replies import Reply
from sheets.web.visit import BadRequest, Visit


class _Play:
    """The table and the unit that a request names."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._expectation = visit, Expectation(visit.visitor, visit.text("turn"))
        self._visitor, self.unit_id = visit.visitor, visit.text("unit") or None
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

    def at_once(self, name: str, values: Mapping[str, Any]) -> WebFlow:
        def move(fight: Fight) -> Played:
            permitted = self._visitor.permitted(fight, self.unit_id, name, values)
            return fight.do(self.unit_id, name, permitted, referee_for([]))

        find_action = partial(self.fight.action, self.unit, name)
        if not (yield from self._confirming_the_wait(find_action)):
            return None
        attempt = partial(self._play, move, find_action)
        return (yield from confirmed(tried(attempt), attempt))

    def asking(self, action: Action, given: Mapping[str, Any]) -> WebFlow:
        flow = self._asking(action, given)
        return after_action(self._visit, flow, self.own_unit.record["id"], action.leads_to) if action.leads_to else flow

    def _asking(self, action: Action, given: Mapping[str, Any]) -> WebFlow:
        refuse_if_half_rolled(self._visit.session)
        self._check_place(lambda: action)
        if not (action.inputs or self._visitor.may_type_dice(action)):
            return (yield from self.at_once(action.name, {}))
        if not (yield from self._confirming_the_wait(lambda: action)):
            return None
        inputs = ActionInputs(self.fight, self.unit, action, given)
        roll = self.unit.rolls().get(str(given.get("stat"))) if self.unit and "stat" in action.inputs else None
        stat = roll.stat if roll else None
        names_units = self.table.IS_BATTLE and any(map(role_of, action.inputs.values()))
        order = self._visitor.order(self.table.record_id) if names_units else ()
        verb = action.verb or action.title.partition(",")[0]
        dialog = partial(OpenActionDialog, inputs, verb=verb, stat=stat, order=order)
        if self._visitor.IS_ASKED_FOR_EACH_DIE:
            return (yield from self._with_own_dice(action, inputs, dialog, given))

        def move(fight: Fight) -> Played:
            return inputs.move(fight, self._visitor.permitted(fight, self.unit_id, action.name, inputs.typed))

        attempt = partial(self._play, move, lambda: action)
        return (yield from confirmed((yield dialog(inputs.preview_to_draw, partial(tried, attempt))), attempt))

    def _confirming_the_wait(self, find_action: Callable[[], Action]) -> Flow[bool]:
        if not self.table.IS_BATTLE:
            return confirming_the_wait(self.fight.units, find_action, self.fight.units)
        units, known_in_full = self._visitor.units_known(self.table.record_id)
        return confirming_the_wait(units, find_action, known_in_full)

    def _with_own_dice(
        self, action: Action, inputs: ActionInputs, dialog: Callable[..., OpenActionDialog], given: Mapping[str, Any]
    ) -> WebFlow:
        opening = partial(self._opening, action, inputs)
        unchosen_ally = "" if action.target_in(given) else self._ally_aimed_at(action, inputs.values)

        def mean_it() -> None:
            nonlocal unchosen_ally
            unchosen_ally = ""

        def attempt() -> tuple[TypedRoll, Reply | DieWanted]:
            refuse_if_half_rolled(self._visit.session)
            self._check_place(lambda: action)
            if unchosen_ally and action.target_in(inputs.values) == unchosen_ally:
                raise Doubt(f"{self.fight.units[unchosen_ally].name} is on your side.", mean_it)
            roll = new_roll(self._visit, self.table.record_id, self.unit_id, action.name, inputs.typed, inputs.title)
            typed_roll = TypedRoll(self._visit, roll, self._expectation)
            return typed_roll, typed_roll.begin(self.table, inputs.values.get("dice", ()))

        if not (begun := (yield from confirmed((yield dialog(opening, partial(tried, attempt))), attempt))):
            return None
        typed_roll, outcome = begun
        reply: Reply | None = yield from typed_roll.asking_for_more(outcome)
        return reply

    def _opening(self, action: Action, inputs: ActionInputs) -> Preview:
        return opening_of(self.fight, self._visitor.viewer_of(self.fight), self.unit, action, inputs.typed)

    def calls_for_a_die(self, name: str, values: Mapping[str, Any]) -> bool:
        """Whether the action would begin with a die that this visitor may type."""
        if not self._visitor.may_type_dice(action := self.action(name)):
            return False
        inputs = ActionInputs(self.fight, self.unit, action, values)
        preview = self._opening(action, inputs) if self._visitor.IS_ASKED_FOR_EACH_DIE else inputs.preview_to_draw()
        return bool(preview.next_die)

    def _ally_aimed_at(self, action: Action, values: Mapping[str, Any]) -> str:
        """With no foe left to aim at, a dialog suggests whoever else is there."""
        target = self.fight.units.get(action.target_in(values)) if action.is_attack else None
        return target.id if target and target.side and target.side == self.own_unit.side else ""

    def correcting(self, key: str) -> WebFlow:
        refuse_if_half_rolled(self._visit.session)
        unit = self.own_unit

        def correct(key: str, value: object) -> WebFlow:
            attempt = partial(self._play, lambda fight: fight.correct(self._visitor.unit(fight, unit.id), {key: value}))
            return confirmed(tried(attempt), attempt)

        finishing = yield from correcting(unit, key, correct)
        return (yield from finishing) if finishing else None

    def _play(self, move: Callable[[Fight], Played], find_action: Callable[[], Action] | None = None) -> Reply:
        """The action is looked up only if something is amiss, since that is slow."""

        def move_as_expected(fight: Fight) -> Played:
            self._expectation.check(fight, find_action)
            return move(fight)

        refuse_if_half_rolled(self._visit.session)
        if find_action:
            self._check_place(find_action)
        return play_and_tell(self._visit.session, self.table, move_as_expected)

    def _check_place(self, find_action: Callable[[], Action]) -> None:
        """An attack from a player's sheet is made only where that sheet plays now."""
        if not self.unit or (self.table.IS_BATTLE and not self._visit.text("on_sheet")):
            return
        battle = self._visitor.battle_on_sheet(record_id := self.unit.record["id"])
        if self.table.record_id != (battle.id if battle else record_id) and find_action().is_attack:
            place = f"is now in {battle.name}" if battle else f"has no foe left in {self.fight.battle['name']}"
            raise Refusal(f"That was not done, because {self.unit.name} {place}. Look at the page, and try again.")


def act(visit: Visit) -> Reply:
    play, name, values = _Play(visit), visit.text("action"), visit.given.get("values", {})
    if not isinstance(values, dict):
        raise BadRequest
    if name == "correct":
        return visit.start(play.correcting(str(values.get("key"))))
    if visit.given.get("asks") or (visit.session.habits.rolls_own_dice and play.calls_for_a_die(name, values)):
        return visit.start(play.asking(play.action(name), values))
    return visit.start(play.at_once(name, values))


def choose_action(visit: Visit) -> Reply:
    def choosing(play: _Play) -> WebFlow:
        groups = action_groups(visit.visitor.actions(play.fight, play.unit), play.unit)
        options = [Option(each, each.title) for group in groups.values() for each in group]
        options += [Option(None, "Correct a value by hand")] if play.unit else []
        if not (picked := (yield ActionMenu(play.unit.name if play.unit else "The whole table", options))):
            return None
        return (yield from play.asking(picked.option.value, {}) if picked.option.value else play.correcting(""))

    return visit.start(choosing(_Play(visit)))


def show_number(visit: Visit) -> Reply:
    """Shows a number's working, and a way to roll it if it can be rolled."""
    key = visit.text("key")
    if not visit.text("unit"):
        record = visit.visitor.record(visit.text("id"))
        return visit.start(_working(_stat_in(sheet_as_it_stands(Chosen(record, visit.library.campaign())), key)))
    play = _Play(visit)
    unit = play.own_unit
    if (roll := unit.rolls().get(key)) and roll.stat.applies and not play.fight.battle["ended"]:
        return visit.start(play.asking(play.action("roll"), {"stat": key}))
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
    table, is_redo = visit.visitor.table(visit.text("id")), visit.text("way") == "redo"
    revision = visit.place("revision", 10**9)
    refuse_if_half_rolled(visit.session)
    with table.library.transaction():
        for entry in table.next_to_redo() if is_redo else table.actions(1):
            visit.visitor.check_may_take_back(entry)
        if revision != visit.visitor.revision(table):
            raise DoneElsewhere
        watched = visit.visitor.fight(table).battle["revision"]
        entry = table.redo(watched) if is_redo else table.undo(watched)
        heading = reply_for(visit.visitor, table, entry).notice[:1] or ["it"]
    return Reply([f"{'Redid' if is_redo else 'Undid'}: {heading[0]}."])
