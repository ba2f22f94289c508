from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from sheets.core.blocks import Stats, Table, Tiles
from sheets.core.stat import Stat
from sheets.library.templates import starters
from sheets.systems.kinds import KINDS, SYSTEMS
from tests.formats.pdf.reading import pages_of, printed
from tests.making import record, sample, samples, sheet
from tests.strategies import records

PAPERS = pytest.mark.parametrize("paper", ["letter", "a4"])
DESIGNS = sorted(starters().keys() & KINDS.keys())
SHOWCASE = (
    *("brannoch", "sera", "orlo", "trooper-rifle", "scope-x3", "gun-truck", "mastiff", "cormorant", "moray"),
    *("hornet", "resolute", "particle-lance", "red-raiders"),
    *("voidborn", "marshal", "steady-aim", "space-sick", "mag-boots", "arc-flash", "hull-crawler", "dockside-ambush"),
    "night-shift",
)


def text_of(pages):
    return " ".join(page.text for page in pages)


@PAPERS
@pytest.mark.parametrize("id", SHOWCASE)
def test_the_paper_has_the_screens_values_and_is_legible(id, paper):
    pages, derived = printed(sample(id), paper=paper), sheet(sample(id))
    text = text_of(pages)
    for number, page in enumerate(pages, 1):
        page.check_legible()
        assert page.size == {"letter": (612, 792), "a4": (595, 842)}[paper]
        assert f"Page {number} of {len(pages)}" in page.text
        assert derived.name in page.text or (derived.is_a_roster and number > 1)
    for block in (block for band in derived.bands if band.on_paper for column in band.columns for block in column):
        if isinstance(block, Tiles):
            assert all(f"{stat.label.upper()} {stat.figure}" in text for stat in block.stats), block
        elif isinstance(block, Stats):
            assert all(f"{stat.label} {stat.figure}" in text for stat in block.stats), block
        elif isinstance(block, Table):
            for row in block.rows:
                assert " ".join(cell.figure for cell in row[1:3] if isinstance(cell, Stat)) in text, row


def test_that_is_every_kind_with_samples():
    assert {samples()[id]["kind"] for id in SHOWCASE} == {each["kind"] for each in samples().values()}


@pytest.mark.parametrize("kind", [each for each in DESIGNS if each != "fleet"])
@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_valid_record_prints_legibly(kind, data):
    for page in printed(data.draw(records(kind)), paper=data.draw(st.sampled_from(["letter", "a4"]))):
        page.check_legible()


def test_a_long_currency_leaves_room_for_its_label():
    pages = printed(sample("vex") | {"currency": "W" * 38}, paper="a4")
    for page in pages:
        page.check_legible()
    assert "Money 340" in text_of(pages)


def test_cards_share_a_page():
    [page] = printed(*map(sample, ("marksman", "carbine", "scope-x3", "tripod")))
    assert len({round(page.find(name)[0]["x0"]) for name in ("Marksman", "Carbine")}) == 2


def test_heresies_boxes():
    ammo, death_saves = 3 + 2, 3 + 3
    assert len(printed(sample("orlo"))[0].tick_boxes()) == ammo + death_saves


@PAPERS
@pytest.mark.parametrize("kind", DESIGNS)
def test_a_blank_sheet(run, kind, paper):
    pages = pages_of(run(f"print --blank {kind} --paper {paper}").out.strip())
    assert len(pages) <= 2
    for page in pages:
        page.check_legible()
    assert KINDS[kind].title in pages[0].text
    assert not any(each in text_of(pages) for each in ("Blank", "Problems", "+0 +0"))


@PAPERS
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_reference_is_one_page(run, system, paper):
    [page] = pages_of(run(f"print --reference {system} --paper {paper}").out.strip())
    page.check_legible()


def test_sixty_long_weapons_flow_onto_more_pages_under_their_heading():
    weapons = [{"name": f"Number {at} " + "superlative " * 8 + f"end{at}"} for at in range(60)]
    pages = printed(record("fighter", weapons=weapons))
    for page in pages:
        page.check_legible()
    assert all(f"end{at} " in text_of(pages) for at in range(60))
    assert "It Fighter · continued Weapons Weapon" in pages[1].text


def test_pages_of_notes_keep_their_paragraphs():
    paragraphs = [f"Start{at} " + "many words here " * 30 + f"end{at}" for at in range(70)] + ["x" * 3000]
    pages = printed(record("tank", notes="\n\n".join(paragraphs)))
    assert len(pages) > 5
    for at in range(70):
        [page] = [page for page in pages if page.find(f"Start{at}")]
        assert page.find(f"end{at}")
        assert page.find(f"Start{at}")[0]["x0"] == pytest.approx(32)
    assert text_of(pages).count("x") >= 3000


@pytest.mark.parametrize("name", ["D&D <Nova>", "<img src='x'/>", "Łódź Ωμέγα Жук", "大和 やまと 한국"])
def test_names_print_as_typed(name):
    assert name in printed(record("fighter", name=name))[0].text


def test_a_character_that_no_font_has_is_marked_and_reported(run):
    run("new fighter --name 'Ace 🛸'")
    done = run("print ace")
    assert "U+1F6F8" in done.err
    assert "Ace \ufffd" in pages_of(done.out.strip())[0].text


def test_house_rules_are_named_on_each_page_that_they_touch():
    pages = printed(sample("vex"), sample("knife"), scope="halve")
    assert ["House rules: Scopes (halve)" in page.text for page in pages] == [True, True, False]


def test_a_book_has_bookmarks(run, campaign):
    reader = PdfReader(run("print vex red-raiders").out.strip())
    vex, fleet, units = reader.outline
    assert [(each.title, reader.get_destination_page_number(each)) for each in (vex, fleet, units[1])] == [
        ("Vex", 0),
        ("Red Raiders", 2),
        ("Knife 2", 4),
    ]


def test_file_names_are_safe_and_never_overwrite_another_record(run):
    for bpv in (1, 2):
        run(f"""set {run('''new fighter --name 'A/B: "C"?' ''').out} bpv={bpv}""")
    paths = [run(f"print {id}").out.strip() for id in ("a-b-c", "a-b-c-2", "a-b-c")]
    assert [Path(each).as_posix() for each in paths] == [
        "exports/a-b-c.pdf",
        "exports/a-b-c.2.pdf",
        "exports/a-b-c.pdf",
    ]


def test_the_same_input_gives_the_same_bytes_and_a_failure_leaves_the_file(run, campaign):
    run("print vex resolute -o one.pdf")
    run("print orlo -o other.pdf")
    run("print vex resolute -o two.pdf")
    run("set home-guard units.0.count=1000 units.1.count=1000 units.2.count=1000")
    assert run("print vex home-guard -o two.pdf").status == 1
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


@PAPERS
def test_a_neg_character_takes_one_page(paper):
    assert len(printed(sample("sera"), paper=paper)) == 1
