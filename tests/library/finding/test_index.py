"""The index answers as the files would, whatever has changed since it was made."""

import json
import os
import shutil

import pytest

from sheets.core.errors import Refusal
from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.query import parse
from sheets.library.finding.search import Search, find
from sheets.library.library import Library
from sheets.library.storage.index_cache import cache_folder_of
from sheets.systems.kinds import KINDS
from tests.making import sample


@pytest.fixture
def worked_out(monkeypatch):
    """The ids of the records that searches have had to derive."""
    ids, work_out = [], FigureFinder.work_out
    monkeypatch.setattr(FigureFinder, "work_out", lambda self, each: ids.append(each) or work_out(self, each))
    return ids


def figures(library, name):
    """As a new run of the program finds them."""
    hits = find(Library(library.folder), parse(f"sort:{name}"), lambda _: None)[1]
    return {hit.summary.id: hit.figures[0].text for hit in hits if hit.figures[0]}


def edit_by_hand(library, kind, record_id, **fields):
    """As a sync tool does, it leaves the file's date as it was."""
    file = library.folder / kind / f"{record_id}.json"
    before = file.stat()
    file.write_text(json.dumps(json.loads(file.read_bytes()) | fields))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def settled(campaign):
    """Its files are old enough for their stamps to be trusted."""
    for file in campaign.folder.glob("*/*.json"):
        os.utime(file, (1e9, 1e9))
    return campaign


def test_a_warm_search_by_any_main_figure_derives_nothing(settled, worked_out):
    cold = figures(settled, "ac")
    worked_out.clear()
    assert figures(settled, "ac") == cold and cold["vex"] == "17"
    assert all(figures(settled, name) for kind in KINDS.values() for name in kind.main_figures if name != "price")
    assert worked_out == []


def test_an_edit_to_a_gun_moves_its_holders_and_derives_only_them(settled, worked_out):
    assert "9d9" not in figures(settled, "damage")["vex"]
    worked_out.clear()
    edit_by_hand(settled, "firearm", "marksman", damage="9d9")
    hits = find(Library(settled.folder), parse("damage=9d9"), pytest.fail)[1]
    assert {"vex", "marksman"} <= {hit.summary.id for hit in hits}
    assert "vex" in worked_out and "wasp" not in worked_out


def test_an_edit_to_a_part_of_a_part_reaches_the_holder(settled):
    before = figures(settled, "weight")["marksman"]
    settled.update("scope-x3", lambda scope: scope | {"weight": scope["weight"] + 50})
    assert float(figures(settled, "weight")["marksman"]) == float(before) + 50


def test_a_part_that_goes_and_comes_back_moves_the_figure_both_ways(settled):
    before, file = figures(settled, "tpv")["home-guard"], settled.folder / "fighter" / "wasp.json"
    written = file.read_bytes()
    for damage in (file.unlink, lambda: file.write_text("{")):
        damage()
        assert figures(settled, "tpv")["home-guard"] != before
        file.write_bytes(written)
        assert figures(settled, "tpv")["home-guard"] == before


def test_a_house_rule_moves_figures(settled, run):
    before = figures(settled, "thrust.rear")
    assert run("new house_rules").status == run("set house-rules thrust_rounding=nearest").status == 0
    after = figures(settled, "thrust.rear")
    assert after != before
    assert after["knife"] == str(run("show knife --json").stats["thrust.rear"])


def test_another_version_of_the_program_starts_afresh(settled, worked_out, monkeypatch):
    figures(settled, "ac")
    worked_out.clear()
    monkeypatch.setattr("sheets.library.storage.index_cache.program_stamp", lambda: "edited")
    assert figures(settled, "ac")["vex"] == "17"
    assert len(worked_out) == len(settled.listing().summaries)


def test_a_figure_outside_the_index_is_worked_out_again_after_an_edit(settled):
    finder = FigureFinder(settled)

    def found():
        settled.listing()
        return [hit.summary.id for hit in Search(parse("kind:character money=7"), finder).finished()]

    assert found() == []
    settled.update("vex", lambda vex: vex | {"money": 7})
    assert found() == ["vex"]


def test_a_file_that_is_changed_on_disk_is_validated_again(settled):
    settled.listing()
    edit_by_hand(settled, "fighter", "wasp", bpv=-5)
    again = Library(settled.folder)
    assert "bpv" in again.listing().faults[0] and not again.named("Wasp", ["fighter"])
    with pytest.raises(Refusal, match="bpv"):
        again.get("wasp")


def test_a_record_that_would_not_open_is_not_saved(library):
    with pytest.raises(Refusal, match="bpv"):
        library.save(sample("wasp") | {"bpv": -5})
    assert library.is_empty and library.listing().summaries == []


def test_lookups_see_a_transaction_and_forget_one_that_fails(campaign):
    with pytest.raises(ZeroDivisionError), campaign.transaction():
        campaign.update("vex", lambda vex: vex | {"name": "Vix", "firearms": []})
        assert [each.id for each in campaign.named("VIX", ["character"])] == ["vex"]
        assert "vex" not in [each.id for each in campaign.users_of("marksman")]
        raise ZeroDivisionError
    assert campaign.named("vix", ["character"]) == []
    assert "vex" in [each.id for each in campaign.users_of("marksman")]


@pytest.mark.parametrize("damage", ["", "[]", "{", "null"])
def test_a_damaged_cache_is_made_again(settled, damage):
    before = figures(settled, "ac")
    for file in cache_folder_of(settled.folder).iterdir():
        file.write_text(damage)
    assert figures(settled, "ac") == before


def test_it_works_where_no_cache_can_be_written(settled):
    shutil.rmtree(cache := cache_folder_of(settled.folder), ignore_errors=True)
    cache.parent.mkdir(parents=True, exist_ok=True)
    cache.write_text("A file is in the way.")
    assert figures(settled, "ac")["vex"] == "17"
