import random

import pytest

from sheets.editing.answers import answer_from
from sheets.editing.workbench import Bench, guide_named
from sheets.engine.questions import Pick, Picked, Write
from tests.editing.answering import answered, model_of
from tests.making import contents, has


def built(run, answers):
    run("new character --name Ada")
    return run(f"guide ada build method=array {answers}")


def test_several_classes_in_one_pass(run, library):
    classes = "level=8 money=27000 class=rogue levels=3 class=fighter levels=4 class=ranger hit_die=4,5,10,a,1,6,8"
    feats = "feat=weapon_specialization choice=longsword feat=weapon_focus choice=longsword"
    rest = "best=dex,int,con species=human ability=con,dex favored_enemy=undead skill=hide,tumble,tumble"
    assert built(run, f"{classes} {feats} {rest}").status == 0
    expected = {
        "level": 8,
        "xp": 28000,
        "money": 27000,
        "base_attack": 7,
        "hit_points": 6 + 4 + 5 + 10 + 5 + 1 + 6 + 8 + 8 * 2,
        "skill_points": 6 * 11 + 4 * 5 + 9,
        # Hide is bought as a rogue and a ranger. Five of Tumble's eleven ranks are cross-class.
        "skill_points_left": 95 - 11 - (6 + 5 * 2),
        "feats_left": 3 + 1 + 3 - 2,
        "favored_enemy.undead": 2,
    }
    has(run("show ada --json").stats, expected)


def test_intelligence_gives_skill_points_only_from_the_level_that_raised_it(run, library):
    built(run, "best=int level=5 class=wizard ability=int")
    has(run("show ada --json").stats, {"skill_points": 6 * 4 + 2 * 5, "hit_points": 4 + 4 * 2.5 + 5})


def test_going_through_the_guide_again_asks_for_what_was_skipped(run, library):
    built(run, "level=8 class=fighter")
    run("guide ada build ability=str,con")
    assert library.get("ada")["ability_increases"] == ["str", "con"]


def test_the_house_rules_give_the_level_and_the_money(run, library):
    run("new house_rules --name Rules")
    run("set rules starting_level=3 starting_money=2700")
    built(run, "class=fighter item=longsword")
    has(run("show ada --json").stats, {"level": 3, "xp": 3000, "money": 2685})
    run("guide ada build")
    has(run("show ada --json").stats, {"level": 3, "xp": 3000, "money": 2685})


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ("level=0", "from 1 to 100"),
        ("level=3 class=rogue levels=4", "from 1 to 3"),
        ("level=3 class=rogue hit_die=4", "Give 2 rolls, for d6 and d6"),
        ("level=3 class=rogue hit_die=4,7", "from 1 to 6"),
        ("best=int level=5 class=wizard learn=fireball,haste,fly", '"fly" is not on offer'),
        ("best=dex level=2 class=rogue feat=weapon_finesse", "could not have taken Weapon Finesse"),
    ],
)
def test_what_no_order_of_levels_could_give_is_refused(run, library, answers, reason):
    run("new character --name Ada")
    before = contents(library.folder)
    assert reason in run(f"guide ada build method=array {answers}").err
    assert contents(library.folder) == before


def answer_at_random(flow, chance, level):
    """It takes only what is within reach, and buys and prepares nothing."""
    answer = None
    while True:
        try:
            question = flow.send(answer)
        except StopIteration:
            return
        answer = None
        if isinstance(question, Write):
            typed = {"level": level, "hit_die": "roll"}.get(question.key, question.text)
            answer = question.accept(str(chance.randint(1, int(typed)) if question.key == "levels" else typed))
        elif isinstance(question, Pick) and question.key not in ("item", "prepare", "companion"):
            options = [each for each in question.options if not each.always and each.value not in ("type", "buy")]
            options = [each for each in options if question.key == "skill" or not each.is_out_of_reach]
            answer = Picked(chance.choice(options)) if options else None


@pytest.mark.parametrize("seed", range(3))
def test_she_was_legal_at_every_level_on_the_way(run, library, seed):
    run("new character --name Ada")
    model = model_of(library, "ada")
    answer_at_random(guide_named("character", "build").run(Bench(model, seed)), random.Random(seed), 7)
    for level in range(7, 0, -1):
        assert [each.message for each in model.sheet.problems if each.level == "error"] == [], level
        has(model.sheet.stats_as_json(), {"level": level, "feats_left": 0, "skill_points_left": 0})
        if level > 1:
            answer_from([], guide_named("character", "level-down").run(Bench(model)))


@pytest.mark.parametrize("level", [1, 6])
def test_giving_up_on_what_a_feat_is_for_leads_back_to_the_feats(run, library, level):
    built(run, f"level={level} class=fighter")
    answered(
        guide_named("character", "feats").run(Bench(model_of(library, "ada"))), "Weapon Focus", None, "Dodge", None
    )
    assert [each["ref"] for each in library.get("ada")["feats"]] == ["dodge"]
