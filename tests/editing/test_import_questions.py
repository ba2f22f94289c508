"""What an import asks about conflicts, house rules and bad cells."""

from pathlib import Path

from sheets.core.errors import Refusal
from sheets.editing.imports.flows import importing
from sheets.editing.imports.source import ImportSource
from sheets.engine.questions import Pick, Picked, Work, Write
from tests.making import record
from tests.play.table import did


def imported(library, name, *answers):
    """Each answer is the start of an option's label, or the text to write. Gives all that the questions said."""
    flow, left, reply, asked = importing(library, ImportSource(Path(name))), list(answers), None, []
    while True:
        try:
            question = flow.send(reply)
            while isinstance(question, Work):
                question = _after_the_work(flow, question)
        except StopIteration:
            assert not left, f"{left} were never asked for"
            return "\n".join(asked)
        asked.append(f"{question.title}\n{getattr(question, 'message', '')}")
        assert left, f"no answer for {asked[-1]}: {[each.label for each in question.options]}"
        answer = left.pop(0)
        if isinstance(question, Write):
            reply = question.accept(answer)
        else:
            option = next((each for each in question.options if each.label.startswith(answer)), None)
            assert option, f"{asked[-1]} has only {[each.label for each in question.options]}"
            reply = Picked(option) if isinstance(question, Pick) else option


def _after_the_work(flow, work):
    try:
        done = work.job(lambda *_: None)
    except Refusal as refusal:
        return flow.throw(refusal)
    return flow.send(done)


def changed_on_both_sides(run, record_id, here, there):
    """Leaves the other side's version in back.json."""
    did(run, f"export {record_id} -o out.json")
    for line in ("import out.json", *there, f"export {record_id} -o back.json"):
        did(run, f"{line} --library other")
    for line in here:
        did(run, line)


def test_one_answer_can_settle_every_conflict_and_notes_are_shown_from_where_they_part(run, campaign):
    story = "A long story. " * 40
    did(run, f"set vex 'notes={story}'")
    mine, theirs = f"set vex 'notes={story}Mine' player=Al", f"set vex 'notes={story}Theirs' player=Bo"
    changed_on_both_sides(run, "vex", [mine, "set vex money=1"], [theirs])
    asked = imported(campaign, "back.json", "Merge", "Take the file's for all")
    assert 'story. Mine"' in asked and 'story. Theirs"' in asked
    vex = campaign.get("vex")
    assert (vex["player"], vex["notes"], vex["money"]) == ("Bo", f"{story}Theirs", 1)


def test_a_conflict_over_a_fleets_craft_names_the_craft(run, campaign):
    campaign.save(record("fleet", "wing", units=[{"design": "wasp", "count": 2}], individual=True))
    did(run, "do wing name craft=wasp-2 name=Blue")
    here, there = ([f"do wing name craft=wasp-1 name={name}"] for name in ("Red", "Green"))
    changed_on_both_sides(run, "wing", here, there)
    asked = imported(campaign, "back.json", "Merge", "Take the file's")
    assert "Red: given name" in asked and 'The file\'s: "Green"' in asked
    assert "Green" in did(run, "show wing")


def test_a_files_house_rules_are_taken_only_if_the_gm_says_so(run, campaign):
    did(run, "new house_rules --library other")
    did(run, "set house-rules auto_fire=flat --library other")
    did(run, "new firearm --name Zip --library other")
    did(run, "export zip -o zip.json --library other")
    campaign.save(record("house_rules", "house", scope="halve"))
    imported(campaign, "zip.json", "Keep mine")
    assert campaign.house_rules()["auto_fire"] == "escalating"
    imported(campaign, "zip.json", "Play by the file's")
    assert (campaign.house_rules()["auto_fire"], campaign.house_rules()["scope"]) == ("flat", "one_fewer")


def test_a_bad_word_is_mended_in_one_row_or_in_all_that_have_it(library):
    Path("guns.csv").write_text("name,kind,damage,clip\nA,firearm,2d6,heaps\nB,firearm,2d8,heaps\n")
    imported(library, "guns.csv", "A", "clip", "12", "All 2 rows", "Import", "Done")
    assert [library.get(each)["clip"] for each in ("a", "b")] == [12, 12]
