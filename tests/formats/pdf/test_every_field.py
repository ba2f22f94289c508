"""Every box and figure of every sample's PDF is read back, or is scratch room that the manual tells of."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheets.formats.known_formats import PDF
from sheets.formats.pdf.field_names import TICK, FilledField, read_name
from sheets.formats.pdf.filled_fields import with_fields_taken
from sheets.systems.kinds import KINDS
from tests.making import samples

RELOADS, NEG_SECONDS_AND_OTHER, NEW_HULL_DAMAGE, HEXES_AND_FLAGS = 10, 17, 10, 6
PLAYED = [key for key, each in samples().items() if KINDS[each["kind"]].can_fight]


def scratch_fields(record):
    own = {"neg_character": NEG_SECONDS_AND_OTHER, "ship": NEW_HULL_DAMAGE, "capital_ship": HEXES_AND_FLAGS}
    uncounted_guns = [] if record["kind"] == "character" else record.get("firearms", [])
    return own.get(record["kind"], 0) + RELOADS * len(uncounted_guns)


def fields_in(path):
    widgets = (each.get_object() for page in PdfReader(path).pages for each in page.annotations)
    for widget in (each for each in widgets if "/TM" in each):
        text = {"/Yes": TICK, "/Off": ""}.get(widget["/V"], str(widget["/V"]))
        yield FilledField(read_name(widget["/TM"])[1], text, text)


def changes_to(fields):
    """The first field of each row, and the last of a row of figures, with something new in it."""
    by_name = {each.name: each for each in fields}
    rows = {}
    for each in (each for each in fields if each.name.sort != "jotting"):
        rows.setdefault((each.name.sort, each.name.key), []).append(each)
    for (sort, key), row in rows.items():
        if sort == "running":
            yield {row[-1].name: "2"}
        elif sort not in ("box", "track"):
            yield {row[0].name: "3" if sort == "field" else "1"}
        elif key.startswith("spent.prepared."):  # A spell that is not prepared cannot be ticked.
            prepared = (name for name, each in by_name.items() if name.sort == "field" and not each.text)
            yield {row[0].name: TICK} | dict.fromkeys(prepared, "1")
        else:
            yield {row[0].name: TICK}


@pytest.mark.parametrize("id", PLAYED)
def test_each_row_of_fields_makes_a_change_of_its_own(run, campaign, id):
    run(f"print {id} -o it.pdf")
    fields, [bundle] = list(fields_in("it.pdf")), PDF.read(Path("it.pdf").read_bytes(), Path("it.pdf")).bundles
    assert sum(each.name.sort == "jotting" for each in fields) == scratch_fields(campaign.get(id))
    assert any(each.name.sort == "notes" for each in fields)

    def outcome(change):
        filled = [each._replace(text=change.get(each.name, each.text)) for each in fields]
        taken = with_fields_taken(replace(bundle, remarks=[]), {id: filled}, "it.pdf")
        record = next(each for each in taken.records if each["id"] == id)
        return json.dumps(record | {"ancestry": None, "individual": None}, sort_keys=True)

    seen = {outcome({}): "the sheet as printed"}
    for change in changes_to(fields):
        name = next(iter(change))
        rival = seen.setdefault(outcome(change), name)
        # A box for one point and a figure of 1 or 2 may agree, but only about the same thing.
        assert isinstance(rival, tuple) and rival.key.removeprefix("spent.") == name.key.removeprefix("spent."), name
