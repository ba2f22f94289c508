"""Tables in Markdown, HTML and pasted text. Every table and block here is an invented sample."""

import io

import pytest

from sheets.core.errors import Refusal
from sheets.formats.input_files import read_records
from sheets.formats.texts import contents_of
from tests.stat_blocks import LURKER

HEAD = "<tr><th>Name<th>Damage<th>Range"
MARKDOWN_HEAD = "| Name | Damage | Range |\n|--|--|--|\n"


def cells(text, is_a_page=False):
    return [[list(row.cells) for row in grid.rows] for grid in contents_of(text, is_a_page).grids]


@pytest.mark.parametrize(
    "written, read",
    [
        ("M16<sup>2</sup>", "M16"),
        ("M16<sup><a href='#n'>1, 2</a></sup>", "M16"),
        ("M16¹", "M16"),
        ("M16[^long]", "M16"),
        ("M16[3]", "M16"),
        ("M16^1^", "M16"),
        (r"M16\*\*", "M16"),
        ("**[M16](guns.md)**†", "M16"),
        ("[[guns/m16|M16]]", "M16"),
        ("<span style='display:none'>016</span>M16", "M16"),
        ("~~M15~~ M16", "M16"),
        ("2d6*10 or 2d4*10", "2d6*10 or 2d4*10"),
        ("1<sup>1</sup>&frasl;<sub>2</sub>", "1 1/2"),
        ("2<sup>nd</sup> model", "2nd model"),
        ("M16<br>rifle", "M16\nrifle"),
        (r"Smith &amp; Sons \| Co", "Smith & Sons | Co"),
    ],
)
def test_markup_and_marks_are_no_part_of_a_value(written, read):
    assert cells(f"{MARKDOWN_HEAD}| {written} | 2d6 | 30 |\n\n[^long]: Rare\n")[0][1] == [read, "2d6", "30"]


def test_spans_and_two_rows_of_headings():
    page = """<table><tr><th rowspan=2 colspan=2>Name<th colspan=2>Statistics<th>Range
        <tr><th>Damage<th>Weight<th>Increment
        <tr><td colspan=2>Popper<td rowspan=2>2d6<td>2<td>30
        <tr><td><td>Snub<td colspan=2>5</table>"""
    assert cells(page, True) == [
        [["Name", "Damage", "Weight", "Range Increment"], ["Popper", "2d6", "2", "30"], ["Snub", "2d6", "5", "5"]]
    ]


def test_titles_groups_repeated_headings_and_footnotes():
    page = f"""<h1>Gear</h1><h2>Armor</h2><h2>Guns</h2><table><caption>Small arms</caption>
        <tfoot><tr><td colspan=3>Prices vary.</tfoot>
        <tbody>{HEAD}<tr><th colspan=3>Handguns<tr><td>Popper<td>2d6<td>30
        {HEAD}<tr><td>Snub<td>2d4<td>10
        <tr><th>Rifles<th>Damage<th>Range<tr><td>Longshot<td>2d10<td>90
        <tr><td colspan=3><sup>1</sup> It jams.</table>"""
    (grid,) = contents_of(page, True).grids
    assert grid.titles == ["Small arms", "Guns", "Gear"]
    records = [(row.cells[0], row.group) for row in grid.rows[1:] if row.at(1)]
    assert records == [("Popper", "Handguns"), ("Snub", "Handguns"), ("Longshot", "Rifles")]
    assert "2 rows of footnotes" in grid.remarks[0]


def test_other_headings_lower_down_start_another_table():
    page = f"<table>{HEAD}<tr><td>Popper<td>2d6<td>30<tr><th>Name<th>Range<th>Damage<tr><td>Snub<td>10<td>2d4</table>"
    assert [rows[0] for rows in cells(page, True)] == [["Name", "Damage", "Range"], ["Name", "Range", "Damage"]]


def test_navigation_and_layout_tables_are_passed_over():
    table = f"<table>{HEAD}<tr><td>Popper<td>2d6<td>30</table>"
    page = f"<nav>{table}</nav><table><tr><td>Menu<td>Home<tr><td>Links<td>{table}</table>"
    assert cells(page, True) == [[["Name", "Damage", "Range"], ["Popper", "2d6", "30"]]]


def test_a_markdown_row_with_a_cell_too_many_keeps_it():
    assert cells(f"{MARKDOWN_HEAD}| Popper | Mk 2 | 2d6 | 30 |")[0][1] == ["Popper", "Mk 2", "2d6", "30"]


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_a_file_holds_blocks_and_tables(tmp_path, suffix):
    table = "<table><tr><th>Kind<th>Name<th>Damage\n\n    <tr><td>firearm<td>Popper<td>2d6\n</table>"
    block = LURKER if suffix == ".md" else "".join(f"<p>{line}</p>" for line in LURKER.splitlines())
    path = tmp_path / f"prep{suffix}"
    path.write_text(f"{block}\n\n{table}\n", encoding="utf-8")
    creature, gun = read_records(path)
    (alone,) = contents_of(LURKER).bundles[0].records
    assert (creature["name"], creature["weapons"], gun["damage"]) == (alone["name"], alone["weapons"], "2d6")
    assert "Popper" not in creature["notes"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Damage\nPopper,2d6",
        "| Name | Damage |\n|---|---|---|\n| Popper | 2d6 |",
        "# Guns\n| Name | Damage |\n| [Popper](a.md) | 2d6 |",
        "Name\tDamage¹\nPopper*\t2d6²",
        "```markdown\n| Name | Damage |\n|-|-|\n| Popper | 2d6 |\n```",
        "My guns\r\rName\tDamage\rPopper\t2d6\r",
        "---\ntags: guns\n---\nName | Damage\n--- | ---\nPopper | 2d6",
        "<meta charset='utf-8'><table><tr><td>Name<td>Damage<tr><td>Popper<td>2d6",
    ],
)
def test_pasted_text_is_told_from_itself(text):
    assert cells(text)[0][-2:] == [["Name", "Damage"], ["Popper", "2d6"]]


def test_a_pasted_cell_may_start_with_a_quote():
    text = 'Name\tNotes\nPopper\t"Betsy" to her friends\nSnub\t"Two\nlines, ""quoted"""\nLongshot\t"Open\n'
    assert [row[1] for row in cells(text)[0][1:]] == ['"Betsy" to her friends', 'Two\nlines, "quoted"', '"Open']


@pytest.mark.parametrize(
    "text, reason",
    [
        ("Dear all, hello.\nSee you.", "No stat block or table"),
        ("<html>" + "<div>" * 3_000 + f"<table>{HEAD}", "nested too deeply"),
        ("<html><table><tr>" + "<td colspan=999999999>x" * 3, "2,000 columns"),
        ("|a" * 900 + "\n" + "|-" * 900 + "\n" + "x\n" * 200, "100,000 cells"),
    ],
    ids=["prose", "nesting", "spans", "short rows"],
)
def test_what_cannot_be_read_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        contents_of(text)


def test_standard_input_is_read_as_a_paste(run, library, monkeypatch):
    text = f"# Guns\n\n{MARKDOWN_HEAD}| Popper | 2d6 | 30 |\n\n# Loot\n\n| Roll | Find |\n|-|-|\n| 1 | Dust |\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert 'Table "Loot" is left out' in run("import - --kind firearm").err
    assert library.require("popper")["range_increment"] == 30
