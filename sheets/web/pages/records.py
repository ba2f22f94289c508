"""Where a link leads, and making or deleting a record."""

from dataclasses import replace

from sheets.editing.deletion import Deletion
from sheets.editing.new_records import Created, creating, creating_from, duplicate
from sheets.engine.questions import Option, Pick, confirming
from sheets.library.samples import add_samples
from sheets.library.templates import from_template
from sheets.systems.kinds import KINDS, PLAYER_CHARACTERS, SYSTEMS
from sheets.web.access.libraries import NotHere
from sheets.web.conversations import WebFlow
from sheets.web.pages.battle import battle_page
from sheets.web.pages.guides import following
from sheets.web.pages.library import records_page
from sheets.web.pages.sheet import sheet_page
from sheets.web.replies import Page, Reply, address
from sheets.web.visit import Visit


def home(visit: Visit) -> Page:
    """A player with one character lands on that character's sheet."""
    link = visit.links.find(visit.visitor.link.secret) or visit.visitor.link
    if link.role == "screen":
        battles = visit.visitor.battles()
        return battle_page(visit, battles[0].id) if battles else Page("screen.html", "No battle")
    characters = [each for each in link.record_ids if visit.library.kind_of(each) in PLAYER_CHARACTERS]
    if len(characters) == 1:
        return sheet_page(replace(visit, given={"id": characters[0]}))
    return records_page(visit)


def battle_or_home(visit: Visit) -> Page:
    """A player who has a battle open when it ends is taken home."""
    if visit.visitor.has_seen_the_end_of(visit.text("id")):
        return home(replace(visit, given={}))
    return battle_page(visit)


def _built(visit: Visit, created: Created | None) -> WebFlow:
    if not created:
        return None
    if created.guide:
        return (yield from following(visit, created.record, created.guide))
    return Reply(go_to=address("edit", id=created.record["id"]))


def new_character(visit: Visit) -> Reply:
    def choosing() -> WebFlow:
        options = [Option(each, SYSTEMS[KINDS[each].system]) for each in PLAYER_CHARACTERS]
        picked = yield Pick("A new character, for which rules?", options)
        return (yield from _built(visit, picked and (yield from creating_from(visit.library, picked.option.value))))

    return visit.start(choosing())


def new_record(visit: Visit) -> Reply:
    def choosing() -> WebFlow:
        return (yield from _built(visit, (yield from creating(visit.library))))

    return visit.start(choosing())


def duplicate_record(visit: Visit) -> Reply:
    original = visit.visitor.record(visit.text("id"))
    copy = duplicate(visit.library, original["id"])
    return Reply([f"This is a copy of {original['name']}."], go_to=address("edit", id=copy["id"]))


def open_house_rules(visit: Visit) -> Reply:
    rules = visit.library.house_rules() or visit.library.add(from_template("house_rules"))
    return Reply(go_to=address("edit", id=rules["id"]))


def samples(visit: Visit) -> Reply:
    return Reply([str(add_samples(visit.whole_library))])


def delete(visit: Visit) -> Reply:
    def asking(deletion: Deletion) -> WebFlow:
        who = "You" if visit.visitor.link.role == "gm" else "The GM"
        message = f"{deletion.warning or f'{deletion.what}.'} {who} can restore it from the bin."
        if not (yield from confirming(message, "Move to the bin")):
            return None
        deletion.carry_out()
        return Reply([f"{deletion.what} is in the bin."], go_to="" if visit.text("from_list") else "records")

    if not visit.library.may_change(record_id := visit.text("id")):
        raise NotHere
    battles = [each.name for each in visit.visitor.battles() if record_id in each.in_sight and not each.has_ended]
    return visit.start(asking(Deletion(visit.library, [record_id], battles)))
