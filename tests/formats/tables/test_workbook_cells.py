"""What a workbook's cell shows beyond its value, and small files that would swell as they are read."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from sheets.core.errors import Refusal
from sheets.formats.input_files import open_file
from sheets.formats.tables.number_formats import with_unit_as_shown, with_unit_of_format
from sheets.library.sharing import bundle
from tests.formats.tables.making import ods, write


@pytest.mark.parametrize(
    ("value", "number_format", "read"),
    [
        (25, '0" m"', "25 m"),
        (2.46, r"#,##0.0\ \k\g;[Red]-0", "2.46 kg"),
        (25, 'General" m"', "25 m"),
        (3, '"x"0', "x3"),
        (2500, '[>=1000]0.0," km";0" m"', "2.5 km"),
        (250, '[>=1000]0.0," km";0" m"', "250 m"),
        (0.25, "0%", "25%"),
        (1250, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', 1250),
        (1250, "#,##0.00 [$€-407]", 1250),
        (1250, "0.00E+00", 1250),
        (1.5, "# ?/?", 1.5),
        (7, "General", 7),
    ],
)
def test_the_unit_in_an_xlsx_format(value, number_format, read):
    assert with_unit_of_format(value, number_format) == read


@pytest.mark.parametrize(
    ("value", "shown", "read"),
    [(2.46, "2,5 kg", "2.46 kg"), (25000, "25 km", "25 km"), (1250, "1.25E+03", 1250), (1250, "1,250", 1250)],
)
def test_the_unit_that_ods_shows(value, shown, read):
    assert with_unit_as_shown(value, shown) == read


def test_a_unit_in_a_format_is_given_on(run):
    book = Workbook()
    book.active.append(["Range", 25])
    book.active["B1"].number_format = '0" m"'
    book.save("guns.xlsx")
    cell = '<table:table-cell office:value-type="float" office:value="25"><text:p>25 m</text:p></table:table-cell>'
    ods("guns.ods", [["Range", cell]])
    for name in ("guns.xlsx", "guns.ods"):
        assert list(open_file(Path(name)).grids[0].rows[0].cells) == ["Range", "25 m"]


@pytest.mark.parametrize("name", ["_x000D_", "_x005F_x000D_", "a_x0041_x0042_"])
def test_a_name_that_looks_like_an_escape_comes_back(run, name):
    write("gun.json", f'{{"kind": "firearm", "name": "{name}"}}')
    run("import gun.json")
    run("export --kind firearm -o guns.xlsx")
    assert name in open_file(Path("guns.xlsx")).grids[0].rows[1].cells
    assert "skipped 1" in run("import guns.xlsx").err


def test_json_with_too_many_parts_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(bundle, "parse_json", None)
    with pytest.raises(Refusal, match="1,500,000 lists and objects"):
        bundle.bundle_from_json(b"[" + b"{}," * bundle.MOST_GROUPS + b"{}]", Path("many.json"))


def test_a_run_of_spaces_counts_against_the_limit(run):
    ods("guns.ods", [["Name"], ['A<text:s text:c="2000000000"/>B']])
    assert "64,000,000 characters" in run("import guns.ods --kind firearm").err


def test_a_raised_mark_in_an_inline_string_is_no_part_of_the_figure():
    book, raised = Workbook(), InlineFont(vertAlign="superscript")
    book.active["A3"] = CellRichText("30", TextBlock(raised, "1"))
    book.active["C3"] = CellRichText("2", TextBlock(raised, "nd"))
    book.save("guns.xlsx")
    assert b"inlineStr" in ZipFile("guns.xlsx").read("xl/worksheets/sheet1.xml")
    [row] = open_file(Path("guns.xlsx")).grids[0].rows
    assert (row.number, row.cells) == (3, ["30", "", "2nd"])


def test_a_raised_mark_in_a_shared_string_is_no_part_of_the_figure(run):
    raised = '<r><t>2d6</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>'
    book = Workbook()
    book.active.append(["HERE"])
    book.save("inline.xlsx")
    declared = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    with ZipFile("inline.xlsx") as inline, ZipFile("guns.xlsx", "w") as shared:
        for name in inline.namelist():
            part = inline.read(name).decode().replace('"inlineStr"><is><t>HERE</t></is>', '"s"><v>0</v>')
            shared.writestr(name, part.replace("</Types>", declared))
        shared.writestr("xl/strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{raised}</si></sst>')
    assert open_file(Path("guns.xlsx")).grids[0].rows[0].cells == ["2d6"]
