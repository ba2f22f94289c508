"""A record's sheet, to read or to play from, and its PDF."""

from contextlib import suppress
from typing import Any

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import slug
from sheets.engine.chosen import Chosen
from sheets.engine.references import companions_in
from sheets.formats.output_files import note_as_sent
from sheets.library.sharing.linked_people import companions_of
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight
from sheets.play.log.blows import latest_that_befell
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_as_it_stands, sheet_in_play
from sheets.systems.battle.panels import panels_of
from sheets.systems.kinds import KINDS, PARTIES
from sheets.systems.party.members import listed_members, parties_of
from sheets.web.access.visitor import Visitor
from sheets.web.pages.guides import unfinished_guides
from sheets.web.replies import Download, Page
from sheets.web.sheet_tabs import tabs_of
from sheets.web.turns import turns_for
from sheets.web.visit import Visit

_LOG_SHOWN = 12


def sheet_page(visit: Visit) -> Page:
    record, visitor = visit.visitor.record(visit.text("id")), visit.visitor
    may_change = visit.library.may_change(record["id"])
    values: dict[str, Any] = {"record_id": record["id"], "may_change": may_change, "kind": KINDS[record["kind"]]}
    values["battles"] = [each for each in visitor.battles() if record["id"] in each.individuals and not each.has_ended]
    values["companions"] = [
        each for each in companions_of(record, visit.library.campaign()) if visitor.may_open(each["id"])
    ]
    values["masters"] = _own_masters_of(record, visit)
    values["parties"] = parties_of(record["id"], visit.library.campaign())
    if record["kind"] in PARTIES and not may_change:
        values["dealers"] = _own_people_in(record, visit)
    if may_change and KINDS[record["kind"]].is_played:
        at = values["at"] = _place_of_play(visitor, record["id"])
        table = visitor.table(at["id"])
        fight = visitor.fight(table)
        unit = visitor.unit(fight, at["unit"])
        at["turn"] = visitor.turn_in(fight) if table.IS_BATTLE else ""
        values |= log_values(visit, table, fight) | unit_values(visit, fight, unit)
        values["sheet"] = sheet = sheet_in_play(unit, for_screen=True)
        values["tabs"] = tabs_of(unit, values["panels"], sheet)
        if table.IS_BATTLE:
            values["turns"] = turns_for(visitor, fight, visitor.order(at["id"]), [unit])
            values["blow"] = latest_that_befell({unit.id}, values["log"])
    else:
        values["sheet"] = sheet_as_it_stands(Chosen(record, visit.library.campaign()))
    values["unfinished"] = unfinished_guides(visit, record["id"])
    return Page("sheet.html", record["name"], values)


def _own_masters_of(companion: Record, visit: Visit) -> list[Record]:
    """The player's characters that have this companion. Its page links back to them."""
    campaign, masters = visit.library.campaign(), []
    for record_id in visit.visitor.link.record_ids:
        with suppress(Refusal):  # Its own page says what is wrong with it.
            own = campaign.find(record_id) if visit.visitor.may_open(record_id) else None
            if own and companion["id"] in companions_in(own).values():
                masters.append(own)
    return masters


def _own_people_in(party: Record, visit: Visit) -> list[tuple[str, dict[str, str]]]:
    """The name and the place of play of each of the player's people in the party, who can use its stash."""
    members = listed_members(party, visit.library.campaign()).items()
    own = {key: each for key, each in members if visit.library.may_change(key) and not KINDS[each["kind"]].is_vehicle}
    return [(each["name"], _place_of_play(visit.visitor, key)) for key, each in own.items()]


def _place_of_play(visitor: Visitor, record_id: str) -> dict[str, str]:
    """The table and the unit that each tap names. In a battle, the sheet has that battle's targets and log."""
    if battle := visitor.battle_on_sheet(record_id):
        return {"id": battle.id, "unit": battle.in_sight[record_id], "on_sheet": "yes"}
    return {"id": record_id, "unit": record_id}


def unit_values(visit: Visit, fight: Fight, unit: Combatant) -> dict[str, Any]:
    return {"unit": unit, "panels": panels_of(unit), "quick": visit.session.shortcuts.of(visit.visitor, fight, unit)}


def log_values(visit: Visit, table: PlayTable, fight: Fight) -> dict[str, Any]:
    log = visit.visitor.log(table, _LOG_SHOWN * (20 if visit.text("log") else 1))
    return {
        "table_id": table.record_id,
        "revision": visit.visitor.revision(table) if table.IS_BATTLE else fight.battle["revision"],
        "log": log,
    }


def pdf(visit: Visit) -> Download:
    document = visit.visitor.pdf(visit.text("id"))
    note_as_sent(document)
    return Download(f"{slug(document.title, 'sheet')}.pdf", document.data)
