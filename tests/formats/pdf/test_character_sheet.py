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
    assert all(each in rest.text for each in ("XP 16,000", "Lawful neutral", "Languages: Common", "With a medical kit"))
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


def barbarian(level=9):
    return record(
        "character",
        classes=[{"ref": "barbarian", "level": level}],
        abilities={"str": 18, "dex": 14, "con": 15},
        feats=[{"ref": each} for each in ("power_attack", "point_blank_shot", "rapid_shot")],
        melee_weapons=[{"ref": each} for each in ("greataxe", "longbow", "crossbow_heavy")],
    )


def test_her_own_figures_print_and_general_rules_do_not():
    vex, ilo, sera = (" ".join(page.text for page in printed(sample(each))) for each in ("vex", "ilo", "sera"))
    assert not re.search("Gravity|Vacuum|Straf|Natural 20|Hit locations", vex + sera)
    assert [bool(re.search(r"Surgery \+", each)) for each in (vex, ilo)] == [False, True]


@pytest.mark.parametrize(("level", "gain", "will", "rounds"), [(9, 4, 2, 7), (11, 6, 3, 8), (20, 8, 4, 9)])
def test_rage_says_what_it_gives_at_her_level(level, gain, will, rounds):
    text = " ".join(page.text for page in printed(barbarian(level)))
    hit_points = int(sheet(barbarian(level)).number("hit_points")) + level * gain // 2
    assert f"+{gain} strength, +{gain} constitution, +{will} will, -2 AC" in text
    assert f"With Rage: {rounds} rounds; Hit points {hit_points}; AC 10" in text
    assert f"Each point, up to {level}: -1 melee attacks" in text


def test_a_ranged_attack_has_its_rapid_shot_and_point_blank_lines():
    text = printed(barbarian())[0].text
    for line in ("within 30 ft +12/+7 1d8+1", "Rapid Shot +9/+9/+4 1d8", "Rapid Shot, 30 ft +10/+10/+5 1d8+1"):
        assert text.count(line) == 1
    assert "within 30 ft +12 1d10+1" in text
    assert text.count("Rapid Shot +") == 1
    assert "Within 30 ft: +9 for" in printed(sample("vex"))[0].text


def test_a_box_has_one_state_whatever_the_condition(run, campaign):
    run("do vex hit damage=5")
    run("do vex condition add=constitution_damage amount=4")
    play = pages_of(run("print vex").out.strip())[0]
    assert play.written["current.hit_points"] == "10"
    assert "HIT POINTS 15" in play.text
    assert "Normally: hit points 25" in play.text


@PAPERS
def test_more_features_never_stand_above_features(paper):
    classes = [{"ref": "cleric", "level": 3}, {"ref": "sorcerer", "level": 4}, {"ref": "bard", "level": 1}]
    pages = printed(record("character", species_ref="dwarf", classes=classes), paper=paper)
    first, more = (
        [(at, round(each["top"]), each["x0"]) for at, page in enumerate(pages) for each in page.find(title)]
        for title in ("Features", "More features")
    )
    assert first[0] < min(more)


@PAPERS
def test_a_neg_characters_skills_come_before_the_charge_table(paper):
    text = printed(sample("sera"), paper=paper)[0].text
    assert text.index("Perception") < text.index("Charge, or shot")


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


def test_a_spell_that_is_listed_twice_has_no_box_that_an_import_would_pass_over():
    spells = [{"ref": each, "prepared": 1} for each in ("shield", "shield", "sleep")]
    wizard = record("character", classes=[{"ref": "wizard", "level": 3}], abilities={"int": 16}, spells=spells)
    pages = printed(wizard)
    assert [name for page in pages for name in page.written if "prepared" in name] == ["field.spells.2.prepared"]
    assert "1 Shield 2" in " ".join(page.text for page in pages)
