"""A player cannot tell a battle with hidden units from one without them."""

import re

import pytest

from sheets.core.errors import Refusal
from sheets.systems.d20.creature.unit import Creature
from sheets.web.access.links import Links
from sheets.web.host import Host
from tests.making import record


class Seats:
    """Vex's player and the TV, at a server that speaks no HTTP."""

    def __init__(self, library):
        links = Links(library)
        links.put_on_screen("b")
        self.ann, self.tv, self.host = links.invite("Ann", ["vex"]), links.screen, Host(library, links)
        self.taps = 0

    def pages(self):
        asked = [(self.ann, "battle", {"id": "b"}), (self.ann, "sheet", {"id": "vex"}), (self.tv, "", {})]
        answers = [self.host.show(*each) for each in asked]
        assert {each.status for each in answers} == {200}
        self.host.take_out_of_date()
        return [each.content for each in answers]

    def are_told_to_look(self):
        self.host.poll()
        return bool(self.host.take_out_of_date())

    def act(self, action, unit="vex", **values):
        self.taps += 1
        given = {"id": "b", "unit": unit, "action": action, "values": values}
        return self.host.tap(self.ann, "act", f"{self.host.run_id}-{self.taps}", given).content


def start(run, **counts):
    run("battle start b vex dock-thug --hidden hull-crawler")
    for unit, count in counts.items():
        run(f"battle set b {unit.replace('_', '-')} initiative={count}")
    run("battle next b")


def test_nothing_shows_that_a_hidden_unit_arrives_or_has_the_turn(campaign, run):
    start(run, dock_thug=20, hull_crawler=15, vex=10)
    seats = Seats(campaign)
    before = seats.pages()
    for line in ("next b", "hit b hull-crawler 1", "undo b", "add b sedan --hidden"):
        assert run(f"battle {line}").status == 0
        assert not seats.are_told_to_look(), line
        assert seats.pages() == before, line
    assert campaign.get("b")["turn"] == "hull-crawler"
    run("battle next b")
    assert seats.are_told_to_look() and "Your turn" in seats.pages()[0]


@pytest.mark.parametrize(("crawler", "thug", "round_shown"), [(15, 10, 1), (15, 25, 2)])
def test_her_turn_ends_though_a_hidden_unit_is_next(campaign, run, crawler, thug, round_shown):
    start(run, vex=20, hull_crawler=crawler, dock_thug=thug)
    if thug > 20:
        run("battle next b")
    seats = Seats(campaign)
    assert "fault" not in seats.act("next", unit="")
    page = seats.pages()[0]
    assert campaign.get("b")["turn"] == "hull-crawler"
    assert "<b>Dock thug</b> has the turn" in page and f"Round {round_shown} ·" in page


@pytest.mark.parametrize(("action", "unit"), [("next", ""), ("delay", "vex")])
def test_a_turn_that_is_shown_early_can_be_ended_and_the_hidden_unit_delays(campaign, run, action, unit):
    start(run, hull_crawler=20, vex=15, dock_thug=10)
    seats = Seats(campaign)
    reply = seats.act(action, unit)
    assert "fault" not in reply and "crawler" not in f"{reply} {seats.pages()}".lower()
    assert campaign.get("b")["turn"] == "dock-thug"
    run("battle undo b")
    assert campaign.get("b")["turn"] == "hull-crawler"
    run("battle redo b")
    assert run("battle do b hull-crawler step-in").status == 0


def test_a_turn_that_is_shown_early_may_be_in_the_next_round(campaign, run):
    start(run, vex=20, dock_thug=15, hull_crawler=10)
    run("battle do b dock-thug hide")
    seats = Seats(campaign)
    for _ in range(2):
        assert "fault" not in seats.act("next", unit="")
    assert (campaign.get("b")["round"], campaign.get("b")["turn"]) == (2, "dock-thug")


def test_a_turn_that_is_shown_early_stands_though_a_foe_comes_round_before_it(campaign, run):
    start(run, dock_thug=20, vex=15, hull_crawler=10)
    run("battle do b dock-thug condition add=stunned rounds=1")
    run("battle next b")
    seats = Seats(campaign)
    for _ in range(2):
        assert "fault" not in seats.act("next", unit="")
    assert (campaign.get("b")["round"], campaign.get("b")["turn"]) == (2, "dock-thug")
    run("battle next b")
    assert (campaign.get("b")["round"], campaign.get("b")["turn"]) == (2, "hull-crawler")


def test_she_cannot_end_the_turn_of_another_that_is_shown_early(campaign, run):
    start(run, hull_crawler=20, dock_thug=15, vex=10)
    assert "not your turn" in Seats(campaign).act("next", unit="")["fault"]
    assert campaign.get("b")["turn"] == "hull-crawler"


def test_a_refusal_is_worded_without_the_hidden_vehicle(campaign, run):
    run("battle start b vex dock-thug --hidden mastiff")
    run("battle do b vex board vehicle=mastiff seat=driver")
    run("battle hit b vex 500")
    seats = Seats(campaign)
    assert seats.act("fire", target="dock-thug")["fault"] == "Vex cannot do that: dead."
    assert "Mastiff" not in "".join(seats.pages())


def test_no_rule_can_name_a_hidden_unit_in_a_refusal(campaign, run, monkeypatch):
    def heal(unit, referee, **inputs):
        raise Refusal(f"Not in front of {', '.join(unit.table.names.values())}.")

    monkeypatch.setattr(Creature, "heal", heal)
    start(run)
    assert Seats(campaign).act("heal", amount="1")["fault"] == "Not in front of Vex, Dock thug."


def test_a_target_that_was_hidden_meanwhile_is_refused_like_one_that_never_was(campaign, run):
    start(run)
    seats = Seats(campaign)
    hidden, unknown = (seats.act("fire", target=each)["fault"] for each in ("hull-crawler", "nobody"))
    assert hidden == unknown == 'Target: that one cannot be chosen now. Use "Dock thug".'


@pytest.mark.parametrize("is_hidden", [False, True])
def test_her_truck_tells_her_no_figure_of_a_stranger_in_its_seats(campaign, run, is_hidden):
    run("set gun-truck individual=yes")
    campaign.save(record("npc", "spy", name="Zorro", ranged_attack=73, abilities={"dex": 96}))
    run("battle start b gun-truck dock-thug spy=2")
    for spy, seat in (("spy-1", "driver"), ("spy-2", "gunner")):
        assert run(f"battle do b {spy} board vehicle=gun-truck seat={seat}").status == 0
        assert not is_hidden or run(f"battle do b {spy} hide").status == 0
    run("battle set b gun-truck speed=40")
    deeds = ("fire target=dock-thug", "roll stat=piloting", "brake divisor=2", "veer", "turn radius=1")
    told = "".join(run(f"battle do b gun-truck {deed} --seed 1").out for deed in deeds)
    links = Links(campaign)
    bo, host = links.invite("Bo", ["gun-truck"]), Host(campaign, links)
    seen = "".join(host.show(bo, "battle", {"id": "b", "whole": whole}).content for whole in ("", "yes"))
    figures = r"\+ ?(?:43|7[13])\b"
    assert re.search(figures, told) and not re.search(figures, seen)
    assert "brakes hard" in seen


def test_a_player_is_not_told_what_became_of_anothers_record(campaign, run):
    run("battle start b vex ilo")
    (campaign.folder / "character" / "ilo.json").unlink()
    assert "Ilo is out of play" in run("battle show b").err
    assert "out of play" not in "".join(Seats(campaign).pages())


def test_a_tap_is_not_doubted_because_a_hidden_unit_has_taken_the_turn(campaign, run):
    start(run, dock_thug=20, hull_crawler=15, vex=10)
    seats = Seats(campaign)
    turn = re.search(r"\b1\.[0-9a-f]{8}\b", seats.pages()[0]).group()
    run("battle next b")
    given = {"id": "b", "unit": "vex", "action": "reload", "values": {}, "turn": turn}
    run("do vex fire")
    reply = seats.host.tap(seats.ann, "act", f"{seats.host.run_id}-1", given).content
    assert "turn has passed" not in str(reply) and "fault" not in reply


def test_a_character_whom_the_gm_has_hidden_keeps_her_turn_when_her_player_ends_another(campaign, run):
    for line in ("start b vex ilo dock-thug", "initiative b --dice 1,20,1", "do b ilo hide"):
        run(f"battle {line}")
    seats = Seats(campaign)
    seats.ann = Links(campaign).invite("Bo", ["vex", "ilo"])
    assert seats.act("next", unit="")["notice"] == ["Dock thug's turn"]
    assert run("battle do b ilo step-in").status == 0


def test_a_second_secret_change_of_sides_does_not_give_the_first_away(campaign, run):
    run("battle start b vex ilo dock-thug")
    seats = Seats(campaign)
    before = seats.pages()
    for side in ("Spies", "Smugglers"):
        assert run(f"battle do b ilo side side={side} secretly=yes").status == 0
    assert seats.pages() == before


def conditions_of(campaign, record_id):
    return [each["id"] for each in campaign.get(record_id).get("state", {}).get("conditions", [])]


@pytest.mark.parametrize(("crawler", "thug", "round_shown"), [(15, 10, 1), (15, 25, 2)])
def test_the_log_tells_of_a_turn_once_and_when_it_is_first_shown(campaign, run, crawler, thug, round_shown):
    start(run, vex=20, hull_crawler=crawler, dock_thug=thug)
    if thug > 20:
        run("battle next b")
    seats = Seats(campaign)
    assert seats.act("next", unit="")["notice"] == ["Dock thug's turn"]
    shown_early = seats.pages()
    assert f"Round {round_shown} · Dock thug&#39;s turn" in shown_early[0]
    assert "Dock thug's turn" in run("battle next b").out
    assert seats.pages() == shown_early


def test_a_turn_that_is_shown_early_looks_begun(campaign, run):
    run("battle start b vex dock-thug --hidden hull-crawler")
    run("battle initiative b --dice 15,1,20")
    assert campaign.get("b")["turn"] == "hull-crawler"
    seats = Seats(campaign)
    shown_early = seats.pages()
    assert "Your turn" in shown_early[0] and "flat-footed" in run("battle show b").out.splitlines()[2]
    run("battle next b")
    assert seats.pages() == shown_early


@pytest.mark.parametrize("who_passes", ["the player", "the GM"])
def test_a_switch_that_is_turned_on_in_a_turn_shown_early_outlasts_that_turn(campaign, run, who_passes):
    start(run, hull_crawler=20, vex=15, dock_thug=10)
    run("battle do b vex switch on=charging")
    seats = Seats(campaign)
    assert "fault" not in seats.act("switch", on="total_defense")
    if who_passes == "the GM":
        run("battle next b")
    seats.act("next", unit="")
    assert campaign.get("b")["turn"] == "dock-thug"
    assert conditions_of(campaign, "vex") == ["total_defense"]
    for _ in range(2):
        run("battle next b")
    assert campaign.get("b")["turn"] in ("hull-crawler", "vex")
    run("battle next b")
    assert conditions_of(campaign, "vex") == []


def test_last_turns_switch_meets_the_hidden_unit_but_not_the_attack_of_a_turn_shown_early(campaign, run):
    start(run, hull_crawler=20, vex=15, dock_thug=10)
    run("battle do b vex switch on=charging")
    seats = Seats(campaign)
    assert "fault" not in seats.act("roll", stat="skills.spot")
    assert conditions_of(campaign, "vex") == ["charging"]
    assert "At +3." in seats.act("attack", target="dock-thug", weapon="Knife")["notice"]
    assert "A second action in one turn." in seats.act("fire", target="dock-thug")["notice"]


def test_a_turn_goes_on_unchanged_while_a_hidden_unit_steps_in(campaign, run):
    start(run, hull_crawler=25, dock_thug=20, vex=15)
    for line in ("do b hull-crawler delay", "next b", "do b vex switch on=total_defense"):
        run(f"battle {line}")
    seats = Seats(campaign)
    before = seats.pages()
    for line in ("do b hull-crawler step-in", "next b"):
        assert run(f"battle {line}").status == 0
        assert seats.pages() == before, line
    assert conditions_of(campaign, "vex") == ["total_defense"]


def test_a_quick_hidden_unit_does_not_put_seconds_into_the_log(campaign, run):
    run("battle start b vex dock-thug --hidden sera")
    for line in ("set b vex initiative=30", "set b dock-thug initiative=29", "next b"):
        run(f"battle {line}")
    assert Seats(campaign).act("next", unit="")["notice"] == ["Dock thug's turn"]
    assert "in second" in run("battle next b").out


def test_a_secret_change_of_sides_is_not_told_to_the_units_own_player(campaign, run):
    run("battle start b vex ilo dock-thug")
    seats = Seats(campaign)
    before = seats.pages()
    run("battle do b vex side side=Spies secretly=yes")
    assert seats.pages() == before


def test_a_secret_traitor_takes_a_gift_and_a_secret_friend_does_not(campaign, run):
    run("battle start b vex ilo brannoch")
    for change in (
        "ilo side side=Spies secretly=yes",
        "brannoch side side=Spies",
        "brannoch side side=Party secretly=yes",
    ):
        run(f"battle do b {change}")
    seats = Seats(campaign)
    assert "fault" not in seats.act("give", to="ilo", money=1)
    assert seats.act("give", to="brannoch", money=1)["fault"] == "Ask the GM to do that with Brannoch."


def test_a_secret_traitor_at_the_wheel_changes_nothing_that_the_owner_is_told(campaign, run):
    run("battle start b old-mule brannoch dock-thug")
    run("battle do b brannoch board vehicle=old-mule seat=driver")
    run("battle do b brannoch side side=Spies secretly=yes")
    run("battle do b old-mule roll stat=piloting --dice 10")
    links = Links(campaign)
    bo, host = links.invite("Bo", ["old-mule"]), Host(campaign, links)
    assert "(10 + " in host.show(bo, "battle", {"id": "b"}).content


def test_the_journal_goes_by_the_sides_that_the_players_saw(campaign, run):
    run("battle start b night-shift dock-thug yarrow")
    for change in (
        "yarrow side side=Party",
        "yarrow side side=Spies secretly=yes",
        "dock-thug side side=Party secretly=yes",
    ):
        run(f"battle do b {change}")
    assert "Still standing: Dock thug." in run("battle end b").out


def test_a_foes_turn_that_seems_to_go_on_is_named_in_the_log_and_outlasts_the_foe(campaign, run):
    start(run, dock_thug=20, hull_crawler=15, vex=10)
    for line in ("do b dock-thug fire target=vex --dice 2", "next b"):
        assert run(f"battle {line}").status == 0
    seats = Seats(campaign)
    assert "Out of turn: Dock thug has it." in seats.act("fire", target="dock-thug")["notice"]
    run("battle hit b dock-thug 100")
    assert "<b>Dock thug</b> has the turn" in seats.pages()[0]


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_player_is_told_of_another_rule_set_only_for_a_unit_in_sight(campaign, run, is_hidden):
    run("new neg_warrior --name Tarn")
    run("battle start b vex dock-thug tarn")
    if is_hidden:
        assert run("battle do b tarn hide").status == 0
    fault = Seats(campaign).act("fire", target="tarn")["fault"]
    assert ("Tarn, who is of another rule set" in fault) is not is_hidden


@pytest.mark.parametrize("seat", ["driver", "gunner", "passenger"])
def test_nothing_shows_that_a_hidden_unit_takes_a_seat_in_a_vehicle_in_sight(campaign, run, seat):
    run("battle start b vex gun-truck dock-thug --hidden brannoch")
    run("battle next b")
    seats = Seats(campaign)
    before = seats.pages()
    assert run(f"battle do b brannoch board vehicle=gun-truck seat={seat}").status == 0
    assert seats.pages() == before
