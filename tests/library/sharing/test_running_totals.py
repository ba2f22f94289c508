"""Money, XP and quantities, changed by a player at home and by the GM."""

import pytest

from tests.formats.pdf.viewers import fill
from tests.making import write


@pytest.fixture(autouse=True)
def _both_have_her(run):
    gear = [{"name": "Torch", "quantity": 5}]
    write("ann.json", {"kind": "character", "id": "ann", "name": "Ann", "money": 500, "xp": 100, "gear": gear})
    for line in ("import ann.json", "export ann -o out.json", "import out.json --library player"):
        assert run(line).status == 0


def merged(run, here, there):
    for line in (f"set ann {here}", f"set ann {there} --library player", "export ann -o back.json --library player"):
        assert run(line).status == 0
    return run("import --merge back.json")


def totals(library):
    ann = library.get("ann")
    return [ann["money"], ann["xp"], *(each["quantity"] for each in ann["gear"])]


def test_both_changes_count(run, library):
    done = merged(run, "money+=500 xp+=10 gear.0.quantity+=2", "money-=200.5 xp+=20 gear.0.quantity-=1")
    assert "+500 here and -200.5 in the file make 799.5" in done.err
    assert totals(library) == [799.5, 130, 6]


@pytest.mark.parametrize("more", ["", "notes=Hers"])
def test_equal_changes_count_once_and_are_told(run, library, more):
    done = merged(run, "money+=100 gear.0.quantity-=1", f"money+=100 gear.0.quantity-=1 {more}")
    assert (totals(library), done.err.count("counts once")) == ([600, 100, 4], 2)
    assert "counts once" not in run("import --merge back.json").err


def test_using_more_than_there_was_is_a_conflict(run):
    assert (
        "Torch: quantity (gear.0.quantity) is 1 here and 2" in merged(run, "gear.0.quantity=1", "gear.0.quantity=2").err
    )


def test_what_both_sides_found_adds_up(run, library):
    merged(run, "gear.+.name=Arrow gear.1.quantity=10", "gear.+.name=Arrow gear.1.quantity=20")
    assert totals(library) == [500, 100, 5, 30]


def test_a_change_that_comes_by_way_of_two_players_is_not_counted_twice(run, library):
    for line in (
        "set ann money+=100 --library player",
        "export ann -o passed-on.json --library player",
        "import passed-on.json --library friend",
        "set ann money+=7 --library friend",
        "export ann -o friend.json --library friend",
    ):
        assert run(line).status == 0
    assert merged(run, "xp+=1", "money+=20").status == 0
    assert "Money (money) is 620 here and 607 in the file" in run("import --merge friend.json").err
    assert totals(library) == [620, 101, 5]

    assert run("import --merge passed-on.json").status == 0
    assert run("import --merge friend.json").status == 0
    assert totals(library) == [627, 101, 5]


def test_files_that_crossed_in_the_mail_count_once(run, library):
    for line in ("set ann money+=500", "export ann -o crossing.json"):
        run(line)
    merged(run, "xp+=1", "money-=200")
    run("import --merge crossing.json --library player")
    assert merged(run, "xp+=1", "money+=10").status == 0
    assert totals(library) == [810, 102, 5]


def test_a_pdf_that_both_libraries_took_twice_counts_once(run, library):
    run("print ann -o it.pdf")
    for written in ("300", "250"):
        fill({"money": written})
        assert run("import --merge back.pdf").status == run("import --merge back.pdf --library player").status == 0
    assert merged(run, "money+=100", "money-=10").status == 0
    assert totals(library) == [340, 100, 5]


def test_an_earlier_file_that_comes_late_counts_once(run, library):
    for line in ("set ann money-=200", "export ann -o late.json"):
        run(f"{line} --library player")
    merged(run, "xp+=1", "money-=50")
    assert run("import --merge late.json").status == 0
    assert totals(library) == [250, 101, 5]


@pytest.mark.parametrize("line", ["set ann money=1.000", "set ann money+=1.000", "do ann loot money=1.000"])
def test_a_point_that_may_set_off_thousands_is_refused_in_money(run, library, line):
    assert "ambiguous" in run(line).err
    assert run(line + "0").status == 0


@pytest.mark.parametrize("kind", ["item", "firearm", "attachment"])
def test_and_in_a_price(run, kind):
    run(f"new {kind} --name Thing")
    assert "ambiguous" in run("set thing price=2.500").err


def test_a_thing_that_both_sides_parted_with_is_told(run):
    assert "Torch has left this sheet both here and in the file" in merged(run, "gear.0= money+=1", "gear.0= xp+=1").err
    assert "has left" not in run("import --merge back.json").err


def test_a_thing_that_one_side_parted_with_is_not_told(run):
    assert "has left" not in merged(run, "gear.0=", "xp+=1").err


def test_a_pdf_is_merged_from_its_printing_by_a_player_who_had_only_a_later_export(run):
    for line in (
        "set ann money+=100",
        "print ann -o it.pdf",
        "set ann money+=20",
        "export ann -o later.json",
        "import --merge later.json --library player",
    ):
        assert run(line).status == 0
    fill({"money": "-3"})
    assert run("import --merge back.pdf --library player").status == 0
    assert run("show ann --json --library player").stats["money"] == 617


def test_a_change_that_comes_in_a_pdf_and_again_in_an_export_is_not_counted_twice(run, library):
    run("print ann -o it.pdf")
    fill({"money": "-30"}, target="first.pdf")
    fill({"money": "-30-45"}, target="second.pdf")
    for line in ("import --merge first.pdf --library player", "import --merge second.pdf"):
        assert run(line).status == 0
    assert "Money (money) is 425 here and 470 in the file" in merged(run, "xp+=1", "xp+=2").err
    assert totals(library) == [425, 101, 5]
