"""The turn that the players are shown while a hidden unit has the real one."""

from msgspec.structs import replace

from sheets.core.paths import Record
from sheets.engine.events import Event, RoundBegan, TurnBegan
from sheets.engine.ties import Moment
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.turns import slots_of, turn_began, turns_after


def is_turn_hidden(units: Roster[Combatant], fields: Record) -> bool:
    return fields["turn"] in units and units.ties_of(fields["turn"]).is_hidden


def turn_in_sight(units: Roster[Combatant], fields: Record) -> Moment:
    if is_turn_hidden(units, fields):
        return turn_shown_instead(units, fields)
    return Moment(fields["round"], fields["second"], fields["turn"])


def turn_shown_instead(units: Roster[Combatant], fields: Record) -> Moment:
    """While a hidden unit acts, the turn before it seems to go on.

    Players would notice that their own turns had not ended, so after an individual's the next turn is shown instead.
    A turn that the hidden unit has interrupted goes on in any case.
    """
    round_number = fields["round"]

    def can_be_shown(unit: Combatant) -> bool:
        """One that falls after it has acted keeps the turn, as it would if no hidden unit followed."""
        has_had_its_turn = unit.ties.last_turn is not None and unit.ties.last_turn.round == round_number
        return not unit.ties.is_hidden and (not unit.is_helpless or (has_had_its_turn and unit.ties.has_acted))

    in_sight = [(second, unit) for second, unit in slots_of(units) if can_be_shown(unit)]
    to_come = turns_after(units, round_number, fields["second"], fields["turn"])
    earlier = [Moment(round_number, second, unit.id) for second, unit in in_sight if (second, unit) not in to_come]
    later = [Moment(round_number, second, unit.id) for second, unit in in_sight if (second, unit) in to_come]
    if later and units[later[0].unit].ties.turn_begun == later[0]:
        return later[0]
    if earlier and not units[earlier[-1].unit].is_individual:
        return earlier[-1]
    next_round = [replace(each, round=round_number + 1) for each in earlier]
    able = (each for each in (*later, *next_round) if not units[each.unit].is_helpless)
    return next(able, Moment(round_number, 1, ""))


def with_turns_as_shown(events: list[Event], units: Roster[Combatant], before: Moment, now: Moment) -> list[Event]:
    """Players are told that a turn begins when it is first shown to them, and not again when it really comes."""
    starts = [at for at, each in enumerate(events) if isinstance(each, TurnBegan | RoundBegan)]
    shown: list[TurnBegan | RoundBegan] = []
    if now != before:
        if now.round > before.round or any(isinstance(events[at], RoundBegan) for at in starts):
            shown.append(RoundBegan(now.round))
        if now.unit:
            shown.append(turn_began(units, units[now.unit], now.second))
    return [
        replace(each, seems=tuple(shown) if at == starts[-1] else ())
        if isinstance(each, TurnBegan | RoundBegan)
        else each
        for at, each in enumerate(events)
    ]
