import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.library.finding.figure_finder import FigureFinder
from sheets.library.finding.query import Query, SearchTerm, SortOrder, in_quotes, parse
from sheets.library.finding.search import Search
from tests.making import sample

PHRASES = st.text("ab \"':<>=!-é", min_size=1, max_size=8).map(str.strip).filter(bool)
COMPARISONS = st.builds(
    SearchTerm, PHRASES, st.sampled_from([":", "=", "!=", "<", "<=", ">", ">="]), PHRASES, st.booleans()
)
WORDS = st.builds(SearchTerm, st.just(""), st.just(":"), PHRASES, st.booleans())
PIECES = st.sampled_from(["kind", "tag", "sort", "clip", "2d", "1/0", *' "-:<>=!3\n'])


@given(st.lists(COMPARISONS | WORDS, max_size=4))
def test_terms_are_read_back_as_they_were_written(terms):
    written = (
        "-" * each.excludes + (in_quotes(each.key) + each.operator) * bool(each.key) + in_quotes(each.value)
        for each in terms
    )
    assert parse(" ".join(written)) == Query(tuple(terms))


def test_nothing_that_is_being_typed_is_refused(library):
    library.save(sample("wasp"))
    finder = FigureFinder(library)

    @given(st.lists(PIECES | st.text(max_size=2), max_size=12).map("".join))
    def typing(text):
        for end in range(len(text) + 1):
            assert len(Search(parse(text[:end]), finder, is_typing=True).so_far().hits) <= 1

    typing()


@pytest.mark.parametrize("text", ["clip>=30", "clip >= 30", "clip:>=30", "clip=>30", "clip≥30"])
def test_a_comparison_has_several_spellings(text):
    assert parse(text) == Query((SearchTerm("clip", ">=", "30"),))


def test_an_unfinished_term_does_not_swallow_the_next():
    query = parse('clip> sort:-bpv tag: -tag:"night wa')
    assert query.terms == (SearchTerm("tag", ":", "night wa", excludes=True),)
    assert query.orders == (SortOrder("bpv", descends=True),)
    assert len(query.unfinished) == 2
