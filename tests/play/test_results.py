from sheets.engine.events import Acted, Damaged, Looks, Loss, Standing
from sheets.play.battles import OwnTable, PlayTable
from sheets.play.log.entries import as_stored, told_in_full, told_to
from sheets.play.log.knowledge import Viewer
from sheets.play.log.results import RollRow, Verdict, result_of
from tests.play.table import did, set_up


def last_result(table, viewer=None):
    entry, fight = table.actions(1)[0], table.fight()
    return result_of(told_to(viewer, entry, fight.name_of) if viewer else fight.told(entry))


def after_a_burst(run, library):
    set_up(library)
    did(run, "battle start b ann mark")
    did(run, "battle do b ann fire target=mark mode=burst --dice 20,15,1,2,3,4,12,5,6,2")
    return PlayTable(library, "b", "")


def test_a_burst_is_three_rows_and_what_they_came_to(run, library):
    result = last_result(after_a_burst(run, library))
    rows = [(each.faces, each.verdict, each.damage) for each in result.rolls]
    assert rows == [
        (((20, 20),), Verdict.CRITICAL, 10),
        (((20, 12),), Verdict.HIT, 11),
        (((20, 2),), Verdict.MISS, None),
    ]
    assert [(each.name, each.change, each.state) for each in result.units] == [("Mark", -21, "38/59 HP")]
    assert (result.heading, result.remarks) == ("Ann fires Gun at Mark (burst)", ["Ammo: 27 of 30 left."])


def test_the_tv_is_given_the_verdicts_and_no_figure(run, library):
    result = last_result(after_a_burst(run, library), Viewer(()))
    verdicts = Verdict.CRITICAL, Verdict.HIT, Verdict.MISS
    assert list(result.rolls) == [RollRow(f"Shot {at}", verdict=each) for at, each in enumerate(verdicts, 1)]
    assert [(each.change, each.state, each.standing.left) for each in result.units] == [(None, "looks hurt", None)]


def test_a_check_and_a_wound_are_drawn_and_not_said_again(run, campaign):
    did(run, "do vex roll stat=reflex dc=20 --dice 14")
    result = last_result(OwnTable(campaign, "vex", ""))
    assert (result.heading, result.remarks) == ("Vex rolls Reflex", [])
    assert list(result.rolls) == [RollRow("", 22, ((20, 14),), 8, "DC 20", Verdict.PASS)]
    did(run, "do vex hit damage=4")
    result = last_result(OwnTable(campaign, "vex", ""))
    assert (result.heading, result.units[0].change, result.is_about_one_unit) == ("Vex takes a hit", -4, True)


def test_a_card_adds_up_what_one_place_lost_to_several_hits():
    standing = Standing(Looks.HURT, is_vehicle=True)
    hits = [Damaged("ship", each, standing, losses=(Loss("front", "armor", each),)) for each in (6, 5)]
    told = told_in_full({"round": 1, "events": as_stored([Acted("", "A broadside"), *hits])}, str.title)
    assert result_of(told).remarks == ["Front: −11 armor"]
