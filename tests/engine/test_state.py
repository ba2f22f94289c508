from sheets.engine.chosen import Chosen
from sheets.engine.effects import Effect
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.engine.ties import Ties
from sheets.engine.unit_state import UnitState
from sheets.library.records import clean_record
from sheets.play.deployment import deployed
from sheets.play.fight import Fight
from sheets.systems.battle.current_sheet import sheet_as_it_stands
from tests.making import campaign_with, record, sample, stats

TOUGHENED = Condition("Toughened", 2, effects=(Effect("abilities.con", 4, "Toughened"),))


def test_a_state_on_a_record_moves_its_stats_and_shows_in_the_working():
    state = UnitState({"nonlethal": 2}, {"hit_points": 3}, (TOUGHENED,))
    vex = sample("vex", {"state": state.as_data()})
    assert UnitState.read(vex["state"], Ties) == state
    now = sheet_as_it_stands(Chosen(vex, campaign_with(vex)))
    assert now.number("fortitude").amount == stats(vex)["fortitude"] + 2
    assert "4 Toughened" in now.stats["abilities.con"].value.formula


def test_wounds_follow_the_pool_as_a_condition_comes_and_runs_out():
    campaign = campaign_with()
    unit = Fight(clean_record(deployed(record("battle"), [Chosen(sample("vex"), campaign)])), campaign).unit("vex")
    whole, seen = unit.values["hit_points"], []
    unit.lose("hit_points", 7)
    unit.set_conditions([TOUGHENED])
    for _ in range(3):
        seen.append(unit.values["hit_points"] - whole)
        unit.finish_round(Referee(), 1)
    assert seen == [3, 3, -7]
