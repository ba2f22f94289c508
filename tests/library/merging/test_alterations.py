import pytest

from sheets.core.words import in_sentence
from sheets.library.merging.alterations import alteration_lines
from tests.making import campaign_with, record

LONG = "We found the freight clerk in a crate at the docks, and he was not glad to see us."


def test_a_journals_entries_are_told_by_how_they_begin():
    mine = record("party", journal=[LONG, "Rested."])
    merged = record("party", journal=[f"{LONG} Ouch.", "Sold the cargo.", "Rested."])
    assert alteration_lines(mine, merged, campaign_with()) == [
        'entry "We found the freight clerk in a crate at..." changed',
        'entry "Sold the cargo." added',
    ]


@pytest.mark.parametrize("name", ["Bull's Strength", "Potion of Cure Light Wounds", "Protection from Evil"])
def test_a_name_keeps_its_capitals_in_a_report(name):
    assert in_sentence(name) == name
