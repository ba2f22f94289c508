import re

import pytest

from sheets.core.terms import terms_of
from tests.formats.pdf.reading import pages_of, printed
from tests.making import record, sample, sheet

PAPERS = pytest.mark.parametrize("paper", ["letter", "a4"])


def cleric():
    return record(
        "character",
        species_ref="dwarf",
        classes=[{"ref": "cleric", "level": 10}],
        abilities={"wis": 18, "str": 14},
        feats=[{"ref": "power_attack"}],
        melee_weapons=[{"ref": "mace_heavy", "enhancement": 2}, {"ref": "crossbow_light"}],
        gear=[{"ref": "bolts_crossbow", "quantity": 2}],
        spells=[{"name": "Bless", "level": 1}],
        bonuses=[{"to": "saves", "amount": 2, "type": "resistance", "source": "Cloak"}],
    )


def monk():
    return record("character", species_ref="halfling", classes=[{"ref": "monk", "level": 10}], feats=[{"ref": "dodge"}])


@PAPERS
def test_page_one_has_three_guns_with_skills_and_feats(paper):
    play, rest = printed(sample("brannoch"), paper=paper)
    for each in ("Trooper rifle", "Squad gun", "Fire axe", "Use Rope", "Quick Draw", "Switches", "Steady under fire"):
        assert each in play.text
    assert all(each in rest.text for each in ("XP 16,000", "Lawful neutral", "Languages: Common", "Hurt and healing"))
    clips, spare = 60 + 1 + 100, 1 + 4 + 1
    assert len(play.tick_boxes()) == clips + spare
    assert play.find("52")[0]["height"] == play.find("STR 16")[0]["height"] * 27 / 7


@PAPERS
@pytest.mark.parametrize(
    ("who", "wanted"),
    [
        (cleric, ["Cleric spells", "Level 1: Bless", "Turn undead", "Bolts", "7 base + 4 Wis + 2 Cloak"]),
        (monk, ["Flurry of blows", "Wholeness of body", "Improved evasion", "Switches Dodge"]),
    ],
)
def test_level_ten_is_played_from_page_one(who, wanted, paper):
    play, rest = printed(who(), paper=paper)
    assert [each for each in wanted if each not in play.text] == []
    play.check_legible()
    rest.check_legible()


def test_figures_show_their_parts():
    text = printed(sample("vex"))[0].text
    assert "AC 17 10 base + 4 Dex + 3 Light vest" in text
    assert "Attack is 7 ranged + 1 Weapon Focus" in text
    assert "Tumble • +11 8 Dex +4 -1" in text
    assert "Synergy with Tumble +2: Balance, Jump" in text


@pytest.mark.parametrize("who", [cleric, monk, lambda: sample("vex"), lambda: sample("resolute")])
def test_the_parts_of_every_figure_add_up_to_it(who):
    for stat in sheet(who()).stats.values():
        if terms := terms_of(stat.value):
            assert sum(each.amount for each in terms) == stat.value.amount, stat.key


def test_reminders_are_only_those_that_apply():
    vex, ilo, tal = (" ".join(page.text for page in printed(each)) for each in (sample("vex"), sample("ilo"), monk()))
    assert ["A burst" in each for each in (vex, ilo, tal)] == [True, False, False]
    assert ["Penetration" in each for each in (vex, ilo, tal)] == [True, True, False]
    assert ["Doing surgery" in each for each in (vex, ilo, tal)] == [False, True, False]


def test_she_prints_at_her_normal_figures_with_her_state_marked(run, campaign):
    for action in ("hit damage=5", "condition add=shaken", "switch on=dodge"):
        run(f"do vex {action}")
    play = pages_of(run("print vex").out.strip())[0]
    assert all(each in play.text for each in ("Shaken, dodge.", "REFLEX +8", "AC 17"))
    assert (play.written["current.hit_points"], play.crosses) == ("20", 1)


@PAPERS
def test_the_blank_has_boxes_for_the_parts(run, paper):
    play, rest = pages_of(run(f"print --blank character --paper {paper}").out.strip())
    for each in ("Armor Shield Dex Size", "Total Base Ability", "Use Magic Device*", "Feats", "species features"):
        assert each in play.text
    assert "Known or prepared" in rest.text


@PAPERS
@pytest.mark.parametrize("what", ["cormorant", "orlo", "mother-gault", "mastiff", "--blank heresies_character"])
def test_these_take_one_page(run, campaign, what, paper):
    assert len(pages_of(run(f"print {what} --paper {paper}").out.strip())) == 1


def test_a_tanks_track_has_only_its_running_marks():
    text = printed(sample("mastiff"))[0].text
    assert "HALF" in text
    assert "% hit" not in text


def test_fighters_on_one_page_share_their_reminders():
    [page] = printed(sample("wasp"), sample("kestrel"))
    assert [len(page.find(each)) for each in ("Strafe", "Ejecting", "Crash:")] == [1, 1, 2]


@pytest.mark.parametrize("what", ["orlo sera", "--reference heresies", "--reference neg"])
def test_chances_are_whole_and_the_rule_texts_go_unremarked(run, campaign, what):
    text = " ".join(page.text for page in pages_of(run(f"print {what}").out.strip()))
    assert not re.search(r"\.[0-9]+%|half-written", text)
