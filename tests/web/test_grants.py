"""Whatever is added next is closed to players, until it is granted."""

import pytest

from sheets.core.errors import Refusal
from sheets.engine.action import Action, When, Who
from sheets.library.library import Library
from sheets.systems.d20.creature.unit import Creature
from sheets.web.access.game_master import GameMaster
from sheets.web.access.libraries import NotHere
from sheets.web.access.links import Links
from sheets.web.access.player import Player
from sheets.web.access.visitor import Visitor
from sheets.web.watcher import Watcher


@pytest.fixture
def visitors(campaign, run):
    """The GM, and Vex's player."""
    run("battle start b vex dock-thug")
    run("battle start other ilo")
    links = Links(campaign)
    link = links.invite("Ann", ["vex"])
    watcher = Watcher(campaign, links)
    return GameMaster(links.gm, watcher), Player(link, watcher)


def test_a_new_method_of_the_library_is_only_the_gms(visitors, monkeypatch):
    gm, ann = visitors
    monkeypatch.setattr(Library, "every_secret", lambda library: "all of them", raising=False)
    assert gm.library.every_secret() == gm.table("b").library.every_secret() == "all of them"
    for library in (ann.library, ann.table("b").library, ann.table("vex").library):
        assert not any(hasattr(library, name) for name in ("every_secret", "bin", "history", "folder", "records"))
    with pytest.raises(NotHere):
        ann.whole_library()


def test_a_players_table_reaches_no_other_battle(visitors):
    library = visitors[1].table("b").library
    assert library.open_battle("b")[0]["id"] == "b" and library.get("dock-thug") is None
    with pytest.raises(NotHere):
        library.open_battle("other")


@pytest.mark.parametrize("declared", [{}, {"by": Who.PLAYER}])
def test_a_new_action_is_only_the_gms_unless_it_says_otherwise(visitors, monkeypatch, declared):
    gm, ann = visitors
    monkeypatch.setattr(
        Creature, "actions", lambda unit: [Action("wish", "Wish", print, when=When.IN_A_TURN, **declared)]
    )
    fight = gm.fight(gm.table("b"))
    assert "wish" in [each.name for each in gm.actions(fight, fight.units["vex"])]
    assert ("wish" in [each.name for each in ann.actions(fight, fight.units["vex"])]) is bool(declared)
    if declared:
        assert ann.permitted(fight, "vex", "wish", {}) == {}
    else:
        with pytest.raises(Refusal, match="Only the GM"):
            ann.permitted(fight, "vex", "wish", {})


def test_a_plain_visitor_is_granted_nothing(visitors, campaign):
    nobody = Visitor(visitors[0].link, Watcher(campaign, Links(campaign)), campaign)
    assert not nobody.battles()
    for attempt in (nobody.record, nobody.table, nobody.pdf):
        with pytest.raises(NotHere):
            attempt("vex")


def test_a_player_has_the_house_rules_without_the_gms_notes(visitors, run):
    run("new house_rules")
    run("set house-rules scope=halve notes=Draft secret_notes=Doomed")
    rules = visitors[1].library.house_rules()
    assert (rules["scope"], rules["notes"], rules["secret_notes"]) == ("halve", "", "")
