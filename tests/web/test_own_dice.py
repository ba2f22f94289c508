"""A player's typed dice: each counts before she learns what it did, and none stands for another's roll."""

import pytest

from tests.play.table import log_of
from tests.web.tapping import Phone


@pytest.fixture
def fighting(ann, run):
    run("set dock-thug hit_points=500")
    run("battle start B vex dock-thug")
    ann.open("battle?id=b")
    return ann


def test_the_preview_is_the_same_whatever_she_types(fighting, gm):
    gm.open("battle?id=b&unit=vex")
    previews = {fighting: set(), gm: set()}
    for phone, seen in previews.items():
        phone.tap("Quiet pistol")
        for dice in ("2", "18", "18,9", "2,3,4"):
            phone.type("input-dice", dice)
            seen.add(phone.dialog.text)
    assert len(previews[fighting]) == 1 and len(previews[gm]) == 4


def test_she_is_asked_for_each_die_as_it_is_needed(table, fighting):
    fighting.act("Quiet pistol", "Fire", dice="18")
    assert "A d6 for" in fighting.dialog.text and "a hit" in fighting.dialog.text and not log_of(table.library)
    assert "fault" in fighting.tap("OK", value="six")
    fighting.tap("OK", value="2, 9")
    assert "so far: 18, 2." in fighting.dialog.text and "cannot show 9" in fighting.dialog.text
    fighting.tap("OK", value="5")
    assert not fighting.dialog and "2, 5" in log_of(table.library)[0]


@pytest.mark.parametrize("dice", ["2", "2,3,4", "2,500", "18", "18,500"])
@pytest.mark.parametrize("way_out", ["Roll the rest", "reload"])
def test_once_a_die_has_counted_there_is_no_backing_out(table, fighting, dice, way_out):
    assert "fault" not in fighting.act("Quiet pistol", "Fire", dice=dice)
    if (asked := fighting.dialog) and way_out == "reload":
        fighting.dialog = None
        assert "First finish" in fighting.tap("Marksman")["fault"] and "First finish" in fighting.tap("Undo")["fault"]
        fighting.tap("Finish it", "Roll the rest")
        assert "already" in fighting.press(asked.all("form")[0], value="6")["notice"][0]
    elif asked:
        fighting.tap(way_out)
    (steps,) = log_of(table.library)
    assert f"({dice.partition(',')[0]} " in steps
    assert "Only the GM" in fighting.tap("Undo")["fault"]


def test_a_first_die_that_cannot_be_is_only_a_slip(table, fighting):
    assert "cannot show 25" in fighting.act("Quiet pistol", "Fire", dice="25")["fault"]
    fighting.tap("Cancel", "Fortitude")
    assert len(log_of(table.library)) == 1 and "Fortitude" in log_of(table.library)[0]


def test_the_table_rolls_the_save_of_one_whom_she_grabs(table, fighting):
    fighting.tap("More…")
    told = fighting.act("Start or join a grapple", "Start or join", dice="15,1")["notice"]
    assert "Typed and not needed: 1 die." in told and "Dock thug rolls Reflex" in log_of(table.library)[0]


def test_the_table_rolls_what_her_shot_strikes_inside_a_ship(table, run):
    run("set resolute individual=yes")
    run("battle start B resolute knife")
    bo = Phone(table.invite("Bo", "resolute"))
    bo.open("battle?id=b")
    told = bo.act("Front Disruptor", "Fire", dice="50,25,25,25,25,1,1")["notice"]
    assert "Typed and not needed: 2 dice." in told and "d8 " in log_of(table.library)[0]


def test_a_save_that_the_table_rolled_stands_while_she_finds_her_dice(table, run, monkeypatch):
    run("set orlo individual=yes weapons.0.traits=blast weapons.0.damage=3d6")
    run("set mother-gault attributes.dex=3")
    run("battle start B orlo mother-gault")
    seeds = iter(range(100))
    monkeypatch.setattr("sheets.web.pages.typed_rolls.secrets.randbits", lambda _: next(seeds))
    bo = Phone(table.invite("Bo", "orlo"))
    bo.open("battle?id=b")
    bo.act(table.library.get("orlo")["weapons"][0]["name"], "Attack", dice="6")
    bo.tap("Do it anyway")
    assert "A d6 for 3d6" in bo.dialog.text
    bo.tap("OK", value="5")
    bo.tap("Roll the rest")
    assert "a Dexterity save: 13 " in log_of(table.library)[0] and "save of" not in bo.heard


def test_her_die_is_hers_though_a_foe_has_a_part_of_her_name(table, run):
    run("set vex 'name=Vex Junior'")
    run("set dock-thug name=Vex")
    run("battle start B vex dock-thug")
    phone = Phone(table.invite("Bo", "vex"))
    phone.open("battle?id=b")
    phone.tap("More…")
    phone.act("Start or join a grapple", "Start or join", dice="17")
    assert "(17 + " in log_of(table.library)[0]
