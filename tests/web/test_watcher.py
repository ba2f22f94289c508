from sheets.formats.chosen_records import choose
from sheets.play.battles import PlayTable, start_battle
from sheets.web.access.libraries import SignedLibrary
from sheets.web.access.links import Links
from sheets.web.watcher import Watcher


def test_a_save_shows_at_once_and_the_next_poll_still_reports_it(campaign):
    watcher, signed = Watcher(campaign, Links(campaign)), SignedLibrary(campaign, "GM")
    start_battle(signed, "B", choose(signed, ["vex"]))
    assert [each.id for each in watcher.battles()] == ["b"]
    assert list(watcher.fight("b").units) == ["vex"]
    PlayTable(signed, "b", "GM").play(lambda fight: fight.reinforce(choose(signed, ["sera"])))
    assert list(watcher.fight("b").units) == ["vex", "sera"]
    assert ("battle", "b") in watcher.poll()
    assert not watcher.poll()
