"""Every address under a link, and who may use it. The link's Visitor says which records it then reaches."""

from collections.abc import Callable
from dataclasses import dataclass

from sheets.web.pages import (
    battle,
    changes,
    deleted,
    dialog_taps,
    editor,
    guides,
    imports,
    library,
    plans,
    play_taps,
    players,
    records,
    sheet,
    typed_rolls,
)
from sheets.web.replies import Download, Page, Reply
from sheets.web.visit import Visit

GM = ("gm",)
GM_OR_PLAYER = ("gm", "player")
ANYONE = ("gm", "player", "screen")


@dataclass(frozen=True)
class Route:
    run: Callable[[Visit], Page | Download | Reply]
    roles: tuple[str, ...]
    gives_way: bool = False
    """The page costs more as the library grows, so it is refreshed after the pages that are played from."""


PAGES = {
    "": Route(records.home, ANYONE),
    "records": Route(library.records_page, GM_OR_PLAYER, gives_way=True),
    "bin": Route(deleted.bin_page, GM, gives_way=True),
    "sheet": Route(sheet.sheet_page, GM_OR_PLAYER),
    "pdf": Route(sheet.pdf, GM_OR_PLAYER),
    "edit": Route(editor.editor_page, GM_OR_PLAYER),
    "battle": Route(records.battle_or_home, GM_OR_PLAYER),
    "players": Route(players.players_page, GM),
    "changes": Route(changes.changes_page, GM, gives_way=True),
    "import": Route(imports.import_page, GM),
}
TAPS = {
    "answer": Route(dialog_taps.answer, GM_OR_PLAYER),
    "give-up": Route(dialog_taps.give_up, GM_OR_PLAYER),
    "look": Route(dialog_taps.look_at_option, GM_OR_PLAYER),
    "own-dice": Route(dialog_taps.set_own_dice, GM_OR_PLAYER),
    "input": Route(dialog_taps.set_input, GM_OR_PLAYER),
    "act": Route(play_taps.act, GM_OR_PLAYER),
    "actions": Route(play_taps.choose_action, GM_OR_PLAYER),
    "number": Route(play_taps.show_number, GM_OR_PLAYER),
    "go-on-rolling": Route(typed_rolls.go_on_rolling, GM_OR_PLAYER),
    "drop-roll": Route(typed_rolls.drop_roll, GM),
    "take-back": Route(play_taps.undo_or_redo, GM_OR_PLAYER),
    "type": Route(editor.type_in, GM_OR_PLAYER),
    "change": Route(editor.edit, GM_OR_PLAYER),
    "guide": Route(guides.follow_guide, GM_OR_PLAYER),
    "guide-back": Route(guides.go_back, GM_OR_PLAYER),
    "leave-guide": Route(guides.leave_guide, GM_OR_PLAYER),
    "resume-guide": Route(guides.resume_guide, GM_OR_PLAYER),
    "drop-guide": Route(guides.drop_guide, GM_OR_PLAYER),
    "undo": Route(editor.undo_edit, GM_OR_PLAYER),
    "new-character": Route(records.new_character, GM_OR_PLAYER),
    "delete": Route(records.delete, GM_OR_PLAYER),
    "new-record": Route(records.new_record, GM),
    "duplicate": Route(records.duplicate_record, GM),
    "house-rules": Route(records.open_house_rules, GM),
    "samples": Route(records.samples, GM),
    "new-battle": Route(battle.new_battle, GM),
    "rename-battle": Route(battle.rename, GM),
    "reinforce": Route(battle.reinforce, GM),
    "keep": Route(battle.keep_survivor, GM),
    "battle-notes": Route(battle.write_secret_notes, GM),
    "end-battle": Route(battle.end_battle, GM),
    "on-screen": Route(battle.put_on_screen, GM),
    "match": Route(plans.match_fleet, GM),
    "simulate": Route(plans.simulate, GM),
    "work-on": Route(dialog_taps.work_on, GM),
    "invite": Route(players.invite, GM),
    "give": Route(players.give, GM),
    "ungive": Route(players.take_record_back, GM),
    "revoke": Route(players.revoke, GM),
    "choose-address": Route(players.choose_address, GM),
    "renew-screen": Route(players.renew_screen_link, GM),
    "open-to-all": Route(players.set_open, GM),
    "revert": Route(changes.revert_edit, GM),
    "revert-all": Route(changes.revert_whole_change, GM),
    "restore": Route(deleted.restore, GM),
    "upload": Route(imports.upload, GM),
    "resume-import": Route(imports.resume, GM),
    "undo-import": Route(imports.undo, GM),
    "redo-import": Route(imports.redo, GM),
}
