"""Ending a battle, and thinking better of it."""

from sheets.web.conversations import OpenActionDialog
from tests.random_play.activities import actions, edits, housekeeping, ways_back
from tests.random_play.step import Deed
from tests.random_play.values import any_value


def end_a_battle(game, battle_id):
    """The end is nearly always undone, perhaps after an edit, so that the battle can go on."""
    chance, gm = game.chance, game.gm
    for _ in range(chance.randint(0, 2)):
        _fell_someone(game, battle_id)
    deed = Deed("end", "", {})
    facts = {"subject": battle_id, "deed": deed, "history": "play"}
    with game.step("end a battle", gm, f"ends {game.name_of(battle_id)}", **facts):
        gm.tap("end-battle", answering=_fill_in_the_form, id=battle_id)
    if not game.now.records[battle_id]["ended"]:
        return
    for _ in range(chance.randint(0, 2)):
        chance.choice([housekeeping.look, housekeeping.reinforce, _edit_someone_who_was_in_it])(game, battle_id)
    for way in chance.choice([["undo"], ["undo"], ["undo", "redo", "undo"]]):
        ways_back.go(game, gm, battle_id, "play", way)


def _fell_someone(game, battle_id):
    units = game.now.places[battle_id].units
    if foes := [key for key, each in units.items() if not (each.is_vehicle or game.owner_of(each.record_id))]:
        deed = Deed("hit", game.chance.choice(foes), {"damage": game.chance.choice(["16", "90"])})
        with game.step("wound", game.gm, f"fells {deed.unit_id}", subject=battle_id, deed=deed, history="play"):
            game.gm.tap("act", id=battle_id, unit=deed.unit_id, action=deed.name, values=deed.inputs)


def _fill_in_the_form(game, dialog):
    assert isinstance(dialog, OpenActionDialog)
    chance, form, step = game.chance, dialog.inputs, game.steps[-1]
    for name in list(form.form.children):
        if name in form.form.children and chance.random() < 0.6:
            value = chance.randint(0, 4000) if name == "xp" else any_value(chance, form.form.children[name])
            form.change(form.values | {name: value})
    step.deed.inputs.update(form.typed)
    step.answers.append(str(form.typed))
    step.records_asked_for = len({*form.typed.get("keep", ()), *form.typed.get("capture", ())})
    return {}


def _edit_someone_who_was_in_it(game, battle_id):
    present = [each.record_id for each in game.now.places[battle_id].units.values() if each.is_individual]
    parties = [key for key, each in game.now.records.items() if each["kind"] == "party"]
    if records := [*present, *parties]:
        game.chance.choice([edits.count_money, edits.rename, actions.loot])(game, game.chance.choice(records))
