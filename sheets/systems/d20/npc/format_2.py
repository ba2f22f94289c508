"""Brings an NPC of format 2 up to date."""

from sheets.core.paths import Record


def with_thrown_weapons(npc: Record) -> Record:
    """Format 2 could not mark a weapon as thrown, so an NPC made from a character got a penalty to its range."""

    def upgraded(weapon: Record) -> Record:
        # A printed battle names no bonus's source.
        stand_ins = [("max_range", -5 * weapon.get("range_increment", 0), source) for source in ("Thrown", "")]
        kept = [each for each in weapon["bonuses"] if (each["to"], each["amount"], each["source"]) not in stand_ins]
        return weapon if kept == weapon["bonuses"] else weapon | {"thrown": True, "bonuses": kept}

    return npc | {"weapons": [upgraded(each) for each in npc["weapons"]]}
