"""Every address under a link, and who may use it. What she then reaches is for her Visitor to say."""

from collections.abc import Callable
from dataclasses import dataclass

from sheets.web.pages import answering, battle, changes, editor, importing, players, playing, records, sheet
from sheets.web.replies import Download, Page, Reply
from sheets.web.visit import Visit

GM = ("gm",)
SEATED = ("gm", "player")
ANYONE = ("gm", "player", "screen")


@dataclass(frozen=True)
class Route:
    run: Callable[[Visit], Page | Download | Reply]
    roles: tuple[str, ...]


PAGES = {
    "": Route(records.home, ANYONE),
    "records": Route(records.records_page, SEATED),
    "sheet": Route(sheet.sheet_page, SEATED),
    "pdf": Route(sheet.pdf, SEATED),
    "edit": Route(editor.editor_page, SEATED),
    "battle": Route(battle.battle_page, SEATED),
    "players": Route(players.players_page, GM),
    "changes": Route(changes.changes_page, GM),
    "import": Route(importing.import_page, GM),
}
TAPS = {
    "answer": Route(answering.answer, SEATED),
    "give-up": Route(answering.give_up, SEATED),
    "look": Route(answering.look_at_option, SEATED),
    "input": Route(answering.set_input, SEATED),
    "act": Route(playing.act, SEATED),
    "actions": Route(playing.choose_action, SEATED),
    "number": Route(playing.show_number, SEATED),
    "take-back": Route(playing.undo_or_redo, SEATED),
    "type": Route(editor.type_in, SEATED),
    "change": Route(editor.edit, SEATED),
    "guide": Route(editor.follow_guide, SEATED),
    "undo": Route(editor.undo_edit, SEATED),
    "new-character": Route(records.new_character, SEATED),
    "delete": Route(records.delete, SEATED),
    "new-record": Route(records.new_record, GM),
    "house-rules": Route(records.open_house_rules, GM),
    "samples": Route(records.samples, GM),
    "new-battle": Route(battle.new_battle, GM),
    "reinforce": Route(battle.reinforce, GM),
    "keep": Route(battle.keep_survivor, GM),
    "on-screen": Route(battle.put_on_screen, GM),
    "invite": Route(players.invite, GM),
    "give": Route(players.give, GM),
    "ungive": Route(players.take_record_back, GM),
    "revoke": Route(players.revoke, GM),
    "renew-screen": Route(players.renew_screen_link, GM),
    "open-to-all": Route(players.set_open, GM),
    "revert": Route(changes.revert_edit, GM),
    "restore": Route(changes.restore, GM),
    "upload": Route(importing.upload, GM),
}
