"""Makes units: those of a battle, or one record on its own."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record, with_value
from sheets.engine.campaign import Campaign
from sheets.engine.kind_facts import KindFacts
from sheets.engine.references import people_in
from sheets.engine.unit_state import UnitState
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.own_state import join_battle
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.seats import refresh_crew
from sheets.systems.battle.sides import PARTY

if TYPE_CHECKING:
    from sheets.engine.craft import Craft

FEET_A_HEX = 1056
SURROUNDINGS = ("gravity", "air")


def usual_side(record: Mapping[str, Any], kinds: Mapping[str, KindFacts]) -> str:
    """For one that is deployed alone and given none. An NPC who is one of a kind is as likely a villain."""
    return PARTY if record.get("individual") and kinds[record["kind"]].sides_with_the_party else ""


def individual_of(unit: Mapping[str, Any], battle: Mapping[str, Any], campaign: Campaign) -> Record | None:
    """None for a copy, and for an individual who is absent."""
    is_present = unit["individual"] and not absence_of(unit, battle, campaign)
    return campaign.find(unit["individual"]) if is_present else None


def is_a_craft(unit: Mapping[str, Any]) -> bool:
    """Whether its state is on its fleet's record. One that has been kept as an individual has left the fleet."""
    return "craft" in unit and not unit["individual"]


def craft_of(unit: Mapping[str, Any], campaign: Campaign) -> "Craft | None":
    """For a unit that is not absent."""
    return campaign.craft_of(unit["craft"]["fleet"]).get(unit["craft"]["key"]) if is_a_craft(unit) else None


def name_of_craft(unit: Mapping[str, Any], craft: "Craft") -> str:
    return f"{craft.name} {unit['craft']['suffix']}".strip()


def _absence_of_craft(unit: Mapping[str, Any], battle: Mapping[str, Any], campaign: Campaign) -> str:
    out_of_play = f"{unit['name']} is out of play"
    try:
        fleet = campaign.find(unit["craft"]["fleet"])
    except Refusal:
        return f"{out_of_play}: its fleet's file cannot be read. Mend it, or put back a backup."
    if fleet is None:
        return f"{out_of_play}: its fleet is no longer in the library. Restore it from the bin or a backup."
    if not fleet.get("individual"):
        return f"{out_of_play}: {fleet['name']} is no longer one of a kind. Make it so again."
    craft = craft_of(unit, campaign)
    if craft is None or craft.record["kind"] != battle["designs"][unit["design"]][0]["kind"]:
        return f"{out_of_play}: {fleet['name']} no longer has that craft. Take back the edit that removed it."
    return ""


def absence_of(unit: Mapping[str, Any], battle: Mapping[str, Any], campaign: Campaign) -> str:
    """Why an individual or a fleet's craft cannot be played just now. It is empty if it can be, and for a copy."""
    if not unit["individual"]:
        return _absence_of_craft(unit, battle, campaign) if is_a_craft(unit) else ""
    out_of_play = f"{unit['name']} is out of play"
    try:
        record = campaign.find(unit["individual"])
    except Refusal:
        return f"{out_of_play}: the record's file cannot be read. Mend it, or put back a backup."
    if record is None or record["kind"] != battle["designs"][unit["design"]][0]["kind"]:
        return f"{out_of_play}: the record is no longer in the library. Restore it from the bin or a backup."
    if record["individual"] or unit.get("is_companion"):
        return ""
    return f"{out_of_play}: the record is no longer one of a kind. Make it so again."


def absences(battle: Mapping[str, Any], campaign: Campaign) -> dict[str, str]:
    """By unit, for those who would otherwise be at the table."""
    found = {unit["id"]: absence_of(unit, battle, campaign) for unit in battle["units"] if not is_removed(unit)}
    return {unit_id: absence for unit_id, absence in found.items() if absence}


def as_removed(unit: Record) -> Record:
    removed: Record = with_value(unit, ("state", "ties", "is_removed"), True)
    return removed


def as_hidden(unit: Record) -> Record:
    hidden: Record = with_value(unit, ("state", "ties", "is_hidden"), True)
    return hidden


def is_removed(unit: Mapping[str, Any]) -> bool:
    return bool(unit["state"].get("ties", {}).get("is_removed"))


def is_hidden(unit: Mapping[str, Any]) -> bool:
    return bool(unit["state"].get("ties", {}).get("is_hidden"))


def units_of(battle: Mapping[str, Any], campaign: Campaign, with_the_removed: bool = False) -> Roster[Combatant]:
    """An individual, or a fleet's craft, is read from the live campaign. For a copy, only the house rules are."""
    wanted = (unit for unit in battle["units"] if with_the_removed or not is_removed(unit))
    present = (unit for unit in wanted if not absence_of(unit, battle, campaign))
    stored = {unit["id"]: unit | {"kind": battle["designs"][unit["design"]][0]["kind"]} for unit in present}

    for unit in stored.values():
        if record := individual_of(unit, battle, campaign):
            unit["name"] = record["name"]
        elif craft := craft_of(unit, campaign):
            unit["name"] = name_of_craft(unit, craft)

    @cache
    def around(design: int | None, _line: tuple[str, str] | None = None) -> Campaign:
        """Each line of a fleet has its own campaign, since lines put different crews aboard one design."""
        find = campaign.find if design is None else {each["id"]: each for each in battle["designs"][design]}.get
        here = campaign.around(find)
        here.surroundings = {name: battle[name] for name in SURROUNDINGS}
        return here

    def make(unit_id: str, table: Roster[Combatant]) -> Combatant:
        unit = stored[unit_id]
        if record := individual_of(unit, battle, campaign):
            own = unit | {"state": record.get("state", {})}
            made = _unit(own, record, around(None), table)
            join_battle(made, UnitState.read(unit["state"], made.TIES))
            return made
        if craft := craft_of(unit, campaign):
            made = _craft_unit(unit, craft, around(None, (craft.fleet, craft.line)), table)
            join_battle(made, UnitState.read(unit["state"], made.TIES))
            return made
        return _unit(unit | {"individual": ""}, battle["designs"][unit["design"]][0], around(unit["design"]), table)

    roster = Roster(stored, make, refresh_crew, campaign)
    roster.turn, roster.as_stored = battle["turn"], battle["units"]
    return roster


def as_unit(record: Mapping[str, Any]) -> Record:
    state = record.get("state", {}) if record.get("individual") else {}
    return {"id": record["id"], "name": record["name"], "side": "", "individual": record["id"], "state": state}


def individuals_aboard(record: Record, campaign: Campaign) -> dict[str, str]:
    """The names of those whom a vehicle's record links to, by id."""
    found = {}
    for record_id in people_in(record).values():
        with suppress(Refusal):  # The vehicle's sheet reports a damaged file.
            person = campaign.find(record_id)
            if person and person.get("individual") and not campaign.catalog.kinds[person["kind"]].is_vehicle:
                found[record_id] = person["name"]
    return found


def alone(
    record: Mapping[str, Any], campaign: Campaign, companions: Callable[[], Mapping[str, str]] = dict
) -> Roster[Combatant]:
    def make(unit_id: str, table: Roster[Combatant]) -> Combatant:
        if unit_id != record["id"] and (craft := campaign.craft_of(record["id"]).get(unit_id)):
            return _craft_outside_battle(craft, campaign, table)
        own = record if unit_id == record["id"] else campaign.find(unit_id)
        assert own
        return _unit(as_unit(own), own, campaign, table)

    return Roster({record["id"]: as_unit(record) | {"kind": record["kind"]}}, make, refresh_crew, campaign, companions)


def away_from_the_table(campaign: Campaign, record_id: str, table: Roster[Combatant]) -> Combatant:
    if not (record := campaign.find(record_id)):
        raise Refusal("That one is no longer in the library.")
    return _unit(as_unit(record), record, campaign, table)


def craft_alone(craft: "Craft", campaign: Campaign) -> Combatant:
    def make(_key: str, table: Roster[Combatant]) -> Combatant:
        return _craft_outside_battle(craft, campaign, table)

    stored = {"name": craft.name, "kind": craft.record["kind"], "state": {}}
    return Roster({craft.key: stored}, make, refresh_crew, campaign, dict)[craft.key]


def _craft_outside_battle(craft: "Craft", campaign: Campaign, table: Roster[Combatant]) -> Combatant:
    if craft.has_its_own_record:
        return _unit(as_unit(craft.record), craft.record, campaign, table)
    unit = {"id": craft.key, "name": craft.name, "side": "", "individual": ""}
    return _craft_unit(unit, craft, campaign.at_rest(), table)


def _craft_unit(unit: Record, craft: "Craft", campaign: Campaign, table: Roster[Combatant]) -> Combatant:
    made = _unit(unit | {"state": craft.state}, craft.record, campaign, table)
    made.craft = craft
    made.is_lost_though_whole = bool(craft.entry.get("lost")) and not made.is_out
    return made


def _unit(
    unit: Mapping[str, Any], record: Mapping[str, Any], campaign: Campaign, table: Roster[Combatant]
) -> Combatant:
    unit_class = campaign.catalog.unit_class(record["kind"])
    assert unit_class and issubclass(unit_class, Combatant)
    return unit_class(unit, record, campaign, table)


def detached(battle: Record, campaign: Campaign, as_design: Callable[[Record], list[Record]]) -> Record:
    """For a battle that leaves the library: each individual or fleet's craft becomes a copy, as it stands today."""
    if not any(unit["individual"] or is_a_craft(unit) for unit in battle["units"]):
        return battle
    live, designs, units = units_of(battle, campaign), list(battle["designs"]), []
    users = Counter(unit["design"] for unit in battle["units"])
    places_of_lines: dict[tuple[str, str], int] = {}
    for unit in battle["units"]:
        copy = {name: value for name, value in unit.items() if name != "craft"} | {"individual": ""}
        if unit["id"] in live and (own := individual_of(unit, battle, campaign)):
            place = unit["design"] if users[unit["design"]] == 1 else len(designs)
            designs[place : place + 1] = [as_design(own)]
            copy |= {"name": own["name"], "design": place, "state": live[unit["id"]].state.as_data()}
        elif unit["id"] in live and (craft := craft_of(unit, campaign)):
            if (line := (craft.fleet, craft.line)) not in places_of_lines:
                if (design := as_design(craft.record)) not in designs:
                    designs.append(design)
                places_of_lines[line] = designs.index(design)
            made = live[unit["id"]]
            copy |= {"name": made.name, "design": places_of_lines[line], "state": made.state.as_data()}
        elif absence_of(unit, battle, campaign):  # A copy of the absent unit would be unhurt.
            copy = as_removed(copy)
        units.append(copy)
    # An entry's differences and the survivors that it kept belong to records, which stay at home.
    log = [with_value(entry, ("differences",), None) | {"kept": {}} for entry in battle["log"]]
    return battle | {"units": units, "designs": designs, "log": log, "undone": []}
