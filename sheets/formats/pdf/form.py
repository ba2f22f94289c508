"""Lays form fields over the page. They have no border or background, so they print as the page does."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString, xObjectName
from reportlab.pdfgen.canvas import Canvas

from sheets.formats.pdf.field_names import JOTTING, TICK, FieldName, sheet_tag
from sheets.formats.pdf.field_tree import FieldTree, Written, pdf_string

_MULTILINE = 4096
_CROSS = "0 G 0 0 m 10 10 l 0 10 m 10 0 l S"
_WIDEST_SMALL_BOX = 10
"""A cross is stretched to its box, so a larger box needs a finer line, or its label cannot be read."""
_TYPING_FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


class PdfField(NamedTuple):
    page: int
    owner: str | int
    name: FieldName
    corners: tuple[float, float, float, float]
    value: str | bool
    """A tick box has a bool."""
    size: float


class PdfForm:
    def __init__(self) -> None:
        self.page = 0
        self.owner: str | int | None = None
        """Whose sheet is being drawn. While it is None, the sheet gets no form fields."""
        self._widgets: list[PdfField] = []
        self._uses: Counter[tuple[str | int, FieldName]] = Counter()

    def add(self, name: FieldName, corners: tuple[float, float, float, float], value: str | bool, size: float) -> None:
        """Viewers keep fields of one name in step, so a name that is taken is numbered."""
        assert self.owner is not None
        if name.sort in ("box", "track") and (self.owner, name) in self._uses:
            name = JOTTING
        earlier = self._uses[self.owner, name]
        self._uses[self.owner, name] += 1
        if earlier and name.sort == "current":
            # Were a figure printed twice, changing one of them would leave the sheet with two.
            name, value = FieldName("running", name.key, earlier), ""
        elif earlier:
            name = name._replace(number=earlier)
        self._widgets.append(PdfField(self.page, self.owner, name, corners, value, size))

    def printed_values(self, printing: str) -> dict[int, dict[str, str]]:
        """By page and full name, the fields with something in them. An import takes only what differs from these."""
        pages: dict[int, dict[str, str]] = defaultdict(dict)
        for widget in (each for each in self._widgets if each.value):
            value = TICK if widget.value is True else str(widget.value).strip()
            pages[widget.page][widget.name.on(sheet_tag(printing, widget.owner))] = value
        return pages

    def write(self, canvas: Canvas, printing: str, draw_value: Callable[[PdfField], object]) -> None:
        """The pages must all have been shown."""
        if not self._widgets:
            return
        document: Any = canvas._doc  # type: ignore[attr-defined]

        def refer(thing: object) -> str:
            return str(document.Reference(thing).format(document).decode())

        pages = document.Pages.pages
        trees = [FieldTree(refer, page) for page in pages]
        tags = {owner: sheet_tag(printing, owner) for owner in {each.owner for each in self._widgets}}
        empty = refer(_look(" "))
        small_tick, large_tick = (
            refer(Written(f"<</N<</Yes {refer(_look(f'{width} w {_CROSS}'))}/Off {empty}>>>>")) for width in (1.3, 0.4)
        )
        on_pages: list[list[object]] = [[] for _ in pages]
        for at, widget in enumerate(self._widgets):
            if isinstance(widget.value, bool):
                state = "/Yes" if widget.value else "/Off"
                ticks = large_tick if widget.corners[2] - widget.corners[0] > _WIDEST_SMALL_BOX else small_tick
                own = f"/FT/Btn/V{state}/DV{state}/AS{state}/AP {ticks}/MK<</CA(8)>>"
            else:
                own = _text_entries(widget)
                if widget.value:
                    canvas.beginForm(f"value{at}", *widget.corners)  # type: ignore[arg-type]
                    draw_value(widget)
                    canvas.endForm()
                    own += f"/AP<</N {refer(document.idToObject[xObjectName(f'value{at}')])}>>"
            rect = "{:.1f} {:.1f} {:.1f} {:.1f}".format(*widget.corners)
            reference = trees[widget.page].add(widget.name.on(tags[widget.owner]), f"/F 4/Rect[{rect}]{own}")
            on_pages[widget.page].append(Written(reference))
        for page, own_fields in zip(pages, on_pages, strict=True):
            page.Annots = [*(page.Annots or ()), *own_fields]
        resources = Written(f"<</Font<</Helv {refer(Written(_TYPING_FONT))}>>>>")
        roots = [Written(root) for tree in trees for root in tree.finish()]
        form = {"Fields": PDFArray(roots), "DR": resources, "DA": PDFString("/Helv 9 Tf 0 g")}
        document.Catalog.AcroForm = document.Reference(PDFDictionary(form))


def _text_entries(widget: PdfField) -> str:
    is_notes, value = widget.name.sort == "notes", pdf_string(str(widget.value))
    about = pdf_string("Notes from play" if is_notes else widget.name.key.replace("_", " ").replace(".", " "))
    layout = f"/Ff {_MULTILINE}" if is_notes else "/Q 1"
    return f"/FT/Tx/V{value}/DV{value}/TU{about}/DA(/Helv {widget.size:g} Tf 0 g){layout}"


def _look(drawing: str) -> PDFStream:
    """The drawing in a tick box. A PDF viewer stretches it to fit each box."""
    about = {"Type": PDFName("XObject"), "Subtype": PDFName("Form"), "BBox": PDFArray([0, 0, 10, 10])}
    return PDFStream(PDFDictionary(about), drawing)
