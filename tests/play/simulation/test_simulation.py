from collections import Counter
from fractions import Fraction

import pytest

from sheets.engine.chosen import Chosen
from sheets.play.simulation.arena import Tally
from sheets.play.simulation.fight_log import RoundHeading
from sheets.play.simulation.fight_pool import Setup, Simulation
from sheets.play.simulation.report import OUTCOMES, SimulationReport
from sheets.play.simulation.sides import matchup
from tests.making import campaign_with, contents, record, sample


def simulation(one, other, **setup):
    campaign = campaign_with(one, other)
    sides = [(each["name"], [Chosen(each, campaign)]) for each in (one, other)]
    return Simulation(Setup.read(matchup(sides), {"runs": 200, "seed": 1} | setup))


def fight(one, other, **setup):
    fought = simulation(one, other, **setup)
    *_, tally = fought.estimates(cores=1)
    return SimulationReport(fought, tally)


def is_near(report, outcome, exact):
    """Within four standard errors."""
    return abs(report.share(outcome) - exact) <= 4 * (exact * (1 - exact) / report.as_json()["runs"]) ** 0.5


def test_one_blow_decides_and_the_first_to_strike_has_the_edge():
    def brawler(id, attack, initiative):
        club = {"attack": attack, "damage": "20"}
        return record("npc", id, hit_points=1, ac=11, flat_footed_ac=11, initiative=initiative, weapons=[club])

    mine, theirs = Fraction(1, 2), Fraction(3, 4)
    report = fight(brawler("quick", 0, 50), brawler("slow", 5, 0), runs=2000, distance=5)
    assert is_near(report, "a_wins", mine / (1 - (1 - mine) * (1 - theirs)))
    assert report.share("draws") == 0


def test_fighters_fire_at_once_and_may_both_fall():
    def craft(id, defense):
        cannon = {"dice": "1d4", "damage": "All", "range": "1/9/10"}
        return record("fighter", id, hit_boxes=1, dr=0, defensive_value=defense, weapons=[cannon])

    mine, theirs = Fraction(6, 16), Fraction(10, 16)  # 2d4 reaching 6, and 5.
    report, decided = fight(craft("a", 5), craft("b", 6), runs=3000), 1 - (1 - mine) * (1 - theirs)
    assert is_near(report, "a_wins", mine * (1 - theirs) / decided)
    assert is_near(report, "draws", mine * theirs / decided)


def test_heresies_characters_trade_blows_at_once():
    def cultist(id, bonus):
        return record(
            "heresies_character", id, guts=0, blood=1, attack_bonus=bonus, weapons=[{"damage": "1d6", "melee": True}]
        )

    mine, theirs = Fraction(15, 20), Fraction(11, 20)
    report = fight(cultist("a", 4), cultist("b", 0), runs=2000)
    assert is_near(report, "a_wins", mine * (1 - theirs) / (1 - (1 - mine) * (1 - theirs)))


def test_in_neg_the_higher_combat_sense_goes_first():
    def duellist(id, sense):
        return record("neg_character", id, health=1, combat_sense=sense, weapons=[{"damage": "1d6"}])

    hit = Fraction(11, 20)
    assert is_near(fight(duellist("a", 1), duellist("b", 2), runs=2000), "b_wins", hit / (1 - (1 - hit) ** 2))


def test_a_gun_is_reloaded_and_a_blade_must_close_first():
    gunman = record("npc", "gunman", firearms=["grenade-launcher"], ranged_attack=30, hit_points=500)
    ogre = record("npc", "ogre", hit_points=160, speed=10, weapons=[{"attack": 30, "damage": "1"}])
    log = "\n".join(simulation(gunman, ogre, distance=45).sample_log())
    assert "Gunman reloads" in log
    assert log.index("Ogre closes in") < log.index("Round 2") < log.index("Ogre attacks Gunman")


def test_only_the_start_of_a_round_is_a_heading_in_the_log():
    knight = record("npc", "knight", hit_points=30, weapons=[{"attack": 30, "damage": "10"}]) | {"name": "Round Tom"}
    log = simulation(knight, knight | {"id": "foe"}, distance=5).sample_log()
    assert [each for each in log if isinstance(each, RoundHeading)] == [
        each for each in log if each.endswith("begins.")
    ]
    assert "Round 1 begins." in log and log[0].startswith("Round Tom")


def test_a_seed_repeats_on_any_number_of_cores_and_equals_are_even():
    fought = simulation(sample("knife"), sample("knife"), runs=600)
    alone, shared = ([*fought.estimates(cores)][-1] for cores in (1, 3))
    assert (alone, alone.runs) == (shared, 600)
    report = SimulationReport(fought, alone)
    assert report.interval("a_wins")[0] < report.interval("b_wins")[1] > report.interval("a_wins")[0]
    assert report.interval("b_wins")[0] < report.interval("a_wins")[1]


def test_the_ways_to_be_out():
    unarmed = sample("knife", {f"sections.{name}.weapons": [] for name in ("front", "front_left", "front_right")})
    assert fight(sample("knife"), unarmed | {"id": "bare"}).share("a_wins") == 1
    out_of_reach = fight(sample("knife"), sample("knife"), distance=50, runs=100)
    assert out_of_reach.interval("draws") == pytest.approx((0.963, 1), abs=1e-3)
    headless = sample("knife", {"id": "headless", "sections.center.bridge": False})
    assert (fight(headless, sample("knife")).share("b_wins"), fight(headless, sample("knife")).median_rounds) == (1, 0)


def test_the_report_names_what_was_left_out_and_nothing_changes(run, campaign):
    before = contents(campaign.folder)
    told = run("simulate home-guard red-raiders --runs 20 --seed 1 --json --log").json
    assert told["a_wins"] + told["b_wins"] + told["draws"] == pytest.approx(1)
    assert (told["left_out"]["Hornet"], told["log"][0]) == (["missiles", "torpedoes"], "Round 1 begins.")
    assert max(told["mean_damage"], key=told["mean_damage"].get) in ("resolute", "knife-1", "knife-2")
    shown = run("simulate dockside-ambush --runs 20").out
    assert all(each in shown for each in ("Chance of going down", "Brannoch", "Damage dealt by Party"))
    assert contents(campaign.folder) == before


def test_an_individual_starts_with_her_wounds(run, campaign):
    run("do vex hit damage=30")
    assert run("simulate vex dock-thug --runs 5 --json").json["median_rounds"] == 0


def test_a_duel_keeps_its_keys(run, campaign):
    keys = {
        "a_wins",
        "b_wins",
        "draws",
        "a_wins_interval",
        "draws_interval",
        "median_rounds",
        "distance",
        "runs",
        "seed",
    }
    assert keys | {"assumptions"} <= run("duel knife picket --runs 5 --json").json.keys()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("duel knife wasp", "not a capital ship"),
        ("duel knife knife --runs 100001", "is not allowed"),
        ("simulate party dock-thug=500", "takes 400"),
        ("simulate party dock-thug=300 --runs 100000", "the most is"),
        ("simulate vex sera", "no rules for fighting each other"),
        ("simulate home-guard", "Name a second side"),
        ("balance party home-guard", "not one character or vehicle"),
    ],
)
def test_what_cannot_be_fought_is_refused(run, campaign, line, reason):
    assert reason in run(line).err


def test_an_easier_fight_has_fewer_foes(run, campaign):
    counts = [
        campaign.get(run(f"balance party dock-thug --wins {wins} --runs 40 --seed 1").out.strip())["units"][0]["count"]
        for wins in (90, 50, 10)
    ]
    assert counts[0] < counts[1] < counts[2]
    assert campaign.get(run("balance knife picket --runs 20 --seed 1").out.strip())["kind"] == "fleet"


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ((0, 1000, 0), "Picket won every fight."),
        ((998, 2, 0), "Knife won nearly always, in over 99% of the fights."),
        ((200, 700, 100), "Picket won more often, in 70% of the fights."),
        ((520, 480, 0), "It is an even match: Knife won 52%, and Picket 48%."),
        ((300, 0, 700), "Neither side is likely to win: 70% of the fights were draws."),
        ((1, 0, 0), "Knife won the fight."),
    ],
)
def test_the_verdict_is_a_plain_sentence(outcomes, verdict):
    tally = Tally(outcomes=Counter(dict(zip(OUTCOMES, outcomes, strict=True))))
    assert SimulationReport(simulation(sample("knife"), sample("picket")), tally).verdict == verdict
