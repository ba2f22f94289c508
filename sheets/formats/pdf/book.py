"""Deals sheets onto numbered, bookmarked pages."""

import io
from collections import deque
from collections.abc import Iterator, Sequence

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from sheets.core.blocks import Text
from sheets.core.sheet import Sheet
from sheets.formats.pdf.attached_records import CREATOR
from sheets.formats.pdf.field_names import FieldName
from sheets.formats.pdf.fonts import body_font, text_width
from sheets.formats.pdf.layout import (
    GAP,
    LaidBand,
    lay_out_bands,
    masthead,
    reminders_of,
    ruled_lines,
    without_reminders,
)
from sheets.formats.pdf.line_breaks import wrap_plain
from sheets.formats.pdf.page_attachments import attach_to_pages
from sheets.formats.pdf.pen import DARK, HAIR, LABEL, MID, Pen
from sheets.formats.pdf.print_date import day_of_printing
from sheets.formats.pdf.strips import Strip

rl_config.useA85 = 0  # Only makes the file larger and slower to write.

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 32.0
_VERSION = (1, 7)
"""This is the first version of PDF that has Unicode names for attached files."""
_FOOTER = 12.0
_CUT_GAP = 16.0
_ROOM_FOR_NOTES = 49.0
_CARD_PADDING = 8.0
_CARD_GAP = 10.0
_IMPORTABLE = "This PDF can be imported into sheets · "


class Book:
    def __init__(self, title: str, paper: str) -> None:
        page_width, page_height = PAPERS[paper]
        self._file = io.BytesIO()
        day, font = day_of_printing(), body_font()
        self._canvas = Canvas(self._file, PAPERS[paper], invariant=True, initialFontName=font, pdfVersion=_VERSION)  # type: ignore[arg-type]
        self._canvas.setDateFormatter(lambda *_: f"D:{day:%Y%m%d}000000")
        self._notes_field = FieldName("notes", f"{day}.play_notes")
        self._canvas.setTitle(title)
        self._canvas.setCreator(CREATOR)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self.pen = Pen(self._canvas, page_height)
        self._page_height = page_height
        self._width = page_width - 2 * MARGIN
        self._bottom = page_height - MARGIN - _FOOTER
        self._y = MARGIN
        self._house_rules: list[list[str]] = []
        """For each page so far, the house rules that affect its sheets."""
        self._page_is_shared = False
        self._sheet_has_lines = False
        self._bookmarks = 0
        self._owners: set[str] = set()
        self._reminders_on_page: list[Text] = []
        self._card_tops = [MARGIN, MARGIN]

    @property
    def page_count(self) -> int:
        return len(self._house_rules)

    def add(self, sheet: Sheet, depth: int = 0, owner: str | None = None) -> range:
        """Adds the sheet, and gives the pages that it is on, counted from 0.

        With no `owner` it has no form fields. With a record's id they are that record's, and with "" no one's.
        """
        is_new_owner = owner is None or (owner and owner not in self._owners)
        self.pen.form.owner = owner if is_new_owner else self._bookmarks
        self._owners.add(owner or "")
        if sheet.size == "card" and self._add_card(sheet, depth):
            return range(self.page_count - 1, self.page_count)
        head = masthead(sheet, self._width)
        may_share = sheet.size != "page" and self._page_is_shared
        bands = lay_out_bands(without_reminders(sheet, self._reminders_on_page), self._width) if may_share else []
        if may_share and self._y + _CUT_GAP + head.height + sum(GAP + each.height for each in bands) <= self._bottom:
            cut = self._y + _CUT_GAP / 2
            self.pen.line((MARGIN, cut), (MARGIN + self._width, cut), HAIR, MID, dashed=True)
            self._y += _CUT_GAP
        else:
            self._turn_page()
            bands = lay_out_bands(sheet, self._width, self._bottom - MARGIN - head.height)
        first = self.page_count - 1
        self._begin(sheet, depth, self._y)
        self._y = self._place(head, MARGIN, self._y)
        for band in bands:
            self._flow(band, sheet)
        self._page_is_shared = sheet.size != "page"
        self._reminders_on_page += reminders_of(sheet) if first == self.page_count - 1 else []
        self._rule_the_rest(sheet)
        self._card_tops = [self._y + _CUT_GAP] * 2
        return range(first, self.page_count)

    def finish(self, files: Sequence[tuple[str, bytes]] = (), printing: str = "") -> bytes:
        """`files` has a name and contents for each page, or is empty."""
        self._canvas.showPage()
        attach_to_pages(self._canvas, files, self.pen.form.printed_values(printing))
        self.pen.form.write(self._canvas, printing, self.pen.value_of)
        # The footers are drawn last, as forms, since only now is the page count known.
        for number, house_rules in enumerate(self._house_rules, 1):
            self._canvas.beginForm(f"footer{number}")
            baseline = self._bottom + _FOOTER - 2
            count = f"{_IMPORTABLE if files else ''}Page {number} of {self.page_count}"
            self.pen.text(MARGIN + self._width, baseline, count, LABEL, align="right", gray=DARK)
            note = f"House rules: {', '.join(house_rules)}" if house_rules else ""
            for at, line in enumerate(wrap_plain(note, self._width - text_width(count, LABEL) - _CUT_GAP, LABEL)):
                self.pen.text(MARGIN, baseline + 8 * at, line, LABEL, gray=DARK)
            self._canvas.endForm()
        if self._bookmarks > 1:
            self._canvas.showOutline()
        self._canvas.save()
        return self._file.getvalue()

    def _add_card(self, sheet: Sheet, depth: int) -> bool:
        """Cards fill two columns. It gives False if this sheet is too tall to be a card."""
        outer = (self._width - _CARD_GAP) / 2
        head, bands = masthead(sheet, outer - 2 * _CARD_PADDING), lay_out_bands(sheet, outer - 2 * _CARD_PADDING)
        height = head.height + sum(GAP + band.height for band in bands) + 2 * _CARD_PADDING
        if MARGIN + height > self._bottom:
            return False
        if not self._page_is_shared or min(self._card_tops) + height > self._bottom:
            self._turn_page()
        column = self._card_tops.index(min(self._card_tops))
        x, top = MARGIN + column * (outer + _CARD_GAP), self._card_tops[column]
        self._begin(sheet, depth, top)
        self.pen.rect(x, top, outer, height, radius=6)
        y = self._place(head, x + _CARD_PADDING, top + _CARD_PADDING)
        for band in bands:
            for offset, strips in band.columns:
                self._fill(deque(strips), x + _CARD_PADDING + offset, y + GAP)
            y += GAP + band.height
        self._card_tops[column] = top + height + _CARD_GAP
        self._y = max(self._y, top + height)
        self._page_is_shared = True
        return True

    def _begin(self, sheet: Sheet, depth: int, top: float) -> None:
        self._bookmarks += 1
        self._sheet_has_lines = False
        self._canvas.bookmarkPage(f"sheet{self._bookmarks}", fit="XYZ", left=0, top=self._page_height - top + _CUT_GAP)
        self._canvas.addOutlineEntry(sheet.name or sheet.caption, f"sheet{self._bookmarks}", depth)
        self._note_house_rules(sheet)

    def _note_house_rules(self, sheet: Sheet) -> None:
        self._house_rules[-1] = list(dict.fromkeys([*self._house_rules[-1], *sheet.house_rules]))

    def _turn_page(self) -> None:
        if self._house_rules:
            self._canvas.showPage()
        self.pen.form.page, self._reminders_on_page = self.page_count, []
        self._house_rules.append([])
        self._canvas.doForm(f"footer{len(self._house_rules)}")
        self._y, self._card_tops = MARGIN, [MARGIN, MARGIN]

    def _continue_overleaf(self, sheet: Sheet) -> None:
        self._turn_page()
        self._note_house_rules(sheet)
        self._y = self._place(masthead(sheet, self._width, continued=True), MARGIN, self._y)

    def _flow(self, band: LaidBand, sheet: Sheet) -> None:
        columns = [(MARGIN + offset, deque(strips)) for offset, strips in band.columns]
        fresh = False
        if band.keep_together and self._y + GAP + band.height > self._bottom and self._y > self._bottom / 2:
            if self._bottom - self._y >= _ROOM_FOR_NOTES:  # With less, the next page is the better place.
                self._rule_the_rest(sheet)
            self._continue_overleaf(sheet)
            fresh = True
        while True:
            self._y = max(self._fill(strips, x, self._y + GAP, fresh) for x, strips in columns)
            if not any(strips for _, strips in columns):
                return
            self._continue_overleaf(sheet)
            fresh = True
            for _, strips in columns:
                while strips and strips[0].draw is None:
                    strips.popleft()
                strips.extendleft(reversed(strips[0].heading) if strips else ())

    def _rule_the_rest(self, sheet: Sheet) -> None:
        if sheet.size == "page" and not self._sheet_has_lines:
            self.add_lines_for_notes()

    def add_lines_for_notes(self) -> None:
        """Rules as many lines as there is room for, up to a few. They belong to the sheet that was added last."""
        lines = ruled_lines(self._width, self._bottom - self._y - GAP, self._notes_field)
        self._sheet_has_lines = bool(lines)
        self._fill(deque(lines), MARGIN, self._y + GAP)

    def _fill(self, strips: deque[Strip], x: float, y: float, fresh: bool = False) -> float:
        """Draws strips down to the foot of the page. A fresh page always takes some, so the flow ends."""
        while strips:
            group = list(_kept_together(strips))
            if y + sum(strip.height for strip in group) > self._bottom + 0.01 and not fresh:
                break
            for _ in group:
                y = self._place(strips.popleft(), x, y)
            fresh = False
        return y

    def _place(self, strip: Strip, x: float, y: float) -> float:
        if strip.draw:
            strip.draw(self.pen, x, y)
        return y + strip.height


def _kept_together(strips: deque[Strip]) -> Iterator[Strip]:
    for strip in strips:
        yield strip
        if not strip.keep_with_next:
            return
