"""A record's sheet, to read or to play from, and its PDF."""

from typing import Any

from sheets.core.words import slug
from sheets.engine.action import Shortcut
from sheets.engine.chosen import Chosen
from sheets.formats.writing import note_as_sent
from sheets.play.battles import Table
from sheets.play.fight import Fight
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_as_it_stands, sheet_in_play
from sheets.systems.battle.panels import panels_of
from sheets.systems.kinds import KINDS
from sheets.web.access.visitor import Visitor
from sheets.web.replies import Download, Page
from sheets.web.visit import Visit

_LOG_SHOWN = 12


def sheet_page(visit: Visit) -> Page:
    record, visitor = visit.visitor.record(visit.text("id")), visit.visitor
    may_change = visit.library.may_change(record["id"])
    values = {"record_id": record["id"], "may_change": may_change, "kind": KINDS[record["kind"]]}
    values["battles"] = [each for each in visitor.battles() if record["id"] in each.individuals]
    if may_change and KINDS[record["kind"]].can_fight:
        at = values["at"] = _her_turn(visitor, record["id"]) or {"id": record["id"], "unit": record["id"]}
        table = visitor.table(at["id"])
        fight = visitor.fight(table)
        unit = visitor.unit(fight, at["unit"])
        values |= log_values(visit, table, fight) | unit_values(visitor, fight, unit)
        values["sheet"] = sheet_in_play(unit, for_screen=True)
    else:
        values["sheet"] = sheet_as_it_stands(Chosen(record, visit.library.campaign()))
    return Page("sheet.html", record["name"], values)


def _her_turn(visitor: Visitor, record_id: str) -> dict[str, str] | None:
    """On her turn her sheet plays in that battle, where attacks have targets, and has its log."""
    battles = visitor.battles() if visitor.link.role == "player" else ()
    turns = (each for each in battles if each.has_turn == record_id and record_id in each.in_sight)
    return next(({"id": each.id, "unit": each.turn} for each in turns), None)


def unit_values(visitor: Visitor, fight: Fight, unit: Combatant) -> dict[str, Any]:
    names = {each.shortcut: each.name for each in visitor.actions(fight, unit)}
    quick = [(names[each], each.value) for each in Shortcut if each in names]
    return {"unit": unit, "panels": panels_of(unit), "quick": quick}


def log_values(visit: Visit, table: Table, fight: Fight) -> dict[str, Any]:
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
