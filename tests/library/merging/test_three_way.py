from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.library.history.deltas import after_steps, steps_between
from sheets.library.merging.three_way import UNKNOWN, merge

NAMES = ["Rope", "Lantern", "Biscuit", "Map", "Whistle", "Compass"]
NUMBERS = st.integers(1, 4)


def entry(name, quantity=1, weight=1):
    return {"name": name, "quantity": quantity, "weight": weight}


@st.composite
def records(draw):
    names = draw(st.lists(st.sampled_from(NAMES), unique=True))
    gear = [entry(name, draw(NUMBERS), draw(NUMBERS)) for name in names]
    return {"money": draw(NUMBERS), "notes": draw(st.sampled_from(["", "a", "b"])), "gear": gear}


@st.composite
def edited(draw, base, number, new_name):
    """With one of each entry's numbers changed, and entries removed and added."""
    gear = [each | {number: draw(NUMBERS)} for each in base["gear"] if draw(st.integers(0, 4))]
    for count in range(draw(st.integers(0, 2))):
        gear.insert(draw(st.integers(0, len(gear))), entry(f"{new_name}{count}", 50, 50))
    return base | {"gear": gear}


def merged(base, mine, theirs, side="mine"):
    conflicts = []
    return merge(base, mine, theirs, lambda each: conflicts.append(each) or getattr(each, side)), conflicts


def by_name(record):
    return {each["name"]: each for each in record["gear"]}


@given(records(), records())
def test_a_side_that_changed_nothing_or_the_same_yields(base, changed):
    assert merged(base, base, changed) == merged(base, changed, base) == merged(base, changed, changed) == (changed, [])


@settings(max_examples=300)
@given(records(), st.data())
def test_every_edit_of_both_sides_is_kept(base, data):
    mine, theirs = data.draw(edited(base, "quantity", "Zinc")), data.draw(edited(base, "weight", "Yew"))
    untouched = deepcopy([base, mine, theirs])
    result, conflicts = merged(base, mine | {"money": 9}, theirs | {"notes": "new"})
    assert (result["money"], result["notes"], [base, mine, theirs]) == (9, "new", untouched)
    old, my, their = map(by_name, (base, mine, theirs))
    expected = {name: each for name, each in (my | their).items() if name not in old}
    expected |= {name: my[name] | {"weight": their[name]["weight"]} for name in my.keys() & their.keys()}
    disputed = {name for name in old if (name in my) != (name in their) and (my | their)[name] != old[name]}
    expected |= {name: my[name] for name in disputed & my.keys()}
    assert (by_name(result), len(result["gear"]), len(conflicts)) == (expected, len(expected), len(disputed))
    for side in (my, their):
        assert [name for name in by_name(result) if name in side] == [name for name in side if name in expected]


@settings(max_examples=300)
@given(records(), records(), records())
def test_which_side_is_called_mine_changes_only_the_order(base, one, other):
    (first, conflicts), (second, mirrored) = merged(base, one, other), merged(base, other, one, "theirs")
    assert len(conflicts) == len(mirrored)
    assert first | {"gear": by_name(first)} == second | {"gear": by_name(second)}


@given(records(), records())
def test_without_a_base_every_difference_is_a_conflict(mine, theirs):
    result, conflicts = merged(UNKNOWN, mine, theirs)
    assert (result, {each.path[0] for each in conflicts}) == (mine, {key for key in mine if mine[key] != theirs[key]})


def test_a_renamed_entry_keeps_the_other_sides_edit():
    base, mine, theirs = ({"gear": [each]} for each in (entry("Rope"), entry("Silk rope"), entry("Rope", 3)))
    assert merged(base, mine, theirs) == ({"gear": [entry("Silk rope", 3)]}, [])


def test_an_entry_that_both_sides_added_comes_once():
    assert merged({"tags": ["a"]}, {"tags": ["a", "b", "c"]}, {"tags": ["b"]}) == ({"tags": ["b", "c"]}, [])


@given(records(), records())
def test_a_version_is_rebuilt_from_its_changes(old, new):
    assert after_steps(old, list(steps_between(old, new))) == new
