"""Reads printed pages back."""

from bisect import bisect_left
from pathlib import Path

import pdfplumber
from pdfminer.layout import LTChar, LTContainer, LTRect

from sheets.engine.chosen import Chosen
from sheets.formats.file_format import WriteRequest
from sheets.formats.known_formats import PDF
from sheets.library.library import Library
from tests.making import campaign_with

SAFE_MARGIN = 21
"""What a home printer can reach, in points."""


def printed(*records, paper="letter", also=(), **house_rules):
    campaign = campaign_with(*records, *also, **house_rules)
    chosen = [Chosen(each, campaign, is_from_file=True) for each in records]
    Path("out.pdf").write_bytes(PDF.write(Library(Path("library")), WriteRequest(chosen, paper=paper)).data)
    return pages_of("out.pdf")


def pages_of(path):
    with pdfplumber.open(path) as pdf:
        return [Page(page) for page in pdf.pages]


def _drawn_in(layout):
    for each in layout:
        yield from _drawn_in(each) if isinstance(each, LTContainer) else [each]


def _box(drawn, page):
    """As in pdfplumber's `chars` and `rects`, which are slow because they also copy colors and fonts."""
    top, bottom = page.height - drawn.y1, page.height - drawn.y0
    place = {"x0": drawn.x0, "x1": drawn.x1, "top": top, "doctop": top, "bottom": bottom}
    return place | {"width": drawn.width, "height": drawn.height}


def _letter(char):
    return {"text": char.get_text(), "size": char.size, "matrix": char.matrix, "upright": char.upright}


class Page:
    def __init__(self, page):
        self.size = (round(page.width), round(page.height))
        drawn = list(_drawn_in(page.layout))
        chars = [_box(each, page) | _letter(each) for each in drawn if isinstance(each, LTChar)]
        self.chars = [each for each in chars if each["text"].strip()]
        self.words = pdfplumber.utils.extract_words(chars, use_text_flow=True, x_tolerance=1)
        self.rects = [_box(each, page) for each in drawn if isinstance(each, LTRect)]
        fields = [each for each in page.annots if "FT" in each["data"]]
        self.crosses = sum(getattr(each["data"]["V"], "name", "") == "Yes" for each in fields)
        self.written = {
            each["data"]["TM"].decode().split(".", 1)[1]: each["data"]["V"].decode()
            for each in fields
            if isinstance(each["data"]["V"], bytes)
        }
        """The text fields, by the ends of their names."""
        self.text = " ".join(word["text"] for word in self.words).replace("\u00a0", " ")

    def find(self, phrase):
        """The first word of each place where the phrase stands."""
        wanted, texts = phrase.split(), [word["text"] for word in self.words]
        return [word for at, word in enumerate(self.words) if texts[at : at + len(wanted)] == wanted]

    def tick_boxes(self):
        return [each for each in self.rects if abs(each["width"] - 6.6) < 0.01 and abs(each["height"] - 6.6) < 0.01]

    def check_legible(self):
        width, height = self.size
        for char in self.chars:
            assert char["size"] >= 6.99, char["text"]
        for each in [*self.chars, *self.rects]:
            assert each["x0"] >= SAFE_MARGIN and each["x1"] <= width - SAFE_MARGIN, each.get("text")
            assert each["top"] >= SAFE_MARGIN and each["bottom"] <= height - SAFE_MARGIN, each.get("text")
        # From the baseline to the height of a capital, which is what the ink covers.
        inked = [(c["matrix"][5], c["matrix"][5] + 0.66 * c["size"], c["x0"], c["x1"], c["text"]) for c in self.chars]
        inked.sort()
        for at, (_, top, left, right, text) in enumerate(inked):
            for other in inked[at + 1 : bisect_left(inked, (top,))]:
                assert min(right, other[3]) - max(left, other[2]) < 0.3, f"{text} overlaps {other[4]} at {left}, {top}"
