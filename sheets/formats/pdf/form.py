"""Lays form fields over the page. They have no border or ground of their own, so they print as the page does."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFObject, PDFStream, PDFString, xObjectName
from reportlab.pdfgen.canvas import Canvas

from sheets.formats.pdf.field_names import JOTTING, FieldName, sheet_tag

_MULTILINE = 4096
_TYPING_FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


class Widget(NamedTuple):
    page: int
    owner: str | int
    name: FieldName
    corners: tuple[float, float, float, float]
    value: str | bool
    """A tick box has a bool."""
    size: float


class _Written(PDFObject):
    """An object that is already in PDF syntax. ReportLab's own dictionaries are too slow for so many."""

    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, _document: object) -> bytes:
        return self._text.encode("latin-1")


class Form:
    def __init__(self) -> None:
        self.page = 0
        self.owner: str | int | None = None
        """Whose sheet is being drawn. With None, it gets no fields."""
        self._widgets: list[Widget] = []
        self._uses: Counter[tuple[str | int, FieldName]] = Counter()

    def add(self, name: FieldName, corners: tuple[float, float, float, float], value: str | bool, size: float) -> None:
        """Viewers keep fields of one name in step, so a name that is taken is numbered."""
        assert self.owner is not None
        if name.sort in ("box", "track") and (self.owner, name) in self._uses:
            name = JOTTING
        earlier = self._uses[self.owner, name]
        self._uses[self.owner, name] += 1
        if earlier:
            name = FieldName("running" if name.sort == "current" else name.sort, name.key, earlier)
        self._widgets.append(Widget(self.page, self.owner, name, corners, value, size))

    def write(self, canvas: Canvas, printing: str, draw_value: Callable[[Widget], object]) -> None:
        """The pages must all have been shown.

        The fields are flat, with dots in their names, and each names its page. Under shared parents, or with no
        page, `pdfseparate` would copy every record's fields into each page that it cuts out.
        """
        if not self._widgets:
            return
        document: Any = canvas._doc  # type: ignore[attr-defined]

        def refer(thing: object) -> str:
            return str(document.Reference(thing).format(document).decode())

        pages = document.Pages.pages
        page_refs = [refer(page) for page in pages]
        tags = {owner: sheet_tag(printing, owner) for owner in {each.owner for each in self._widgets}}
        ticks = refer(
            _Written(
                f"<</N<</Yes {refer(_look('1.3 w 0 G 0 0 m 10 10 l 0 10 m 10 0 l S'))}/Off {refer(_look(' '))}>>>>"
            )
        )
        fields = []
        on_pages: list[list[object]] = [[] for _ in pages]
        for at, widget in enumerate(self._widgets):
            if isinstance(widget.value, bool):
                state = "/Yes" if widget.value else "/Off"
                own = f"/FT/Btn/V{state}/DV{state}/AS{state}/AP {ticks}/MK<</CA(8)>>"
            else:
                own = _text_entries(widget)
                if widget.value:
                    canvas.beginForm(f"value{at}", *widget.corners)  # type: ignore[arg-type]
                    draw_value(widget)
                    canvas.endForm()
                    own += f"/AP<</N {refer(document.idToObject[xObjectName(f'value{at}')])}>>"
            rect, name = "{:.1f} {:.1f} {:.1f} {:.1f}".format(*widget.corners), widget.name.on(tags[widget.owner])
            common = f"/Type/Annot/Subtype/Widget/F 4/P {page_refs[widget.page]}/Rect[{rect}]/T{_string(name)}"
            fields.append(document.Reference(_Written(f"<<{common}{own}>>")))
            on_pages[widget.page].append(fields[-1])
        for page, own_fields in zip(pages, on_pages, strict=True):
            page.Annots = [*(page.Annots or ()), *own_fields]
        resources = _Written(f"<</Font<</Helv {refer(_Written(_TYPING_FONT))}>>>>")
        form = {"Fields": PDFArray(fields), "DR": resources, "DA": PDFString("/Helv 9 Tf 0 g")}
        document.Catalog.AcroForm = document.Reference(PDFDictionary(form))


def _text_entries(widget: Widget) -> str:
    is_notes, value = widget.name.sort == "notes", _string(str(widget.value))
    about = _string("Notes from play" if is_notes else widget.name.key.replace("_", " ").replace(".", " "))
    layout = f"/Ff {_MULTILINE}" if is_notes else "/Q 1"
    return f"/FT/Tx/V{value}/DV{value}/TU{about}/DA(/Helv {widget.size:g} Tf 0 g){layout}"


def _look(drawing: str) -> PDFStream:
    """A viewer stretches it to fit each box."""
    about = {"Type": PDFName("XObject"), "Subtype": PDFName("Form"), "BBox": PDFArray([0, 0, 10, 10])}
    return PDFStream(PDFDictionary(about), drawing)


def _string(text: str) -> str:
    is_plain = text.isascii() and not any(each in text for each in "()\\\r")
    return f"({text})" if is_plain else f"<feff{text.encode('utf-16-be').hex()}>"
