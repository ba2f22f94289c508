from contextlib import nullcontext

import pytest

from sheets.core.errors import Refusal
from sheets.editing.draft import Draft
from sheets.library.library import Library


def edit(draft, group=None, **fields):
    draft.replace(draft.record | fields, group=group)


def test_edits_of_one_group_undo_together(campaign):
    draft = Draft(campaign, campaign.get("wasp"))
    for bpv in (1, 15, 150):
        edit(draft, "digits", bpv=bpv)
    edit(draft, drive=3)
    seen = []
    for step in (draft.undo, draft.undo, draft.undo, draft.redo):
        step()
        seen.append((campaign.get("wasp")["bpv"], campaign.get("wasp")["drive"]))
    assert seen == [(150, 18), (22, 18), (22, 18), (150, 18)]


def test_two_editors_keep_each_others_work_even_through_undo(campaign):
    one, two = (Draft(Library(campaign.folder), campaign.get("wasp")) for _ in range(2))
    edit(one, bpv=40)
    edit(two, drive=5)
    assert "Both sets of edits are kept" in two.take_notices()[0]
    two.undo()
    assert (campaign.get("wasp")["bpv"], campaign.get("wasp")["drive"]) == (40, 18)


def test_when_both_change_one_field_the_later_stands_and_both_are_told(campaign):
    one, two = (Draft(Library(campaign.folder), campaign.get("wasp")) for _ in range(2))
    ids = campaign.list_ids(["fighter"])
    edit(one, bpv=40)
    edit(two, bpv=50)
    one.catch_up()
    assert "Your edit stands" in two.take_notices()[0]
    assert "That later edit stands" in one.take_notices()[0]
    assert (campaign.get("wasp")["bpv"], campaign.history.of("wasp")[0].record["bpv"]) == (50, 40)
    assert campaign.list_ids(["fighter"]) == ids
    two.undo()
    assert campaign.get("wasp")["bpv"] == 40


def test_undo_leaves_a_later_value_and_goes_on_to_the_edit_before(run, campaign):
    draft = Draft(campaign, campaign.get("wasp"))
    edit(draft, drive=3)
    edit(draft, bpv=40)
    run("set wasp bpv=50")
    with pytest.raises(Refusal, match="BPV has been changed again"):
        draft.undo()
    draft.undo()
    assert (campaign.get("wasp")["bpv"], campaign.get("wasp")["drive"]) == (50, 18)


def test_an_edit_that_changed_nothing_is_not_undone(run, campaign):
    draft = Draft(campaign, campaign.get("wasp"))
    run("set wasp bpv=40")
    edit(draft, bpv=40)
    assert (draft.undo(), draft.redo(), campaign.get("wasp")["bpv"]) == (None, None, 40)


@pytest.mark.parametrize(
    ("mine", "theirs", "undone"),
    [
        ("ac", "xacy", "xabcy"),
        ("cba", "cxba", "axbc"),
        ("abcd", "bcd", "bc"),
        ("abcd", "abc", None),
        ("cba", "bca", None),
        ("ac", "acb", None),
    ],
)
def test_undo_in_a_list_keeps_what_was_done_to_it_since(campaign, mine, theirs, undone):
    draft = Draft(campaign, campaign.update("wasp", lambda wasp: wasp | {"tags": list("abc")}))
    edit(draft, tags=list(mine))
    campaign.update("wasp", lambda wasp: wasp | {"tags": list(theirs)})
    with nullcontext() if undone else pytest.raises(Refusal):
        draft.undo()
    assert campaign.get("wasp")["tags"] == list(undone or theirs)


def test_entries_added_on_both_sides_are_all_kept(campaign):
    one, two = (Draft(Library(campaign.folder), campaign.get("wasp")) for _ in range(2))
    edit(one, tags=["sample", "a"])
    edit(two, tags=["sample", "b"])
    assert campaign.get("wasp")["tags"] == ["sample", "a", "b"]


def test_an_edit_puts_back_a_record_that_was_deleted_outside(campaign):
    draft = Draft(campaign, campaign.get("wasp"))
    campaign.delete("wasp")
    edit(draft, bpv=40)
    assert campaign.get("wasp")["bpv"] == 40


def test_a_clash_in_the_middle_of_a_group_of_edits_is_told_to_the_other_editor(campaign):
    one, two = (Draft(Library(campaign.folder), campaign.get("wasp")) for _ in range(2))
    edit(one, drive=5)
    edit(two, "sitting", bpv=40)
    two.apply([(two.as_last_edited, two.as_last_edited | {"drive": 3})], group="sitting")
    one.catch_up()
    assert "That later edit stands" in one.take_notices()[0]
