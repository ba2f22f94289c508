"""A gun in someone's hands is a design, with what is its holder's own."""

import pytest

from tests.editing.answering import model_of
from tests.making import has, record
from tests.play.table import did, now, set_up

PISTOL = record("firearm", "pistol", name="Pistol", damage="2d6", clip=12, modes=["single", "burst"], price=40)
LEFTY = {"firearm": "pistol", "name": "Lefty", "grip": "off_hand"}
BOTH_FEATS = [{"ref": "two_weapon_fighting"}, {"ref": "improved_two_weapon_fighting"}]


def stats(run, name="ann"):
    return run(f"show {name} --json").stats


@pytest.mark.parametrize("holder", ["character", "npc", "automotive", "tank", "ship"])
def test_the_first_change_makes_the_designs_list_the_holders_own(run, campaign, holder):
    campaign.save(record(holder, "it", firearms=["marksman", "marksman"]))
    did(run, "set it firearms.0.attachments.0= 'firearms.0.attachments.+=Laser sight' firearms.0.enhancement=2")
    did(run, "set marksman damage=3d8 attachments=scope-x2")
    assert campaign.get("it")["firearms"][0]["attachments"] == ["silencer", "laser-sight"]
    expected = {"firearms.0.threat": 20, "firearms.0.damage": "3d8+2", "firearms.1.sneak_attack_range": 60}
    has(stats(run, "it"), expected)
    assert "it" in [each.id for each in campaign.users_of("laser-sight")]


@pytest.mark.parametrize(("command", "file"), [("export", "out.json"), ("print", "out.pdf")])
def test_her_own_attachments_travel_with_her(run, campaign, command, file):
    did(run, "set vex firearms.0.attachments=scope-x4 firearms.0.name=Bess")
    did(run, f"{command} vex -o {file}")
    did(run, f"import {file} --library other")
    assert run("show vex --json --library other").stats["firearms.0.sneak_attack_range"] == 120
    assert "Bess" in did(run, "do vex fire weapon=Bess distance=10 --library other")


@pytest.mark.parametrize(("attachments", "threat"), [([], 17), (["scope-x2"], 16)])
def test_improved_critical_doubles_a_guns_range_before_a_scope_widens_it(run, campaign, attachments, threat):
    set_up(campaign, {"threat": 19, "attachments": attachments}, {"improved_critical": True})
    assert stats(run)["firearms.0.threat"] == threat


@pytest.mark.parametrize(
    ("shooter", "main", "off"),
    [
        ({"firearms": ["pistol", LEFTY]}, [4, -1], [0]),
        ({"firearms": ["pistol", LEFTY], "feats": BOTH_FEATS}, [6, 1], [6, 1]),
        ({"firearms": [LEFTY]}, [5, 0], [0]),
        ({"firearms": ["pistol"], "melee_weapons": [{"name": "Axe", "grip": "off_hand"}]}, [2, -3], [-1]),
        ({"firearms": ["pistol", {"firearm": "gun", "grip": "off_hand"}]}, None, None),
    ],
)
def test_only_a_pistol_pairs_and_it_counts_as_light(run, campaign, shooter, main, off):
    set_up(campaign, shooter=shooter, others=[PISTOL])
    figures = stats(run)
    assert (figures["two_weapons.main"], figures["two_weapons.off"]) == (main, off)


@pytest.mark.parametrize("how", ["weapon=two_weapons", "full=yes"])
def test_two_pistols_fire_together_from_their_own_clips(run, campaign, how):
    set_up(campaign, shooter={"firearms": ["pistol", LEFTY]}, others=[PISTOL])
    did(run, "battle start B ann mark")
    did(run, f"battle do b ann fire target=mark distance=10 {how} --dice 11,1,1,15,15,2,2")
    assert [now(run, "mark"), *(now(run, "ann", f"firearms.{at}.ammo") for at in (0, 1))] == [53, 10, 11]
    for weapon in ("two_weapons", "Lefty"):
        assert "single" in run(f"battle do b ann fire target=mark weapon={weapon} mode=burst").err


def test_a_second_pistol_starts_in_the_off_hand_and_leaves_it_with_its_partner(run, campaign):
    did(run, "guide vex shop item=firearm firearm=service-pistol")
    assert campaign.get("vex")["firearms"][2]["grip"] == "off_hand"
    assert stats(run, "vex")["two_weapons.off"]
    did(run, "set vex firearms.1=")
    assert "grip" not in campaign.get("vex")["firearms"][1]


def test_a_scope_that_comes_off_is_told_by_name_and_by_what_moved(run, campaign):
    assert "Threatens on 19→20" in run("set vex firearms.0.attachments=[]").err
    assert "Marksman attachment Scope X3 added" in run("history vex").out


def test_attachments_that_do_not_fit_are_offered_last(campaign):
    options = model_of(campaign, "vex").options(("firearms", 1, "attachments", 1))
    stored = {each.value: each.is_out_of_reach for each in options if isinstance(each.value, str)}
    assert (stored["laser-sight"], stored["drum"]) == (False, True)
    assert list(stored.values()) == sorted(stored.values())


def test_a_sword_and_a_pistol_attack_together(run, campaign):
    set_up(campaign, shooter={"firearms": [LEFTY]}, others=[PISTOL])
    did(run, "battle start B ann mark")
    did(run, "battle do b ann attack target=mark full=yes --dice 10,1,2,15,3,3")
    assert (now(run, "mark"), now(run, "ann", "firearms.0.ammo")) == (49, 11)


def test_an_npc_pairs_its_pistols(run, campaign):
    campaign.save(PISTOL)
    campaign.save(record("npc", "kid", base_attack=6, traits=["two_weapon_fighting"], firearms=["pistol", LEFTY]))
    has(stats(run, "kid"), {"two_weapons.main": [4, -1], "two_weapons.off": [4]})
    assert "Kid fires Lefty. At +4" in did(run, "do kid fire weapon=two_weapons distance=10")


def test_the_shop_charges_for_a_gun_its_quality_and_its_attachments(run, campaign):
    campaign.save(record("character", "ann", money=1000))
    did(run, "guide ann shop item=firearm firearm=marksman quality=masterwork attachment=laser-sight")
    assert stats(run)["money"] == 1000 - (120 + 35 + 30) - 300 - 25
    did(run, "guide ann shop item=attachment 'attachment=New extended clip'")
    has(stats(run), {"money": 480, "firearms.0.clip": 60, "firearms.0.attack": 1})


def test_a_gun_whose_design_is_missing_takes_no_attachment(run, campaign):
    campaign.delete("marksman")
    assert "design is missing" in run("set vex firearms.0.attachments.+=laser-sight").err
    assert "attachments" not in campaign.get("vex")["firearms"][0]


def test_a_table_tells_no_attachments_from_the_designs(run, campaign):
    campaign.save(record("character", "ann", firearms=[{"firearm": "marksman", "attachments": []}, "marksman"]))
    did(run, "export ann -o ann.csv")
    did(run, "samples --library other")
    did(run, "import ann.csv --library other")
    has(stats(run, "ann --library other"), {"firearms.0.threat": 20, "firearms.1.threat": 19})


def test_a_simulation_fires_both_pistols_and_reloads_them(run, campaign):
    campaign.save(PISTOL | {"clip": 2, "modes": ["single"]})
    set_up(campaign, shooter={"firearms": ["pistol", LEFTY], "feats": BOTH_FEATS, "melee_weapons": []})
    log = did(run, "simulate ann mark --runs 1 --log --seed 1 --distance 25")
    assert all(
        f"fires {gun} at Mark (25 ft) At +6/+1" in " ".join(log.replace("ft).", "ft)").split())
        for gun in ("Pistol", "Lefty")
    )
    assert "reloads Pistol" in log


@pytest.mark.parametrize(
    ("shooter", "line"),
    [
        ({"firearms": ["pistol", LEFTY]}, "fire distance=10 --dice 19,1,1,2,13"),
        ({"firearms": [LEFTY]}, "attack --dice 19,1,2,13"),
    ],
)
def test_the_off_hand_pistol_meets_the_ac_that_the_target_had_at_first(run, campaign, shooter, line):
    set_up(campaign, shooter=shooter, others=[PISTOL])
    did(run, "battle start B ann mark")
    did(run, "battle do b mark hit damage=58")
    told = did(run, f"battle do b ann {line} target=mark full=yes")
    assert told.count("against AC 15") == 2 and now(run, "mark") < 0


def test_true_strike_is_used_up_before_the_off_hand_fires(run, campaign):
    set_up(campaign, shooter={"firearms": ["pistol", LEFTY]}, others=[PISTOL])
    did(run, "battle start B ann mark")
    did(run, "battle do b ann under spell=true_strike")
    did(run, "battle do b ann fire target=mark distance=10 full=yes --dice 2,1,1,2,2")
    assert now(run, "mark") == 57


def test_the_shop_tells_two_guns_of_one_design_apart(run, campaign):
    campaign.save(record("character", "ann", money=1000, firearms=[{"firearm": "carbine"}, {"firearm": "carbine"}]))
    did(run, "guide ann shop item=attachment 'gun=Carbine no. 2' attachment=laser-sight")
    assert ["laser-sight" in each.get("attachments", ()) for each in campaign.get("ann")["firearms"]] == [False, True]
