import pytest

from tests.formats.pdf.reading import pages_of
from tests.making import contents, has, record, stored
from tests.play.table import did, now, set_up


def stats(run, ref="vex"):
    return run(f"show {ref} --json").stats


def test_her_wounds_follow_her_and_an_edit_reaches_the_battle(run, campaign):
    run("do vex hit damage=5")
    run("battle start b vex")
    run("battle hit b vex 4")
    run("set vex abilities.con=14")
    assert (now(run, "vex"), stats(run)["current.hit_points"]) == (21, 21)


def test_undo_takes_back_only_its_own_change(run, campaign):
    run("battle start b vex")
    run("battle hit b vex 10")
    run("battle do b vex condition add=shaken")
    for line in ("hit damage=3", "hit damage=2 nonlethal=yes", "condition add=sickened"):
        did(run, f"do vex {line}")
    run("battle undo b")
    run("battle undo b")
    has(stats(run), {"current.hit_points": 22, "current.nonlethal": 2, "current.conditions": "sickened"})
    run("battle redo b")
    assert stats(run)["current.hit_points"] == 12


@pytest.mark.parametrize(
    "line",
    [
        "hit damage=40",
        "heal amount=2d8+3 temporary=yes",
        "reload",
        "loot money=-30 item=backpack quantity=2",
        "xp amount=500",
        "rest",
        "buff name=Bless to=attack_rolls amount=1",
        "switch on=dodge",
        "set nonlethal=3",
        "give-first-aid target=ilo --dice 20,19",
        "loot item=greataxe",
        "loot item=carbine",
    ],
)
def test_everything_can_be_undone_and_none_of_it_is_an_edit(run, campaign, line):
    run("do vex fire mode=burst")
    run("do ilo hit damage=9")
    before = [stored(campaign, each) for each in ("vex", "ilo")]
    did(run, f"do vex {line}")
    after = [stored(campaign, each) for each in ("vex", "ilo")]
    assert after != before or line == "rest"
    run("do vex undo")
    assert [stored(campaign, each) for each in ("vex", "ilo")] == before
    run("do vex redo")
    assert ([stored(campaign, each) for each in ("vex", "ilo")], campaign.history.of("vex")) == (after, [])


def test_a_design_becomes_an_individual_only_when_its_state_changes(run, campaign):
    run("do dock-thug roll stat=will")
    assert not campaign.get("dock-thug")["individual"]
    run("do dock-thug hit damage=1")
    assert campaign.get("dock-thug")["individual"]
    assert "fresh copies" in run("battle start b dock-thug=2").err
    assert now(run, "dock-thug-1") == 14
    run("do dock-thug undo")
    assert not campaign.get("dock-thug")["individual"]


def test_ammunition_stays_with_its_gun_and_reloading_uses_her_gear(run, campaign):
    run("do vex fire bullets=20")
    run("set vex firearms=quiet-pistol,marksman gear.1.quantity=15")
    has(stats(run), {"current.firearms.0.ammo": 10, "current.firearms.1.ammo": 10})
    run("do vex reload weapon=marksman")
    assert (stats(run)["current.firearms.1.ammo"], campaign.get("vex")["gear"][1]["quantity"]) == (25, 0)
    assert "no more ammunition" in run("do vex reload weapon=marksman").err


def test_arrows_come_out_of_their_bundle(run, campaign):
    run("set vex melee_weapons.+.ref=shortbow gear.+.ref=arrows")
    run("do vex set used.arrows=18")
    assert "1 left" in did(run, "do vex fire weapon=shortbow")
    run("do vex fire weapon=shortbow")
    assert campaign.get("vex")["gear"][-1]["quantity"] == 0
    assert "out of arrows" in run("do vex fire weapon=shortbow").err


def test_the_dead_stay_dead_and_an_old_version_keeps_her_wounds(run, campaign):
    run("set vex money=1")
    run("do vex hit damage=35")
    run("set vex abilities.con=20")
    assert stats(run)["current.condition"] == "dead"
    run("history vex --restore 1")
    assert stats(run)["current.condition"] == "dead"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["condition add=shaken"], {"will": 1, "firearms.0.attack": 6, "skills.hide": 9, "ac": 17}),
        (["condition add=shaken", "condition add=frightened"], {"will": 1}),
        (["condition add=dexterity_damage amount=3", "condition add=dexterity_damage"], {"abilities.dex": 14}),
        (["condition add=dexterity_damage amount=3", "rest"], {"abilities.dex": 16}),
        (["condition add=constitution_damage amount=12"], {"current.condition": "dead"}),
        (["condition add=negative_level amount=2", "condition remove=negative_level amount=1"], {"hit_points": 20}),
        (["condition add=negative_level amount=5"], {"current.condition": "dead"}),
        (["condition add=exhausted", "rest"], {"current.conditions": ""}),
        (["switch on=dodge", "switch on=fighting_defensively"], {"ac": 21, "firearms.0.attack": 4}),
        (["buff name=Bless to=saves amount=2 rounds=2", "end-round"], {"will": 5}),
        (["buff name=Bless to=saves amount=2 rounds=2", "wait hours=1"], {"will": 3}),
        (["condition add=space-sick"], {"current.conditions": "space-sick"}),
        (["heal amount=5 temporary=yes", "heal amount=3 temporary=yes", "hit damage=7"], {"current.hit_points": 23}),
        (["hit damage=28", "end-round --dice 11", "end-round --dice 10"], {"current.hit_points": -4, "ac": 8}),
        (["hit damage=28", "heal amount=1", "end-round"], {"current.condition": "stable"}),
        (["hit damage=28", "heal amount=1", "hit damage=1"], {"current.condition": "dying"}),
        (["heal amount=5 temporary=yes", "rest"], {"current.temporary": 0}),
        (["hit damage=25", "attack --dice 1"], {"current.condition": "dying"}),
        (["hit damage=33", "wait hours=1 --dice 50,50"], {"current.condition": "dead"}),
        (["switch on=charging", "end-round"], {"ac": 17}),
        (["switch on=fighting_defensively", "switch on=total_defense"], {"ac": 23}),
        (
            ["condition add=dazed rounds=2", "condition add=dazed rounds=1", "end-round"],
            {"current.conditions": "dazed"},
        ),
        (["loot item=greataxe"], {"melee_weapons.1.damage": "1d12"}),
        (["hit damage=20", "rest care=yes"], {"current.hit_points": 15}),
        (["hit damage=20", "first-aid healer=ilo --dice 7"], {"current.hit_points": 12, "current.first_aid_wait": 24}),
    ],
)
def test_what_holds_for_her_moves_her_numbers(run, campaign, lines, expected):
    for line in lines:
        did(run, f"do vex {line}")
    has(stats(run), expected)


def test_the_working_names_the_condition_and_paper_keeps_her_normal_figures(run, campaign):
    run("do vex condition add=shaken rounds=3")
    run("do vex hit damage=4")
    assert "Shaken" in run("show vex --json --explain").json[0]["working"]["will"]["formula"]
    run("print vex -o vex.pdf")
    assert all(each in pages_of("vex.pdf")[0].text for each in ("Shaken (3 rounds)", "hit points 21 of 25", "WILL +3"))


def test_rage_is_counted_runs_out_and_tires(run, library):
    library.save(record("character", "ug", classes=[{"ref": "barbarian", "level": 1}], abilities={"con": 8}))
    run("do ug switch on=rage")
    for _ in range(4):
        assert stats(run, "ug")["current.conditions"] == "rage"
        run("do ug end-round")
    has(stats(run, "ug"), {"current.conditions": "fatigued", "current.uses.rage": 0})
    assert "is not allowed" in run("do ug switch on=power_attack").err


def test_spell_slots_are_spent_and_come_back(run, library):
    library.save(record("character", "mu", classes=[{"ref": "wizard", "level": 1}], abilities={"int": 12}))
    run("do mu spend what=spell_slots.wizard.1 amount=2")
    assert "none left" in run("do mu spend what=spell_slots.wizard.1").err
    run("do mu rest")
    assert stats(run, "mu")["current.spell_slots.wizard.1"] == 2


@pytest.mark.parametrize(
    ("ref", "stat", "dice", "total"),
    [
        ("vex", "skills.hide", "20,20,2", 51),
        ("vex", "skills.jump", "20", 21),
        ("vex", "initiative", "20", 22),
        ("vex", "abilities.str", "20", 20),
        ("vex", "abilities.dex", "20,1", 24),
        ("vex", "firearms.0.damage", "3,4", 7),
        ("sera", "adjustments.ego", "20,3", None),
        ("orlo", "skills.0.check", "3,4", None),
    ],
)
def test_each_number_is_rolled_by_its_own_rule(run, campaign, ref, stat, dice, total):
    total = total or sum(map(int, dice.split(","))) + stats(run, ref)[stat]
    assert run(f"do {ref} roll stat={stat} --dice {dice} --json").json["total"] == total


def test_high_gravity_rolls_its_save(run, campaign):
    run("battle start b vex --gravity 12")
    did(run, "battle end-round b --dice 13,7")
    did(run, "battle end-round b --dice 14")
    assert now(run, "vex", "nonlethal") == 7


def test_a_flagship_keeps_her_damage_but_not_the_battles_bookkeeping(run, campaign):
    run("set knife individual=yes")
    run("battle start b knife resolute")
    run("battle do b knife move hexes=1")
    run("battle do b knife fire target=resolute distance=1 --seed 1")
    run("battle hit b knife 40 --section rear --seed 1")
    run("battle start c knife")
    kept = {"current.shields": 0, "current.front.ordnance": 10, "current.moved": 0, "current.front.weapon.0": "ready"}
    has(run("battle show c knife --json").stats, kept)
    assert now(run, "knife", "front.weapon.0") == "fired"
    run("do knife repair")
    has(stats(run, "knife"), {"current.rear.armor": 8, "current.front.ordnance": 10})
    run("do knife resupply")
    assert stats(run, "knife")["current.front.ordnance"] == 12


def test_a_survivor_is_kept_with_its_wounds_and_its_lost_gun(run, campaign):
    set_up(campaign)
    run("battle start b ann=2")
    run("battle hit b ann-2 7")
    run("delete gun --force")
    did(run, "battle keep b ann-2 --name Scar")
    run("battle hit b ann-2 1")
    has(stats(run, "scar"), {"current.hit_points": stats(run, "scar")["hit_points"] - 8, "firearms.0.damage": "2d8"})
    for _ in range(3):
        run("battle undo b")
    assert (now(run, "ann-2"), "scar" in campaign) == (now(run, "ann-1"), False)
    for _ in range(3):
        run("battle redo b")
    assert stats(run, "scar")["current.hit_points"] == now(run, "ann-1") - 8


def test_a_battle_that_travels_never_touches_another_library(run, campaign):
    run("battle start b vex")
    run("battle hit b vex 6")
    run("export b -o b.json")
    run("samples --library other")
    run("import b.json --library other")
    assert run("battle show b vex --json --library other").stats["current.hit_points"] == 19
    run("battle hit b vex 1 --library other")
    assert run("show vex --json --library other").stats["current.hit_points"] == 25


def test_a_refused_action_changes_nothing(run, campaign):
    run("do vex roll stat=will")
    before = contents(campaign.folder)
    for line in ("vex hit damage=-3", "vex fire roll=yes --dice 15", "vex condition remove=shaken", "marksman hit"):
        assert run(f"do {line}").status == 1
    assert contents(campaign.folder) == before


def test_undoing_an_earlier_wound_brings_her_back_from_the_dead(run, campaign):
    run("battle start b ilo")
    run("battle hit b ilo 20")
    run("do ilo hit damage=20")
    run("battle undo b")
    has(stats(run, "ilo"), {"current.hit_points": 7, "current.condition": None})


def test_a_players_ammunition_merges_with_the_gms_wounds(run, campaign):
    run("export vex -o vex.json")
    run("import vex.json --library player")
    run("do vex fire --library player")
    run("export vex -o back.json --library player")
    run("do vex hit damage=5")
    did(run, "import --merge back.json")
    has(stats(run), {"current.hit_points": 20, "current.firearms.0.ammo": 29})


def test_undo_is_refused_once_the_wound_has_been_healed_elsewhere(run, campaign):
    for line in ("start a vex", "start b vex", "hit a vex 10", "do b vex heal amount=10", "hit b vex 4"):
        did(run, f"battle {line}")
    assert "later change to Vex (hit points)" in run("battle undo a").err
    assert (run("battle redo a").status, stats(run)["current.hit_points"]) == (1, 21)
    for line in ("undo b", "undo b", "undo a"):
        did(run, f"battle {line}")
    assert "state" not in campaign.get("vex")


def test_undo_keeps_the_gravity_that_was_set_since(run, campaign):
    for line in ("battle start b vex", "battle hit b vex 3", "set b gravity=2", "battle undo b"):
        did(run, line)
    assert campaign.get("b")["gravity"] == 2


@pytest.mark.parametrize(("damage", "reason"), [(None, "no longer in the library"), ("{", "cannot be read")])
def test_a_battle_does_not_play_one_whose_file_is_lost(run, campaign, damage, reason):
    for line in ("start b dock-thug vex ilo", "initiative b --dice 10,20,1", "hit b vex 6"):
        did(run, f"battle {line}")
    file = campaign.folder / "character" / "vex.json"
    whole = file.read_bytes()
    file.write_text(damage) if damage else file.unlink()
    did(run, "new character --name Vex")
    for line in ("show b", "hit b vex 1", "undo b"):
        assert reason in run(f"battle {line}").err
    assert reason in run("show b").out
    assert "Vex" not in run("battle show b").out
    assert "Dock thug's turn" in did(run, "battle next b")
    did(run, "battle remove-absent b")
    assert not run("battle show b").err
    did(run, "battle undo b")
    file.write_bytes(whole)
    assert now(run, "vex") == 19


def test_a_link_does_not_pass_to_a_stranger_with_the_missing_id(run, campaign):
    did(run, "new fighter --name Gnat")
    did(run, "set home-guard units.0.design=gnat")
    (campaign.folder / "fighter" / "gnat.json").unlink()
    for line in ("new fighter --name Gnat --library other", "export gnat -o gnat.json --library other"):
        did(run, line)
    for line in ("import gnat.json", "new fighter --name Gnat"):
        did(run, line)
    assert (len(campaign.named("Gnat", ["fighter"])), "gnat" in campaign) == (2, False)


@pytest.mark.parametrize(("options", "is_linked"), [("", False), ("--replace", True)])
def test_a_file_by_hand_takes_a_missing_records_links_only_if_told_to(run, campaign, options, is_linked):
    (campaign.folder / "firearm" / "marksman.json").unlink()
    (campaign.folder.parent / "gun.json").write_text('{"kind": "firearm", "id": "marksman", "name": "Popgun"}')
    did(run, f"import gun.json {options}")
    assert (len(campaign.named("Popgun", ["firearm"])), "marksman" in campaign) == (1, is_linked)


def test_a_gun_may_follow_its_holder_in_a_file_of_its_own(run, campaign):
    for fields in ('"character", "id": "ann", "firearms": ["popgun"]', '"firearm", "id": "popgun"'):
        (campaign.folder.parent / "in.json").write_text(f'{{"name": "New", "kind": {fields}}}')
        did(run, "import in.json")
    assert [each.id for each in campaign.users_of("popgun")] == ["ann"]


def test_a_turn_is_not_lost_when_all_who_have_had_theirs_are_out_of_play(run, campaign):
    for line in ("start b vex dock-thug", "initiative b --dice 10,12"):  # They tie, and Vex goes first.
        did(run, f"battle {line}")
    (campaign.folder / "character" / "vex.json").unlink()
    assert "Round 1. Dock thug's turn" in did(run, "battle next b")


@pytest.mark.parametrize(
    ("drain", "slip", "mended"),
    [
        ("constitution_damage amount=5", "abilities.con=4", "abilities.con=14"),
        ("negative_level amount=2", "classes.0.level=1", "classes.0.level=6"),
    ],
)
def test_an_edit_that_meets_an_earlier_drain_does_not_kill_but_more_drain_does(run, campaign, drain, slip, mended):
    def is_dead_after(*lines):
        for line in lines:
            did(run, line)
        return run("show brannoch --json").stats["current.condition"] == "dead"

    drained = f"do brannoch condition add={drain}"
    assert not is_dead_after(drained, f"set brannoch {slip}", "do brannoch heal amount=1", f"set brannoch {mended}")
    assert is_dead_after(f"set brannoch {slip}", drained)
    assert not is_dead_after("do brannoch undo")


def test_undo_gives_a_condition_back_less_the_rounds_that_have_passed_elsewhere(run, campaign):
    did(run, "do vex condition add=shaken rounds=3")
    for line in ("battle start b vex", "battle do b vex condition add=shaken rounds=9", "do vex end-round"):
        did(run, line)
    did(run, "battle undo b")
    assert [each["rounds"] for each in campaign.get("vex")["state"]["conditions"]] == [2]


def test_one_whose_file_is_lost_does_not_travel_with_the_battle_as_an_unhurt_copy(run, campaign):
    did(run, "battle start b vex dock-thug")
    did(run, "battle hit b vex 6")
    (campaign.folder / "character" / "vex.json").unlink()
    did(run, "export b -o b.json")
    did(run, "import b.json --library other")
    assert [each["id"] for each in run("battle show b --json --library other").json] == ["dock-thug"]
