"""The order of a battle, and whose turn it is."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.events import Rolled, RoundBegan, Throw, TurnBegan
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.roster import Roster


def has_count(unit: Combatant) -> bool:
    return unit.ties.has_count or "initiative" in unit.changed_values


def follow_driver(unit: Combatant) -> None:
    """If she is at the wheel, her vehicle takes her count."""
    if (vehicle := unit.vehicle) and unit.ties.is_driving and has_count(unit):
        vehicle.put("initiative", unit.values["initiative"])


def by_initiative(units: Mapping[str, Combatant]) -> list[Combatant]:
    """A tie goes to one who stepped in, then to the higher bonus, then to the order of deployment."""

    def rank(unit: Combatant) -> tuple[int, int, int]:
        return -unit.count, -unit.ties.ahead, -unit.initiative_bonus if unit.ties.has_count else 0

    return sorted(units.values(), key=rank)


def slots_of(units: Mapping[str, Combatant]) -> list[tuple[int, Combatant]]:
    """The turns of a round in their order, each with its second."""
    slots = ((second, unit) for unit in by_initiative(units) for second in unit.seconds)
    return sorted(slots, key=lambda slot: slot[0])


class Turns:
    """It changes the round, second and turn in `fields`."""

    def __init__(self, fields: Record, units: Roster, counts_of_absent: Mapping[str, int]) -> None:
        self._fields, self._units, self._counts_of_absent = fields, units, counts_of_absent

    @property
    def in_order(self) -> list[Combatant]:
        return [each for each in by_initiative(self._units) if not each.ties.is_removed]

    def roll_initiative(self, referee: Referee, all: bool, group: bool) -> None:
        rolling = [each for each in self._units.values() if each.ROLLS_INITIATIVE and not each.is_out]
        faces: dict[str, int] = {}
        for unit in (each for each in rolling if all or not has_count(each)):
            key = f"design {unit.record['id']}" if group and not unit.is_individual else unit.id
            faces[key] = faces.get(key) or referee.roll(20, "for initiative", unit)
            unit.put("initiative", faces[key] + unit.initiative_bonus)
            unit.ties = replace(unit.ties, ahead=0, is_delaying=False, has_count=True, is_off_guard=True)
            referee.tell(Rolled(unit.id, "initiative", Throw(faces[key], ((20, faces[key]),)), unit.initiative_bonus))
            follow_driver(unit)
        if not faces:
            nothing = "Everyone has a count already." if rolling else "Nobody here rolls, so each keeps its count."
            referee.confide(None, nothing)
        if all or not self._fields["turn"]:
            self._give_turn(referee, slots_of(self._units))

    def pass_turn(self, referee: Referee) -> None:
        slots = slots_of(self._units)
        here = (at for at, (second, unit) in enumerate(slots) if (second, unit.id) == self._now)
        # Whoever has the turn may have no slot any more. An absent one is followed by the next count down.
        now = (self._fields["second"], -self._counts_of_absent.get(self._fields["turn"], -math.inf))
        later = (at - 1 for at, (second, unit) in enumerate(slots) if (second, -unit.count) > now)
        place = next(here, next(later, len(slots))) if self._fields["turn"] else -1
        if not self._give_turn(referee, slots[place + 1 :]):
            self.end_round(referee, goes_on=True)

    @property
    def _now(self) -> tuple[int, str]:
        return self._fields["second"], self._fields["turn"]

    def _give_turn(self, referee: Referee, slots: list[tuple[int, Combatant]]) -> bool:
        """To the first who can act."""
        for second, unit in slots:
            if unit.is_out or unit.ties.is_removed or unit.ties.is_turn_used:
                continue
            self._begin_turn(referee, unit, second)
            if not unit.is_helpless:
                return True
            referee.announce(unit, "It passes, unused.", joins=True)
        return False

    def _begin_turn(self, referee: Referee, unit: Combatant, second: int) -> None:
        unit.ties = replace(unit.ties, is_off_guard=False, is_delaying=False, has_acted=False)
        is_by_seconds = any(tuple(each.seconds) != (1,) for each in self._units.values())
        self._fields |= {"turn": unit.id, "second": second}
        referee.tell(TurnBegan(unit.id, second if is_by_seconds else None))
        unit.begin_turn(referee)

    def end_round(self, referee: Referee, goes_on: bool = False) -> None:
        for unit in self.in_order:
            unit.finish_round(referee)
        for unit in self._units.values():
            unit.ties = replace(unit.ties, is_off_guard=False, has_acted=False, is_turn_used=False)
        self._fields["round"] += 1
        if self._units.is_battle:
            referee.tell(RoundBegan(self._fields["round"]))
        else:
            referee.announce(None, "A round has passed.")
        if (goes_on or self._fields["turn"]) and not self._give_turn(referee, slots_of(self._units)):
            self._fields |= {"turn": "", "second": 1}
            referee.announce(None, "Nobody can act.")

    def delay(self, referee: Referee, unit: Combatant) -> None:
        if unit.id != self._fields["turn"]:
            raise Refusal(f"{unit.name} does not have the turn.")
        unit.ties = replace(unit.ties, is_delaying=True)
        referee.announce(unit, "{unit} delays.")
        self.pass_turn(referee)

    def step_in(self, referee: Referee, unit: Combatant) -> None:
        """Its count becomes that of whoever has the turn, and it goes just ahead of them from now on."""
        if not (holder := self._units.get(self._fields["turn"])) or not unit.ties.is_delaying:
            raise Refusal(f"{unit.name} is not delaying.")
        order = [each for each in by_initiative(self._units) if each is not unit]
        order.insert(order.index(holder), unit)
        unit.put("initiative", holder.count)
        follow_driver(unit)
        for _, level in groupby(order, lambda each: each.count):
            tied = list(level)
            for place, each in enumerate(tied if unit in tied else ()):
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

    def note_deed(self, referee: Referee, unit: Combatant) -> None:
        """Nothing is forbidden, but the log says what was irregular."""
        if not (holder := self._units.get(self._fields["turn"])):
            return
        if holder is not unit and holder.vehicle is not unit:
            referee.note(unit, "Out of turn: {holder} has it.", holder=holder)
        elif unit.ties.has_acted:
            referee.note(unit, "A second action in one turn.")
        unit.ties = replace(unit.ties, has_acted=True, is_off_guard=False)
