import pytest

from sheets.systems.d20.npc.words import read_words
from tests.making import has, messages, record, stats
from tests.play.table import did, now, set_up
from tests.stat_blocks import read_text


def sword(*properties, **more):
    return {"ref": "longsword", "enhancement": 1, "properties": list(properties), **more}


def fighter(weapon, **more):
    return record("character", "hero", classes=[{"ref": "fighter", "level": 1}], melee_weapons=[weapon], **more)


@pytest.mark.parametrize(
    ("weapon", "foe", "dice", "damage"),
    [
        (sword("flaming"), {}, "15,4,3", 8),
        (sword("flaming"), {"resistances": {"fire": 5}}, "15,4,3", 5),
        (sword("flaming_burst"), {}, "15,4,3", 8),
        (sword("flaming_burst"), {}, "19,15,4,4,3,9", 22),
        (sword("holy"), {"alignment": "neutral_evil"}, "15,4,3,3", 11),
        (sword("holy"), {"alignment": "lawful_good"}, "15,4", 5),
        (sword("holy"), {"subtypes": ["evil"], "dr": 10, "dr_overcome_by": ["good"]}, "15,4,3,3", 11),
        (sword("bane", bane_of="giant"), {"creature_type": "giant"}, "6,4,3,3", 13),
        (sword("bane", bane_of="giant"), {}, "6", 0),
    ],
)
def test_a_property_adds_its_dice_when_it_should(library, run, weapon, foe, dice, damage):
    set_up(library, others=[fighter(weapon), record("npc", "foe", hit_points=50, ac=10, **foe)])
    did(run, "battle start b hero foe")
    did(run, f"battle do b hero attack target=foe --dice {dice}")
    assert now(run, "foe") == 50 - damage


def test_keen_and_speed_do_not_add_to_what_does_the_same():
    critical = [{"ref": "improved_critical", "choice": "longsword"}]
    for feats in ([], critical):
        has(
            stats(fighter(sword("keen", "speed"), feats=feats)),
            {"melee_weapons.0.threat": 17, "melee_weapons.0.attacks": [2, 2]},
        )


@pytest.mark.parametrize(
    ("weapon", "problem"),
    [
        (sword("frost", enhancement=0), "at least +1"),
        (sword("speed", "holy", "keen", enhancement=5), "the most is +10"),
        (sword("keen", ref="club"), "pierces or slashes"),
        (sword("bane"), "bane of"),
    ],
)
def test_a_weapon_that_cannot_be_made_is_a_problem(weapon, problem):
    assert any(problem in each for each in messages(fighter(weapon)))


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("+1 flaming longsword", sword("flaming")),
        ("flaming burst longsword", sword("flaming_burst")),
        ("+1 keen longsword of speed", sword("keen", "speed")),
        ("+1 holy undead bane longsword", sword("holy", "bane", bane_of="undead")),
        ("Longsword +1, dragonbane", sword("bane", bane_of="dragon")),
    ],
)
def test_loot_has_the_properties_that_it_names(library, run, text, entry):
    did(run, "new character --name Ada")
    did(run, f"do ada loot item='{text}'")
    has(library.get("ada")["melee_weapons"][0], entry)


def test_the_shop_prices_properties_by_the_whole_bonus(library, run):
    for line in ("new pistol --name Pistol", "set pistol price=100", "new character --name Ada", "set ada money=50000"):
        did(run, line)
    did(run, "guide ada shop item=longsword quality=+1 property=flaming property=bane foe=undead")
    did(run, "guide ada shop item=firearm firearm=pistol quality=+1 property=shock")
    assert library.get("ada")["money"] == 50000 - 18315 - 8400
    assert run("show ada --json").stats["firearms.0.extra_damage"] == "1d6 electricity"


@pytest.mark.parametrize(
    ("printed", "alignment"),
    [("Often chaotic evil", "chaotic_evil"), ("LN", "lawful_neutral"), ("Always neutral", "neutral"), ("Any", None)],
)
def test_an_alignment_is_read_from_a_stat_block_or_from_the_notes_of_an_old_one(printed, alignment):
    block = "Foe\nMedium Giant\nHit Dice: 2d8 (9 hp)\nArmor Class: 12\nSaves: Fort +3, Ref +1, Will +0\n"
    [read] = read_text(f"{block}Alignment: {printed}")
    old = record("npc", notes=f"Alignment: {printed}")
    assert read.record.get("alignment") == (old | read_words(old).fields).get("alignment") == alignment
