import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.core.comma_lists import join_entries, split_entries


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("a, b,,c,", ["a", "b", "c"]),
        ('"Smith, Jo", npc', ["Smith, Jo", "npc"]),
        ('npc, "Smith, J', ["npc", "Smith, J"]),
        ('5" gun, 8" gun', ['5" gun', '8" gun']),
        ('"Doc" Smith, npc', ['"Doc" Smith', "npc"]),
    ],
)
def test_commas_part_entries_except_in_quotes(typed, entries):
    assert split_entries(typed) == entries


@settings(max_examples=500)
@given(st.lists(st.text('ab ,"', min_size=1, max_size=6).map(str.strip).filter(bool), max_size=4))
def test_any_entries_read_back(entries):
    assert split_entries(join_entries(entries)) == entries
