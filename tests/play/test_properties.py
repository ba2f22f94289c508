import random
import re
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from sheets.engine.chosen import Chosen
from sheets.engine.referee import OutOfDice, Referee
from sheets.engine.sheet_memory import SheetMemory
from sheets.library.records import clean_record
from sheets.play.battles import referee_for
from sheets.play.deployment import deployed
from sheets.play.fight import Fight
from sheets.play.log.sentences import lines_of
from sheets.play.undo import redone, undone
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.d20.capital import hull
from sheets.systems.kinds import KINDS
from sheets.terminal.sheet_text import SheetText
from tests.making import campaign_with, record, sample, samples
from tests.strategies import records, values

FIGHTING = [name for name, kind in KINDS.items() if kind.can_fight]


@contextmanager
def refusals_but_not_for_dice():
    try:
        yield
    except Refusal as refusal:
        assert not isinstance(refusal, OutOfDice), "an action that rolls must say so"


def battle_of(campaign, *designs):
    return clean_record(deployed(record("battle"), [Chosen(each, campaign, is_from_file=True) for each in designs]))


@pytest.mark.parametrize("kind", FIGHTING)
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_values_stay_in_range_and_undo_and_redo_restore_exactly(library, kind, data):
    typical = next(each for each in samples().values() if each["kind"] == kind)
    odd = data.draw(records(kind))
    campaign = campaign_with(odd, memory=SheetMemory())
    battles, actions = [battle_of(campaign, typical, odd, sample("dock-thug"), sample("sedan"))], []
    for step in range(8):
        fight = Fight(battles[-1], campaign)
        unit = data.draw(st.sampled_from([*fight.units.values(), None]))
        action = data.draw(st.sampled_from(fight.actions(unit)))
        typed = data.draw(values(action.form))
        with refusals_but_not_for_dice():
            rehearsal, referee = (referee_for([], seed=step) if action.rolls else Referee() for _ in range(2))
            fight.rehearse(unit, action, typed, rehearsal)
            played = fight.perform(unit, action, typed, referee)
            assert rehearsal.events == referee.events
            battles.append(played.battle)
            actions.append(played.action)
            assert clean_record(battles[-1]) == battles[-1]
            for each in fight.units.values():
                assert all(gauge.least <= each.values[key] <= gauge.most for key, gauge in each.gauges.items())
                assert list(SheetText(40).lines(sheet_in_play(each, for_screen=True)))
    for earlier, action, later in zip(battles, actions, battles[1:], strict=False):
        back = undone(library, Fight(later, campaign), action | {"kept": {}, "gains": [], "actor": ""})
        assert (back.battle, redone(library, Fight(back.battle, campaign), back.action).battle) == (earlier, later)


@given(st.lists(st.tuples(st.integers(0, 400), st.sampled_from(hull.OUTER)), min_size=1, max_size=5), st.integers())
def test_every_point_of_a_capital_hit_is_accounted_for(hits, seed):
    campaign = campaign_with()
    [unit] = Fight(battle_of(campaign, sample("resolute")), campaign).units.values()
    generator = random.Random(seed)
    for damage, section in hits:
        if unit.is_out:
            break
        before, referee = dict(unit.values), referee_for([], seed=generator.random())
        unit.hit(referee, damage, section, "capital")
        log = " ".join(lines_of(referee.events, str))

        def logged(pattern, log=log):
            return [int(each) for each in re.findall(pattern, log)]

        for part in hull.INTERNALS:
            lost = sum(before[f"{name}.{part}"] - unit.values[f"{name}.{part}"] for name in hull.SECTIONS)
            assert lost == sum(logged(rf"loses (\d+) {hull.words(part)}"))
        energy = logged(r"loses (\d+) energy")
        absorbed = sum(logged(r"takes? (\d+), down")) + sum(logged(r"loses (\d+)")) - sum(each // 2 for each in energy)
        spare = sum(logged(r"(\d+) damage to spare"))
        assert damage + sum(logged(r"explodes for (\d+)")) == absorbed + log.count("loses its") + spare
        assert unit.values["shields"] <= unit.ship.most_shields()


def test_the_largest_hit_ends():
    campaign = campaign_with(energy_hit="cascading")
    [unit] = Fight(battle_of(campaign, sample("knife")), campaign).units.values()
    unit.hit(referee_for([], seed=1), 10_000_000, "front", "capital")
    assert unit.is_out
