"""What an entry of the log notes, besides the events that the rules have told."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from sheets.core.paths import Record
from sheets.engine.events import Attacked, AttackRolled, Damaged, Event, Healed, Looks, Rolled, Stands, units_in
from sheets.engine.unit_state import UnitState
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.seats import strangers_aboard
from sheets.systems.battle.units import is_hidden


def with_untold_harm(
    events: Sequence[Event], changed: Mapping[str, Combatant], before: Mapping[str, UnitState]
) -> list[Event]:
    """Anyone can see that a unit is better or worse, whether or not the rules have said so."""
    told = {each.unit: each.standing for each in events if isinstance(each, Damaged | Healed | Stands)}
    harmed = {key: unit.standing for key, unit in changed.items() if _is_harmed_since(unit, before[key])}
    untold = (
        Stands(key, now)
        for key, now in harmed.items()
        if (told[key].left != now.left if key in told else now.looks is not Looks.WHOLE)
    )
    return [*events, *untold] if events else []


def _is_harmed_since(unit: Combatant, before: UnitState) -> bool:
    harm = ((key, gauge) for key, gauge in unit.gauges.items() if gauge.sort == "harm")
    return any(unit.values[key] != before.value_of(key, gauge) for key, gauge in harm)


def with_strangers_noted(events: Sequence[Event], units: Mapping[str, Combatant]) -> list[Event]:
    """A vehicle rolls with the figures of those in its seats, and they may be foes of its owner, or hidden."""

    def noted(event: Event) -> Event:
        if not (isinstance(event, Rolled | Attacked | AttackRolled) and event.unit in units):
            return event
        strangers = strangers_aboard(units[event.unit])
        return replace(event, strangers=tuple(each.id for each in strangers)) if strangers else event

    return list(map(noted, events))


def hidden_among(events: Iterable[Event], stored_units: Iterable[Record]) -> list[str]:
    told_of = {unit_id for each in events for unit_id in units_in(each)}
    return sorted({each["id"] for each in stored_units if each["id"] in told_of and is_hidden(each)})
