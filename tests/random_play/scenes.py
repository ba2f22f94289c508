"""What a table does with one record or battle for a while, and how often it does each thing."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from string import ascii_lowercase

from sheets.systems.kinds import KINDS
from tests.random_play.activities import (
    actions,
    edits,
    endings,
    fleets,
    housekeeping,
    imports,
    mail,
    planning,
    seating,
    ways_back,
)
from tests.random_play.totals import totals_of

MOST_BATTLES = 2


@dataclass(frozen=True)
class Scene:
    subject: Callable
    """Takes the game, and gives the id of a record or a battle."""
    length: int
    weights: dict = field(hash=False)

    def shortened(self):
        return replace(self, length=self.length // 2 + 1)


def _one_of(game, is_wanted):
    return game.chance.choice([key for key, each in game.now.records.items() if is_wanted(each)] or [None])


def _a_players_character(game):
    return _one_of(game, lambda each: each["kind"] == "character" and game.owner_of(each["id"]))


def _someone_who_fights(game):
    if game.chance.random() < 0.6:
        return _a_players_character(game)
    return _one_of(game, lambda each: KINDS[each["kind"]].can_fight)


def _something_of_a_players(game):
    return _one_of(game, lambda each: game.owner_of(each["id"]))


def _someone_with_money(game):
    return _one_of(game, totals_of)


def _a_party(game):
    return _one_of(game, lambda each: each["kind"] == "party")


def _the_rarest_kind(game):
    """The kind that has had the fewest steps comes next, so that even a short run meets them all."""
    kinds = sorted({each["kind"] for each in game.now.records.values()} - {"battle"})
    kind = min(game.chance.sample(kinds, len(kinds)), key=game.steps_by_kind.__getitem__)
    return _one_of(game, lambda each: each["kind"] == kind)


def _a_battle(game):
    battles = list(game.now.battles)
    if not battles or (len(battles) < MOST_BATTLES and game.chance.random() < 0.7):
        return housekeeping.start_a_battle(game)
    return game.chance.choice(battles)


def _a_crewed_battle(game):
    battles = game.now.battles
    crewed = [key for key in battles if any(each.is_aboard for each in game.now.places[key].units.values())]
    if len(battles) <= MOST_BATTLES and not (crewed and game.chance.random() < 0.7):
        return seating.start_a_crewed_battle(game)
    return game.chance.choice(crewed or list(battles))


_ANYWHERE = {ways_back.undo: 2, housekeeping.look: 1, housekeeping.restart: 0.3, ways_back.delete: 0.2}
_PLAYING = {
    actions.attack: 2,
    actions.fire: 2,
    actions.press_a_button: 3,
    actions.use_an_item: 2,
    actions.hand_over: 3,
    actions.cast_or_use: 3,
    actions.any_action: 4,
    actions.wound: 2,
    actions.rest: 1.5,
    actions.bring_round: 0.7,
    actions.fill_in_and_wound: 0.5,
    actions.correct_a_value: 1,
}
_EDITING = {
    edits.edit: 6,
    edits.rename: 1,
    edits.reorder: 1,
    edits.refit: 1,
    edits.level_down: 0.5,
    edits.follow_a_guide: 1,
    ways_back.take_back: 1,
}

AT_A_SHEET = Scene(_someone_who_fights, 14, _ANYWHERE | _PLAYING | _EDITING | {ways_back.undo: 4})
AT_THE_RANGE = Scene(
    _someone_who_fights,
    12,
    _ANYWHERE
    | {actions.fire: 14, actions.wound: 2, edits.rename: 3, edits.reorder: 2, edits.refit: 7, edits.change_grip: 2},
)
AT_ONE_FORM = Scene(
    _something_of_a_players,
    12,
    {
        edits.change_a_number: 3,
        edits.count_money: 3,
        edits.edit_the_same_field: 5,
        ways_back.undo: 5,
        ways_back.take_back: 3,
        ways_back.restore_over_play: 1.5,
    },
)
BETWEEN_ADVENTURES = Scene(
    _a_players_character,
    6,
    {
        edits.level_up: 3,
        edits.level_down: 3,
        actions.become_a_barbarian_and_rage: 1,
        housekeeping.build_a_character: 1,
        edits.follow_a_guide: 1,
        actions.rest: 1,
        ways_back.undo: 2,
        ways_back.delete: 2,
        housekeeping.restart: 1,
    },
)
WITH_THE_PARTY = Scene(
    _a_party,
    8,
    _ANYWHERE
    | {
        actions.any_action: 5,
        actions.rest: 2,
        actions.press_a_button: 1,
        actions.wound_a_member: 3,
        actions.hand_over_among_members: 6,
        edits.edit: 2,
        ways_back.undo: 3,
    },
)
IN_THE_LIBRARY = Scene(
    _the_rarest_kind,
    3,
    _ANYWHERE
    | _EDITING
    | {actions.any_action: 3, housekeeping.make_a_record: 1, ways_back.delete: 1, ways_back.restore: 1}
    | {imports.import_with_a_bad_entry: 2, imports.turn_an_import: 1}
    | {mail.merge_a_sheet: 0.5, planning.match_a_fleet: 0.3, planning.simulate: 0.3},
)
IN_A_BATTLE = Scene(
    _a_battle,
    30,
    _ANYWHERE
    | _PLAYING
    | {
        actions.pass_the_turn: 28,
        actions.correct_a_count: 5,
        actions.grapple: 2,
        actions.hide: 1,
        actions.board: 1,
        actions.table_action: 1,
        actions.delay: 3,
        actions.step_in: 3,
        housekeeping.reinforce: 1,
        housekeeping.reinforce_in_two_waves: 1,
        housekeeping.keep_a_survivor: 0.3,
        endings.end_a_battle: 1.5,
    },
)
IN_A_BRAWL = Scene(
    _a_battle,
    16,
    _ANYWHERE
    | {
        actions.grapple: 14,
        actions.hide: 4,
        actions.change_sides_in_secret: 1.5,
        actions.board: 2,
        actions.attack: 2,
        actions.press_a_button: 2,
        actions.any_action: 2,
        actions.size_up_the_foes: 1,
        actions.pass_the_turn: 4,
    },
)
ON_BOARD = Scene(
    _a_crewed_battle,
    12,
    _ANYWHERE
    | {
        actions.board: 6,
        actions.fire_from_a_vehicle: 6,
        actions.repair: 2,
        actions.pass_the_turn: 4,
        actions.wound: 2,
        actions.any_action: 2,
        actions.correct_a_count: 1,
        housekeeping.keep_a_survivor: 1,
        endings.end_a_battle: 1,
    },
)
WITH_A_FLEET = Scene(
    fleets.a_remembering_fleet,
    8,
    _ANYWHERE
    | {
        fleets.wound_a_craft: 6,
        fleets.fire_from_a_craft: 2,
        fleets.undo_in_its_battle: 2,
        fleets.refit: 3,
        fleets.make_a_design_sturdier: 1,
        actions.press_a_button: 2,
        edits.edit: 2,
        edits.reorder: 1,
    },
)
BY_MAIL = Scene(
    _someone_with_money,
    14,
    {
        mail.change_at_home: 7,
        mail.write_hit_points: 3,
        mail.use_up_an_item_on_paper: 1,
        mail.cast_on_paper_and_on_screen: 0.5,
        mail.fire_on_paper_and_change_the_clip: 0.5,
        mail.merge_a_sheet: 4,
        mail.send_twice: 1,
        mail.send_by_way_of_a_friend: 0.5,
        mail.mail_a_sheet: 0.3,
        edits.count_money: 4,
        actions.loot: 3,
        actions.any_action: 0.5,
        housekeeping.restart: 0.3,
    },
)

FIGHTS = (IN_A_BRAWL, IN_A_BATTLE, IN_A_BRAWL, ON_BOARD)
BETWEEN_FIGHTS = (
    AT_THE_RANGE,
    AT_ONE_FORM,
    BY_MAIL,
    AT_A_SHEET,
    BETWEEN_ADVENTURES,
    WITH_THE_PARTY,
    AT_ONE_FORM,
    *[IN_THE_LIBRARY] * 5,
    WITH_A_FLEET,
)

_WHOLE = dict(zip(ascii_lowercase, dict.fromkeys(FIGHTS + BETWEEN_FIGHTS), strict=False))
SCENES = _WHOLE | {letter.upper(): scene.shortened() for letter, scene in _WHOLE.items()}
"""By the letter that stands for each in the name of a game."""
LETTERS = {scene: letter for letter, scene in SCENES.items()}
