from datetime import UTC, datetime, timedelta

from sheets.editing.draft import Draft
from sheets.library.history import versions as history
from tests.making import contents, sample


def test_versions_are_listed_and_restored(run, campaign):
    for bpv in range(100, 130):
        campaign.update("wasp", lambda wasp, bpv=bpv: wasp | {"bpv": bpv})
    lines = run("history wasp").out.splitlines()
    assert (len(lines), "BPV 129→128" in lines[0]) == (30, True)
    run(f"history wasp --restore {lines[3].split()[0]}")
    assert campaign.get("wasp")["bpv"] == 125
    assert "BPV 125→129" in run("history wasp").out.splitlines()[0]


def test_history_names_the_field_that_differs(run, campaign):
    run("set knife sections.rear.engines=60")
    assert "rear engines 60→70" in run("history knife").out


def test_notes_written_and_cleared_in_one_sitting_can_be_restored(campaign):
    draft = Draft(campaign, campaign.get("wasp"))
    for notes, sitting in (("S", 1), ("Saga", 1), ("", 2)):
        draft.replace(draft.record | {"notes": notes}, group=sitting)
    assert [each.record["notes"] for each in campaign.history.of("wasp")] == ["Saga", sample("wasp")["notes"]]


def test_every_version_stays_for_30_days_and_then_one_a_week(library, monkeypatch):
    start = datetime(2030, 1, 7, tzinfo=UTC)
    library.save(sample("wasp", {"bpv": 0}))
    for day in range(100):
        monkeypatch.setattr(history, "_now", lambda day=day: start + timedelta(day))
        library.update("wasp", lambda wasp: wasp | {"bpv": wasp["bpv"] + 1})
    days = sorted(each.record["bpv"] for each in library.history.of("wasp"))
    assert days == [*range(0, 63, 7), *range(63, 100)]


def test_an_edit_costs_little_room(library):
    """10,000 must fit in 20 MB."""
    library.save(sample("vex", {"notes": "A long story. " * 2000}))
    for money in range(400):
        library.history.keep(sample("vex", {"money": money, "notes": "A long story. " * 2000 + str(money)}))
    assert sum(map(len, contents(library.folder / ".history").values())) < 400 * 500
    assert library.history.of("vex")[0].record["notes"].endswith(" 399")


def test_a_damaged_line_hides_no_earlier_version_and_stops_no_save(run, campaign):
    for bpv in (1, 2, 3):
        run(f"set wasp bpv={bpv}")
    [file] = (campaign.folder / ".history" / "wasp").iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    run("set wasp bpv=4")
    assert [each.record["bpv"] for each in campaign.history.of("wasp")] == [3, 1, 22]


def test_only_an_exact_copy_leaves_the_bin_when_a_record_comes_back(campaign):
    wasp = campaign.get("wasp")
    campaign.delete("wasp")
    campaign.bin.drop(wasp | {"bpv": 1})
    assert [each.record for each in campaign.bin.contents()] == [wasp]
