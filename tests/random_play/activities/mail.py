"""The GM mails a sheet. The player changes it at home and sends it back, perhaps several times."""

import json
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pypdfium2
from openpyxl import load_workbook
from pypdf import PdfReader, PdfWriter

from sheets.core.paths import dotted, with_value
from sheets.editing.draft import Draft
from sheets.editing.path_edits import assign
from sheets.engine.questions import Decide
from sheets.formats.chosen_records import choose
from sheets.formats.file_format import Format, WriteRequest
from sheets.formats.known_formats import JSON, PDF, XLSX
from sheets.formats.output_files import note_as_sent
from sheets.formats.pdf.field_names import sheet_tag
from sheets.library.library import Library
from sheets.library.sharing.imports import import_bundles
from sheets.systems.d20.compendium.entries import entry_of
from tests.random_play.activities.actions import cast_one_of, drained_now_and_then, reload_the_first_gun, use_an_item
from tests.random_play.activities.edits import count_money
from tests.random_play.answers import answer_for, taking
from tests.random_play.step import Edit, Merge
from tests.random_play.totals import WOUNDS, figures_of, gear_key, hit_points_of, is_gear, totals_of


@dataclass
class Letter:
    record_id: str
    format: Format
    data: bytes
    written: dict
    last_taken: dict
    own_then: dict
    home: Library | None = None
    """The player's own library, for a sheet that came as JSON."""
    most_hit_points: int | None = None
    """For a PDF of someone who has them."""


def mail_a_sheet(game, record_id, file_format=None):
    file_format = file_format or game.chance.choices([JSON, XLSX, PDF], [3, 1, 1])[0]
    words = f"mails {game.name_of(record_id)} as {file_format.title}"
    with game.step("mail a sheet", game.gm, words, subject=record_id):
        data, totals = _written(game.library, record_id, file_format), figures_of(game.now, record_id)
        letter = game.letters[record_id] = Letter(record_id, file_format, data, totals, totals, totals)
        (game.owner_of(record_id) or game.players[0]).receive(_TEXT_OF[file_format](data))
        if file_format is PDF and (hit_points := hit_points_of(game.now, record_id)):
            letter.most_hit_points = hit_points.start
        if file_format is JSON:
            letter.home = Library(game.folder / f"home-{len(game.steps)}")
            import_bundles(letter.home, JSON.read(data, Path("sheet.json")).bundles)


def change_at_home(game, record_id):
    if record_id not in game.letters:
        mail_a_sheet(game, record_id)
    if not (letter := game.letters.get(record_id)):
        return
    key = game.chance.choice([each for each in letter.written if _can_be_changed(letter, each)] or [None])
    if key is None:
        return
    amount = max(letter.written[key] + game.chance.choice([-1, 1]) * game.chance.randint(1, 99), 1)
    words = f"writes {amount} for {key} in the mailed {letter.format.title} of {game.name_of(record_id)}"
    with game.step("change at home", game.owner_of(record_id) or game.players[0], words, subject=record_id):
        _CHANGE[letter.format](letter, key, amount)


def _can_be_changed(letter, key):
    return key != WOUNDS and (letter.home or not is_gear(key))


def write_hit_points(game, record_id):
    if record_id not in game.letters:
        mail_a_sheet(game, record_id, PDF)
    if not ((letter := game.letters.get(record_id)) and letter.most_hit_points):
        return
    wounds = game.chance.choice([0, game.chance.randrange(letter.most_hit_points)])
    words = f"writes {letter.most_hit_points - wounds} hit points in the mailed PDF of {game.name_of(record_id)}"
    with game.step("write hit points", game.owner_of(record_id) or game.players[0], words, subject=record_id):
        # The second cell in the row of boxes overrules what was printed.
        if _fill_in(letter, "running-2.hit_points", letter.most_hit_points - wounds):
            letter.written = letter.written | {WOUNDS: wounds}


def use_up_an_item_on_paper(game, record_id):
    """The player ticks off one potion or grenade in a new PDF, and then another before sending it again."""
    gear = game.now.records[record_id].get("gear", ())
    campaign = game.library.campaign()
    items = {at: entry_of("item", each.get("ref"), campaign) or {} for at, each in enumerate(gear)}
    places = [at for at, item in items.items() if item.get("spent") == "used_up"]
    if not places or (record_id, record_id) not in game.now.units:
        return
    at = game.chance.choice(places)
    gauge = game.now.units[record_id, record_id].gauges.get(f"gear.{at}.left")
    mail_a_sheet(game, record_id, PDF)
    if not (gauge and (letter := game.letters.get(record_id)) and letter.format is PDF):
        return
    key, printed = gear_key(gear[at]), letter.written
    for box in (gauge.spent + 1, gauge.spent + 2):
        words = f"ticks off {key} in the mailed PDF of {game.name_of(record_id)}"
        with game.step("tick off an item", game.owner_of(record_id) or game.players[0], words, subject=record_id):
            if _fill_in(letter, f"box-{box}.spent.gear.{at}.left", "/Yes"):
                letter.written = printed | {key: printed[key] - box}
        merge_a_sheet(game, record_id)
        use_an_item(game, record_id)


def cast_on_paper_and_on_screen(game, _):
    """A prepared caster ticks a spell in a new PDF, and casts another of its level on screen."""
    casters = [key for (place, key), unit in game.now.units.items() if place == key and _spells_left(unit)]
    if not casters:
        return
    record_id = game.chance.choice(casters)
    spell = game.chance.choice(left := _spells_left(game.now.units[record_id, record_id]))
    with drained_now_and_then(game, record_id):
        mail_a_sheet(game, record_id, PDF)
    if not ((letter := game.letters.get(record_id)) and letter.format is PDF):
        return
    words = f"ticks {spell.key} in the mailed PDF of {game.name_of(record_id)}"
    with game.step("tick a spell", game.owner_of(record_id) or game.players[0], words, subject=record_id):
        _fill_in(letter, f"box-{spell.spent + 1}.spent.{spell.key}", "/Yes")
    cast_one_of(game, record_id, [each.key for each in left if each != spell and _level_of(each) == _level_of(spell)])
    merge_a_sheet(game, record_id)


def _level_of(spell):
    return spell.key.rpartition(".")[0]


def _spells_left(unit):
    return [each for each in unit.gauges.values() if each.key.startswith("prepared.") and each.value]


def fire_on_paper_and_change_the_clip(game, _):
    """A shot is ticked in a new PDF, and the gun gains or loses a drum on screen before that comes back."""
    record_id = "vex"
    if not _can_take_a_drum(game, record_id):
        return
    _fit_or_remove_the_drum(game, record_id)
    reload_the_first_gun(game, record_id)
    mail_a_sheet(game, record_id, PDF)
    clip, letter = game.now.units[record_id, record_id].gauges.get("firearms.0.ammo"), game.letters.get(record_id)
    if not (clip and clip.value and letter and letter.format is PDF):
        return
    if _fill_in(letter, f"box-{clip.spent + 1}.spent.firearms.0.ammo", "/Yes"):
        _fit_or_remove_the_drum(game, record_id)
        merge_a_sheet(game, record_id, shots_on_paper=1)
        del game.letters[record_id]  # Its account does not follow the rounds that went back to the gear.


def _can_take_a_drum(game, record_id):
    """The gun's rounds must be counted in the gear too."""
    if (record_id, record_id) not in game.now.units or not {"drum", "marksman"} <= game.now.records.keys():
        return False
    record = game.now.records[record_id]
    is_counted = "gear: assault_rifle_ammunition" in totals_of(record)
    is_a_rifle = game.now.records["marksman"]["type"] == "assault_rifle"
    return is_counted and is_a_rifle and [each["firearm"] for each in record["firearms"][:1]] == ["marksman"]


def _fit_or_remove_the_drum(game, record_id):
    record, path = game.library.require(record_id), ("firearms", 0, "attachments")
    attachments = [] if "drum" in record["firearms"][0].get("attachments", ()) else ["drum"]
    words = f"gives the first gun of {record['name']} the attachments {attachments}"
    with game.step("change a clip", game.gm, words, subject=record_id, edit=Edit("type", path)):
        assign(game.library, record_id, [(dotted(path), json.dumps(attachments))])


def send_twice(game, record_id):
    """The GM pays the character between two sendings of the very same file."""
    merge_a_sheet(game, record_id)
    count_money(game, record_id)
    merge_a_sheet(game, record_id)


def send_by_way_of_a_friend(game, record_id):
    """One gain reaches the GM twice: in the player's next version, and in a friend's copy that adds a note."""
    mail_a_sheet(game, record_id, JSON)
    if not ((letter := game.letters.get(record_id)) and letter.home):
        return
    if not (keys := [key for key in letter.written if _can_be_changed(letter, key)]):
        return
    key = game.chance.choice(keys)
    _change_json(letter, key, letter.written[key] + game.chance.randint(1, 99))
    friend = Library(game.folder / f"friend-{len(game.steps)}")
    import_bundles(friend, JSON.read(letter.data, Path("sheet.json")).bundles)
    record = friend.require(record_id)
    Draft(friend, record).replace(record | {"notes": f"Seen at step {len(game.steps)}"})
    from_the_friend = _written(friend, record_id, JSON)
    _change_json(letter, key, letter.written[key] + game.chance.randint(1, 99))
    merge_a_sheet(game, record_id)
    if letter.last_taken != letter.written:
        return
    merge = Merge(letter.written, letter.written, figures_of(game.now, record_id))
    words = f"merges a friend's copy of {game.name_of(record_id)}"
    with game.step("merge a sheet", game.gm, words, subject=record_id, merge=merge):
        game.gm.tap("upload", from_the_friend, _keeping_mine, name="friend.json")


def _keeping_mine(game, question):
    """The first thing on offer is to merge, and in a conflict to keep the library's value."""
    return taking(game, question, question.options[0]) if hasattr(question, "options") else answer_for(game, question)


def merge_a_sheet(game, record_id, shots_on_paper=0):
    if not (letter := game.letters.get(record_id)):
        mail_a_sheet(game, record_id)
        return
    merge = Merge(letter.written, letter.last_taken, letter.own_then)
    words = f"merges the mailed {letter.format.title} of {game.name_of(record_id)}"
    with game.step("merge a sheet", game.gm, words, subject=record_id, merge=merge, shots_on_paper=shots_on_paper):
        if game.gm.tap("upload", letter.data, _merging, name=f"sheet{letter.format.suffix}"):
            letter.last_taken, letter.own_then = letter.written, figures_of(game.now, record_id)


def _merging(game, question):
    """The GM takes the first thing on offer, which is to go on and merge, and settles each conflict either way."""
    if not hasattr(question, "options"):
        return answer_for(game, question)
    is_a_conflict = isinstance(question, Decide) and question.title.startswith("Conflict")
    return taking(game, question, game.chance.choice(question.options) if is_a_conflict else question.options[0])


def _written(library, record_id, file_format):
    document = file_format.write(library, WriteRequest(choose(library, [record_id])))
    note_as_sent(document)
    return document.data


def _change_json(letter, key, amount):
    record = letter.home.require(letter.record_id)
    places = (at for at, each in enumerate(record.get("gear", ())) if gear_key(each) == key)
    path = ("gear", next(places), "quantity") if is_gear(key) else (key,)
    Draft(letter.home, record).replace(with_value(record, path, amount))
    letter.data = _written(letter.home, letter.record_id, JSON)
    letter.written = totals_of(letter.home.require(letter.record_id))


def _change_pdf(letter, key, amount):
    if _fill_in(letter, f"field.{key}", amount):
        letter.written = letter.written | {key: amount}


def _fill_in(letter, end_of_name, amount):
    """False if the record's own sheet has no such field. A party's is followed by its members' sheets."""
    writer = PdfWriter(clone_from=BytesIO(letter.data))
    attached = next(each.get_object() for each in writer.pages[0]["/Annots"] if "/FS" in each.get_object())
    printing = attached["/FS"]["/F"].split("-")[1]
    name = f"{sheet_tag(printing, letter.record_id)}.{end_of_name}"
    if has_the_field := name in (writer.get_fields() or ()):
        writer.update_page_form_field_values(None, {name: str(amount)}, auto_regenerate=False)
        writer.write(saved := BytesIO())
        letter.data = saved.getvalue()
    return has_the_field


def _change_workbook(letter, key, amount):
    book = load_workbook(BytesIO(letter.data))
    sheet = book.worksheets[0]
    if heading := next((cell for cell in sheet[1] if cell.value == key), None):
        sheet.cell(2, heading.column, amount)
        book.save(saved := BytesIO())
        letter.data, letter.written = saved.getvalue(), letter.written | {key: amount}


def text_of_pdf(data):
    """What is on its pages and in its fields, and the records that it carries."""
    with pypdfium2.PdfDocument(data) as document:
        pages = [page.get_textpage().get_text_bounded() for page in document]
    fields = [str(each.value) for each in (PdfReader(BytesIO(data)).get_fields() or {}).values()]
    carried = [each.records for each in PDF.read(data, Path("sheet.pdf")).bundles]
    return "\n".join([*pages, *fields, json.dumps(carried, ensure_ascii=False)])


def _text_of_workbook(data):
    return "\n".join(str(row) for sheet in load_workbook(BytesIO(data)) for row in sheet.values)


_CHANGE = {JSON: _change_json, PDF: _change_pdf, XLSX: _change_workbook}
_TEXT_OF = {JSON: bytes.decode, PDF: text_of_pdf, XLSX: _text_of_workbook}
