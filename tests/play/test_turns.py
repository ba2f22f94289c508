import pytest

from tests.making import record
from tests.play.table import did, now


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
