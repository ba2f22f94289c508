"""The commands of `sheets battle` that only look."""

import click

from sheets.cli.actions import (
    echo_entries,
    tell_of_absences,
    tell_of_outcome,
)
from sheets.cli.chosen_battle import name_argument, table_named
from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import json_option
from sheets.cli.output import echo_columns, echo_json, say
from sheets.cli.sheet_views import echo_sheet, sheet_as_json
from sheets.core.paths import Record
from sheets.core.words import counted, printable


@click.command()
@name_argument
@click.argument("unit", required=False)
@json_option
@library_option
def show(name: str, unit: str | None, as_json: bool) -> None:
    """Show the initiative list, or one unit's sheet."""
    from sheets.systems.battle.current_sheet import KEEPS_DAMAGE_LEGEND, keeps_damage_sign, sheet_in_play, states_of
    from sheets.systems.battle.headings import chase_line, newcomers_line
    from sheets.systems.battle.initiative import shown_initiative
    from sheets.systems.battle.turns import by_initiative

    fight = table_named(name).fight()
    units = [fight.unit(unit)] if unit else by_initiative(fight.units)
    tell_of_absences(fight)
    if as_json:
        echo_json([sheet_as_json(sheet_in_play(each)) for each in units])
    elif unit:
        echo_sheet(sheet_in_play(units[0]))
    else:
        click.echo(printable(f"{fight.battle['name']}, {_progress_of(fight.battle)}"))
        echo_columns(
            [
                (
                    shown_initiative(each) + (" >" if each.id == fight.units.turn else ""),
                    each.id,
                    each.name + keeps_damage_sign(each),
                    ", ".join([each.vitals, *states_of(each)]),
                )
                for each in units
            ]
        )
        legend = KEEPS_DAMAGE_LEGEND if any(map(keeps_damage_sign, units)) else ""
        for line in filter(None, [legend, newcomers_line(fight.units), chase_line(fight.units)]):
            click.echo(printable(line))
        tell_of_outcome(fight)


def _progress_of(battle: Record) -> str:
    return f"ended in round {battle['round']}" if battle["ended"] else f"round {battle['round']}"


@click.command()
@name_argument
@library_option
def log(name: str) -> None:
    """Show every action so far."""
    table = table_named(name)
    echo_entries(table, table.actions())


@click.command("list")
@click.option("--all", "with_the_ended", is_flag=True, help="List those that have ended too.")
@json_option
@library_option
def list_battles(with_the_ended: bool, as_json: bool) -> None:
    """List the open battles."""
    every = list(open_library().records(["battle"], say))
    battles = [each for each in every if with_the_ended or not each["ended"]]
    if as_json:
        echo_json([{key: each[key] for key in ("id", "kind", "name", "round", "ended")} for each in battles])
        return
    echo_columns([(e["id"], e["name"], _progress_of(e), counted(len(e["units"]), "unit")) for e in battles])
    if not every:
        say("No battles yet. `sheets battle start NAME REF...` begins one.")
    elif ended := len(every) - len(battles):
        say(f"{counted(ended, 'ended battle')} left out. `sheets battle list --all` has every one.")
