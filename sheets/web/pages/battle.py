"""A battle: its order, one unit's controls, and the log. The GM also starts one and adds to it here."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from sheets.core.errors import Refusal
from sheets.core.numbers import read_whole_number
from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.chosen import Chosen
from sheets.engine.questions import Flow, Option, Pick, Write
from sheets.formats.choosing import choose
from sheets.library.library import Library
from sheets.library.sharing.outgoing import missing_parts
from sheets.library.storage.index import Summary
from sheets.play.battles import free_battle_name, start_battle
from sheets.play.deploying import MOST_UNITS, copied_individuals, deployable_kinds
from sheets.play.survivors import keep_as_individual
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.battle.headings import heading_of
from sheets.systems.battle.units import is_removed
from sheets.systems.kinds import KINDS
from sheets.web.access.libraries import NotHere
from sheets.web.conversations import MainOption, WebFlow
from sheets.web.pages.playing import told_of, turn_of
from sheets.web.pages.sheet import log_values, unit_values
from sheets.web.replies import Page, Reply, address
from sheets.web.visit import Visit


def battle_page(visit: Visit, battle_id: str = "") -> Page:
    visitor = visit.visitor
    if not (table := visitor.table(battle_id or visit.text("id"))).IS_BATTLE:
        raise NotHere
    fight, order = visitor.fight(table), visitor.order(table.record_id)
    own = [each for each in order if each.is_own]
    asked_for = [each for each in own if each.id == visit.text("unit")]
    values = log_values(visit, table, fight) | {
        "heading": heading_of(fight.battle),
        "order": order,
        "chase": visitor.chase(table.record_id),
        "absences": visitor.absences(table.record_id),
        "has_begun": bool(fight.battle["turn"]),
        "this_turn": turn_of(fight.battle),
        "turn": next((each for each in order if each.has_turn), None),
        "is_on_screen": visit.links.on_screen == table.record_id,
    }
    if shown := asked_for or [each for each in own if each.has_turn] or own:
        unit = visitor.unit(fight, shown[0].id)
        values |= unit_values(visitor, fight, unit)
        values |= {"sheet": sheet_in_play(unit, for_screen=True)} if visit.text("whole") else {}
        values["link_to"] = {"id": table.record_id, "unit": visit.text("unit") and unit.id}
    return Page("screen.html" if visitor.link.role == "screen" else "battle.html", fight.battle["name"], values)


def _count(text: str) -> int:
    if not 1 <= (count := read_whole_number(text)) <= MOST_UNITS:
        raise Refusal(f"A count is from 1 to {MOST_UNITS:,}.")
    return count


def _individuals_in(library: Library, record_id: str) -> set[str]:
    """The record itself, or those of a fleet or an encounter."""
    record = library.require(record_id)
    members = KINDS[record["kind"]].rules.members
    records = [each.record for each in members(record, library.campaign())] if members else [record]
    return {each["id"] for each in records if each.get("individual")}


def _recruiting(library: Library, present: Collection[str] = ()) -> Flow[list[Chosen]]:
    """Nobody is offered twice. She would fight as two copies, and her player would not be in the battle."""
    picked: Counter[Summary] = Counter()
    summaries = [each for each in library.listing(deployable_kinds()).summaries if each.id not in present]
    while True:
        names = listed(f"{count} × {each.name}" if count > 1 else each.name for each, count in picked.items())
        options: list[Option] = [MainOption(None, f"Deploy {names}", always=True)] * bool(picked)
        options += [Option(each, each.name, KINDS[each.kind].title) for each in summaries]
        if not (answer := (yield Pick("Who else fights?" if picked else "Who fights?", options))):
            return []
        if not (summary := answer.option.value):
            found = choose(library, [each.id for each in picked])
            return [replace(each, copies=count) for each, count in zip(found, picked.values(), strict=True)]
        if individuals := _individuals_in(library, summary.id):
            picked = Counter({each: count for each, count in picked.items() if each.id not in individuals})
            summaries = [each for each in summaries if each.id not in individuals and each != summary]
        is_a_design = library.require(summary.id).get("individual") is False
        picked += Counter(
            {summary: (yield Write(f"How many of {summary.name}?", _count, "1")) or 0 if is_a_design else 1}
        )


def new_battle(visit: Visit) -> Reply:
    def starting(library: Library) -> WebFlow:
        if not (recruits := (yield from _recruiting(library))):
            return None
        name = free_battle_name(library, "Battle")
        battle: Record | None = yield Write("Name the battle", lambda text: start_battle(library, text, recruits), name)
        if not battle:
            return None
        return Reply([*copied_individuals(battle, 0), *missing_parts(recruits)], address("battle", id=battle["id"]))

    return visit.start(starting(visit.whole_library))


def reinforce(visit: Visit) -> Reply:
    def adding() -> WebFlow:
        present = {each["individual"] for each in table.fight().battle["units"] if not is_removed(each)}
        if not (recruits := (yield from _recruiting(visit.whole_library, present))):
            return None
        return Reply(told_of(visit.visitor, table, table.play(lambda fight: fight.reinforce(recruits))))

    if not (table := visit.visitor.table(visit.text("id"))).IS_BATTLE:
        raise NotHere
    return visit.start(adding())


def keep_survivor(visit: Visit) -> Reply:
    table, unit_id = visit.visitor.table(visit.text("id")), visit.text("unit")

    def keep(name: str) -> Reply:
        entry = table.play(
            lambda fight: keep_as_individual(visit.whole_library, fight, visit.visitor.unit(fight, unit_id), name)
        )
        return Reply(told_of(visit.visitor, table, entry))

    def naming() -> WebFlow:
        name = visit.visitor.unit(table.fight(), unit_id).name
        reply: Reply | None = yield Write("Keep as an individual, by the name of", keep, name)
        return reply

    return visit.start(naming())


def put_on_screen(visit: Visit) -> Reply:
    visit.links.put_on_screen(visit.text("id"))
    return Reply(["The TV shows this battle. Its link is under Players." if visit.text("id") else "The TV is blank."])
