import pytest

from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.engine.builder import Builder
from sheets.engine.effects import EFFECT_SORTS, Effect
from tests.making import campaign_with, has, messages, sample, samples, sheet, stats


def test_a_bonus_flows_on_and_shows_in_the_working():
    wasp = sheet(sample("wasp", {"bonuses": [{"to": "drive", "amount": 2, "source": "Tuned"}]}))
    has(wasp.stats_as_json(), {"drive": 20, "reflex": 14, "speed_mph": 2400})
    assert wasp.stats["drive"].value.formula == "18 drive + 2 Tuned"


def test_only_the_best_of_a_type_counts():
    amounts = [(2, "luck"), (3, "Luck"), (-1, "luck"), (1, "dodge"), (1, "dodge"), (1, ""), (1, "")]
    bonuses = [{"to": "reflex", "amount": amount, "type": kind} for amount, kind in amounts]
    assert stats(sample("wasp", {"bonuses": bonuses}))["reflex"] == 12 + 3 - 1 + 4


def test_an_items_bonus_moves_with_the_item():
    hornet = sample("hornet", {"weapons.0.bonuses": [{"to": "to_hit", "amount": 3}]})
    hornet["weapons"].reverse()
    has(stats(hornet), {"weapons.0.to_hit": 1, "weapons.1.to_hit": 3})


@pytest.mark.parametrize(
    ("to", "reason"),
    [("reflx", "Did you mean reflex?"), ("turn_die", "is not a number"), ("weapons.0.to_hit", "on that item")],
)
def test_a_bonus_that_cannot_apply_is_a_problem(to, reason):
    [message] = messages(sample("wasp", {"bonuses": [{"to": to, "amount": 1}]}))
    assert reason in message


@pytest.mark.parametrize("id", [id for id, each in samples().items() if "bonuses" in each])
def test_every_offered_stat_takes_a_bonus(id):
    before = sheet(sample(id))
    for key in before.bonus_targets["bonuses"].keys() & before.stats.keys():
        amount = -1 if key.endswith(("threat", "check_penalty")) else 1
        bonus = {"to": key, "amount": amount, "source": "Fiat", "type": ""}
        after = sheet(samples()[id] | {"bonuses": [*samples()[id]["bonuses"], bonus]})
        assert after.number(key).amount == before.number(key).amount + amount, key
        assert "1 Fiat" in after.stats[key].value.formula, key


def test_a_bonus_to_a_ships_total_tons_reaches_its_cost():
    assert stats(sample("knife", {"bonuses": [{"to": "tons.armor", "amount": 50}]}))["bpv"] == 441


@pytest.mark.parametrize(("general", "own", "gain"), [(2, 2, 2), (2, 3, 3), (3, 1, 3), (2, -1, 1)])
def test_a_type_counts_once_even_across_the_stats_of_one_roll(general, own, gain):
    bonuses = {
        "bonuses": [{"to": "ranged_attack", "amount": general, "type": "morale"}],
        "firearms.1.bonuses": [{"to": "attack", "amount": own, "type": "morale"}],
    }
    assert stats(sample("vex", bonuses))["firearms.1.attack"] == 7 + gain


def test_a_kit_is_an_equipment_bonus():
    ilo = sample("ilo", {"bonuses": [{"to": "skills.heal", "amount": 2, "type": "equipment"}]})
    has(stats(ilo), {"first_aid": 14, "first_aid_with_kit": 22})


def test_an_underslung_weapon_and_an_attachment_take_bonuses():
    soldier = sample("brannoch", {"firearms.0.bonuses": [{"to": "underslung.attack", "amount": 2}]})
    drum = sample("drum", {"bonuses": [{"to": "attack_bonus", "amount": -1}]})
    has(stats(soldier, drum), {"firearms.0.attack": 7, "firearms.0.underslung.attack": 10})
    assert messages(soldier) == []


@pytest.mark.parametrize(
    ("id", "group", "keys"),
    [
        ("vex", "saves", "fortitude reflex will"),
        ("vex", "skills", "skills.hide skills.piloting first_aid"),
        ("vex", "attack_rolls", "melee_attack melee_weapons.0.attack firearms.1.attack"),
        ("vex", "damage_rolls", "melee_weapons.0.damage_bonus firearms.0.damage_bonus"),
        ("sera", "attack_rolls", "weapons.0.attack weapons.0.aim_attack"),
        ("orlo", "saves", "saves.strength"),
        ("mastiff", "attack_rolls", "turret_attack firearms.0.attack"),
        ("gun-truck", "saves", "reflex"),
    ],
)
def test_a_bonus_to_a_group_moves_each_of_its_stats_once(id, group, keys):
    before = stats(sample(id))
    raised = sample(id, {"bonuses": [*sample(id)["bonuses"], {"to": group, "amount": 3, "source": "Luck"}]})
    has(stats(raised), {key: before[key] + 3 for key in keys.split()})
    assert sheet(raised).legal


def test_an_effect_may_go_by_a_stat_and_wait_for_a_circumstance():
    out = Builder(Sheet("", "", "", ""), campaign_with())
    out.affect([Effect("reach", 2, "Training", by="level", every=3), Effect("reach", 10, "Stilts", when=("tall",))])
    out.typed("level", "Level", 7)
    assert out.typed("reach", "Reach", 5).formula == "5 reach + 4 Training"
    out.circumstances.add("tall")
    assert out.typed("reach", "Reach", 5).amount == 19


def test_the_editor_offers_each_sort_of_effect_that_the_engine_has():
    assert schema_of("feat").children["effects"].item.children["does"].choices.keys() == EFFECT_SORTS.keys()


@pytest.mark.parametrize("sort", EFFECT_SORTS)
def test_each_sort_of_effect_is_worded_moves_its_stat_and_can_be_stored(run, library, sort):
    run("new character --name Ann")
    run("new condition --name Odd")
    speeds = set()
    for amount in (5, 50):
        run(f"set odd effects.0.to=speed effects.0.amount={amount} effects.0.does={sort}")
        assert "speed" in run("show odd").out.casefold()
        assert run("do ann condition add=odd").status == 0
        speeds.add(run("show ann --json").stats["speed"])
    assert speeds != {30}
