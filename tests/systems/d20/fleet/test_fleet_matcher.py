import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.core.errors import Refusal
from sheets.engine.chosen import Chosen
from sheets.systems.d20.fleet.fleet_matcher import Allowance, FleetOrder, Matcher, points_of
from tests.making import campaign_with, record

CAMPAIGN = campaign_with()


@given(
    st.lists(st.tuples(st.integers(2, 60), st.integers(0, 6)), min_size=1, max_size=4),
    st.integers(1, 400),
    st.integers(0, 9),
)
def test_a_match_is_as_near_as_brute_force_and_within_the_limits(designs, points, seed):
    offers = [
        Allowance(Chosen(record("fighter", f"f{at}", bpv=cost - 2), CAMPAIGN), 0, most)
        for at, (cost, most) in enumerate(designs)
    ]
    counts = product(*(range(most + 1) for _, most in designs))
    best = max(
        total
        for each in counts
        if (total := sum(n * cost for n, (cost, _) in zip(each, designs, strict=True))) <= points
    )
    if not best:
        with pytest.raises(Refusal, match="Nothing"):
            Matcher(FleetOrder(points, offers)).varied(seed)
        return
    units = Matcher(FleetOrder(points, offers)).varied(seed).fleet["units"]
    assert sum(unit["count"] * designs[int(unit["design"][1:])][0] for unit in units) == best
    assert all(unit["count"] <= designs[int(unit["design"][1:])][1] for unit in units)


def counts_in(path):
    [fleet] = [each for each in json.loads(Path(path).read_bytes()) if each["kind"] == "fleet"]
    return {unit["design"]: unit["count"] for unit in fleet["units"]}


def test_a_match_is_a_mix_that_varies_with_the_seed_and_stands_alone(run, campaign):
    answers = []
    for seed in range(6):
        run(f"match home-guard --from knife wasp kestrel hornet picket --seed {seed} --exact --runs 1 -o foes.json")
        assert run("show foes.json --json --library empty").json[-1]["stats"]["tpv"] == 1000
        answers.append(counts_in("foes.json"))
    assert all(len(each) > 1 and max(each.values()) < 10 for each in answers)
    assert len({json.dumps(each) for each in answers}) > 2


def test_a_budget_limits_and_the_gap(run, campaign):
    done = run("match --budget 535 --from wasp knife --max wasp=4 --min Knife=1 -o foes.json")
    assert "511 TPV, 24 short of 535" in done.err
    assert counts_in("foes.json") == {"knife": 1, "wasp": 4}
    assert run("match --budget 1000001 --from wasp").status == 1


def test_a_fleet_with_a_missing_design_cannot_be_matched(run, campaign):
    run("delete kestrel --force")
    assert "is missing" in run("match home-guard --from wasp").err


def test_only_a_fleet_can_be_matched(campaign):
    with pytest.raises(Refusal, match="is no fleet"):
        points_of(Chosen(campaign.require("dockside-ambush"), campaign.campaign()))
