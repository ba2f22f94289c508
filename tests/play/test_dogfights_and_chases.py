import pytest

from sheets.systems.d20.fighter.cannon import read_damage, read_range
from tests.making import has, messages, record, sample
from tests.play.table import did, now, set_up


@pytest.mark.parametrize(
    ("damage", "rule", "line", "left"),
    [
        ("Low+1", "add", "distance=5 --dice 6,5,2", 10),
        ("Low+1", "add", "distance=10 --dice 6,5,2", 12),
        ("Low+1", "add", "distance=3 --dice 3,6,3", 6),
        ("Low+1", "ignore", "distance=3 --dice 3,6,3", 9),
        ("med", "add", "distance=5 --dice 7,4,3", 9),
        ("HIGH – 2", "add", "distance=5 --dice 6,6,1", 3),
        ("All", "add", "distance=3 --dice 5,5,2", 1),
    ],
)
def test_cannon(run, campaign, damage, rule, line, left):
    campaign.save(record("house_rules", "rules", matching_dice=rule))
    campaign.save(sample("wasp", {"weapons.0.damage": damage}))
    run("battle start b wasp kestrel")
    did(run, f"battle do b wasp fire target=kestrel {line}")
    assert now(run, "kestrel", "hit_boxes") == left


def test_figures_are_read_as_typed_or_named():
    assert [read_range(each) for each in ("3/9/10", "1–3, 4–9, 10", "9/3/10", "far")] == [
        (3, 9, 10),
        (3, 9, 10),
        None,
        None,
    ]
    assert [read_damage(each) for each in ("M + 2", "Low×2")] == [("Medium", 2), None]
    assert "cannot be read" in messages(sample("wasp", {"weapons.0.range": "far"}))[0]


def test_a_wing_fires_together_until_its_target_is_gone_and_remembers_the_distance(run, campaign):
    run("battle start b home-guard red-raiders")
    told = did(run, "battle do b wasp-1 fire target=wasp-4 distance=2 wing=yes --dice 1,1,1,8,8,4,8,8,4")
    assert ("Blue 3 fires" in told, now(run, "wasp-4", "hit_boxes")) == (True, 0)
    did(run, "battle do b wasp-5 fire target=wasp-1 distance=10 --dice 1,1,1")
    assert "at Red 2 (10 hexes)" in did(run, "battle do b wasp-1 fire target=wasp-5 --dice 1,1,1")
    assert "Give the distance" in run("battle do b wasp-2 fire target=wasp-6").err


def test_a_wing_that_has_fired_has_had_its_turns_for_the_round(run, campaign):
    run("battle start b wasp=3 kestrel")
    run("battle next b")
    did(run, "battle do b wasp-1 fire target=kestrel distance=2 wing=yes --dice 1,1,1,1,1,1,1,1,1")
    assert "Kestrel's turn" in did(run, "battle next b")
    assert "Wasp 1's turn" in did(run, "battle next b")
    did(run, "battle do b wasp-1 fire target=kestrel --dice 1,1,1")
    assert "Wasp 2's turn" in did(run, "battle next b")
    told = did(run, "battle do b wasp-2 fire target=kestrel wing=yes --dice 1,1,1,1,1,1")
    assert ("Wasp 1 fires" in told, "Wasp 3 fires" in told) == (False, True)


def test_a_capital_ships_turret_fires_once_a_round(run, campaign):
    run("battle start b resolute wasp")
    did(run, "battle do b resolute fire target=wasp distance=5 --dice 8,5,2")
    assert now(run, "wasp", "hit_boxes") == 1
    assert "this round is spent" in run("battle do b resolute fire target=wasp weapon=turret").err


def test_a_strafing_run_and_a_missile_reach_several(run, campaign):
    set_up(campaign)
    run("battle start b kestrel mark=2 sedan")
    did(run, "battle do b kestrel strafe target=mark-1 others=mark-2 --dice 1,2,6,5,2,3,3,3,3,3,3")
    assert (now(run, "mark-1"), now(run, "mark-2")) == (59, 59 - (15 - 10))
    did(run, "battle do b kestrel missile target=mark-1 cover=yes --dice 17")
    did(run, "battle do b kestrel missile target=mark-1 others=sedan squares=2 --dice 2,2,2,2,2,2,2,2,12,1")
    assert (now(run, "mark-1"), now(run, "sedan", "chassis_hp"), now(run, "kestrel", "missiles")) == (51, 368, 3)


def test_cannon_and_neg_and_heresies_odds_are_exact(run, campaign):
    campaign.save(record("fighter", "gnat", weapons=[{"dice": "1d4", "damage": "Low", "range": "1/2/3"}]))
    has(
        run("odds gnat defense=8 --json").json["exact"],
        {"weapons.0.medium.chance": "1/16", "weapons.0.medium.damage": "1/2"},
    )
    campaign.save(record("neg_character", "ne", weapons=[{"damage": "2"}]))
    has(
        run("odds ne defense=11 --json").json["exact"],
        {"weapons.0.none.chance": "1/2", "weapons.0.none.damage": "97/76"},
    )
    campaign.save(record("heresies_character", "he", weapons=[{"damage": "1d6", "traits": ["power"]}]))
    assert run("odds he ac=15 armor=4 --json").json["exact"]["weapons.0.damage"] == "7/4"


@pytest.fixture
def chase(run, campaign):
    campaign.save(record("automotive", "van", tons=2, top_speed=80, piloting=4))
    run("battle start b van sedan ilo")
    run("battle set b van speed=80")
    run("battle set b sedan speed=60 travelled=20")


@pytest.mark.usefixtures("chase")
class TestAChase:
    def test_the_order_and_the_gaps_follow_the_squares(self, run):
        assert "top speed" in run("battle do b sedan push").err
        did(run, "battle do b van push --dice 6")
        run("battle end-round b")
        assert "Chase: Van at 138 squares, Sedan 22 behind." in run("battle show b").out

    @pytest.mark.parametrize(
        ("line", "chassis", "speed"),
        [
            ("turn radius=32 --dice 2", 400, 80),
            ("turn radius=31 --dice 2,6,3", 400, 80),
            ("turn radius=31 room=10 --dice 2,6,3,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", 384, 0),
            ("turn radius=31 --dice 2,15,3,2", 0, 0),
            ("brake divisor=4 ahead=8 --dice 2,10", 400, 20),
            ("brake divisor=4 ahead=7 --dice 2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", 384, 0),
        ],
    )
    def test_one_mishap_leads_to_the_next(self, run, line, chassis, speed):
        did(run, f"battle do b van {line}")
        assert (now(run, "van", "chassis_hp"), now(run, "van", "speed")) == (chassis, speed)

    def test_jumping_out_hurts_and_leaves_the_wheel_empty(self, run):
        did(run, "battle do b sedan jump who=ilo --dice 2,2,2,2,2,2,7")
        assert now(run, "ilo") == 27 - 3
        assert "at the wheel" in run("battle do b sedan move speed=50").err
