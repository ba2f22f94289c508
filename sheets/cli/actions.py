"""`sheets do`, and what it shares with `sheets battle`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import Command, json_option, keyed, ref_argument, whole_number
from sheets.cli.output import echo_json, say
from sheets.core.errors import Malformed, Refusal
from sheets.core.paths import Record
from sheets.core.words import printable
from sheets.engine.inputs import typed_dice
from sheets.library.lookup import stored_id
from sheets.systems.kinds import KINDS

if TYPE_CHECKING:
    from sheets.engine.action import Action
    from sheets.play.battles import PlayTable
    from sheets.play.fight import Fight, Played

ACTOR = "command line"
inputs_argument = click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")


def dice_options(command: Command) -> Command:
    options: list[Callable[[Command], Command]] = [
        json_option,
        click.option("--seed", type=whole_number, metavar="N", help="The same seed gives the same rolls."),
        click.option("--roll-rest", is_flag=True, help="Roll whatever --dice leaves short."),
        library_option,
        click.option("--dice", metavar="3,7", help="The table's own rolls, in order."),
    ]
    for option in options:
        command = option(command)
    return command


def own_dice(typed: str | None) -> list[int]:
    try:
        return typed_dice(typed)
    except Malformed as bad:
        raise Refusal(f"--dice: {bad.faults[0].reason}") from None


def act(
    table: "PlayTable",
    unit: str | None,
    action: str,
    inputs: Mapping[str, Any],
    dice: str | None,
    roll_rest: bool,
    seed: int | None,
    as_json: bool,
) -> None:
    from sheets.engine.referee import OutOfDice
    from sheets.play.battles import referee_for

    referee = referee_for(own_dice(dice), roll_rest, seed)
    next_steps = []

    def move(fight: "Fight") -> "Played":
        actor = None if unit is None else fight.unit(unit)
        found = fight.action(actor, action)
        if actor and found.leads_to:
            title = next(e.title for e in KINDS[actor.record["kind"]].guidance.guides if e.name == found.leads_to)
            next_steps.append(f"{title}: sheets guide {actor.record['id']} {found.leads_to}")
        return fight.perform(actor, found, inputs, referee)

    try:
        entry = table.play(move)
    except OutOfDice as refusal:
        raise Refusal(f"{refusal} Nothing has changed. Add it, or give --roll-rest.") from None
    tell_of_absences(fight := table.fight())
    if as_json:
        echo_json(entry_data(fight, entry) | {"dice": referee.faces, **referee.results})
    else:
        echo_entries(table, [entry], fight)
        for command in next_steps:
            say(command)
        tell_of_outcome(fight)


def tell_of_outcome(fight: "Fight") -> None:
    from sheets.systems.battle.headings import outcome_line

    if not fight.battle["ended"] and (outcome := outcome_line(fight.units)):
        say(f"{outcome} `sheets battle end {fight.battle['id']} xp=N` ends the battle.")


def tell_of_absences(fight: "Fight") -> None:
    for absence in fight.absences.values():
        say(absence)


def echo_entries(table: "PlayTable", entries: Sequence[Record], fight: "Fight | None" = None) -> None:
    fight = fight or table.fight()
    for entry in entries:
        click.echo(printable("\n  ".join(fight.told(entry).lines(table.IS_BATTLE))))


def undo_or_redo(table: "PlayTable", is_redo: bool) -> Record:
    """Undoes or redoes the last action, and gives it as data for a script."""
    entry = table.redo() if is_redo else table.undo()
    data = entry_data(table.fight(), entry)
    say(f"{'Redid' if is_redo else 'Undid'}: {data['title']}.")
    return data


def echo_actions(actions: Sequence["Action"], as_json: bool) -> None:
    if as_json:
        echo_json([{"name": each.name, "title": each.title, "inputs": list(each.inputs)} for each in actions])
        return
    for each in actions:
        click.echo(f"{each.name}: {each.title}")
        for key, field in each.form.children.items():
            takes = f"some of {field.item.allowed}" if field.type == "array" else field.allowed
            click.echo(
                printable(f"  {key}{' (needed)' if field.required else ''}: {takes}. {field.description}".rstrip())
            )


@click.command()
@ref_argument
@click.argument("action", required=False)
@inputs_argument
@dice_options
def do(ref: str, action: str | None, inputs: tuple[str, ...], **dice: Any) -> None:
    """Play from a sheet, outside any battle.

    Without an ACTION, lists them and what they take. Besides those there are
    undo, redo, log, and `set KEY=VALUE` to correct a current value.

    \b
      sheets do vex roll stat=skills.hide
      sheets do vex hit damage=2d6
      sheets do vex condition add=shaken rounds=3
    """
    from sheets.play.battles import OwnTable

    library = open_library()
    table = OwnTable(library, record_id := stored_id(library, ref), ACTOR)
    if action in (None, "undo", "redo", "log") and inputs:
        raise click.UsageError(f"{action} takes no values.")
    if action is None:
        fight = table.fight()
        echo_actions(fight.actions(fight.unit(record_id)), dice["as_json"])
    elif action in ("undo", "redo"):
        data = undo_or_redo(table, is_redo=action == "redo")
        if dice["as_json"]:
            echo_json(data)
    elif action == "log" and dice["as_json"]:
        echo_json(list(map(partial(entry_data, table.fight()), table.actions())))
    elif action == "log":
        echo_entries(table, table.actions())
    elif action == "set":
        if not inputs:
            raise click.UsageError("Give a KEY=VALUE to set, such as hit_points=12.")
        entry = table.play(lambda fight: fight.correct(fight.unit(record_id), keyed(inputs)))
        if dice["as_json"]:
            echo_json(entry_data(table.fight(), entry))
        else:
            echo_entries(table, [entry])
    else:
        act(table, record_id, action, keyed(inputs), **dice)


def entry_data(fight: "Fight", entry: Record) -> Record:
    told = fight.told(entry)
    return {"title": told.heading, "steps": list(told.steps), "events": entry.get("events", [])}
