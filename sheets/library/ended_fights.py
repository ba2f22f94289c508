"""Takes the conditions that last for one fight off the individuals of a battle that is deleted."""

from collections.abc import Iterator

from sheets.core.paths import Record, with_value
from sheets.engine.campaign import Campaign
from sheets.engine.referee import Referee
from sheets.library.records import clean_record
from sheets.systems.battle.units import alone, individual_of


def recovered_from(battle: Record, campaign: Campaign) -> Iterator[Record]:
    """Each individual who took such a condition in this battle, as that individual should now be stored."""
    for stored in battle["units"]:
        is_marked = stored["state"].get("ties", {}).get("is_marked_by_this_fight")
        if is_marked and (record := individual_of(stored, battle, campaign)):
            unit = alone(record, campaign)[record["id"]]
            before = unit.conditions
            unit.end_fight(Referee())
            if unit.conditions != before:
                yield clean_record(with_value(record, ("state",), unit.state.as_data() or None))
