"""The forms are filled in with pypdf and drawn with PDFium, neither of which shares code with the writer."""

import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageChops
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText
from pypdf.generic import DecodedStreamObject, NameObject

from sheets.cli.main import main
from tests.formats.pdf.viewers import fill, with_parents, with_values_as_defaults, without_defaults
from tests.making import contents, has, stored

pytestmark = pytest.mark.usefixtures("campaign")


def returned(run, id, values, options="--merge"):
    run(f"print {id} -o it.pdf")
    fill(values)
    return run(f"import {options} back.pdf")


def quantity_of(record, ref):
    return sum(each["quantity"] for each in record["gear"] if each.get("ref") == ref)


def test_what_was_filled_in_is_merged_once(run, campaign, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1750000000")
    rounds = quantity_of(stored(campaign, "vex"), "assault_rifle_ammunition")
    run("set vex notes=Old")
    run("print vex -o it.pdf")
    run("set vex notes=Newer xp=12000")
    ticks = {f"box-{at}.spent.firearms.0.ammo": "/Yes" for at in (1, 2, 7)}
    ticks |= dict.fromkeys(("box-1.spent.uses.lucky_break", "box-30.used.assault_rifle", "holds.dodge_switch"), "/Yes")
    fill({"current.hit_points": "11", "current.nonlethal": "3", "money": "+60", "play_notes": "Owes Łucja\r5", **ticks})
    assert run("import back.pdf").status == 1
    assert "Filled in for Vex: hit points 11 of 25" in run("import --merge back.pdf").err
    stats, vex = run("show vex --json").stats, stored(campaign, "vex")
    keys = ("hit_points", "nonlethal", "firearms.0.ammo", "uses.lucky_break", "used.assault_rifle", "conditions")
    assert [stats[f"current.{key}"] for key in keys] == [11, 3, 27, 0, 0, "dodge_switch"]
    assert quantity_of(vex, "assault_rifle_ammunition") == rounds - 30
    assert (vex["money"], vex["xp"]) == (400, 12000)
    assert vex["notes"] == "Newer\n\nFrom play, on the sheet printed 2025-06-15:\nOwes Łucja\n5"
    run("do vex heal amount=5")
    run("set vex money=1 notes=Tidied")
    before = stored(campaign, "vex")
    again = run("import --merge back.pdf")
    assert again.status == 0 and again.err.startswith("Added 0 records") and len(again.err.splitlines()) == 1
    assert stored(campaign, "vex") == before


@pytest.mark.parametrize("saved", [b"Owes Zo\xeb", "\ufeffOwes Zoë".encode("utf-16-be"), "\ufeffOwes Zoë".encode()])
def test_notes_that_a_viewer_saved_as_a_stream_are_read(run, campaign, saved):
    run("print vex -o it.pdf")
    writer, stream = PdfWriter(clone_from="it.pdf"), DecodedStreamObject()
    stream.set_data(saved)
    notes = next(field for name, field in writer.get_fields().items() if name.endswith(".play_notes"))
    notes.indirect_reference.get_object()[NameObject("/V")] = writer._add_object(stream)
    writer.write("back.pdf")
    run("import --merge back.pdf")
    assert stored(campaign, "vex")["notes"].endswith("Owes Zoë")


def test_a_mark_on_what_has_been_given_away_is_not_dropped_in_silence(run):
    run("print vex -o it.pdf")
    run("do vex give to=ilo item=marksman")
    fill({"box-1.spent.firearms.0.ammo": "/Yes", "current.hit_points": "11"})
    told = run("import --merge back.pdf").err
    assert "Marksman ammo is 29 of 30 in the file, but is no longer on this sheet" in told
    assert told.count("no longer") == 1


def test_only_what_differs_from_the_print_counts(run):
    run("do vex hit damage=5")
    run("print vex -o it.pdf")
    run("do vex heal amount=2")
    fill({"money": "1,000"})
    assert run("import --merge back.pdf").status == 0
    stats = run("show vex --json").stats
    assert (stats["current.hit_points"], stats["money"]) == (22, 1000)


def test_a_sheet_that_is_sent_again_adds_only_its_new_notes(run, campaign):
    returned(run, "vex", {"current.hit_points": "20", "play_notes": "One."})
    fill({"current.hit_points": "9", "play_notes": "One. Two."})
    run("import --merge back.pdf")
    assert run("show vex --json").stats["current.hit_points"] == 9
    assert stored(campaign, "vex")["notes"].count("One.") == 1
    run("set vex notes=Tidied")
    for written in ("One. Two.", "One. Two. Three.", "Four.", ""):
        fill({"play_notes": written, "money": "1"})
        assert run("import --merge back.pdf").status == 0
    assert [line for line in stored(campaign, "vex")["notes"].splitlines() if line and "From play" not in line] == [
        "Tidied",
        "Three.",
        "Four.",
    ]


def test_a_sheet_that_is_sent_again_is_compared_with_what_was_last_taken(run):
    run("print vex -o it.pdf")
    for written, due in (("5", 5), ("25", 25), ("5", 5), ("", 25)):
        fill({"current.hit_points": written})
        assert run("import --merge back.pdf").status == 0
        assert run("show vex --json").stats.get("current.hit_points", 25) == due


def test_two_copies_of_one_sheet_both_count_but_wounds_may_go_back_under_any_name(run, campaign):
    def merged(name, values):
        fill(values)
        assert run(f"import --merge {shutil.move('back.pdf', name)}").status == 0

    run("print vex -o it.pdf")
    merged("first.pdf", {"current.hit_points": "5"})
    merged("second.pdf", {"current.hit_points": "25", "money": "7"})
    merged("gm.pdf", {"xp": "12000"})
    has(campaign.get("vex"), {"money": 7, "xp": 12000})
    assert run("show vex --json").stats.get("current.hit_points", 25) == 25


def test_another_players_copy_of_a_partys_pdf_takes_nothing_back(run, campaign):
    run("print vex sera -o it.pdf")
    for values in ({"money": "7"}, {"current.health": "4"}):
        fill(values)
        assert run("import --merge back.pdf").status == 0
    assert (campaign.get("vex")["money"], run("show sera --json").stats["current.health"]) == (7, 4)


def test_a_page_that_is_not_sent_again_takes_nothing_back(run, campaign):
    returned(run, "vex", {"money": "7", "current.hit_points": "5"})
    fill({"money": "7", "current.hit_points": "9"})
    writer = PdfWriter()
    writer.add_page(PdfReader("back.pdf").pages[0])
    writer.write("cut.pdf")
    assert run("import --merge cut.pdf").status == 0
    has(run("show vex --json").stats, {"money": 7, "current.hit_points": 9})


@pytest.mark.parametrize("viewer", [without_defaults, with_values_as_defaults])
def test_it_does_not_matter_what_a_viewer_does_to_default_values(run, viewer):
    returned(run, "vex", {"current.hit_points": "20", "holds.dodge_switch": "/Yes"})
    assert run("show vex --json").stats["current.conditions"] == "dodge_switch"
    run("battle start b vex")
    run("print --battle b -o battle.pdf")
    viewer("battle.pdf")
    assert "no place for" not in run("import --merge battle.pdf").err
    run("print vex -o it.pdf")
    fill({"current.hit_points": "11", "holds.dodge_switch": "/Off"})
    viewer("back.pdf")
    assert run("import --merge back.pdf").status == 0
    stats = run("show vex --json").stats
    assert (stats["current.hit_points"], bool(stats.get("current.conditions"))) == (11, False)


@pytest.mark.parametrize(
    ("id", "values", "wanted"),
    [
        ("vex", {"running-1.hit_points": "20", "running-2.hit_points": "-3"}, {"hit_points": -3}),
        ("mastiff", {"track-120.spent.hp": "/Yes", "box-1.spent.shells": "/Yes"}, {"hp": 630}),
        ("wasp", {"track-2.spent.hit_boxes": "/Yes"}, {"hit_boxes": 5}),
        ("cormorant", {"current.components.0.hp": "150", "current.water": "70"}, {"components.0.hp": 150, "water": 70}),
        (
            "resolute",
            {"current.front.armor": "12", "box-1.spent.front.shields": "/Yes"},
            {"front.armor": 12, "front.shields": 9},
        ),
        ("orlo", {"current.guts": "2", "box-1.spent.1.8": "/Yes"}, {"guts": 2, "weapons.1.ammo_die": "d6"}),
        ("sera", {"current.health": "4"}, {"health": 4}),
        ("sedan", {"current.chassis_hp": "4"}, {"chassis_hp": 4}),
        ("dock-thug", {"current.hit_points": "4"}, {"hit_points": 4}),
    ],
)
def test_every_sort_of_unit_comes_back_as_an_individual(run, campaign, id, values, wanted):
    done = returned(run, id, values)
    stats = run(f"show {id} --json").stats
    assert {key: stats.get(f"current.{key}") for key in wanted} == wanted, done.err
    assert stored(campaign, id)["individual"]


def test_a_ships_lost_gun_is_taken_and_can_be_unticked(run):
    run("print knife -o it.pdf")
    box = next(name for name in PdfReader("it.pdf").get_fields() if ".lost." in name).split(".", 1)[1]
    for tick, count in (("/Yes", 1), ("/Off", 0)):
        returned(run, "knife", {box: tick})
        assert list(run("show knife --json").stats.values()).count("lost") == count


@pytest.mark.parametrize(
    ("end", "text", "named"),
    [
        ("current.hit_points", "lots", "Hit points"),
        ("current.hit_points", "26", "Hit points"),
        ("money", "a few", "Money"),
        ("money", "1.000", "ambiguous"),
        ("xp", "=-5", "xp"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_changes_nothing(run, campaign, end, text, named):
    run("print vex -o it.pdf")
    fill({"current.nonlethal": "1", end: text})
    before = contents(campaign.folder)
    done = run("import --merge back.pdf")
    assert (done.status, "Vex" in done.err, named in done.err) == (1, True, True), done.err
    assert contents(campaign.folder) == before


def test_records_in_one_pdf_share_no_field(run):
    run("print vex ilo home-guard -o it.pdf")
    widgets = [each.get_object() for page in PdfReader("it.pdf").pages for each in page.annotations]
    lines = [[*with_parents(each)] for each in widgets if each["/Subtype"] == "/Widget"]
    assert not any("." in each["/T"] for line in lines for each in line)
    names = [".".join(each["/T"] for each in reversed(line)) for line in lines]
    assert len(names) == len(set(names))
    assert sum(name.endswith("current.hit_points") for name in names) == 2
    fill({"current.hit_points": "3", "current.shields": "1"})
    assert "1 field that a record has no place for" in run("import --merge back.pdf").err
    assert [run(f"show {id} --json").stats["current.hit_points"] for id in ("vex", "ilo")] == [3, 27]


def test_printing_does_not_replace_a_filled_sheet_until_it_is_imported(run):
    run("print vex -o it.pdf")
    fill({"current.hit_points": "3"})
    assert "has not imported" in run("print vex -o back.pdf").err
    run("import --merge back.pdf")
    assert run("print vex -o back.pdf").status == 0


@pytest.mark.parametrize(
    "command", ["pdfseparate -f 1 -l 1 back.pdf cut.pdf", "qpdf back.pdf --pages . 1 -- cut.pdf", ""]
)
def test_a_page_cut_out_has_only_its_own_fields(run, command):
    if command and not shutil.which(command.split()[0]):
        pytest.skip("The tool is not installed.")
    run("print mastiff ilo -o it.pdf")
    fill({"current.hp": "700", "money": "987654"})
    if command:
        subprocess.run(command.split(), check=True, capture_output=True)
    else:
        writer = PdfWriter()
        writer.add_page(PdfReader("back.pdf").pages[0])
        writer.write("cut.pdf")
    reader = PdfReader("cut.pdf")
    objects = [reader.get_object(number) for numbers in reader.xref.values() for number in numbers if number]
    left = " ".join(str(each.get_data() if hasattr(each, "get_data") else each) for each in objects)
    assert "987654" not in left
    assert '"ilo"' not in left
    run("import cut.pdf --library player")
    assert run("show mastiff --json --library player").stats["current.hp"] == 700


def test_empty_fields_do_not_show_and_filled_ones_do(run):
    def differs(path):
        pdf = pypdfium2.PdfDocument(path)
        pdf.init_forms()
        pypdfium2.raw.FPDF_RemoveFormFieldHighlight(pdf.formenv)
        bare, whole = (pdf[0].render(draw_annots=on, may_draw_forms=on).to_pil().convert("RGB") for on in (False, True))
        pdf.close()
        return ImageChops.difference(bare, whole).getbbox() is not None

    run("print vex -o it.pdf")
    fill({"current.hit_points": "11"})
    fill({"box-1.spent.firearms.0.ammo": "/Yes"}, target="ticked.pdf")
    run("do vex hit damage=5")
    run("print vex -o hurt.pdf")
    assert [*map(differs, ("it.pdf", "back.pdf", "ticked.pdf", "hurt.pdf"))] == [False, True, True, True]


def test_a_pdf_is_dated_by_the_day(run, monkeypatch):
    run("print vex -o now.pdf")
    assert PdfReader("now.pdf").metadata.creation_date.year > 2024
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1750000000")
    run("print vex -o one.pdf")
    assert Path("one.pdf").read_bytes().startswith(b"%PDF-1.7")
    assert str(PdfReader("one.pdf").metadata.creation_date.date()) == "2025-06-15"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "soon")
    assert "SOURCE_DATE_EPOCH" in run("print vex").err


def test_a_dash_is_standard_output(capsysbinary):
    for output in ("-", "it.pdf"):
        with pytest.raises(SystemExit):
            main(["print", "vex", "-o", output])
    assert capsysbinary.readouterr().out.splitlines()[:-1] == Path("it.pdf").read_bytes().splitlines()
    assert not Path("-").exists()


def test_comments_in_a_pdf_are_told_of_and_not_printed_over(run):
    run("print brannoch -o it.pdf")
    writer = PdfWriter(clone_from="it.pdf")
    writer.add_annotation(0, FreeText(text="I spent it all", rect=(50, 550, 200, 600)))
    writer.write("back.pdf")
    assert "1 comment or drawing will stay in the PDF" in run("import --merge back.pdf").err
    assert "holds comments or drawings" in run("print brannoch -o back.pdf").err


def test_a_pdf_with_an_entry_that_makes_no_sense_is_known_as_filled_in(run):
    assert returned(run, "brannoch", {"current.hit_points": "12 (poisoned)"}).status == 1
    assert "It has been filled in" in run("print brannoch -o back.pdf").err


@pytest.mark.parametrize("id", ["wasp", "dock-thug"])
def test_a_small_sheet_on_its_own_has_notes_from_play(run, campaign, id):
    assert returned(run, id, {"play_notes": "Dented"}).status == 0
    assert campaign.get(id)["notes"].endswith("Dented")


@pytest.mark.parametrize("written", ["-200", "140"])
def test_what_is_spent_on_a_sheet_counts_once_beside_the_gms_awards(run, campaign, written):
    run("print vex -o it.pdf")
    fill({"money": written})
    for due in (640, 1140):
        run("set vex money+=500")
        assert run("import --merge back.pdf").status == 0
        assert campaign.get("vex")["money"] == due
    fill({"money": "100", "current.hit_points": "20"})
    assert run("import --merge back.pdf").status == 0
    assert campaign.get("vex")["money"] == 1100


def test_a_current_value_with_a_plus_is_not_taken_for_a_total(run):
    assert "Write the new total" in returned(run, "vex", {"current.hit_points": "+4"}).err


def test_a_ticked_spell_has_been_cast(run):
    assert returned(run, "yarrow", {"box-1.spent.prepared.wizard.3.haste": "/Yes"}).status == 0
    assert "has been cast" in run("do yarrow spend what=Haste").err
    assert run("show yarrow --json").stats["current.spell_slots.wizard.3"] == 2


def test_spells_are_prepared_on_paper_and_ticked_once(run, campaign):
    run("do yarrow spend what=Haste")
    swap = {"spells.14.prepared": "2", "spells.13.prepared": ""}
    ticks = {"box-1.spent.prepared.wizard.2.web": "/Yes", "box-1.spent.prepared.wizard.3.haste": "/Off"}
    assert returned(run, "yarrow", swap | ticks).status == 0
    assert [each["prepared"] for each in campaign.get("yarrow")["spells"][13:15]] == [0, 2]
    left = {"spell_slots.wizard.2": 3, "spell_slots.wizard.3": 3, "prepared.wizard.2.web": 1}
    has(run("show yarrow --json").stats, {f"current.{key}": count for key, count in left.items()})


def test_a_spell_that_is_not_prepared_cannot_be_ticked(run):
    result = returned(run, "yarrow", {"box-1.spent.prepared.wizard.2.web": "/Yes"})
    assert "Web has 1 cast, but 0 prepared" in result.err


def test_a_slot_with_no_spell_in_it_has_a_box_of_its_own(run):
    run("set yarrow spells.15.prepared=1")
    ticks = ("box-1.spent.open_spell_slots.wizard.3", "box-1.spent.prepared.wizard.3.haste")
    assert returned(run, "yarrow", dict.fromkeys(ticks, "/Yes")).status == 0
    assert run("show yarrow --json").stats["current.spell_slots.wizard.3"] == 1


def test_hit_points_written_out_of_their_total_are_refused_and_not_divided(run):
    assert '"25/25" is not a whole number' in returned(run, "vex", {"current.hit_points": "25/25"}).err


def test_one_tick_among_like_weapons_loses_one_of_them(run):
    run("set knife sections.front.weapons=laser,laser")
    assert returned(run, "knife", {"box-1.sections.front.lost.0+sections.front.lost.1": "/Yes"}).status == 0
    assert run("show knife --json").stats["current.front.weapons"] == ["laser"]


@pytest.fixture
def gunslinger(run):
    """Pip has five potions, and sixty rounds for two pistols, which hold 10 and 20."""
    run("new pistol --name Small")
    run("new pistol --name Large")
    run("set large clip=20")
    run("new character --name Pip")
    run("set pip individual=yes firearms.+.firearm=large firearms.+.firearm=small")
    run("set pip gear.+.ref=potion gear.0.spell=cure_light_wounds gear.0.quantity=5")
    run("set pip gear.+.ref=pistol_ammunition gear.1.quantity=60")


def test_what_is_used_up_on_paper_and_on_screen_in_turn_counts_once(run, campaign, gunslinger):
    first_night = {"box-1.spent.gear.0.left": "/Yes", "box-10.used.pistol": "/Yes"}
    assert returned(run, "pip", first_night).status == 0
    run("do pip set firearms.0.ammo=16")
    run("do pip reload weapon=Large")
    run("do pip spend what=potion --dice 1")
    run("do pip spend what=potion --dice 1")
    fill(first_night | {"box-2.spent.gear.0.left": "/Yes", "box-20.used.pistol": "/Yes"})
    assert run("import --merge back.pdf").status == 0
    pip = stored(campaign, "pip")
    assert (quantity_of(pip, "potion"), quantity_of(pip, "pistol_ammunition"), pip.get("state")) == (1, 36, None)


def test_a_potion_that_was_given_away_and_drunk_on_paper_is_a_conflict(run, gunslinger):
    run("print pip -o it.pdf")
    run("do pip give to=vex item=potion quantity=4")
    fill({"box-1.spent.gear.0.left": "/Yes", "box-2.spent.gear.0.left": "/Yes"})
    refused = run("import --merge back.pdf")
    assert (refused.status, "Conflict" in refused.err) == (1, True)


def test_guns_that_share_counted_rounds_have_no_boxes_that_an_import_would_drop(run, gunslinger):
    run("print pip -o it.pdf")
    names = PdfReader("it.pdf").get_fields()
    assert (sum(each.endswith("used.pistol") for each in names), any("jotting" in each for each in names)) == (6, False)


def test_a_heresies_character_notes_xp_on_paper(run, campaign):
    run("new heresies_trooper --name Hark")
    returned(run, "hark", {"field.xp": "+3"})
    assert stored(campaign, "hark")["xp"] == 3


def test_a_wound_is_printed_in_one_field_and_rubbing_that_out_heals_it(run):
    run("do vex hit damage=7")
    returned(run, "vex", {"current.hit_points": ""})
    assert [each.value for each in PdfReader("it.pdf").get_fields().values()].count("18") == 1
    assert run("show vex --json").stats["current.hit_points"] == 25


@pytest.mark.parametrize(("ticks", "due"), [({}, 623), ({"track-200.spent.hp": "/Yes"}, 550)])
def test_a_figure_that_is_rubbed_out_does_not_overrule_the_ticks(run, ticks, due):
    run("set mastiff individual=yes")
    run("do mastiff set hp=623")
    returned(run, "mastiff", {"current.hp": "", **ticks})
    assert run("show mastiff --json").stats["current.hp"] == due


@pytest.mark.parametrize(("box", "is_told"), [(140, False), (150, False), (300, True)])
def test_ticks_that_a_figure_overrules_are_told_of(run, box, is_told):
    told = returned(run, "mastiff", {"current.hp": "603", f"track-{box}.spent.hp": "/Yes"}).err
    assert (f"marked as {750 - box}, but the rest of the sheet makes it 603" in told) == is_told


def test_someone_with_a_death_save_is_bleeding_out(run):
    returned(run, "orlo", {"box-1.failures": "/Yes"})
    has(run("show orlo --json").stats, {"current.failures": 1, "current.bleeding": True})


def test_slots_follow_the_spells_cast_on_paper_and_on_screen(run):
    def left():
        stats = run("show yarrow --json").stats
        keys = ("spell_slots.wizard.3", "prepared.wizard.3.haste", "prepared.wizard.3.fireball")
        return [stats[f"current.{key}"] for key in keys]

    run("set yarrow individual=yes")
    run("print yarrow -o it.pdf")
    run("do yarrow spend what=Haste")
    fill({"box-1.spent.prepared.wizard.3.fireball": "/Yes"})
    assert (run("import --merge back.pdf").status, left()) == (0, [1, 0, 1])
    run("do yarrow rest")
    fill({f"box-{at}.spent.prepared.wizard.3.fireball": "/Yes" for at in (1, 2)})
    assert (run("import --merge --replace back.pdf").status, left()) == (0, [1, 1, 0])


def test_shields_stay_within_the_generators_that_both_sides_have_left(run):
    run("set resolute individual=yes")
    run("print resolute -o it.pdf")
    run("do resolute set rear.shields=9")
    fill({"box-1.spent.front.shields": "/Yes"})
    run("import --merge back.pdf")
    assert run("show resolute --json").stats["current.shields"] == 58


def test_the_hit_points_that_win_a_conflict_say_whether_someone_lives(run):
    run("print vex -o it.pdf")
    run("do vex hit damage=40")
    fill({"current.hit_points": "5"})
    run("import --merge --replace back.pdf")
    has(run("show vex --json").stats, {"current.hit_points": 5, "current.dead": False})


def test_conditions_merge_one_by_one(run):
    run("print brannoch -o it.pdf")
    run("do brannoch condition add=Shaken")
    fill({"holds.power_attack_switch": "3"})
    assert run("import --merge back.pdf").status == 0
    assert sorted(run("show brannoch --json").stats["current.conditions"].split(", ")) == [
        "power_attack_switch",
        "shaken",
    ]
    run("do brannoch switch off='Power Attack'")
    fill({"holds.power_attack_switch": "4"})
    assert "is off here and on at 4 in the file" in run("import --merge back.pdf").err


@pytest.mark.parametrize(
    ("on_screen", "on_paper", "slots_left"),
    [(["Haste"], ["fireball"], 1), (["Haste"], ["haste"], 2), (["Fireball", "Fireball"], ["haste"], 0)],
)
def test_spells_cast_on_screen_and_on_paper_each_spend_a_slot(run, on_screen, on_paper, slots_left):
    run("print yarrow -o it.pdf")
    for spell in on_screen:
        assert run(f"do yarrow spend what={spell}").status == 0
    fill({f"box-1.spent.prepared.wizard.3.{spell}": "/Yes" for spell in on_paper})
    for _ in range(2):
        assert run("import --merge back.pdf").status == 0
        assert run("show yarrow --json").stats["current.spell_slots.wizard.3"] == slots_left


def test_a_pdf_that_is_sent_again_is_told_only_by_its_new_marks(run):
    run("do vex loot item='Potion of Cure Light Wounds' quantity=3")
    run("print vex -o it.pdf")
    potion = next(name for name in PdfReader("it.pdf").get_fields() if ".box-1.spent.gear." in name and "left" in name)
    potion = potion[potion.index("box-1") :]
    marks, told = {}, []
    for more in ({"current.hit_points": "11", potion: "/Yes"}, {"current.nonlethal": "3"}, {"money": "+5"}):
        marks |= more
        fill(marks)
        told.append(run("import --merge back.pdf").err.partition("Filled in for Vex: ")[2].strip())
    assert "hit points 11 of 25" in told[0] and "2 of 3" in told[0]
    assert told[1].startswith("nonlethal") and " and " not in told[1] and told[2] == ""


def test_a_spell_ticked_on_paper_that_was_printed_while_drained_spends_its_slot(run):
    run("do yarrow spend what=Haste")
    assert run("do yarrow condition add='Negative level' amount=3").status == 0
    run("print yarrow -o it.pdf")
    run("do yarrow condition remove='Negative level'")
    fill({"box-1.spent.prepared.wizard.3.fireball": "/Yes"})
    assert run("import --merge back.pdf").status == 0
    assert run("show yarrow --json").stats["current.spell_slots.wizard.3"] == 1
