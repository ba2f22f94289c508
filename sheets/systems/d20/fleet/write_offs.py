"""Which craft leave a fleet that is one of a kind when a line's count is lowered."""

from sheets.engine.campaign import Campaign
from sheets.engine.craft import craft_key
from sheets.systems.d20.fleet.lines import every_craft, numbers_in
from sheets.systems.d20.records import Fleet, Unit


def with_losses_written_off(before: Fleet, after: Fleet, campaign: Campaign) -> Fleet:
    """Lost craft go first, and for good. After them go the last of the line, whose entries the fleet keeps."""
    ever = {line["id"]: _craft_ever_in(line) for line in before["units"]}
    fewer = {line["id"]: max(ever.get(line["id"], 0) - _craft_ever_in(line), 0) for line in after["units"]}
    if not (before["individual"] and any(fewer.values())):
        return after
    from sheets.systems.battle.fleet_craft import is_lost  # It loads the code of play.

    # A merge may also bring the loss of a craft, or its repair.
    standing = every_craft(after | {"units": before["units"]}, campaign)
    lost = {key for key, craft in standing.items() if is_lost(craft, campaign)}

    def shortened(line: Unit) -> Unit:
        numbers = numbers_in(line | {"count": line["count"] + fewer[line["id"]]})
        gone = [each for each in reversed(numbers) if craft_key(line["id"], each) in lost][: fewer[line["id"]]]
        return line | {"written_off": sorted([*line.get("written_off", ()), *gone])} if gone else line

    return after | {"units": [*map(shortened, after["units"])]}


def _craft_ever_in(line: Unit) -> int:
    """It is unchanged by a lower count whose losses another library has already written off."""
    return line["count"] + len(line.get("written_off", ()))
