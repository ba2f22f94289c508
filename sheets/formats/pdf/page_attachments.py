"""Attaches a file to each page. A file that was attached to the document would go with any page cut from it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress
from reportlab.pdfgen.canvas import Canvas

from sheets.formats.pdf.field_names import PRINTED_VALUES

_PRINTABLE = 4
"""Ghostscript drops an annotation that lacks this flag."""


def attach_to_pages(canvas: Canvas, files: Sequence[tuple[str, bytes]], printed: Mapping[int, dict[str, str]]) -> None:
    """The pages must all have been shown. `printed` has what the form fields on each one hold."""
    document: Any = canvas._doc  # type: ignore[attr-defined]
    corner = PDFArray([0, 0, 1, 1])
    no_icon = PDFStream(PDFDictionary({"Type": PDFName("XObject"), "Subtype": PDFName("Form"), "BBox": corner}), " ")
    contents: dict[bytes, Any] = {}
    for at, (page, (name, data)) in enumerate(zip(document.Pages.pages, files, strict=False)):
        if data not in contents:
            about = PDFDictionary({"Type": PDFName("EmbeddedFile"), "Subtype": "/application#2Fjson"})
            contents[data] = document.Reference(PDFStream(about, data, [PDFZCompress]))
        file = {"Type": PDFName("Filespec"), "F": PDFString(name), "UF": PDFString(name)}
        file[PRINTED_VALUES] = PDFString(json.dumps(printed.get(at, {})))
        annotation = {
            "Type": PDFName("Annot"),
            "Subtype": PDFName("FileAttachment"),
            "Rect": corner,
            "F": _PRINTABLE,
            "AP": PDFDictionary({"N": document.Reference(no_icon)}),
            "FS": PDFDictionary(file | {"EF": PDFDictionary({"F": contents[data]})}),
        }
        page.Annots = [*(page.Annots or ()), document.Reference(PDFDictionary(annotation))]
