"""Keeps a copy that has been through a battle as an individual of its own."""

from collections.abc import Mapping
from contextlib import suppress

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.craft import EntryChange
from sheets.engine.events import Acted, Audience, Note
from sheets.engine.questions import Flow, Write
from sheets.engine.references import references, with_references_renamed
from sheets.library.ancestry import ancestry_of, content_digest
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.linked_people import with_people_linked
from sheets.library.sharing.outgoing_copies import as_design
from sheets.library.sharing.privacy import NOT_NEEDED, withheld
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight, Played
from sheets.systems.battle.belongings import record_of
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.own_state import split_state
from sheets.systems.battle.posts import crew_named_for
from sheets.systems.battle.seats import people_seated


def keeping(library: Library, table: PlayTable, unit: Combatant) -> Flow[Record | None]:
    """Asks for a name. Gives the action as it is logged."""

    def keep(name: str) -> Record:
        return table.play(lambda fight: keep_as_individual(library, fight, fight.unit(unit.id), name))

    table.fight().check_is_open()
    _check_is_a_copy(unit)
    entry: Record | None = yield Write("Keep as an individual, by the name of", keep, unit.name)
    return entry


def _check_is_a_copy(unit: Combatant) -> None:
    if unit.is_individual:
        raise Refusal(f"{unit.name} is an individual already.")


def keep_as_individual(library: Library, fight: Fight, unit: Combatant, name: str | None = None) -> Played:
    """Belongs in a transaction. From here on, the unit is that record."""
    _check_is_a_copy(unit)
    record = as_individual(library, fight, unit, parts_put_back(library, parts_of(fight, unit)))
    record = library.add(clean_record(record | {"name": name or unit.name[:120]}))
    leave_its_fleet(unit)
    told = "{unit} is kept in the library, as one of a kind."
    kept = Note(unit.id, f"{told} Its fleet counts it as lost." if unit.craft else told, Audience.GM)
    return with_unit_kept(fight.logged([Acted(unit.id, "Kept as an individual"), kept]), unit, record["id"])


def parts_of(fight: Fight, copy: Combatant) -> list[Record]:
    """The records that its design refers to, as they were when it was deployed."""
    parts: list[Record] = fight.battle["designs"][fight.stored_units[copy.id]["design"]][1:]
    return parts


def as_individual(library: Library, fight: Fight, unit: Combatant, new_ids: Mapping[str, str]) -> Record:
    """The copy's design with its wounds, and without whatever the action under way has taken from it."""
    stored = fight.stored_units[unit.id]
    # A fleet's craft has its live design, whose secret notes and ancestry stay with that design.
    design = as_design(unit.record, fight.campaign)[0] if unit.craft else record_of(unit)
    design = with_references_renamed(design, new_ids)
    if unit.is_vehicle:
        seated = {place: each.record["id"] for place, each in people_seated(unit).items() if each.is_individual}
        people = crew_named_for(stored, fight.battle, fight.campaign) | seated
        design = with_people_linked(design, people, library.kind_of)
    return design | {"individual": True, "state": split_state(unit)[0].as_data()}


def leave_its_fleet(unit: Combatant) -> None:
    """A craft that becomes an individual is lost to the fleet that remembered it."""
    if unit.craft:
        unit.gains.append(EntryChange(entry={"lost": True}))


def with_unit_kept(played: Played, unit: Combatant, record_id: str) -> Played:
    """The same action, in which the copy has also become that record."""
    battle, action = played.battle, played.action
    stored = next(each for each in battle["units"] if each["id"] == unit.id)
    linked = stored | {"individual": record_id, "state": split_state(unit)[1].as_data()}
    units = [linked if each is stored else each for each in battle["units"]]
    states, kept = {unit.id: stored["state"]} | action["states"], action.get("kept", {}) | {unit.id: record_id}
    return played._replace(battle=battle | {"units": units}, action=action | {"states": states, "kept": kept})


def parts_put_back(library: Library, parts: list[Record]) -> dict[str, str]:
    """Adds the frozen guns and attachments that the library lacks, and gives the new id of each."""
    lost = [each for each in parts if not _is_in_the_library(library, each)]
    while holders := [each for each in parts if each not in lost and _uses_any(each, lost)]:
        lost += holders
    new: dict[str, Record] = {}
    for part in lost:
        new[part["id"]] = library.as_new(part, {each["id"] for each in new.values()})
    new_ids = {old: each["id"] for old, each in new.items()}
    for each in new.values():
        library.save(with_references_renamed(each, new_ids))
    return new_ids


def _is_in_the_library(library: Library, part: Record) -> bool:
    """Its id is not enough, since the battle may be from another library."""
    if library.kind_of(part["id"]) != part["kind"]:
        return False
    if origin := ancestry_of(part).origin:
        return origin in library.origins_of(library.require(part["id"]))

    # What formats 1 and 2 stored has no origin, so the library's record must once have been the same.
    wanted = content_digest(withheld(part, NOT_NEEDED))

    def is_the_same(version: Record) -> bool:
        with suppress(Refusal):  # An earlier version has not been validated.
            return content_digest(withheld(clean_record(version), NOT_NEEDED)) == wanted
        return False

    is_unchanged = is_the_same(library.require(part["id"]))
    return is_unchanged or any(is_the_same(each.record) for each in library.history.of(part["id"]))


def _uses_any(record: Record, others: list[Record]) -> bool:
    return not {used for _, used in references(record)}.isdisjoint(each["id"] for each in others)
