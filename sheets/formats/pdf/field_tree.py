"""A PDF keeps a name such as `s1.current.hp` as a field `hp`, whose parent is `current`, whose parent is `s1`."""

from collections.abc import Callable
from dataclasses import dataclass, field

from reportlab.pdfbase.pdfdoc import PDFObject


class Written(PDFObject):
    """An object that is already in PDF syntax. ReportLab's own dictionaries are too slow for so many fields."""

    def __init__(self, text: str) -> None:
        self.text = text

    def format(self, _document: object) -> bytes:
        return self.text.encode("latin-1")


@dataclass
class _Parent:
    written: Written
    reference: str
    entries: str
    kids: list[str] = field(default_factory=list)


class FieldTree:
    """The fields of one page. Each page has its own tree, so one that is cut out takes no other page's entries."""

    def __init__(self, refer: Callable[[object], str], page: object) -> None:
        self._refer = refer
        self._parents: dict[str, _Parent] = {}
        self._roots: list[str] = []
        self._on_its_page = f"/Type/Annot/P {refer(page)}"

    def add(self, full_name: str, entries: str) -> str:
        """Gives the reference to the new widget. Its mapping name is the full one, in case a tool drops its parents."""
        names = f"{self._place(full_name)}/TM{pdf_string(full_name)}"
        return self._put(full_name, Written(f"<</Type/Annot/Subtype/Widget{names}{entries}>>"))

    def finish(self) -> list[str]:
        """Gives the references to the roots."""
        for parent in self._parents.values():
            parent.written.text = f"<<{parent.entries}/Kids[{' '.join(parent.kids)}]>>"
        return self._roots

    def _place(self, full_name: str) -> str:
        """`pdfseparate` copies a root to every page that it cuts out, unless the root names its page as annotations do.

        Nothing below a root may name the page, or the tool would follow that to all the other pages.
        """
        above, _, own = full_name.rpartition(".")
        link = f"/Parent {self._parent(above).reference}" if above else self._on_its_page
        return f"/T{pdf_string(own)}{link}"

    def _parent(self, full_name: str) -> _Parent:
        if full_name not in self._parents:
            written, entries = Written(""), self._place(full_name)
            self._parents[full_name] = _Parent(written, self._put(full_name, written), entries)
        return self._parents[full_name]

    def _put(self, full_name: str, written: Written) -> str:
        above, reference = full_name.rpartition(".")[0], self._refer(written)
        (self._parents[above].kids if above else self._roots).append(reference)
        return reference


def pdf_string(text: str) -> str:
    is_plain = text.isascii() and not any(each in text for each in "()\\\r")
    return f"({text})" if is_plain else f"<feff{text.encode('utf-16-be').hex()}>"
