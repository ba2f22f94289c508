import pytest

from sheets.play.action_dialog import ActionInputs
from sheets.play.battles import PlayTable
from tests.making import record
from tests.play.table import did, now, set_up


def holder(run):
    return next((each["id"] for each in run("battle show b --json").json if each["stats"]["current.has_turn"]), None)


def turns(run, count):
    return [did(run, "battle next b") and holder(run) for _ in range(count)]


@pytest.fixture
def begun(run, campaign):
    """Ilo and Vex tie on 14, and the thugs have 9."""
    run("battle start b vex ilo dock-thug=2")
    assert holder(run) is None
    did(run, "battle initiative b --group --dice 12,10,9")


@pytest.mark.usefixtures("begun")
class TestOnceBegun:
    def test_the_turn_goes_round_with_the_upkeep_after_the_last(self, run):
        run("battle do b vex condition add=shaken rounds=1")
        assert [holder(run), *turns(run, 4)] == ["ilo", "vex", "dock-thug-1", "dock-thug-2", "ilo"]
        assert ("round 2" in run("battle show b").out, now(run, "vex", "conditions")) == (True, "")
        run("battle undo b")
        assert (holder(run), now(run, "vex", "conditions")) == ("dock-thug-2", "shaken")

    def test_she_is_flat_footed_until_her_first_turn_and_only_here(self, run):
        assert (run("battle show b vex --json").stats["ac"], run("show vex --json").stats["ac"]) == (13, 17)
        run("battle next b")
        assert run("battle show b vex --json").stats["ac"] == 17

    def test_one_who_delays_keeps_her_new_place(self, run):
        run("battle do b ilo delay")
        turns(run, 2)
        run("battle do b ilo step-in")
        assert [holder(run), *turns(run, 4)] == ["ilo", "dock-thug-2", "vex", "dock-thug-1", "ilo"]

    def test_the_fallen_and_the_removed_are_passed_over(self, run):
        run("battle hit b dock-thug-1 99")
        run("battle remove b ilo")
        assert [holder(run), *turns(run, 2)] == ["vex", "dock-thug-2", "vex"]
        run("battle add b ilo")
        assert now(run, "ilo", "initiative") == 0

    def test_a_newcomer_rolls_alone_unless_all_are_asked_to(self, run):
        run("battle add b brannoch")
        did(run, "battle initiative b --dice 20")
        assert (now(run, "vex", "initiative"), holder(run)) == (14, "ilo")
        did(run, "battle initiative b --all --dice 1,1,1,1,20")
        assert (now(run, "vex", "initiative"), holder(run)) == (3, "brannoch")

    @pytest.mark.parametrize(
        ("line", "rest"),
        [
            ("battle do b ilo grapple target=dock-thug-2 --dice 19,2", ["vex", "dock-thug-1", "dock-thug-2"]),
            ("battle set b ilo initiative=1", ["vex", "dock-thug-1", "dock-thug-2"]),
            ("battle set b dock-thug-2 initiative=30", ["dock-thug-2", "vex", "dock-thug-1"]),
        ],
    )
    def test_a_changed_count_costs_nobody_a_turn_and_gives_none(self, run, line, rest):
        did(run, line)
        assert turns(run, 3) == rest
        assert did(run, "battle next b").startswith("Round 2. ")

    def test_a_stun_costs_a_turn_though_its_victim_has_acted_on_the_same_count(self, run):
        turns(run, 3)
        run("battle do b dock-thug-1 condition add=stunned rounds=1")
        assert turns(run, 3) == ["ilo", "vex", "dock-thug-2"]
        assert now(run, "dock-thug-1", "conditions") == ""

    @pytest.mark.parametrize(
        "line", ["battle hit b dock-thug-1 99", "battle remove b dock-thug-1", "battle set b dock-thug-1 initiative=30"]
    )
    def test_a_duration_keeps_its_count_whatever_becomes_of_the_unit_on_it(self, run, line):
        turns(run, 2)
        run("battle do b vex condition add=shaken rounds=1")
        did(run, line)
        while holder(run) != "vex":
            turns(run, 1)
        assert now(run, "vex", "conditions") == "shaken"
        assert (turns(run, 1), now(run, "vex", "conditions")) == (["dock-thug-2"], "")

    def test_elsewhere_a_duration_counts_down_at_the_end_of_the_round(self, run):
        run("battle do b vex condition add=shaken rounds=1")
        did(run, "do vex end-round")
        assert now(run, "vex", "conditions") == ""
        assert turns(run, 4) == ["vex", "dock-thug-1", "dock-thug-2", "ilo"]

    def test_a_newcomer_has_no_count_until_her_own_roll_gives_one(self, run):
        assert "Roll initiative for Brannoch" in did(run, "battle add b brannoch")
        listing = run("battle show b").out
        assert "No initiative yet: Brannoch" in listing
        assert next(line for line in listing.splitlines() if "brannoch" in line).split()[0] == "–"
        did(run, "battle do b brannoch roll stat=initiative --dice 20")
        count = now(run, "brannoch", "initiative")
        assert "The count stays" in did(run, "battle do b brannoch roll stat=initiative --dice 1")
        assert (now(run, "brannoch", "initiative"), turns(run, 2)) == (count, ["brannoch", "vex"])

    def test_a_round_that_does_not_say_who_has_had_a_turn_goes_on_by_the_order(self, run, library):
        turns(run, 1)
        battle, log = library.open_battle("b")
        for unit in battle["units"]:
            unit["state"]["ties"].pop("last_turn", None)
        library.save_battle(battle, log)
        did(run, "battle set b vex initiative=1")
        assert turns(run, 3) == ["dock-thug-1", "dock-thug-2", "ilo"]

    def test_the_log_says_what_was_irregular(self, run):
        assert "Out of turn" in did(run, "battle do b vex fire")
        assert "second action" not in did(run, "battle do b ilo fire")
        assert "second action" in did(run, "battle do b ilo fire")


def test_neg_characters_act_on_their_seconds(run, library):
    library.save(record("neg_character", "quick", combat_sense=1, seconds=[1, 4, 8]))
    library.save(record("neg_character", "slow", combat_sense=5, seconds=[1, 6]))
    run("battle start b quick slow")
    assert turns(run, 6) == ["slow", "quick", "quick", "slow", "quick", "slow"]
    assert "round 2" in run("battle show b").out


@pytest.mark.parametrize(
    ("line", "left"), [("do ulf wait hours=1", 18), ("battle delete b", 18), ("battle delete c", 16)]
)
def test_the_fatigue_after_a_rage_ends_with_its_own_battle_or_an_hour(run, library, line, left):
    classes = [{"ref": "barbarian", "level": 9}]
    library.save(record("character", "ulf", classes=classes, abilities={"str": 18}, individual=True))
    for each in ("start c ulf", "start b ulf", "do b ulf switch on=rage", "do b ulf switch off=rage"):
        did(run, f"battle {each}")
    assert run("show ulf --json").stats["abilities.str"] == 16
    did(run, line)
    assert run("show ulf --json").stats["abilities.str"] == left


@pytest.mark.parametrize(("battle", "strength"), [("b", 18), ("c", 22)])
def test_a_rage_ends_when_its_own_battle_is_deleted(run, library, battle, strength):
    library.save(record("character", "ulf", classes=[{"ref": "barbarian"}], abilities={"str": 18}, individual=True))
    for each in ("start c ulf", "start b ulf", "do b ulf switch on=rage", f"delete {battle}"):
        did(run, f"battle {each}")
    assert run("show ulf --json").stats["abilities.str"] == strength


def test_a_spell_keeps_its_capital_among_conditions(run, library):
    library.save(record("character", "ulf", individual=True))
    did(run, "battle start b ulf")
    for each in ("haste", "grease"):
        did(run, f"battle do b ulf under spell={each}")
    assert "Haste (5 rounds), prone" in " ".join(did(run, "battle show b").split())


def test_a_neg_characters_defense_on_the_sheet_is_the_one_that_attacks_meet(run, campaign):
    run("battle start b sera=2")
    usual = run("battle show b sera-1 --json").stats["defense"]
    run("battle do b sera-1 move position='waist cover'")
    run("battle do b sera-1 defend how=dodge")
    stats = run("battle show b sera-1 --json").stats
    assert (stats["defense"], stats["melee_defense"], stats["dodge_defense"]) == (usual + 4, usual + 8, usual + 6)
    assert f"Defense {usual + 8}" in did(run, "battle do b sera-2 attack target=sera-1 --dice 2")


class TestWithNoDistanceGiven:
    def suggested(self, library, unit, **given):
        fight = PlayTable(library, "b", "").fight()
        return ActionInputs(fight, fight.units[unit], fight.action(fight.units[unit], "fire"), given)

    def test_a_shot_rolls_what_its_button_shows(self, run, library):
        set_up(library, gun={"range_increment": 10}, shooter={"feats": [{"ref": "point_blank_shot"}]})
        run("battle start b ann mark")
        assert "At +8/+3 against" in "\n".join(self.suggested(library, "ann").preview())
        assert "At +8 against" in did(run, "battle do b ann fire target=mark --dice 2")
        assert "point blank" in did(run, "battle do b ann fire target=mark distance=5 --dice 2")

    def test_in_a_chase_it_is_the_gap_and_nobody_is_passing_by(self, run, library):
        set_up(library, others=[record("automotive", "van", tons=2, top_speed=100)])
        for line in ("start b ann van=2", "do b ann board vehicle=van-1", "set b van-1 speed=40 travelled=10"):
            did(run, f"battle {line}")
        did(run, "battle set b van-2 speed=40 travelled=30")
        values = self.suggested(library, "ann", target="van-2").values
        assert (values["distance"], values["crossing"]) == (100, False)
        assert "(100 ft)" in did(run, "battle do b ann fire target=van-2 --dice 1")
