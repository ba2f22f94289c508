import pytest

from tests.making import has, write


def holder_of(run, effect):
    charm = {"kind": "item", "id": "charm", "name": "Charm", "effects": [effect]}
    weapons = [{"ref": "longsword"}, {"ref": "sling"}]
    ann = {"kind": "character", "name": "Ann", "classes": [{"ref": "fighter"}], "melee_weapons": weapons}
    run(f"import {write('charm.json', charm)} {write('ann.json', ann | {'gear': [{'ref': 'charm'}]})}")
    return run("show ann --json")


@pytest.mark.parametrize(
    ("to", "when", "attacks"),
    [
        ("attack_rolls", "unarmed", (2, 1, 1)),
        ("attack_rolls", "melee", (2, 2, 1)),
        ("attack_rolls", "ranged", (1, 1, 2)),
        ("melee_attack", "one_handed", (1, 2, 1)),
    ],
)
def test_an_effect_on_attacks_may_hold_for_some_weapons(run, library, to, when, attacks):
    shown = holder_of(run, {"to": to, "when": [when]})
    keys = ("unarmed.attack", "melee_weapons.0.attack", "melee_weapons.1.attack")
    has(shown.stats, dict(zip(keys, attacks, strict=True)))
    assert shown.json[0]["problems"] == []


@pytest.mark.parametrize(
    ("effect", "reason"),
    [
        ({"to": "ac", "when": ["melee"]}, "only attack rolls and damage rolls"),
        ({"to": "attack_rolls", "when": ["unarmed", "firearm"]}, "no attack is both"),
        ({"to": "damage_rolls", "when": ["chosen_weapon"]}, "no weapon is chosen"),
        ({"to": "abilities.str", "when": ["light_load"]}, "before the load"),
        ({"to": "abilities.str", "by": "cha"}, "worked out later"),
        ({"to": "luck"}, "there is no stat"),
    ],
)
def test_an_effect_that_can_never_apply_is_a_problem_for_its_holder_too(run, library, effect, reason):
    assert reason in str(holder_of(run, effect).json[0]["problems"])
    assert reason in str(run("show charm --json").json[0]["problems"])
