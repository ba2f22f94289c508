"""Table files as other programs save them."""

import csv
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))


def xlsx(name, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)


def ods_cell(cell):
    if isinstance(cell, str):
        plain = f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        return cell if cell.startswith("<") else plain
    return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'


def ods(name, rows, repeats=1):
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    spaces += ' xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    spaces += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)
    body += '<table:table-row table:number-rows-repeated="1048000">'
    body += '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    with ZipFile(name, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Guns">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )


def rows_of(name):
    if name.endswith(".xlsx"):
        headings, *rows = load_workbook(name).active.values
        return [dict(zip(headings, row, strict=True)) for row in rows]
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(name, rows):
    lines = [list(rows[0]), *([row.get(heading) for heading in rows[0]] for row in rows)]
    if name.endswith(".xlsx"):
        xlsx(name, Sheet1=lines)
    else:
        with Path(name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(lines)


def edit(name, changes, without=()):
    """The first row takes the changes."""
    first, *rest = rows_of(name)
    save(name, [{key: cell for key, cell in (first | changes).items() if key not in without}, *rest])
