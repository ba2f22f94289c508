"""Commands that build a character as the app's guide does, and that look into the compendium."""

from collections.abc import Sequence

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.edits import report_saved
from sheets.cli.options import json_option, pairs, ref_argument, whole_number
from sheets.cli.output import echo_columns, echo_json, say
from sheets.core.errors import Refusal
from sheets.core.words import listed, quoted
from sheets.editing.answers import answer_from
from sheets.editing.draft import Draft
from sheets.editing.new_records import makers
from sheets.editing.record_model import RecordModel
from sheets.editing.workbench import Bench, guide_named
from sheets.library.lookup import built_in_records, stored_record
from sheets.systems.kinds import KINDS, kind_named

_answers = click.argument("answers", nargs=-1, metavar="[KEY=ANSWER]...")
_seed = click.option("--seed", type=whole_number, metavar="N", help="The same seed gives the same rolls.")


def _run(ref: str, name: str, answers: Sequence[str], seed: int | None) -> None:
    typed, library = pairs(answers, "KEY=ANSWER"), open_library()
    with library.transaction():
        record = stored_record(library, ref)
        bench = Bench(RecordModel(Draft(library, record), lambda _: None), seed)
        answer_from(typed, guide_named(record["kind"], name).run(bench))
    for message in bench.said:
        say(message)
    report_saved(library, bench.record)


@click.command()
@ref_argument
@click.argument("name", required=False)
@_answers
@_seed
@library_option
def guide(ref: str, name: str | None, answers: tuple[str, ...], seed: int | None) -> None:
    """Take one step of building a character.

    Without a NAME, lists the steps and their keys. A key may be given several times. What is not answered is skipped.

    \b
      sheets guide pip abilities method=array best=dex,int,con
      sheets guide pip skills skill=hide skill=spot
      sheets guide pip shop item=leather item=dagger quality=+1
      sheets guide mira prepare prepare="drop web" prepare=invisibility
    """
    if name:
        _run(ref, name, answers, seed)
        return
    record = stored_record(library := open_library(), ref)
    kind = KINDS[record["kind"]]
    if not kind.guidance.guides:
        raise Refusal(f"There is no guide for {kind.plural_noun}.")
    sheet = library.campaign().sheet_of(record)
    echo_columns([(each.name, each.title, each.keys) for each in kind.guidance.guides if each.is_for(sheet)])


@click.command("level-up")
@ref_argument
@_answers
@_seed
@library_option
def level_up(ref: str, answers: tuple[str, ...], seed: int | None) -> None:
    """Gain a level.

    It is in the class listed last, with average hit points, unless you say otherwise. hit_die is average, roll or
    the number that you rolled. A skill is raised as far as it can go.

    \b
      sheets level-up vex class=fighter hit_die=7 skill=climb feat=weapon_focus choice=pistol ability=dex
    """
    _run(ref, "level-up", answers, seed)


@click.command("level-down")
@ref_argument
@_answers
@library_option
def level_down(ref: str, answers: tuple[str, ...]) -> None:
    """Take a level back.

    It is the newest level, unless you name a class. Its Hit Die, ranks, feats and ability point go with it.

    \b
      sheets level-down vex class=fighter
    """
    _run(ref, "level-down", answers, None)


@click.command()
@click.argument("what", required=False)
@_answers
@library_option
def make(what: str | None, answers: tuple[str, ...]) -> None:
    """Have the rules work out a new record, and print its id.

    Without WHAT, lists what can be made and the keys that each takes.

    \b
      sheets make mook class=warrior level=2 gun=carbine name=Thug
      sheets make npc from=vex
    """
    known, library = makers(), open_library()
    if what is None:
        echo_columns([(each.name, each.about, each.keys) for each in known.values()])
        return
    if what not in known:
        raise Refusal(f"There is no way to make {quoted(what)}. Use {listed(known, 'or')}.")
    if not (record := answer_from(pairs(answers, "KEY=ANSWER"), known[what].run(library.campaign()))):
        raise Refusal(f"That needs more answers. It takes {known[what].keys}.")
    click.echo(library.add(record)["id"])


@click.command()
@click.argument("words", nargs=-1, metavar="[KIND] [WORD]...")
@json_option
@library_option
def compendium(words: tuple[str, ...], as_json: bool) -> None:
    """List the species, classes, feats, spells, conditions and items that can be picked.

    `sheets show ID` gives one in full.

    \b
      sheets compendium feat weapon
    """
    library = open_library()
    kinds = [name for name, kind in KINDS.items() if "x-built-in" in kind.schema.schema]
    if words and words[0].casefold() in (*kinds, *(KINDS[each].plural.casefold() for each in kinds)):
        kind = next((each for each in kinds if KINDS[each].plural.casefold() == words[0].casefold()), words[0])
        kinds, words = [kind_named(kind).name], words[1:]
    entries = [each for kind in kinds for each in (*library.records([kind], say), *built_in_records(kind).values())]
    campaign = library.campaign()
    entries = [each for each in entries if not campaign.hides(each)]
    rows = [{key: each.get(key, "") for key in ("id", "kind", "name", "summary")} for each in entries]
    rows = [row for row in rows if all(word.casefold() in " ".join(row.values()).casefold() for word in words)]
    if as_json:
        echo_json(rows)
    elif rows:
        echo_columns([list(row.values()) for row in rows])
    else:
        say("Nothing in the compendium matches.")
