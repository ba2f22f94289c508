"""Joined scripts, combining marks and invisible characters."""

import io
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageOps
from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas

from sheets.formats.pdf.clusters import clusters
from sheets.formats.pdf.fonts import MISSING_MARK, body_font, runs, text_width, unprintable
from sheets.formats.pdf.line_breaks import longest_word, wrap, wrap_plain
from sheets.formats.pdf.pen import Pen

BOTH_WEIGHTS = pytest.mark.parametrize("bold", [False, True])
SIZE, LEFT, WIDTH, HEIGHT = 40, 20, 600, 80
INVISIBLE = regex.findall(r"(?V1)[\p{Default_Ignorable_Code_Point}--\p{Letter}]", "".join(map(chr, range(0xE1000))))
AWKWARD_PARTS = [
    *("किरण", "सिंह", "क्षत्रिय", "र्", "ि", "्", "Donau", "W", "-", " ", " ", "\u0301", "大和", "。", "❤", "🛸"),
    *("\u00ad", "\u200b", "\u200c", "\u200d", "\u200e", "\u2060", "\ufe0f", "\u1112", "\u1161"),
]
AWKWARD = st.lists(st.sampled_from(AWKWARD_PARTS), max_size=30).map("".join)


def drawn(text, bold=False):
    """The text's ink, at one pixel to the point."""
    file = io.BytesIO()
    canvas = Canvas(file, (WIDTH, HEIGHT), initialFontName=body_font())
    Pen(canvas, HEIGHT).text(LEFT, 55, text, SIZE, bold=bold)
    canvas.showPage()
    canvas.save()
    with pypdfium2.PdfDocument(file.getvalue()) as pdf:
        return ImageOps.invert(pdf[0].render().to_pil().convert("L"))


def glyph_names(text, bold=False):
    """As the font's makers named them."""
    names = []
    for run in runs(text, bold):
        font = getFont(run.font)
        characters = [glyph.character for glyph in run.glyphs] or run.text
        names += [font.hbFont(SIZE).glyph_to_string(font.face.charToGlyph[ord(each)]) for each in characters]
    return names


def letters(text):
    return regex.sub(r"[ \-\u00ad]", "", text)


@BOTH_WEIGHTS
@pytest.mark.parametrize(("syllable", "consonant"), [("कि", "क"), ("सिं", "स")])
def test_the_short_i_stands_before_its_consonant(syllable, consonant, bold):
    assert glyph_names(syllable, bold).index(*glyph_names(consonant, bold)) == 1


@BOTH_WEIGHTS
def test_consonants_join_unless_a_joiner_says_otherwise(bold):
    joined, half, apart = (glyph_names(f"क्{joiner}ष", bold) for joiner in ("", "\u200d", "\u200c"))
    assert [len(joined), len(half), len(apart)] == [1, 2, 3]


def test_hindi_is_shaped_beside_other_scripts():
    hindi = glyph_names("किरण")
    assert glyph_names("q\u0301किरण大")[-len(hindi) - 1 : -1] == hindi


@BOTH_WEIGHTS
@pytest.mark.parametrize(
    "text", ["किरण सिंह", "क्षत्रिय श्री धर्म", "Do\u00adnau ❤\ufe0f", "q\u0301 大\ufe00𠮷 \u1112\u1161\u11eb"]
)
def test_the_ink_ends_where_the_width_says(text, bold):
    assert not unprintable(text, bold)
    assert drawn(text, bold).getbbox()[2] - LEFT == pytest.approx(text_width(text, SIZE, bold), abs=4)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("Do\u00adnau", "Donau"), ("❤\ufe0f", "❤"), ("\ufeffa\u200bb\u200dc\u202ed\u2060", "abcd"), ("\u200d\ufe0f", "")],
)
def test_invisible_characters_leave_no_ink(typed, plain):
    assert drawn(typed).tobytes() == drawn(plain).tobytes()


@pytest.mark.parametrize("base", ["", "a", "❤", "कि", "山"])
def test_every_invisible_character_has_no_glyph_or_width_and_is_not_reported(base):
    for each in INVISIBLE:
        assert glyph_names(base + each) == glyph_names(base), hex(ord(each))
        assert text_width(base + each, SIZE) == pytest.approx(text_width(base, SIZE)), hex(ord(each))
        assert not unprintable(base + each, False), hex(ord(each))


def test_joiners_between_missing_characters_are_not_marked_too():
    family = "👨\u200d👩\u200d👧"
    assert [run.text for run in runs(family, False)] == [MISSING_MARK * 3]
    assert unprintable(family, False) == ["👨", "👩", "👧"]


def test_an_accent_sits_on_its_letter():
    (_, plain_top, plain_right, _), (_, top, right, _) = drawn("Q").getbbox(), drawn("Q\u0301").getbbox()
    assert top < plain_top - 4
    assert right == plain_right


@BOTH_WEIGHTS
@pytest.mark.parametrize("text", ["a\ufe0f", "कि", "山\ufe0f", "働\ufe0f", "한\ufe0f"])
def test_shaping_in_any_font_does_not_make_private_characters_printable(text, bold):
    private = "".join(map(chr, range(0xE000, 0xE100)))
    assert drawn(text, bold).getbbox()
    assert unprintable(private, bold) == list(private)


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    word = "Donau\u00addampf\u00adschiff"
    assert wrap_plain(word, text_width("Donaudampfschiff", 9), 9) == [word]
    assert wrap_plain(word, text_width("Donaudampf-", 9), 9) == ["Donau\u00addampf-", "schiff"]
    assert wrap_plain(word, text_width("Donaudampf", 9), 9)[0] == "Donau-"
    assert longest_word(word, 9) == text_width("Donaudampfschiff", 9)


def test_a_zero_width_space_breaks_without_a_hyphen():
    assert wrap_plain("north\u200bsouth", text_width("northso", 9), 9) == ["north\u200b", "south"]


@pytest.mark.parametrize("cluster", ["क्षि", "सिं", "q\u0301", "❤\ufe0f", "山\ufe00"])
def test_a_long_word_never_breaks_inside_a_cluster(cluster):
    assert wrap_plain(cluster * 6, text_width(cluster, 9) * 2.9, 9) == [cluster * 2] * 3


@settings(max_examples=400)
@given(st.lists(st.tuples(AWKWARD, st.booleans()), max_size=3), st.floats(30, 150))
def test_wrapped_lines_fit_as_drawn_and_lose_nothing(pieces, width):
    lines = wrap(pieces, width, 9)
    for line in lines:
        is_one_cluster = len(line) == 1 and len(clusters(line[0][0])) == 1
        assert is_one_cluster or sum(text_width(text, 9, bold) for text, bold in line) <= width + 0.02
    assert letters("".join(text for line in lines for text, _ in line)) == letters("".join(text for text, _ in pieces))


def test_a_hindi_name_prints_without_remarks_and_can_be_searched_for(run):
    run("new fighter --name 'किरण सिंह ❤\ufe0f'")
    done = run("print --all -o sheet.pdf")
    assert done.status == 0
    assert "No font" not in done.err
    with pypdfium2.PdfDocument("sheet.pdf") as pdf:
        assert "किरण सिंह" in pdf[0].get_textpage().get_text_range()


def test_what_was_shaped_before_does_not_change_a_print(run):
    first, second = (run(f"new fighter --name {name}").out.strip() for name in ("श्रीद्वार", "क्षत्रिय"))
    run(f"print {first} -o other.pdf")
    run(f"print {second} -o later.pdf")
    fresh = [sys.executable, "-c", "from sheets.cli.main import main; main()", "print", second, "-o", "fresh.pdf"]
    subprocess.run(fresh, check=True, capture_output=True)
    assert Path("later.pdf").read_bytes() == Path("fresh.pdf").read_bytes()
