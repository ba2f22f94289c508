import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sheets.core.paths import undotted
from sheets.library.records import clean_record, for_file
from sheets.library.templates import starters
from sheets.systems.calculators import calculators
from sheets.systems.kinds import KINDS
from sheets.terminal.lines import width_of
from sheets.terminal.sheet_text import SheetText
from sheets.terminal.working import explanation
from tests.making import campaign_with, messages, samples, sheet
from tests.strategies import records, values


@pytest.mark.parametrize("kind", sorted(starters().keys() & KINDS.keys()))
@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_valid_record_derives_shows_and_survives_a_file(kind, data):
    record = data.draw(records(kind))
    assert clean_record(json.loads(json.dumps(for_file(record)))) == record
    derived = sheet(record)
    json.dumps(derived.stats_as_json(), allow_nan=False)
    for problem in derived.problems:
        assert KINDS[kind].schema.at(undotted(problem.path.partition(".attachments.")[0]))
    for line in [*SheetText(30).lines(derived), *explanation(derived, 80)]:
        assert "\x1b" not in "".join(span.text for span in line)
    assert all(stat.value.formula for stat in derived.stats.values() if not stat.applies)


@pytest.mark.parametrize("width", [27, 38, 64, 100])
def test_samples_fit_any_pane(width):
    for record in samples().values():
        for line in SheetText(width).lines(sheet(record)):
            assert width_of(line) <= width, (record["id"], line)


def test_samples_have_no_problems_and_starters_only_say_what_to_pick():
    assert [message for record in samples().values() for message in messages(record)] == []
    unfinished = [name for name, record in starters().items() if messages(record | {"id": "it"})]
    assert unfinished == ["character", "underslung", "spell"]


@pytest.mark.parametrize("name", calculators())
@settings(max_examples=30)
@given(st.data())
def test_any_valid_input_gets_an_answer_with_working(name, data):
    calculator = calculators()[name]
    result = calculator.run(data.draw(values(calculator.form)), campaign_with())
    json.dumps(result.stats_as_json(), allow_nan=False)
    assert any(stat.value.formula for stat in result.stats.values())
