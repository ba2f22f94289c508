"""`sheets battle`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from sheets.cli.actions import (
    act,
    dice_options,
    echo_actions,
    echo_entries,
    entry_data,
    inputs_argument,
    tell_of_outcome,
    undo_or_redo,
)
from sheets.cli.battle_reports import list_battles, log, show
from sheets.cli.chosen_battle import name_argument, table_named
from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import complete_ref, json_option, keyed
from sheets.cli.output import echo_columns, echo_json, say
from sheets.core.errors import Refusal
from sheets.core.words import printable
from sheets.formats.chosen_records import choose_counted
from sheets.library.lookup import stored_record
from sheets.library.sharing.outgoing_copies import missing_parts

if TYPE_CHECKING:
    from sheets.engine.action import Action
    from sheets.play.fight import Fight, Played

_unit = click.argument("unit")
_refs = click.argument("refs", nargs=-1, required=True, metavar="REF[=COUNT]...", shell_complete=complete_ref)


@click.group()
@library_option
def battle() -> None:
    """Run a battle: turns, attacks and damage.

    \b
      sheets battle start ambush home-guard red-raiders
      sheets battle hit ambush knife-1 40 --section front
      sheets battle do ambush resolute fire distance=6 target=knife-2
      sheets battle end-round ambush
    """


def _play(name: str, move: Callable[["Fight"], "Played"]) -> None:
    table = table_named(name)
    entry, fight = table.play(move), table.fight()
    echo_entries(table, [entry], fight)
    tell_of_outcome(fight)


@battle.command()
@name_argument
@_refs
@click.option("--gravity", metavar="G", help="Default: 1, or 0 for capital ships with or without fighters.")
@click.option("--air", metavar="DENSITY", help="Default: 1, or a vacuum of 0 where gravity defaults to 0.")
@click.option(
    "--hidden",
    multiple=True,
    metavar="REF[=COUNT]",
    help="Also deploy this, unknown to the players. It may be repeated.",
)
@library_option
def start(name: str, refs: tuple[str, ...], hidden: tuple[str, ...], gravity: str | None, air: str | None) -> None:
    """Deploy characters, vehicles, fleets and encounters.

    An individual comes with its own wounds. A design comes as fresh copies, such as thug=12.
    """
    from sheets.play.battles import start_battle
    from sheets.play.deployment import copied_individuals

    library = open_library()
    chosen = choose_counted(library, refs)
    chosen += [replace(each, arrives_hidden=True) for each in choose_counted(library, hidden)]
    record = start_battle(library, name, chosen, gravity=gravity, air=air)
    for remark in (*copied_individuals(record, 0, chosen), *missing_parts(chosen)):
        say(remark)
    echo_columns([(unit["id"], unit["name"], unit["side"]) for unit in record["units"]])


@battle.command()
@name_argument
@_refs
@click.option("--hidden", is_flag=True, help="The players do not know of them until you reveal them.")
@library_option
def add(name: str, refs: tuple[str, ...], hidden: bool) -> None:
    """Deploy more."""
    chosen = [replace(each, arrives_hidden=hidden) for each in choose_counted(open_library(), refs)]
    _play(name, lambda fight: fight.reinforce(chosen))


@battle.command()
@name_argument
@_unit
@click.argument("damage")
@inputs_argument
@click.option("--section", help="A ship's section or component, a car's chassis or engine, or a Neg hit location.")
@click.option("--source", type=click.Choice(["capital", "fighter", "ground"]), help="Default: the target's own scale.")
@dice_options
def hit(
    name: str, unit: str, damage: str, inputs: tuple[str, ...], section: str | None, source: str | None, **dice: Any
) -> None:
    """Apply a hit, step by step.

    `sheets battle do NAME UNIT` lists what else a hit on that unit takes, such as nonlethal=yes.
    """
    fight = table_named(name).fight()
    takes = fight.action(fight.unit(unit), "hit").inputs
    if takes.get("section", {}).get("x-say-which") and section is None and "section" not in keyed(inputs):
        raise Refusal(f"Name the section struck with --section: {', '.join(takes['section']['enum'])}.")
    # Characters of the other rule sets know only one scale.
    given = {"section": section, "source": None if source == "ground" and "source" not in takes else source}
    typed = [f"damage={damage}", *(f"{key}={each}" for key, each in given.items() if each), *inputs]
    act(table_named(name), unit, "hit", keyed(typed), **dice)


@battle.command("do")
@name_argument
@_unit
@click.argument("action", required=False)
@inputs_argument
@dice_options
def do(name: str, unit: str, action: str | None, inputs: tuple[str, ...], **dice: Any) -> None:
    """Fire, reload, heal, move and so on.

    Without an ACTION, lists those of the unit and what they take.
    """
    if action:
        act(table_named(name), unit, action, keyed(inputs), **dice)
    else:
        fight = table_named(name).fight()
        echo_actions(fight.actions(fight.unit(unit)), dice["as_json"])


@battle.command()
@name_argument
@_unit
@dice_options
def remove(name: str, unit: str, **dice: Any) -> None:
    """Take a unit off the table."""
    act(table_named(name), unit, "remove", {}, **dice)


@battle.command()
@name_argument
@_unit
@click.option("--name", "new_name", help="What to call the new record.")
@library_option
def keep(name: str, unit: str, new_name: str | None) -> None:
    """Keep a copy, with its wounds, as an individual in the library."""
    from sheets.play.survivors import keep_as_individual

    _play(name, lambda fight: keep_as_individual(open_library(), fight, fight.unit(unit), new_name))


@battle.command()
@name_argument
@inputs_argument
@click.option("--all", "everyone", is_flag=True, help="Roll again for those who have a count too.")
@click.option("--group", is_flag=True, help="Copies of one design share a roll.")
@dice_options
def initiative(name: str, inputs: tuple[str, ...], everyone: bool, group: bool, **dice: Any) -> None:
    """Roll for the d20 characters who have no count yet, and begin the turns."""
    act(table_named(name), None, "initiative", {"all": everyone, "group": group} | keyed(inputs), **dice)


@battle.command("set")
@name_argument
@_unit
@click.argument("values", nargs=-1, required=True, metavar="KEY=VALUE...")
@library_option
def set_values(name: str, unit: str, values: tuple[str, ...]) -> None:
    """Correct current values by hand, such as front.armor=5."""
    typed = keyed(values)
    _play(name, lambda fight: fight.correct(fight.unit(unit), typed))


def _table_command(action: str, summary: str) -> None:
    @battle.command(action, help=summary)
    @name_argument
    @inputs_argument
    @dice_options
    def command(name: str, inputs: tuple[str, ...], **dice: Any) -> None:
        act(table_named(name), None, action, keyed(inputs), **dice)


_table_command("end-round", "Do all upkeep: shields, air, flooding, fire and death saves.")
_table_command("next", "Pass the turn. After the last, the round ends.")
_table_command("blast", "Deal damage=DICE to targets=UNIT,UNIT, with a Reflex save for half.")
_table_command("rest", "Give everyone a night's rest.")
_table_command("conditions", "Change gravity=G or air=DENSITY.")
_table_command("remove-absent", "Take off the table those whose records are missing.")
_table_command("wait", "Let hours=N pass, toward the next first aid.")


@battle.command()
@name_argument
@inputs_argument
@click.option("--preview", is_flag=True, help="List what there is to choose and what would happen, and change nothing.")
@json_option
@library_option
def end(name: str, inputs: tuple[str, ...], preview: bool, as_json: bool) -> None:
    """End it: share xp=N, take loot, capture vehicles and keep survivors.

    It then refuses actions, until `sheets battle undo` opens it again.

    \b
      sheets battle end docks --preview
      sheets battle end docks xp=900 take_all=yes capture=sedan keep=dock-thug-2
    """
    from sheets.play.ending.action import Ending

    library, typed = open_library(), keyed(inputs)
    table = table_named(name, library)
    if preview:
        ending = Ending(library, table.fight())
        _echo_preview(ending.action(typed), ending.preview(typed), as_json)
        return
    entry = table.play(lambda fight: Ending(library, fight).played(typed))
    if as_json:
        echo_json(entry_data(table.fight(), entry))
    else:
        echo_entries(table, [entry])


def _echo_preview(action: "Action", steps: list[str], as_json: bool) -> None:
    fields = action.form.children
    choices = {key: (field.item if field.type == "array" else field).choices for key, field in fields.items()}
    if as_json:
        echo_json({"inputs": choices, "steps": steps})
        return
    for key, field in fields.items():
        click.echo(printable(f"{key}: {field.description}"))
        echo_columns([(f"  {value}", label) for value, label in choices[key].items()])
    click.echo(printable("\n  ".join(["\nNothing has changed yet. This would happen:", *steps])))


@battle.command("undo")
@name_argument
@library_option
def undo_last(name: str) -> None:
    """Take back the last action."""
    undo_or_redo(table_named(name), is_redo=False)


@battle.command("redo")
@name_argument
@library_option
def redo_last(name: str) -> None:
    """Put back what was last undone, with the same dice."""
    undo_or_redo(table_named(name), is_redo=True)


@battle.command()
@name_argument
@library_option
def delete(name: str) -> None:
    """Move a battle to the bin."""
    library = open_library()
    record = stored_record(library, name, ["battle"])
    library.delete(record["id"])
    say(f"Moved {record['name']} to the bin.")


for _report in (show, log, list_battles):
    battle.add_command(_report)
