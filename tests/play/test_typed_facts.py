"""What play does with a homebrew entry follows from its fields, and never from its words."""

import pytest

from sheets.systems.d20.talents import talents_of
from tests.making import record, sheet
from tests.play.table import did


def hexer(**feature):
    hex_feature = {"name": "Hex", "effects": [{"to": "own", "amount": 3}], **feature}
    return {"features": [hex_feature]}


@pytest.mark.parametrize(
    ("fields", "is_spent"),
    [
        (hexer(unit="times", comes_back="daily"), True),
        (hexer(unit="miles a day", comes_back="not_spent"), False),
        (hexer(unit="a day") | {"format": 2}, True),
        (hexer(unit="per day"), True),
        (hexer(unit="ft") | {"format": 2}, False),
    ],
)
def test_a_feature_is_spent_if_it_says_that_it_comes_back(run, library, fields, is_spent):
    library.save(record("class", "hexer", **fields))
    library.save(record("character", "ann", classes=[{"ref": "hexer", "level": 1}]))
    assert (run("do ann spend what=hex").status == 0) == is_spent
    if is_spent:
        assert run("show ann --json").stats["current.uses.hex"] == 2
        did(run, "do ann rest")
        assert run("show ann --json").stats["current.uses.hex"] == 3


def test_a_switch_takes_a_use_of_the_feature_that_gives_it_whatever_their_names(run, library):
    library.save(record("condition", "trance", use="switch"))
    library.save(record("class", "hexer", **hexer(comes_back="daily", switch="trance")))
    library.save(record("character", "ann", classes=[{"ref": "hexer", "level": 1}]))
    did(run, "do ann switch on=trance")
    assert run("show ann --json").stats["current.uses.hex"] == 2


@pytest.mark.parametrize(("condition", "fields", "strength"), [("rot", {"damages": "str"}, 8), ("str_damage", {}, 7)])
def test_a_rest_heals_only_what_says_that_it_is_ability_damage(run, library, condition, fields, strength):
    weakening = [{"to": "abilities.str", "amount": -1, "by": "setting"}]
    library.save(record("condition", condition, setting="Points", effects=weakening, **fields))
    library.save(record("character", "ann", classes=[{"ref": "fighter", "level": 1}]))
    did(run, f"do ann condition add={condition} amount=3")
    did(run, "do ann rest")
    assert run("show ann --json").stats["abilities.str"] == strength


@pytest.mark.parametrize(("use", "ammunition", "is_allowed"), [("crossbow", "darts", True), ("bow", "bolts", False)])
def test_a_crossbow_shoots_lying_prone_whatever_it_takes(run, library, use, ammunition, is_allowed):
    library.save(record("item", "slinger", category="weapon", use=use, range_increment=30, ammunition=ammunition))
    library.save(
        record("character", "ann", classes=[{"ref": "fighter", "level": 1}], melee_weapons=[{"ref": "slinger"}])
    )
    did(run, "do ann condition add=prone")
    assert ("only a gun or a crossbow" not in did(run, "do ann fire")) == is_allowed


@pytest.mark.parametrize(("name", "only_for_building"), [("Daring feat", False), ("Schooling", True)])
def test_a_feature_is_left_off_the_sheet_if_it_says_that_it_is_only_for_building(run, library, name, only_for_building):
    feature = {"name": name, "summary": "Quite remarkable.", "only_for_building": only_for_building}
    library.save(record("class", "hexer", features=[feature]))
    library.save(record("character", "ann", classes=[{"ref": "hexer", "level": 1}]))
    assert ("remarkable" in run("show ann").out) != only_for_building


def test_sneak_attack_and_uncanny_dodge_count_under_any_name():
    features = [
        {"name": "Backstab", "effects": [{"to": "sneak_attack_dice"}]},
        {"name": "Sixth sense", "traits": ["uncanny_dodge"]},
    ]
    classes = [{"ref": "thug", "level": 3}, {"ref": "rogue", "level": 4}]
    ann = sheet(record("character", classes=classes), record("class", "thug", features=features))
    assert (talents_of(ann).sneak_attack_levels, talents_of(ann).uncanny_dodge_levels) == (7, 7)
    assert "improved_uncanny_dodge" in ann.traits
