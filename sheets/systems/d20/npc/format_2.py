"""Brings an NPC of format 2 up to date."""

from sheets.core.paths import Record


def with_thrown_weapons(npc: Record) -> Record:
    """Format 2 could not mark a weapon as thrown, so an NPC made from a character got a penalty to its range."""

    def upgraded(weapon: Record) -> Record:
        stand_in = ("max_range", -5 * weapon.get("range_increment", 0), "Thrown")
        kept = [each for each in weapon["bonuses"] if (each["to"], each["amount"], each["source"]) != stand_in]
        return weapon if kept == weapon["bonuses"] else weapon | {"thrown": True, "bonuses": kept}

    return npc | {"weapons": [upgraded(each) for each in npc["weapons"]]}
