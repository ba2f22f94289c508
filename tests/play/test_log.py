import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from sheets.core.errors import Refusal
from sheets.engine.referee import Referee
from sheets.play.battles import PlayTable
from tests.making import contents


def hit(table, unit="mastiff", damage=31):
    return table.play(lambda fight: fight.do(unit, "hit", {"damage": damage}, Referee()))


@pytest.fixture
def table(run, campaign):
    run("battle start b mastiff wasp")
    return PlayTable(campaign, "b", "Ann")


def test_each_action_has_a_revision_and_an_actor(table, campaign):
    hit(table)
    hit(PlayTable(campaign, "b", "Bo"))
    table.undo()
    hit(table)
    assert [(each["revision"], each["actor"]) for each in table.actions()] == [(1, "Ann"), (4, "Ann")]


def test_the_log_is_only_added_to_and_an_action_reads_none_of_it(table, campaign):
    for _ in range(5):
        hit(table)
    before, size = contents(campaign.folder / ".log"), (campaign.folder / "battle" / "b.json").stat().st_size
    table.undo()
    table.redo()
    assert contents(campaign.folder / ".log").items() > before.items()
    for file in (campaign.folder / ".log" / "b").iterdir():
        file.write_text("damaged")
    hit(table)
    assert (len(table.actions()), (campaign.folder / "battle" / "b.json").stat().st_size) == (1, size)


def test_the_log_goes_into_the_bin_and_a_backup(run, table, campaign):
    hit(table)
    hit(table)
    table.undo()
    run("export --all -o all.json")
    run("delete b")
    assert contents(campaign.folder / ".log") == {}
    run("bin --restore b")
    run("import all.json --library other")
    for library in ("library", "other"):
        assert [run(f"battle {step} b --library {library}").status for step in ("redo", "undo", "undo", "undo")] == [
            0,
            0,
            0,
            1,
        ]


def test_an_action_brings_to_life_only_the_units_that_it_reaches(table):
    fight = table.fight()
    fight.battle["designs"][1][0].clear()
    assert list(fight.do("mastiff", "hit", {"damage": 31}, Referee()).action["states"]) == ["mastiff"]


def test_threads_that_act_at_once_lose_nothing(table):
    with ThreadPoolExecutor(4) as pool:
        revisions = sorted(each["revision"] for each in pool.map(lambda _: hit(table), range(12)))
    unit = table.fight().unit("mastiff")
    assert (revisions, unit.state.spent) == (list(range(1, 13)), {"hp": 12 * (31 - unit.figure("dr"))})


def test_a_thread_never_reads_what_another_takes_back(campaign):
    staged, read = Event(), Event()

    def write_and_fail():
        with pytest.raises(Refusal), campaign.transaction():
            campaign.update("wasp", lambda wasp: wasp | {"bpv": 99})
            staged.set()
            read.wait(30)
            raise Refusal("No.")

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write_and_fail)
        staged.wait(30)
        seen = campaign.get("wasp")["bpv"]
        read.set()
        writer.result()
    assert (seen, json.loads((campaign.folder / "fighter" / "wasp.json").read_bytes())["bpv"]) == (22, 22)
