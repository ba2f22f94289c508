"""What the browser asks: a newcomer's initiative, and whether hours may pass."""

from tests.play.table import now
from tests.web.test_hidden_units import Seats


def test_a_newcomer_is_asked_for_her_initiative_until_she_has_rolled_it(run, campaign):
    for line in ("start b dock-thug", "initiative b", "add b vex"):
        run(f"battle {line}")
    seats = Seats(campaign)
    assert ["has no initiative yet" in str(each) for each in seats.pages()] == [True, True, False]
    seats.act("roll", stat="initiative")
    assert now(run, "vex", "has_count")
    assert not any("has no initiative yet" in str(each) for each in seats.pages())


def test_a_rest_is_asked_about_only_while_someone_in_sight_is_in_peril(run, campaign):
    for line in ("start b vex dock-thug --hidden hull-crawler", "set b hull-crawler hit_points=-1"):
        run(f"battle {line}")
    seats = Seats(campaign)
    assert "rests for a night" in str(seats.act("rest"))
    run("battle set b dock-thug hit_points=-1")
    seats.pages()
    asked = str(seats.act("rest"))
    assert ("Dock thug is in danger" in asked, "Hull crawler" in asked, "rests for" in asked) == (True, False, False)
