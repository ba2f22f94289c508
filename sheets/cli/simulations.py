"""Commands that fight two sides many times. Their work is imported late, to keep other commands quick."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import Command, complete_ref, force_option, json_option
from sheets.cli.output import echo_json, say
from sheets.cli.plans import deliver
from sheets.cli.sheet_views import echo_sheet
from sheets.core.clean_values import clean
from sheets.core.words import printable
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import form_of
from sheets.formats.chosen_records import choose, choose_one

_first = click.argument("one", metavar="A", shell_complete=complete_ref)


def _setup_options(command: Command) -> Command:
    distance = click.option("--distance", metavar="N", help="Default: 8 hexes between craft or ships, else 30 ft.")
    runs = click.option("--runs", metavar="N", help="How many fights. Default: 1000, or 300 a try to balance.")
    seed = click.option("--seed", metavar="N", help="The same seed gives the same result.")
    return distance(runs(seed(library_option(command))))


def _run(
    sides: Sequence[tuple[str, Sequence[Chosen]]], typed: dict[str, Any], as_json: bool, log: bool = False
) -> None:
    from sheets.play.simulation.fight_pool import Setup, Simulation
    from sheets.play.simulation.report import SimulationReport
    from sheets.play.simulation.sides import matchup

    simulation = Simulation(Setup.read(matchup(sides), typed))
    with click.progressbar(length=simulation.setup.runs, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for tally in simulation.estimates():
            bar.update(tally.runs - bar.pos)
    report = SimulationReport(simulation, tally)
    if as_json:
        echo_json(report.as_json() | ({"log": simulation.sample_log()} if log else {}))
        return
    echo_sheet(report.sheet())
    if log:
        click.echo(printable("\n".join(["", "The first fight", *simulation.sample_log()])))


@click.command()
@_first
@click.argument("other", metavar="[B]", required=False, shell_complete=complete_ref)
@click.option("--log", is_flag=True, help="Tell the first fight, step by step.")
@json_option
@_setup_options
def simulate(one: str, other: str | None, as_json: bool, log: bool, **setup: str | None) -> None:
    """Fight two sides many times, and say who wins. Nothing in the library changes.

    A side is a party (or the word `party`), a fleet, an encounter, or records with commas between them and any
    counts. An encounter that has two sides of its own needs no B. Ctrl+C cancels.

    \b
      sheets simulate home-guard red-raiders
      sheets simulate party dock-thug=8,hull-crawler --distance 60
    """
    from sheets.play.simulation.sides import sides_named

    _run(sides_named(open_library(), *filter(None, (one, other))), setup, as_json, log)


@click.command()
@_first
@click.argument("other", metavar="B", shell_complete=complete_ref)
@json_option
@_setup_options
def duel(one: str, other: str, as_json: bool, **setup: str | None) -> None:
    """Simulate one capital ship against another."""
    ships = [choose_one(open_library(), ref, "capital_ship") for ref in (one, other)]
    _run([(each.record["name"], [each]) for each in ships], setup, as_json)


@click.command()
@_first
@click.argument("designs", nargs=-1, required=True, metavar="FOE...", shell_complete=complete_ref)
@click.option("--wins", metavar="PERCENT", help="How often A should win. Default: 50.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write a file instead.")
@force_option
@_setup_options
def balance(one: str, designs: tuple[str, ...], output: Path | None, force: bool, **setup: str | None) -> None:
    """Find how many foes make an even fight for A, and save them as an encounter or a fleet.

    \b
      sheets balance party dock-thug
      sheets balance home-guard wasp picket --wins 75
    """
    from sheets.play.simulation import balance
    from sheets.play.simulation.sides import sides_named

    library = open_library()
    typed = clean(form_of("Balance", balance.BALANCE_INPUTS), setup)
    found = balance.balance(sides_named(library, one, designs[0])[0], choose(library, designs), typed)
    say("\n".join(found.told))
    deliver(library, found.record, choose(library, [each["design"] for each in found.record["units"]]), output, force)
