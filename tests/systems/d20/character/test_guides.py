from sheets.editing.workbench import Bench, guide_named
from tests.editing.answering import answered, model_of
from tests.making import contents, has, write


def test_a_character_is_built_from_the_command_line(run, library):
    run("new character --name Pip")
    steps = "method=array best=dex,int,con species=halfling class=rogue skill=hide,spot feat=skill_focus choice=hide"
    assert (
        run(f"guide pip build {steps} money=2000 item=leather quality=+1 item=dagger item=arrows count=2").status == 0
    )
    expected = {
        "abilities.dex": 17,
        "abilities.str": 10,
        "skills.hide": 14,
        "skill_points_left": 32,
        "ac": 17,
        "money": 836,
    }
    has(run("show pip --json").stats, expected)


def test_rolled_scores_repeat_with_a_seed(run, library):
    for name in ("a", "b"):
        run(f"new character --name {name}")
        run(f"guide {name} abilities method=roll best=cha --seed 4")
    scores = library.get("a")["abilities"]
    assert (scores, scores["cha"]) == (library.get("b")["abilities"], max(scores.values()))


def test_a_level_asks_only_for_what_it_brings(run, campaign):
    model = model_of(campaign, "brannoch")
    flow = guide_named("character", "level-up").run
    answered(flow(Bench(model)), "Soldier", "7", "Climb")
    assert (model.values["classes"][0]["by_level"][0]["roll"], model.sheet.hints) == (7, [])
    answered(flow(Bench(model)), "Soldier", "average", "Constitution", "Climb", "Spot", "Great Cleave")
    has(run("show brannoch --json").stats, {"level": 8, "abilities.con": 16, "hit_points": 37.5 + 7 + 5.5 + 8 * 3 + 3})
    model.draft.undo()
    assert campaign.get("brannoch")["classes"][0]["level"] == 7


def test_a_level_with_no_answers_is_in_the_same_class_at_the_average(run, campaign):
    assert "10 skill points to spend" in run("level-up vex").err
    has(run("show vex --json").stats, {"level": 6, "hit_points": 29})


def test_a_wrong_answer_changes_nothing(run, campaign):
    before = contents(campaign.folder)
    for answers, reason in (
        ("hit_die=9", "from 1 to 6"),
        ("class=rouge", "Did you mean rogue?"),
        ("ability=dex", "Nothing called for ability=dex"),
    ):
        refused = run(f"level-up vex {answers}")
        assert (refused.status, reason in refused.err) == (1, True), refused.err
    assert contents(campaign.folder) == before


def test_linking_typed_names_moves_no_number_that_was_right(run, campaign):
    focus = {"to": "attack", "amount": 1, "source": "Weapon Focus"}
    typed = {
        "kind": "character",
        "name": "Old",
        "species": "Dwarf",
        "abilities": {"con": 16, "cha": 6},
        "classes": [{"name": "Rogue", "level": 3, "hit_die": 6, "good_saves": ["reflex"]}],
        "sneak_attack": "2d6",
        "feats": ["Toughness", "Weapon Focus", "Lucky"],
        "firearms": [{"firearm": "carbine", "bonuses": [focus]}],
        "armor": [{"name": "Leather armor", "bonus": 3}],
        "bonuses": [{"to": "hit_points", "amount": 3, "source": "Toughness"}],
    }
    run(f"import {write('old.json', typed)}")
    [before] = run("show old --json").json
    assert "The compendium has Dwarf" in before["hints"][0]
    run("guide old link")
    keys = ("abilities.con", "hit_points", "ac", "sneak_attack", "firearms.0.attack")
    has(run("show old --json").stats, {key: before["stats"][key] for key in keys} | {"speed": 20})
    old = campaign.get("old")
    assert ([each.get("ref") for each in old["feats"]], old["bonuses"]) == (["toughness", "weapon_focus", None], [])
    assert "sneak_attack" not in old
