"""Attaches a file to each page. One attached to the document would ride along with any page cut from it."""

from collections.abc import Sequence
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, PDFZCompress
from reportlab.pdfgen.canvas import Canvas

_PRINTABLE = 4
"""Ghostscript drops an annotation that lacks this flag."""


def attach_to_pages(canvas: Canvas, files: Sequence[tuple[str, bytes]]) -> None:
    """The pages must all have been shown."""
    document: Any = canvas._doc  # type: ignore[attr-defined]
    corner = PDFArray([0, 0, 1, 1])
    no_icon = PDFStream(PDFDictionary({"Type": PDFName("XObject"), "Subtype": PDFName("Form"), "BBox": corner}), " ")
    contents: dict[bytes, Any] = {}
    for page, (name, data) in zip(document.Pages.pages, files, strict=False):
        if data not in contents:
            about = PDFDictionary({"Type": PDFName("EmbeddedFile"), "Subtype": "/application#2Fjson"})
            contents[data] = document.Reference(PDFStream(about, data, [PDFZCompress]))
        file = {"Type": PDFName("Filespec"), "F": PDFString(name), "UF": PDFString(name)}
        annotation = {
            "Type": PDFName("Annot"),
            "Subtype": PDFName("FileAttachment"),
            "Rect": corner,
            "F": _PRINTABLE,
            "AP": PDFDictionary({"N": document.Reference(no_icon)}),
            "FS": PDFDictionary(file | {"EF": PDFDictionary({"F": contents[data]})}),
        }
        page.Annots = [*(page.Annots or ()), document.Reference(PDFDictionary(annotation))]
