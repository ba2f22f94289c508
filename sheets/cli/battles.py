"""`sheets battle`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from sheets.cli.options import (
    Command,
    complete_ref,
    echo_columns,
    echo_json,
    json_option,
    keyed,
    library_option,
    open_library,
    say,
)
from sheets.cli.viewing import echo_sheet, sheet_as_json
from sheets.cli.whole_number import whole_number
from sheets.core.cleaning import clean
from sheets.core.errors import Malformed, Refusal
from sheets.core.paths import Record
from sheets.core.words import counted, printable
from sheets.engine.inputs import OWN_DICE, form_of
from sheets.engine.referee import OutOfDice
from sheets.formats.choosing import choose
from sheets.library.lookup import stored_id, stored_record
from sheets.library.sharing.outgoing import missing_parts
from sheets.play.battles import Table, referee_for, start_battle
from sheets.play.fight import Fight, Played, log_lines
from sheets.systems.battle.units import by_initiative, sheet_in_play

_name = click.argument("name")
_unit = click.argument("unit")
_inputs = click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
_refs = click.argument("refs", nargs=-1, required=True, metavar="REF...", shell_complete=complete_ref)


def _dice_options(command: Command) -> Command:
    command = click.option("--seed", type=whole_number, metavar="N", help="The same seed gives the same rolls.")(
        command
    )
    command = click.option("--roll-rest", is_flag=True, help="Roll whatever --dice leaves short.")(command)
    return click.option("--dice", metavar="3,7", help="The table's own rolls, in order.")(library_option(command))


@click.group()
@library_option
def battle() -> None:
    """Track damage at the table.

    \b
      sheets battle start ambush home-guard red-raiders
      sheets battle hit ambush knife-1 40 --section front
      sheets battle do ambush resolute fire distance=6 target=knife-2
      sheets battle end-round ambush
    """


def _table(name: str) -> Table:
    library = open_library()
    return Table(library, stored_id(library, name, ["battle"]), "command line")


def _play(name: str, move: Callable[[Fight], Played]) -> None:
    try:
        _echo_entry(_table(name).play(move))
    except OutOfDice as refusal:
        raise Refusal(f"{refusal} Nothing has changed. Add it, or give --roll-rest.") from None


def _act(
    name: str,
    unit: str | None,
    action: str,
    inputs: Mapping[str, Any],
    dice: str | None,
    roll_rest: bool,
    seed: int | None,
) -> None:
    try:
        own = clean(form_of("Dice", {"dice": OWN_DICE}), {"dice": dice})["dice"]
    except Malformed as bad:
        raise Refusal(f"--dice: {bad.faults[0].reason}") from None

    _play(name, lambda fight: fight.do(unit, action, inputs, referee_for(own, roll_rest, seed)))


def _echo_entry(entry: Record) -> None:
    click.echo(printable("\n  ".join(log_lines(entry))))


@battle.command()
@_name
@_refs
@click.option("--gravity", metavar="G", help="Default: 1, or 0 for capital ships with or without fighters.")
@click.option("--air", metavar="DENSITY", help="Default: 1, or a vacuum of 0 where gravity defaults to 0.")
@library_option
def start(name: str, refs: tuple[str, ...], gravity: str | None, air: str | None) -> None:
    """Deploy frozen copies of characters, vehicles and fleets."""
    library = open_library()
    chosen = choose(library, refs)
    record = start_battle(library, name, chosen, gravity=gravity, air=air)
    for remark in missing_parts(chosen):
        say(remark)
    echo_columns([(unit["id"], unit["name"], unit["side"]) for unit in record["units"]])


@battle.command()
@_name
@_refs
@library_option
def add(name: str, refs: tuple[str, ...]) -> None:
    """Deploy more."""
    chosen = choose(open_library(), refs)
    _play(name, lambda fight: fight.reinforce(chosen))


@battle.command()
@_name
@_unit
@click.argument("damage")
@_inputs
@click.option("--section", help="A ship's section or component, a car's chassis or engine, or a Neg hit location.")
@click.option("--source", type=click.Choice(["capital", "fighter", "ground"]), help="Default: the target's own scale.")
@_dice_options
def hit(
    name: str, unit: str, damage: str, inputs: tuple[str, ...], section: str | None, source: str | None, **dice: Any
) -> None:
    """Apply a hit, step by step.

    `sheets battle do NAME UNIT` lists what else a hit on that unit takes, such as nonlethal=yes.
    """
    fight = _table(name).fight()
    takes = fight.action(fight.unit(unit), "hit").inputs
    if takes.get("section", {}).get("x-say-which") and section is None and "section" not in keyed(inputs):
        raise Refusal(f"Name the section struck with --section: {', '.join(takes['section']['enum'])}.")
    # Characters of the other rule sets know only one scale.
    given = {"section": section, "source": None if source == "ground" and "source" not in takes else source}
    _act(
        name,
        unit,
        "hit",
        {"damage": damage, **{key: each for key, each in given.items() if each}, **keyed(inputs)},
        **dice,
    )


@battle.command("do")
@_name
@_unit
@click.argument("action", required=False)
@_inputs
@_dice_options
def do(name: str, unit: str, action: str | None, inputs: tuple[str, ...], **dice: Any) -> None:
    """Fire, reload, heal, move and so on.

    Without an ACTION, lists those of the unit and what they take.
    """
    if action:
        _act(name, unit, action, keyed(inputs), **dice)
        return
    for each in _table(name).fight().unit(unit).actions():
        click.echo(f"{each.name}: {each.title}")
        for key, field in each.form.children.items():
            click.echo(
                printable(f"  {key}{' (needed)' * field.required}: {field.allowed}. {field.description}".rstrip())
            )


@battle.command("set")
@_name
@_unit
@click.argument("values", nargs=-1, required=True, metavar="KEY=VALUE...")
@library_option
def set_values(name: str, unit: str, values: tuple[str, ...]) -> None:
    """Correct current values by hand, such as front.armor=5."""
    typed = keyed(values)
    _play(name, lambda fight: fight.correct(fight.unit(unit), typed))


def _table_command(action: str, summary: str) -> None:
    @battle.command(action, help=summary)
    @_name
    @_inputs
    @_dice_options
    def command(name: str, inputs: tuple[str, ...], **dice: Any) -> None:
        _act(name, None, action, keyed(inputs), **dice)


_table_command("end-round", "Do all upkeep: shields, air, flooding, fire and death saves.")
_table_command("initiative", "Roll initiative for the d20 characters.")
_table_command("conditions", "Change gravity=G or air=DENSITY.")
_table_command("wait", "Let hours=N pass, toward the next first aid.")


@battle.command("undo")
@_name
@library_option
def undo_last(name: str) -> None:
    """Take back the last action."""
    say(f"Undid {_table(name).undo()['title']}.")


@battle.command("redo")
@_name
@library_option
def redo_last(name: str) -> None:
    """Put back what was last undone, with the same dice."""
    say(f"Redid {_table(name).redo()['title']}.")


@battle.command()
@_name
@click.argument("unit", required=False)
@json_option
@library_option
def show(name: str, unit: str | None, as_json: bool) -> None:
    """Show the initiative list, or one unit's sheet."""
    fight = _table(name).fight()
    units = [fight.unit(unit)] if unit else by_initiative(fight.units)
    if as_json:
        echo_json([sheet_as_json(sheet_in_play(each)) for each in units])
    elif unit:
        echo_sheet(sheet_in_play(units[0]))
    else:
        click.echo(printable(f"{fight.battle['name']}, round {fight.battle['round']}"))
        echo_columns(
            [
                (str(each.values["initiative"]), each.id, each.name, ", ".join([each.vitals, *each.statuses]))
                for each in units
            ]
        )


@battle.command()
@_name
@library_option
def log(name: str) -> None:
    """Show every action so far."""
    for entry in _table(name).actions():
        _echo_entry(entry)


@battle.command("list")
@json_option
@library_option
def list_battles(as_json: bool) -> None:
    """List the battles."""
    battles = list(open_library().records(["battle"], say))
    if as_json:
        echo_json([{key: each[key] for key in ("id", "kind", "name", "round")} for each in battles])
    elif battles:
        echo_columns(
            [
                (each["id"], each["name"], f"round {each['round']}", counted(len(each["units"]), "unit"))
                for each in battles
            ]
        )
    else:
        say("No battles yet. `sheets battle start NAME REF...` begins one.")


@battle.command()
@_name
@library_option
def delete(name: str) -> None:
    """Move a battle to the bin."""
    library = open_library()
    record = stored_record(library, name, ["battle"])
    library.delete(record["id"])
    say(f"Moved {record['name']} to the bin.")
