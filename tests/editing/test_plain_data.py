import json

import pytest

from sheets.core.paths import undotted, value_at
from sheets.editing.forms import form_parts
from sheets.editing.plain_data import form_data, sheet_data, working_data
from sheets.systems.kinds import KINDS
from tests.editing.answering import model_of
from tests.making import sample, samples, sheet


def nodes(data):
    if isinstance(data, dict):
        yield data
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from nodes(each)


@pytest.mark.parametrize("id", samples())
def test_every_path_on_a_sheet_is_a_field_of_its_record(id):
    data = json.loads(json.dumps(sheet_data(sheet(sample(id)), sample(id))))
    cells = [each for each in nodes(data["bands"]) if each.get("path")]
    assert cells or id not in ("vex", "wasp", "knife", "sera", "orlo", "home-guard")
    for cell in cells:
        value = value_at(sheet(sample(id)).filled or sample(id), undotted(cell["path"]))
        assert value is not None
        assert cell["type"] == "stat" or str(value) in cell["text"].replace(",", "") + cell["text"]


def test_a_form_names_every_field_that_it_edits(campaign):
    for id in {each["kind"]: id for id, each in samples().items()}.values():
        model = model_of(campaign, id)
        names = [name for tab in KINDS[model.values["kind"]].schema.schema["x-tabs"].values() for name in tab]
        data = json.loads(json.dumps(form_data(form_parts(model, names), model.values)))
        assert [each["path"] for each in data] == [name for name in names if model.is_shown((name,))]
        for cell in (each for each in nodes(data) if each.get("type") == "cell"):
            assert model.field(undotted(cell["path"])).title == cell["title"]


def test_a_working_leads_down_to_the_fields_that_were_typed():
    working = working_data(sheet(sample("vex")).stats["reflex"].value)
    assert {"record": "vex", "path": "abilities.dex"} in [each.get("entered_at") for each in nodes(working)]
