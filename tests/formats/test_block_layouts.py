import random
import re
import textwrap

import pytest

from sheets.engine.chosen import Chosen
from sheets.engine.kinds import BadBlock
from sheets.formats.short_text import short_text
from sheets.systems.battle.belongings import belongings_of, money_of, part_with
from sheets.systems.battle.units import alone
from tests.stat_blocks import LOOKOUT, LURKER, SHADE, WARDEN, outcomes_of, read_text

SAMPLES = {"Pathfinder": WARDEN, "later 3.5": SHADE, "Modern": LOOKOUT}
LABEL = re.compile(r"(?m)(?:^|(?<=; ))(Init|Senses|AC|hp|Fort|DR|SR|Melee|Speed|Str|Skills:?|Feats:?|Defense)(?= )")


def figures(text):
    words = ("notes", "id", "special")
    return [{key: value for key, value in each.record.items() if key not in words} for each in read_text(text)]


def has(npc, **expected):
    assert {key: npc.get(key) for key in expected} == expected


def attacks(npc):
    return [(e["name"], e["attack"], e["full"], e["damage"], e["ranged"], e["routine"]) for e in npc["weapons"]]


def test_a_pathfinder_block():
    [(npc, doubts)] = read_text(WARDEN)
    has(npc, name="Slag Warden", challenge="7", size="large", creature_type="monstrous_humanoid", subtypes=["earth"])
    has(npc, hit_points=76, level=8, ac=21, touch_ac=10, flat_footed_ac=20, armor=6, will=7, alignment="lawful_evil")
    has(npc, initiative=5 - 1 + 2, base_attack=8, grapple=8 + 6 + 4, speed=30, other_speeds="burrow 10 ft.")
    has(npc, dr=10, dr_overcome_by=["adamantine", "good"], dr_needs_all=True, spell_resistance=18, traits=["evasion"])
    has(npc, immune_to=["fire", "poison"], resistances={"acid": 5, "sonic": 10}, vulnerable_to=["cold"])
    has(npc, regeneration=5, regeneration_beaten_by=["acid", "cold"])
    assert attacks(npc) == [
        ("+1 longsword", 14, [14, 9], "2d6+7", False, 0),
        ("Claws", 13, [13, 13], "1d6+6", False, 1),
        ("Bite", 13, [], "1d8+6", False, 1),
        ("Ember", 8, [], "2d6", True, 0),
    ]
    assert npc["weapons"][3]["touch"]
    skills = {"Balance": 3, "Jump": 3, "Tumble": 3, "Spot": 9, "Listen": 9, "Hide": -1, "Move Silently": -1}
    assert {each["name"]: each["bonus"] for each in npc["skills"]} == skills
    gear = [("flares", 3), ("+1 longsword", 1), ("breastplate", 1)]
    assert npc["money"] == 1200
    assert [(each["name"], each["quantity"]) for each in npc["gear"]] == gear
    assert npc["special_abilities"][0]["ability"]["dc"] == 17
    assert "3/day—heat metal" in npc["special"]
    assert "holds the door" in npc["notes"]
    assert "bleed" in doubts[0]


def test_a_block_of_the_later_books():
    [(npc, doubts)] = read_text(SHADE)
    has(npc, hit_points=26, level=4, ac=14, grapple=None, subtypes=["incorporeal"], alignment="chaotic_evil")
    has(npc, fast_healing=2, dr=5, resistances={"cold": 10}, spell_resistance=14, turn_resistance=2)
    assert [(each[0], each[1], each[5]) for each in attacks(npc)] == [("Chill", 4, 1), ("Wisp", -1, 1), ("Wick", 3, 0)]
    assert (npc["gear"][0]["name"], doubts) == ("brass lamp", [])


def test_a_modern_block():
    [(npc, doubts)] = read_text(LOOKOUT)
    has(npc, name="Dock Lookout (Fast Ordinary 2/Tough Ordinary 1)", hit_points=17, level=3, ac=18, armor=1, grapple=2)
    has(npc, dr=5, dr_overcome_by=["magic"], spell_resistance=11, resistances={"fire": 5}, alignment="chaotic_evil")
    assert attacks(npc) == [("Knife", 2, [], "1d4+1", False, 0), ("12 gauge shotgun", 3, [], "2d8", True, 0)]
    assert [each["quantity"] for each in npc["gear"]] == [1, 1, 20, 1]
    assert doubts == []


def test_a_modern_ranged_bonus_without_a_weapon_is_for_any_gun():
    [npc] = figures(LOOKOUT.replace(" (2d8, 12 gauge shotgun)", ""))
    assert (npc["ranged_attack"], len(npc["weapons"])) == (3, 1)


def as_page(text):
    lines = LABEL.sub(r"<b>\1</b>", text).replace("–", "&ndash;").splitlines()
    body = "".join(f"<p class='stat'>{textwrap.fill(each, 50, break_on_hyphens=False)}</p>" for each in lines)
    return f"<html><head><title>CR 9</title><script>hp = 1 < 2</script></head><body>{body}</body></html>"


COPIES = {
    "one line": lambda text: " ".join(text.split()),
    "Markdown": lambda text: "### " + LABEL.sub(r"**\1**", text).replace("\n", "\n\n"),
    "a label to a line": lambda text: re.sub(r"; (?=[A-Zh])", "\n", text),
    "a page": as_page,
    "line breaks in HTML": lambda text: "<div>" + text.replace("\n", "<br>") + "</div>",
    "a break at the end of each line": lambda text: textwrap.fill(text, 40).replace("\n", "<br>\n"),
    "a raised mark that is never closed": lambda text: "<sup>1\n\n" + text,
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_way_of_copying_reads_the_same(sample, copy):
    assert figures(COPIES[copy](SAMPLES[sample])) == figures(SAMPLES[sample])


@pytest.mark.parametrize("sample", SAMPLES)
def test_lines_may_wrap_at_any_width(sample):
    for width in range(30, 100, 7):
        text = "\n".join(textwrap.fill(line, width) for line in SAMPLES[sample].splitlines())
        assert figures(text + "\n" + text) == figures(SAMPLES[sample]) * 2, width


def test_layouts_may_share_a_file_with_prose():
    blocks = [WARDEN, LURKER, LOOKOUT, SHADE, LOOKOUT, LURKER, WARDEN]
    prose = "\nIt is rarely met above the waterline.\nSpeed is its friend. Immune to flattery, it has DR 50/gold.\n\n"
    assert figures(prose + prose.join(blocks)) == [figures(each)[0] for each in blocks]


def test_a_modern_creature_is_described_above_its_block():
    troll = LOOKOUT.replace("SR 11", "regeneration 5")
    traits = "\nSpecies Traits\nRegeneration (Ex): {} deals normal damage to it.\n\n"
    npcs = figures(traits.format("Acid") + troll + traits.format("Cold") + troll)
    assert [each["regeneration_beaten_by"] for each in npcs] == [["acid"], ["cold"]]


def test_a_bad_block_has_its_own_outcome():
    first, bad, last = outcomes_of(WARDEN + re.sub("hp 26.*\n", "", SHADE) + LOOKOUT)
    assert isinstance(bad, BadBlock)
    assert (bad.name, bad.reason[:10]) == ("Lamp Shade", "Hit Points")
    assert (first.record["hit_points"], last.record["hit_points"]) == (76, 17)


@pytest.mark.parametrize("sample", SAMPLES)
def test_it_reads_back_from_our_own_block(sample, library):
    npc = read_text(SAMPLES[sample])[0].record
    [again] = figures(short_text(Chosen(npc | {"id": "it"}, library.campaign())))
    has(again, **{key: npc[key] for key in ("hit_points", "initiative", "gear", "money", "immune_to", "dr", "skills")})


def test_damaged_text_has_an_outcome_or_no_block():
    chance = random.Random(1)
    for _ in range(100):
        letters = list(chance.choice([WARDEN, SHADE, LOOKOUT]))
        for _ in range(chance.randint(1, 8)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.choice([0, 1, 12])] = chance.choice(["", *"\n\t()/+-—:;,*|09d²", " or ", "<b>"])
        assert outcomes_of("".join(letters) + "\n" + LURKER)


def test_a_weapon_that_is_an_attack_and_gear_is_carried_once(library):
    unit = alone(read_text(WARDEN)[0].record | {"id": "it"}, library.campaign())["it"]
    sword, *rest = belongings_of(unit)
    assert [each.counted_name for each in rest] == ["flares ×3", "Breastplate"]
    assert money_of(unit) == 1200
    part_with(unit, sword.key, 1)
    assert belongings_of(unit) == rest
