import pytest

from sheets.systems.kinds import KINDS
from tests.making import samples

FIGHTING = {name for name, kind in KINDS.items() if kind.can_fight}


def test_a_party_and_an_encounter_take_every_kind_that_fights():
    """One that is missing needs an `x-family` in its schema."""
    assert set(KINDS["party"].schema.at(("members", 0)).refers) == FIGHTING
    assert set(KINDS["encounter"].schema.at(("units", 0, "design")).refers) == {"party", *FIGHTING}


@pytest.mark.parametrize("kind", sorted(FIGHTING))
def test_a_kind_that_fights_has_a_sample_and_tactics(kind):
    assert kind in {each["kind"] for each in samples().values()}
    assert KINDS[kind].forecasts.tactics
