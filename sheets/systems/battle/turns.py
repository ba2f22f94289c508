"""The order of a battle, and whose turn it is."""

from collections.abc import Mapping
from functools import partial
from itertools import chain, groupby

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.events import RoundBegan, TurnBegan
from sheets.engine.referee import Referee
from sheets.engine.ties import Moment, Turn
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.initiative import follow_driver, roll_initiative, yet_to_roll
from sheets.systems.battle.roster import Roster


def rank_of(unit: Combatant) -> tuple[int, int, int]:
    """The lowest goes first. A tie goes to one who stepped in, and then to the higher bonus."""
    bonus = unit.initiative_bonus if unit.ties.has_initiative else 0
    return -unit.initiative, -unit.ties.ahead, -bonus


def by_initiative(units: Mapping[str, Combatant]) -> list[Combatant]:
    """Those of one rank stay in the order of deployment."""
    return sorted(units.values(), key=rank_of)


def slots_of(units: Mapping[str, Combatant]) -> list[tuple[int, Combatant]]:
    """The turns of a round in their order, each with its second."""
    slots = ((second, unit) for unit in by_initiative(units) for second in unit.seconds)
    return sorted(slots, key=lambda slot: slot[0])


def turns_to_come(units: Mapping[str, Combatant], round_number: int, now: int) -> list[tuple[int, Combatant]]:
    """The slots of the round that nobody has had yet. `now` is the second, and an earlier one does not come back."""

    def is_to_come(second: int, unit: Combatant) -> bool:
        last = unit.ties.last_turn
        has_had_it = last is not None and last.round == round_number and last.second >= second
        return second >= now and not (has_had_it or unit.is_out or unit.ties.is_removed or unit.ties.is_turn_used)

    return [slot for slot in slots_of(units) if is_to_come(*slot)]


def turns_after(
    units: Mapping[str, Combatant], round_number: int, now: int, holder_id: str
) -> list[tuple[int, Combatant]]:
    """The slots of the round that follow the holder's.

    Until `Turns.catch_up` has run, a battle from format 2 does not say who has had a turn, so the order must tell.
    """
    passed = {holder_id}
    if (holder := units.get(holder_id)) and not (holder.ties.last_turn and holder.ties.last_turn.round == round_number):
        order = by_initiative(units)
        passed.update(each.id for each in order[: order.index(holder)])
    to_come = turns_to_come(units, round_number, now)
    return [(second, unit) for second, unit in to_come if second > now or unit.id not in passed]


def next_to_act(units: Mapping[str, Combatant], round_number: int, now: int, holder_id: str) -> Combatant | None:
    """Who gets the turn after the holder, as things stand. A quick unit may follow itself, in a later second."""
    later = (unit for _, unit in turns_after(units, round_number, now, holder_id))
    next_round = (unit for _, unit in slots_of(units))
    return next((unit for unit in chain(later, next_round) if not unit.is_helpless), None)


def turn_began(units: Mapping[str, Combatant], unit: Combatant, second: int) -> TurnBegan:
    """It names the second only if a unit in sight goes by seconds, or this one does."""
    known = (each for each in units.values() if each is unit or not each.ties.is_hidden)
    is_by_seconds = any(tuple(each.seconds) != (1,) for each in known)
    return TurnBegan(unit.id, second if is_by_seconds else None)


def begin_once(referee: Referee, unit: Combatant, turn: Moment) -> None:
    """Ends what lasted until the unit's turn. A second time, that would end what it has done in this very turn."""
    if unit.ties.turn_begun != turn:
        unit.ties = replace(unit.ties, is_off_guard=False, is_delaying=False, has_acted=False, turn_begun=turn)
        unit.refresh()
        unit.begin_turn(referee)


class Turns:
    """Passes the turn and ends rounds. It changes the round, second and turn in `fields`."""

    def __init__(self, fields: Record, units: Roster[Combatant], states_of_absent: Mapping[str, Record]) -> None:
        self._fields, self._units, self._states_of_absent = fields, units, states_of_absent

    @property
    def in_order(self) -> list[Combatant]:
        return [each for each in by_initiative(self._units) if not each.ties.is_removed]

    def catch_up(self) -> None:
        """Works out from the order who has had a turn, for a battle from format 2 or one whose round was edited."""
        holder, round_number, now = (self._fields[name] for name in ("turn", "round", "second"))
        if not holder:
            return
        known = (self._units.ties_of(each).last_turn for each in ([holder] if holder in self._units else self._units))
        absent = self._states_of_absent.get(holder, {})
        noted_round = absent.get("ties", {}).get("last_turn", {}).get("round")
        if noted_round == round_number or any(each and each.round == round_number for each in known):
            return
        order = self.in_order
        if holder in self._units:
            earlier = order[: order.index(self._units[holder]) + 1]
        else:
            earlier = [each for each in order if each.initiative >= absent.get("initiative", 0)]
        for unit in order:
            last = Turn(round_number, now, unit.initiative, unit.id) if unit in earlier else None
            unit.ties = replace(unit.ties, last_turn=last)

    def roll_initiative(self, referee: Referee, all: bool, group: bool) -> None:
        """Rolling for everyone starts the round's order afresh."""
        able = [each for each in self._units.values() if each.ROLLS_INITIATIVE and not each.is_out]
        starts_afresh = all or not self._fields["turn"]
        if starts_afresh:
            for unit in self._units.values():
                unit.ties = replace(unit.ties, last_turn=None, turn_begun=None)
        faces: dict[tuple[str, str], int] = {}
        for unit in able if all else yet_to_roll(able):
            key = ("design", unit.record["id"]) if group and not unit.is_individual else ("unit", unit.id)
            faces[key] = roll_initiative(unit, referee, faces.get(key))
        if not faces:
            nothing = "Everyone has a count already." if able else "Nobody here rolls, so each keeps its count."
            referee.confide(None, nothing)
        if starts_afresh and not self._give_turn(referee, 1):
            self._fields |= {"turn": "", "second": 1}

    def pass_turn(self, referee: Referee) -> None:
        if not self._give_turn(referee, self._fields["second"]):
            self.end_round(referee, goes_on=True)

    def _give_turn(self, referee: Referee, second: int) -> bool:
        """Gives it to the first who can act and has not had a turn. The result is false if there is nobody."""
        while to_come := turns_to_come(self._units, self._fields["round"], second):
            second, unit = to_come[0]
            self._count_down_before(referee, second, unit)
            if unit.is_out:  # What has just run out was keeping it alive.
                continue
            self._begin_turn(referee, unit, second)
            if not unit.is_helpless:
                return True
            referee.announce(unit, "{unit} cannot act.")
        return False

    def _count_down_before(self, referee: Referee, second: int, unit: Combatant) -> None:
        for each in self._units.tied(lambda ties: bool(ties.durations) and not ties.is_removed):
            each.count_down_if_due(referee, self._fields["round"], partial(self._has_come, second, unit))

    def _has_come(self, second: int, unit: Combatant, began: Turn) -> bool:
        """Whether the unit's turn is at or past the place in the round where a duration began."""
        if (second, unit.initiative) != (began.second, began.initiative):
            return (second, -unit.initiative) > (began.second, -began.initiative)
        # In a tie, it waits for the unit in whose turn it began, so that it covers a turn of each of the others.
        tied = [each.id for each in self.in_order if each.initiative == began.initiative]
        return began.unit not in tied[tied.index(unit.id) + 1 :]

    def _begin_turn(self, referee: Referee, unit: Combatant, second: int) -> None:
        turn = Turn(self._fields["round"], second, unit.initiative, unit.id)
        unit.ties = replace(unit.ties, last_turn=turn)
        self._fields |= {"turn": unit.id, "second": second}
        began, could_act = turn_began(self._units, unit, second), not unit.is_helpless
        if could_act:
            referee.tell(began)
        begin_once(referee, unit, Moment(turn.round, second, unit.id))
        unit.ties = replace(unit.ties, turn_begun=None)
        if not (could_act or unit.is_helpless):  # The start of its turn has got it back on its feet.
            referee.tell(began)

    def end_round(self, referee: Referee, goes_on: bool = False) -> None:
        for unit in self.in_order:
            unit.finish_round(referee, self._fields["round"])
        for unit in self._units.values():
            unit.ties = replace(unit.ties, is_off_guard=False, has_acted=False, is_turn_used=False)
        self._fields["round"] += 1
        if self._units.is_battle:
            referee.tell(RoundBegan(self._fields["round"]))
        else:
            referee.announce(None, "A round has passed.")
        if (goes_on or self._fields["turn"]) and not self._give_turn(referee, 1):
            self._fields |= {"turn": "", "second": 1}
            referee.announce(None, "Nobody can act.")

    def delay(self, referee: Referee, unit: Combatant) -> None:
        if unit.id != self._fields["turn"]:
            raise Refusal(f"{unit.name} does not have the turn.")
        unit.ties = replace(unit.ties, is_delaying=True)
        referee.announce(unit, "{unit} delays.")
        self.pass_turn(referee)

    def overtake_hidden_units(self, referee: Referee, unit_id: str) -> None:
        """Brings the turn to a unit whose player was shown it early. The hidden units before it delay, or are done."""
        for _ in slots_of(self._units):
            holder = self._units.get(self._fields["turn"])
            if not (holder and holder.ties.is_hidden):
                break
            if holder.ties.has_acted:
                self.pass_turn(referee)
            else:
                self.delay(referee, holder)
        if not (holder := self._units.get(self._fields["turn"])):
            raise Refusal("The turn has just passed.")
        if holder.id != unit_id:
            self._go_before(referee, self._units[unit_id], holder)

    def _go_before(self, referee: Referee, unit: Combatant, holder: Combatant) -> None:
        """The order changed on the way to a turn that was shown early, as when a foe came round. That turn stands."""
        holder.ties = replace(holder.ties, last_turn=None)  # Its turn comes again, after this one.
        second = self._fields["second"]
        if (second, unit) in turns_to_come(self._units, self._fields["round"], second):
            self._begin_turn(referee, unit, second)
        self._fields["turn"] = unit.id

    def step_in(self, referee: Referee, unit: Combatant) -> None:
        """The unit takes the initiative of whoever has the turn, and goes just ahead of them from now on."""
        if not (holder := self._units.get(self._fields["turn"])) or not unit.ties.is_delaying:
            raise Refusal(f"{unit.name} is not delaying.")
        order = [each for each in by_initiative(self._units) if each is not unit]
        order.insert(order.index(holder), unit)
        unit.put("initiative", holder.initiative)
        interrupted = Moment(self._fields["round"], self._fields["second"], holder.id)
        holder.ties = replace(holder.ties, last_turn=None, turn_begun=interrupted)  # Its turn goes on after this one.
        follow_driver(unit)
        for _, level in groupby(order, lambda each: each.initiative):
            if unit in (tied := list(level)):
                for place, each in enumerate(tied):
                    each.ties = replace(each.ties, ahead=len(tied) - place)
        referee.announce(unit, "{unit} stops delaying, and acts now.")
        self._begin_turn(referee, unit, self._fields["second"])

    def remove(self, referee: Referee, unit: Combatant) -> None:
        referee.announce(unit, "{unit} leaves the table.")
        for each in self._units.aboard(unit.id):
            referee.announce(each, "{unit} stays, on foot.")
            each.alight()
        unit.leave_the_table()
        unit.ties = replace(unit.ties, is_removed=True)
        if unit.id == self._fields["turn"]:
            self.pass_turn(referee)

    def note_deed(self, referee: Referee, unit: Combatant, holder_id: str) -> None:
        """Nothing is forbidden, but the log says what was irregular."""
        if unit.takes_a_saved_action(referee) or not (holder := self._units.get(holder_id)):
            return
        if holder is not unit and holder.vehicle is not unit:
            referee.note(unit, "Out of turn: {holder} has it.", holder=holder)
        elif unit.ties.has_acted:
            referee.note(unit, "A second action in one turn.")
        unit.ties = replace(unit.ties, has_acted=True, is_off_guard=False)
