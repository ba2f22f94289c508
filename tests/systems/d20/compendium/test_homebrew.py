import pytest

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.growing_amounts import amount_text
from sheets.core.schemas import schema_of
from sheets.editing.answers import answer_from
from sheets.editing.edits import Edits
from sheets.editing.forms import form_parts
from sheets.editing.new_records import creating
from sheets.editing.typed_field import TypedField
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from sheets.systems.d20.powers.amounts import dice_of
from tests.editing.answering import model_of
from tests.making import campaign_with, has, messages, record, sheet, stats, write

ABILITY = schema_of("feat").children["ability"]
AMOUNT = ABILITY.children["damage"]


@pytest.mark.parametrize(
    ("typed", "at_level_12"),
    [
        (5, "5"),
        ("2d6+3", "2d6+3"),
        ("1d6/level max 10", "10d6"),
        ("1d6 per level (max 10d6)", "10d6"),
        ("2d6/level max 10", "10d6"),
        ("1d8 + 1/level max 5", "1d8+5"),
        ("1d8+1/level, max +5", "1d8+5"),
        ("1d8+2 + 1/3 levels", "1d8+6"),
        ("1 + 1/2 levels past 1 max 4", "5"),
        ("(1d4+1)/level max 3 times", "3d4+3"),
        ("1/level + 1d4", "1d4+12"),
        ("2d8 + Wisdom", "2d8+3"),
        ("1/Level + cha", "15"),
    ],
)
def test_an_amount_is_one_line(typed, at_level_12):
    assert (
        str(dice_of(clean(AMOUNT, typed), 12, sheet(record("character", abilities={"wis": 16, "cha": 16}))))
        == at_level_12
    )


@pytest.mark.parametrize(
    "typed", ["lots", "1d6/", "1d6/0 levels", "1d6/level max", "2d6/level max 5", "Str + Dex", 1.5]
)
def test_a_bad_amount_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match=r"max (10|5 times)"):
        clean(AMOUNT, typed)


def test_every_amount_in_the_compendium_reads_back_from_its_line():
    campaign, names = campaign_with(), [name for name, each in ABILITY.children.items() if each.is_growing_amount]
    abilities = (entry_of("spell", ref, campaign).get("ability", {}) for ref in built_in_entries("spell"))
    for amount in (each[name] for each in abilities for name in names if name in each):
        assert clean(AMOUNT, amount_text(amount)) == amount


def test_an_amount_is_set_from_the_command_line(run, library):
    run("new blast_spell --name Sear")
    run("set sear 'ability.damage=1d8/2 levels' ability.damage.most=5")
    assert library.get("sear")["ability"]["damage"] == {"more": "1d8", "every": 2, "after": 0, "most": 5}


def test_the_form_of_an_ability_starts_short_and_grows_with_it(run, library):
    run("new item --name Zapper")
    model = model_of(library, "zapper")

    def shown():
        [group] = form_parts(model, ["ability"], set())
        return {each.path[-1]: getattr(each, "text", "") for each in group.parts}

    assert list(shown()) == ["reaches", "attack", "damage", "healing", "save", "condition", "effects"]
    TypedField(model, ("ability", "damage")).save("1d6/level max 10")
    model.set(("ability", "kills"), True)
    has(shown(), {"damage": "1d6/level max 10", "damage_type": "", "kills": "yes"})


def test_an_effect_can_be_the_first_thing_that_an_ability_is_given(run, library):
    run("new item --name Tonic")
    answer_from([("", "Strength")], Edits(model_of(library, "tonic")).add(("ability", "effects")))
    assert library.get("tonic")["ability"]["effects"][0]["to"] == "abilities.str"


@pytest.mark.parametrize(
    ("ability", "problem"),
    [
        ({"save": "will"}, "nothing to avoid"),
        ({"condition": "sleepy"}, "sleepy"),
        ({"removes": ["sleepy"]}, "sleepy"),
        ({"damage": 1, "healing": 1}, "not both"),
        ({"effects": [{"to": "luck"}]}, 'no stat "luck"'),
    ],
)
def test_an_ability_that_can_never_work_is_a_problem_wherever_it_stands(ability, problem):
    holders = [record(kind, ability=ability) for kind in ("feat", "item")]
    holders += [
        record("class", features=[{"ability": ability}]),
        record("npc", special_abilities=[{"ability": ability}]),
    ]
    for each in holders:
        assert any(problem in message for message in messages(each)), each["kind"]


def test_a_card_says_what_it_does_or_that_it_is_a_reminder(run):
    assert "3d6 piercing" in run("show frag_grenade").out
    assert "A reminder" in run("show antitoxin").out


def test_a_stat_goes_by_its_everyday_name(run):
    bonuses = [{"to": to, "amount": 2} for to in ("Str", "Wisdom", "Fort", "AC", "Hide")]
    hero = record("character", bonuses=bonuses)
    has(stats(hero), {"abilities.str": 12, "abilities.wis": 12, "fortitude": 2, "ac": 12, "skills.hide": 2})
    assert [each["to"] for each in record("feat", effects=bonuses[:3])["effects"]] == [
        "abilities.str",
        "abilities.wis",
        "fortitude",
    ]
    run("new character --name Ada")
    run("do ada buff name=Brew to=Str amount=4")
    assert run("show ada --json").stats["abilities.str"] == 14


@pytest.mark.parametrize("unit", ["a day", "per day", "uses/day", "Daily"])
@pytest.mark.parametrize("version", [{}, {"format": 2}, {"format": 3}])
def test_a_feature_by_the_day_can_be_spent(run, unit, version):
    feature = {"name": "Surge", "unit": unit, "effects": [{"to": "own"}]}
    run(
        f"import {write('a.json', {'kind': 'class', 'name': 'Adept 2', 'id': 'own', 'features': [feature], **version})}"
    )
    run("new character --name Ada")
    run("set ada classes.+.ref=own")
    assert [run("do ada spend what=Surge").status for _ in range(2)] == [0, 1]


def test_one_house_rule_hides_all_magic(run, library):
    for line in ("new blast_spell", "new house_rules", "tool house-rules hide-magic", "new soldier --name Ada"):
        assert run(line).status == 0
    run("set ada melee_weapons.+.ref=longsword")
    model = model_of(library, "ada")
    offered = [each.label for name in ("gear", "classes", "feats") for each in model.options((name, 0, "ref"))]
    offered += [each.label for each in next(creating(library)).options]
    offered += [each["name"] for each in run("compendium --json").json]
    assert "Frag grenade" in offered
    assert not {"Wand", "Cloak of Resistance", "Wizard", "Spell", "Blast spell", "Fireball", "Spell Focus"} & set(
        offered
    )
    assert not any(map(model.is_shown, [("spells",), ("melee_weapons", 0, "enhancement")]))
    assert "not on offer" in run("guide ada shop item=dagger quality=+1").err
    assert "a spell" not in run("do ada").out.casefold()
