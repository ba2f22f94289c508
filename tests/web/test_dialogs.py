"""An action's dialog leads with the usual case, and More… offers what can be done."""

import pytest

from sheets.core.value import Number, given
from sheets.web.working_rows import terms_of
from tests.web.tapping import Phone


def ask(phone, action, unit="vex", table="vex", asks=True, **values):
    return phone.post(f"act?id={table}&unit={unit}&action={action}", values=values, asks=asks)


def folded(phone):
    inside_the_fold = phone.dialog.source.partition('id="fold"')[2].partition("</details>")[0]
    return {each.split('"')[0] for each in inside_the_fold.split('id="field-')[1:]}


def menu(phone, unit="vex", table="vex"):
    phone.post(f"actions?id={table}&unit={unit}")
    return [each.name for each in phone.dialog.all("button")]


def test_rare_inputs_are_folded_unless_they_start_with_a_value(ann):
    ask(ann, "hit")
    assert folded(ann) == {"nonlethal", "dr", "source", "type", "dice"}
    ann.type("input-dr", "5")
    assert "dr" in folded(ann) and "DR: 5" in ann.dialog.all("summary")[0].name
    ask(ann, "hit", nonlethal=True)
    assert "nonlethal" not in folded(ann) and ann.field("input-nonlethal")


@pytest.mark.parametrize("text", ["2d6 + 1", "007", "2d", ""])
def test_a_preview_leaves_the_typing_as_it_is(ann, text):
    ask(ann, "hit")
    ann.type("input-damage", text)
    assert ann.field("input-damage").attributes["value"] == text


def test_only_the_gm_sees_the_chance_against_a_foe(ann, gm, run):
    run("battle start B vex dock-thug")
    for phone in (ann, gm):
        ask(phone, "fire", table="b")
    assert "+8 Attack" in ann.dialog.text and "%" not in ann.dialog.text
    assert "% To hit" in gm.dialog.text


def test_the_menu_offers_only_what_can_be_done(ann, run):
    assert {"Reload", "Receive first aid"}.isdisjoint(menu(ann)) and "Between fights" in ann.dialog.text
    run("do vex fire roll=yes --seed 1")
    run("do vex hit damage=3")
    assert {"Fire", "Reload", "Receive first aid"} <= set(menu(ann))
    run("do vex condition add=paralyzed")
    assert {"Fire", "Reload"}.isdisjoint(menu(ann)) and "Take a hit" in menu(ann)


def test_one_who_rolls_her_own_dice_is_asked_at_every_roll_even_after_a_restart(table, ann, gm):
    menu(ann)
    ann.press(next(each for each in ann.dialog.all("input") if "role" in each.attributes), value=True)
    assert not ask(gm, "roll", asks=False, stat="reflex")["dialog"]
    table.stop()
    table.start()
    ann = Phone(ann.url)
    assert not ask(ann, "heal", asks=False, amount="1")["dialog"]
    ask(ann, "roll", asks=False, stat="reflex")
    assert ann.field("pad").attributes["data-types-into"] == "input-dice"
    ann.type("input-dice", "12")
    assert "20" in ann.tap("Roll")["notice"][0]


def test_a_message_names_a_field_by_its_title_and_no_huge_limit(ann, run):
    assert ask(ann, "xp", asks=False, amount="lots")["fault"] == 'Vex: XP: "lots" is not allowed. Use a whole number.'
    assert "too many digits" in ask(ann, "xp", asks=False, amount="99999999999")["fault"]
    assert "amount: " in run("do vex xp amount=lots").err


def test_only_a_sum_is_split_into_signed_rows():
    dex, size = given(4, "Dex"), given(1, "size")
    rows = [(each.label, each.figure) for each in terms_of(Number(10) + dex - size)]
    assert rows == [("Base", "10"), ("Dex", "+4"), ("Size", "-1")]
    assert terms_of(dex.noting("capped") + size)[0].label == "Dex (capped)"
    assert not terms_of((dex + size) * 2)


def test_those_in_a_blast_are_ticked_and_unticked_one_by_one(gm, run):
    run("battle start b dock-thug=3")
    ask(gm, "blast", unit="", table="b")
    for at, is_ticked in ((0, True), (1, True), (2, True), (1, False)):
        boxes = [each for each in gm.dialog.all("input") if "member=" in each.attributes.get("data-do", "")]
        gm.press(boxes[at], value=is_ticked)
    gm.type("input-damage", "4")
    gm.press(next(each for each in gm.dialog.all("button") if "main" in each.attributes.get("class", "")))
    hurt = [run(f"battle show b dock-thug-{at} --json").stats["current.hit_points"] < 14 for at in (1, 2, 3)]
    assert hurt == [True, False, True]
