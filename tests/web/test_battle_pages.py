"""What a battle's page shows the GM, a player and the TV."""

import pytest

from sheets.engine.events import Looks, Rolled, Throw
from sheets.play.battles import PlayTable
from sheets.play.log.entries import as_stored, told_in_full
from sheets.play.log.results import result_of
from sheets.web.access.battle_view import OrderLine, Side
from sheets.web.page_html import _card_drawn_once
from sheets.web.tv_board import board_of
from tests.play.table import did
from tests.web.tapping import Phone


def test_an_encounter_starts_its_battle_at_one_tap_and_brings_the_secret_notes(table, run):
    did(run, "set dockside-ambush secret_notes=Sniper")
    did(run, "set dock-thug secret_notes=Coward")
    gm = Phone(table.gm_url)
    gm.open("sheet?id=dockside-ambush")
    assert gm.tap("Start the battle")["go_to"].startswith("battle?")
    battle_id = gm.address.partition("=")[2]
    assert table.library.get(battle_id)["secret_notes"] == "Sniper"
    assert "Dock thug Coward" in gm.open(f"{gm.address}&unit=dock-thug-1").text
    assert not gm.type("secret-notes", "Two snipers")["notice"]
    assert "changed elsewhere" in gm.type("secret-notes", "From a stale page")["notice"][0]
    assert table.library.get(battle_id)["secret_notes"] == "From a stale page"


def test_players_and_the_tv_read_only_the_names_that_the_gm_gave_for_them(table, run):
    did(run, "set dockside-ambush name=Betrayal units.3.side=")
    gm, ann = Phone(table.gm_url), Phone(table.invite("Ann", "vex"))
    gm.open("sheet?id=dockside-ambush")
    gm.tap("Start the battle")
    gm.tap("On the TV")
    did(run, "battle add battle-1 red-raiders")
    did(run, "battle do battle-1 vex side side=Betrayal")
    did(run, "battle do battle-1 ilo side side=Neutrals")
    assert "Betrayal" in gm.open(gm.address).text
    for page in (ann.open("battle?id=battle-1"), Phone(table.links.url_of(table.links.screen)).open("")):
        assert all(name in page.text for name in ("Party", "Side 2", "Side 3", "Neutrals"))
        words = " ".join([page.text, *(each.name for each in page.all("i"))])
        assert "Betrayal" not in words and "Raiders" not in words
    gm.tap("Rename")
    gm.post(gm.dialog.all("form")[0].attributes["data-do"], value="At the docks")
    assert "At the docks" in ann.open("battle?id=battle-1").text


def test_a_secret_change_of_sides_shows_only_to_the_gm(table, run):
    did(run, "battle start b dockside-ambush")
    gm, ann = Phone(table.gm_url), Phone(table.invite("Ann", "vex"))
    before = ann.open("battle?id=b").text
    assert "Gang 6/6 up" in before
    did(run, "battle do b ilo side side=Gang secretly=yes")
    assert "Gang 7/7 up" in gm.open("battle?id=b").text
    assert ann.open("battle?id=b").text == before
    did(run, "battle do b ilo side side=Gang")
    assert "Gang 7/7 up" in ann.open("battle?id=b").text


def test_a_broadsides_card_sums_its_losses_and_folds_its_steps_away(table, run):
    did(run, "battle start b resolute knife")
    did(run, "battle hit b knife 40 --section front")
    battle = PlayTable(table.library, "b", "")
    card = result_of(battle.fight().told(battle.actions()[-1]))
    assert card.remarks[0] == "−34 shields" and card.remarks[1].startswith("Front: −6 armor")
    assert not any("That leaves" in each for each in card.remarks)
    assert any("That leaves" in each for each in card.working)


def test_a_fleet_starts_a_battle_by_the_picker_and_a_ship_leads_with_its_broadside(table, run):
    gm = Phone(table.gm_url)
    gm.open("sheet?id=home-guard")
    gm.tap("Start a battle", "Red Raiders", "Deploy Home Guard and Red Raiders")
    gm.open(gm.post(gm.dialog.all("form")[0].attributes["data-do"], value="b")["go_to"] + "&unit=resolute")
    names = [each.name for each in gm.page.all("button")]
    first = names.index("Move Last 0 hexes")
    assert names[first + 1] == "Full broadside 6 of 6 weapons"
    gm.tap("Full broadside", "Fire")
    assert "Resolute fires a broadside" in gm.page.text
    did(run, "battle set b resolute front.armor=7")
    assert "Front: armor: 7/30" in [each.name for each in gm.open(gm.address).all("button")]


def test_a_player_has_a_bar_only_for_her_own_unit_and_a_card_for_what_befell_her(table, run):
    did(run, "battle start b vex dock-thug")
    did(run, "battle hit b vex 3")
    did(run, "battle hit b dock-thug 3")
    ann = Phone(table.invite("Ann", "vex"))
    page = ann.open("battle?id=b")
    assert {each.attributes["max"] for each in page.all("progress") if "stores" not in each.attributes["class"]} == {
        "25"
    }
    above_the_log, _, log = page.text.partition("Log Undo")
    assert "−3 Vex takes a hit" in above_the_log and "Dock thug takes a hit" not in above_the_log
    assert "Dock thug takes a hit" in log


def test_the_tv_says_who_is_next_and_skips_the_fallen_and_the_hidden(table, run):
    did(run, "battle start b vex ilo dock-thug --hidden hull-crawler")
    for unit, count in {"vex": 20, "hull-crawler": 15, "dock-thug": 10, "ilo": 5}.items():
        did(run, f"battle set b {unit} initiative={count}")
    did(run, "battle next b")
    did(run, "battle hit b dock-thug 99")
    table.links.put_on_screen("b")
    text = Phone(table.links.url_of(table.links.screen)).open().text
    assert "Now Vex Next Ilo" in text and "Party 2/2 up" in text and "Others 0/1 up" in text


@pytest.mark.parametrize("sizes", [(), (1,), (6, 7), (40, 40), (4, 76), (10,) * 8, (4, 196), (2,) * 100])
def test_the_tv_has_room_for_eighty_units_and_counts_those_it_leaves_out(sizes):
    unit = OrderLine("id", "Name", "", "", Looks.WHOLE, False)
    board = board_of([Side("", number, [unit] * size) for number, size in enumerate(sizes)])
    assert len(board.columns) <= 5 and all(len(each) <= board.rows for each in board.columns)
    lines = [line for column in board.columns for line in column]
    if sum(sizes) <= 80:
        assert lines.count(unit) == sum(sizes)
    elif len(sizes) < 50:
        assert lines.count(unit) + sum(each for each in lines if isinstance(each, int)) == sum(sizes)


def test_rest_is_under_the_thumb_only_outside_a_battle(run, ann):
    def buttons():
        return [each.name for each in ann.open("sheet?id=vex").all("button")]

    assert "Rest" in buttons()
    did(run, "battle start b vex dock-thug")
    assert "Heal" in buttons() and "Rest" not in buttons()


def test_two_rolls_with_the_same_words_and_other_dice_are_each_drawn():
    def told(sides):
        events = as_stored([Rolled("vex", "Luck", Throw(5, ((sides, 5),)), 2)])
        return told_in_full({"events": events, "round": 1}, str.title)

    assert told(10).lines(False) == told(20).lines(False)
    assert _card_drawn_once(told(10), "", lambda: "a d10") == "a d10"
    assert _card_drawn_once(told(20), "", lambda: "a d20") == "a d20"


def test_a_card_shows_what_was_added_to_the_dice_of_a_cure():
    events = as_stored([Rolled("ilo", "healing", Throw(9, ((8, 5),), "1d8+4"))])
    [row] = result_of(told_in_full({"events": events, "round": 1}, str.title)).rolls
    assert (row.total, row.faces, row.bonus) == (9, ((8, 5),), 4)


def test_a_bursts_card_shows_what_was_added_to_each_hits_dice(run, ann):
    did(run, "battle start b vex sedan")
    did(run, "battle do b vex fire weapon=marksman target=sedan mode=burst distance=20 --dice 15,2,7,1,1")
    assert "2 7 + 1 10 dmg" in ann.open("battle?id=b").text
