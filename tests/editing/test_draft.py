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


def test_when_both_change_one_field_the_other_version_is_set_aside(campaign):
    one, two = (Draft(Library(campaign.folder), campaign.get("wasp")) for _ in range(2))
    edit(one, bpv=40)
    edit(two, bpv=50)
    assert "kept as Wasp (other edit)" in two.take_notices()[0]
    assert [campaign.get(id)["bpv"] for id in ("wasp", "wasp-other-edit")] == [50, 40]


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
