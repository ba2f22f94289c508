import pytest

from sheets.systems.d20.capital.hull import COMPONENTS, SECTIONS
from tests.formats.pdf.reading import printed
from tests.making import record, sample

PAPERS = pytest.mark.parametrize("paper", ["letter", "a4"])


@PAPERS
def test_a_capital_ship_is_one_page_drawn_as_its_sections(paper):
    [page] = printed(sample("resolute"), paper=paper)
    page.check_legible()
    bars = {name: page.find(f"{name} Power")[0] for name in ("Front", "Front left", "Front right", "Rear left", "Rear")}
    [center] = page.find("Center BRIDGE")
    assert page.find("FRONT")[0]["top"] < bars["Front"]["top"] < bars["Front left"]["top"] < center["top"]
    assert center["top"] < bars["Rear left"]["top"] < bars["Rear"]["top"]
    assert bars["Front left"]["x0"] < center["x0"] < bars["Front right"]["x0"]
    assert (
        "Armor 30 1 Shields 10 2 Engines 0 3 Sensors 50 4 Non-military 0 5 Life support 2 Crew 20 6 Ordnance 20"
        in page.text
    )
    for air, crew in zip(page.find("5 Life support"), page.find("Crew"), strict=True):
        assert 0 < crew["top"] - air["top"] < 14


def test_small_amounts_get_a_box_a_ton():
    knife = sample("knife")
    amounts = [knife["sections"][name][part] for name in SECTIONS for part in (*COMPONENTS, "crew")]
    weapons, statuses = 3, 2
    assert len(printed(knife)[0].tick_boxes()) == sum(each for each in amounts if each <= 10) + weapons + statuses


@PAPERS
def test_a_quarter_million_tons_print_as_neatly(paper):
    def grown(section):
        return section | {part: section[part] * 313 for part in (*COMPONENTS, "crew")}

    sections = {name: grown(section) for name, section in sample("resolute")["sections"].items()}
    [page] = printed(sample("resolute", {"sections": sections}), paper=paper)
    page.check_legible()
    assert "Engines 46,950" in page.text


def test_a_fleet_prints_its_roster_then_a_labelled_sheet_for_each_unit():
    roster, ship, *small = printed(sample("home-guard"))
    assert "Blue Wasp (Fighter) 3 30 90" in roster.text
    assert "Resolute Cruiser · Home Guard" in ship.text
    assert len(small) < 5
    for name in ("Blue 1", "Blue 2", "Blue 3", "Blue Leader", "Hornet"):
        assert sum(len(page.find(name)) for page in small) == 1


def test_a_track_has_a_box_for_each_hit_and_its_marks_in_their_boxes():
    [page] = printed(sample("kestrel"))
    assert "1 2 3 Drv12 4 5 DR0 6 7 * 8 Drv6 9 10 * 11 12 A mark" in page.text


def test_an_illegal_draft_prints_with_its_problems():
    text = " ".join(page.text for page in printed(record("capital_ship")))
    assert "not legal" in text
    assert "The ship has no bridge" in text
