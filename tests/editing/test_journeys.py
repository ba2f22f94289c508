import json
from fractions import Fraction

import pytest
from msgspec import convert, to_builtins

from sheets.core.errors import Refusal
from sheets.editing.answers import answer_from
from sheets.editing.draft import Draft
from sheets.editing.journey import Journey
from sheets.editing.record_model import RecordModel
from sheets.editing.trails import Trail
from sheets.editing.workbench import guide_named
from sheets.engine.guides import Guide
from sheets.engine.payments import offering_to_pay
from sheets.engine.questions import Option, Pick, Picked, Write
from sheets.library.history.changes import Irreversible
from sheets.library.templates import from_template
from sheets.tui.guides import following

BUILDS = {
    "character": [
        *("Roll", "Dexterity", "Place the rest in order", "Elf", "3", "Ranger", "2", "Fighter", "roll", "Undead"),
        *("Hide", "Spot", None, "Dodge", None, "900", "Longsword", "Ordinary", "A firearm…", "New rifle", "Ordinary"),
    ],
    "neg_character": [None, None, "Broadsword", "2", "No more", "Plate", "Stealth", "3", "No more", "40"],
    "heresies_character": [None, None, "Beam carbine", "No more", "Type in my own", None, "None", "15"],
}


def model_of(library, record_id):
    return RecordModel(Draft(library, library.get(record_id)), lambda _: None)


def begun(library, record_id, name, trail=None):
    model = model_of(library, record_id)
    journey = Journey(model, guide_named(model.values["kind"], name), trail)
    journey.go_on()
    return journey


def taken_up_again(library, journey):
    trail = convert(json.loads(json.dumps(to_builtins(journey.trail))), Trail)
    return begun(library, trail.record_id, trail.guide, trail)


def give(journey, *answers):
    for text in answers:
        question = journey.question
        if text is None:
            journey.answer(None)
        elif isinstance(question, Write):
            journey.answer(question.accept(text))
        else:
            option = next(each for each in question.options if each.label == text)
            journey.answer(Picked(option) if isinstance(question, Pick) else option)


@pytest.mark.parametrize("kind", BUILDS)
def test_back_retraces_a_whole_build_and_offers_each_answer_again(library, kind):
    record_id = library.add(from_template(kind, "Wren"))["id"]
    journey, places = begun(library, record_id, "build"), []
    for answer in BUILDS[kind]:
        places.append((journey.question.title, journey.trail.stage, library.get(record_id), answer))
        give(journey, answer)
    last_title, journey = journey.question.title, taken_up_again(library, journey)
    assert journey.question.title == last_title
    for title, stage, record, answer in reversed(places):
        journey.go_back()
        question = journey.question
        assert (question.title, journey.trail.stage, library.get(record_id)) == (title, stage, record)
        if isinstance(question, Write):
            assert question.text == answer
        elif journey.earlier_choice is not None:
            assert question.options[journey.earlier_choice].label == answer
    assert not journey.can_go_back
    assert [each.id for each in library.listing().summaries] == [record_id]


def test_going_back_is_no_way_to_a_better_roll(campaign):
    journey, rolled = begun(campaign, "vex", "abilities"), set()
    for _ in range(3):
        give(journey, "Roll")
        rolled.add(journey.question.title)
        journey.go_back()
    assert len(rolled) == 1


def test_back_takes_out_a_purchase_and_keeps_what_the_gm_did_since(campaign, run):
    run("set vex money=100")
    gear, journey = campaign.get("vex")["gear"], begun(campaign, "vex", "shop")
    give(journey, "Tent", "Backpack")
    run("set vex money=588 xp=12345")
    journey = taken_up_again(campaign, journey)
    assert [tuple(each) for each in journey.bench.till.bought] == [("Tent", 10), ("Backpack", 2)]
    assert not next(each for each in journey.question.options if each.label == "Breastplate").is_too_dear
    journey.go_back()
    journey.go_back()
    assert [campaign.get("vex")[name] for name in ("gear", "money", "xp")] == [gear, 600, 12345]


def test_back_refuses_to_replace_a_later_edit_of_the_same_field(library, run):
    library.add(from_template("character", "Wren"))
    give(journey := begun(library, "wren", "build"), None, "Elf")
    run("set wren species_ref=dwarf")
    with pytest.raises(Irreversible):
        journey.go_back()
    assert (library.get("wren")["species_ref"], journey.question.key) == ("dwarf", "level")


def test_back_from_a_form_takes_out_the_ranks_that_were_typed_in_it(campaign):
    before, journey = campaign.get("vex"), begun(campaign, "vex", "level-up")
    give(journey, "Rogue", "4", "Type the ranks in…")
    model_of(campaign, "vex").set(("skills", "swim"), 3)
    journey.go_back()
    assert campaign.get("vex")["skills"] == before["skills"]
    give(journey, "Raise the skills I have")
    assert campaign.get("vex")["skills"]["hide"] == before["skills"]["hide"] + 1
    journey.go_back()
    journey.go_back()
    assert (campaign.get("vex"), journey.question.text) == (before, "4")


def test_a_trail_that_no_longer_fits_is_refused_and_changes_nothing(campaign):
    gun = campaign.add(from_template("firearm", "Odd gun"))
    give(journey := begun(campaign, "vex", "shop"), "A firearm…", "Odd gun")
    campaign.delete(gun["id"])
    before = campaign.get("vex")
    with pytest.raises(Refusal, match="cannot go on"):
        taken_up_again(campaign, journey)
    assert campaign.get("vex") == before


def test_the_apps_lists_end_with_the_way_back(campaign):
    before = campaign.get("vex")
    flow = following(Journey(model_of(campaign, "vex"), guide_named("character", "shop")))
    answer_from([("item", "backpack"), ("item", "Go back a question")], flow)
    assert campaign.get("vex") == before


def test_options_whose_values_are_of_one_type_are_told_apart_on_coming_back(library):
    paid = []

    def buying(bench):
        paid.append((yield from offering_to_pay(bench.record, "Rope", Fraction(5))))
        yield Write("Its length", str, key="length")

    record_id, guide = library.add(from_template("character", "Wren") | {"money": 9})["id"], Guide("buy", "Buy", buying)
    (journey := Journey(model_of(library, record_id), guide)).go_on()
    give(journey, "Add it without paying")
    Journey(model_of(library, record_id), guide, journey.trail).go_on()
    assert paid == [0, 0]


def test_commas_part_several_picks_unless_they_are_in_an_options_name():
    def learning():
        options, taken = [Option(each, each) for each in ("Heal", "Harm", "Heal, Mass")], []
        while picked := (yield Pick("Spell", options, key="any")):
            taken.append(picked.option.value)
        return taken

    assert answer_from([("any", "heal,harm"), ("any", "heal, mass")], learning()) == ["Heal", "Harm", "Heal, Mass"]
