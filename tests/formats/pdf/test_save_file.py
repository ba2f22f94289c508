import json
from pathlib import Path

import pytest

from sheets.formats.input_files import read_records
from tests.making import contents, samples, stored


def attached(path):
    return {each["id"]: each for each in read_records(Path(path))}


@pytest.mark.parametrize("id", ["vex", "brannoch", "sedan", "gun-truck", "terrier", "picket", "home-guard", "sera"])
def test_a_pdf_restores_its_record_with_the_same_figures(run, campaign, id):
    run("new house_rules")
    run("set house-rules scope=halve")
    run("set hornet crew.0.character=ilo")
    run(f"print {id} -o sheet.pdf")
    run("import sheet.pdf --library gm")
    assert run(f"show {id} --json --library gm").json == run(f"show {id} --json").json
    before = contents(campaign.folder)
    assert "Added 0 records" in run("import sheet.pdf").err
    assert contents(campaign.folder) == before


def test_nothing_unprinted_leaks(run, campaign):
    run("new house_rules")
    for id in ("brannoch", "heavy-machine-gun", "tripod", "house-rules"):
        run(f"set {id} notes=SECRET tags=SECRET")
    run("set gun-truck notes=Rusty")
    run("print gun-truck -o sheet.pdf")
    records = attached("sheet.pdf")
    assert records.keys() == {"gun-truck", "heavy-machine-gun", "tripod", "house-rules"}
    assert "SECRET" not in json.dumps(records)
    assert records["gun-truck"]["notes"] == "Rusty"


def test_a_link_stays_when_both_ends_are_printed(run, campaign):
    run("print sedan ilo -o sheet.pdf")
    assert attached("sheet.pdf")["sedan"]["driver"] == "ilo"


def test_replacing_from_a_pdf_keeps_the_notes_that_it_left_out(run, campaign):
    run("print vex -o sheet.pdf")
    run("set marksman clip=20 notes=Cursed")
    run("import sheet.pdf --replace")
    assert stored(campaign, "marksman") == samples()["marksman"] | {"notes": "Cursed"}


def test_a_pdf_without_records_says_so(run):
    run("print --blank tank -o blank.pdf")
    Path("cut.pdf").write_bytes(Path("blank.pdf").read_bytes()[:900])
    assert "carries no records" in run("import blank.pdf").err
    assert "damaged" in run("import cut.pdf").err


def test_replacing_from_a_pdf_keeps_a_live_link(run, campaign):
    run("print terrier -o sheet.pdf")
    run("set terrier hp=800")
    run("import sheet.pdf --replace")
    assert stored(campaign, "terrier") == samples()["terrier"]
