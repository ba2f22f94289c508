"""The log entries of formats 1 and 2, which hold sentences. The GM reads them as they are."""

from sheets.core.paths import Record
from sheets.engine.events import Acted, Audience, Event, Looks, Note, Standing, Stands

_LOOKS = {
    **dict.fromkeys(("unhurt", "undamaged"), Looks.WHOLE),
    **dict.fromkeys(("hurt", "damaged"), Looks.HURT),
    **dict.fromkeys(("badly hurt", "badly damaged"), Looks.BADLY_HURT),
    "down": Looks.DOWN,
    "out of the fight": Looks.OUT,
}


def events_in_released_entry(entry: Record, hidden: tuple[str, ...]) -> list[Event]:
    """What format 2 noted for the players. A sentence may name anyone, so it counts as naming every hidden unit."""
    if not (seen := entry.get("witnessed")):
        return [Acted("", "")]
    actor = seen["unit"]
    events: list[Event] = [Acted(actor, seen["deed"] or "Corrected by hand", seen["is_plain_to_see"])]
    if actor and seen["target"]:
        events.append(Note(actor, "The target is {target}.", Audience.EVERYONE, others={"target": (seen["target"],)}))
    for sentence in seen["open_steps"] or (entry["steps"].split("\n")[:1] if seen["is_alone"] else ()):
        events.append(Note(actor, "{text}", Audience.OWNER, {"text": sentence}, {"anyone": hidden}))
    for unit_id, after in seen["after"].items():
        looks, is_vehicle = _LOOKS.get(after["looks"], Looks.HURT), after["looks"].endswith("damaged")
        events.append(Stands(unit_id, Standing(looks, is_vehicle, vitals=after["vitals"])))
    return events
