"""Commands that design, match and give odds. Their work is imported late, to keep other commands quick."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.destination import is_piped, send
from sheets.cli.dice_and_calculators import echo_answer
from sheets.cli.options import complete_ref, force_option, json_option, keyed, whole_number
from sheets.cli.output import say
from sheets.core.clean_values import clean
from sheets.core.dice import looks_like_dice
from sheets.core.errors import Refusal
from sheets.core.numbers import read_number
from sheets.core.paths import Record
from sheets.core.progress import finish
from sheets.core.words import counted, quoted
from sheets.engine.chosen import Chosen
from sheets.engine.inputs import form_of
from sheets.formats.chosen_records import choose, choose_one
from sheets.formats.json_file import write_result
from sheets.formats.known_formats import JSON
from sheets.formats.output_files import check_place
from sheets.library.library import Library
from sheets.library.lookup import without_parts
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.imports import import_bundles
from sheets.library.sharing.outgoing_copies import parts_of
from sheets.systems.calculators import calculator_named

if TYPE_CHECKING:
    from sheets.systems.d20.fleet.fleet_matcher import Match, Matcher

_output = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Without it, the result goes into the library. - is standard output.",
)


def deliver(library: Library, record: Record, parts: Sequence[Chosen], output: Path | None, force: bool) -> None:
    if output:
        check_place(library, output, JSON)
        send(library, write_result(library, record, parts), output, force)
    else:
        from_files = (each for each in parts if each.is_from_file)
        others = {
            part["id"]: part for each in from_files for part in (each.record, *parts_of(each.record, each.campaign))
        }
        record = library.as_new(record, others)
        report = import_bundles(library, [Bundle([*others.values(), record])])
        if others:
            say(str(report))
    if not is_piped(output):
        click.echo(output or record["id"])


@click.command()
@click.option("--bpv", required=True, metavar="N", help="The exact cost.")
@click.option("--thrust", metavar="N", help="Hexes ahead. Default: 2.")
@click.option("--turn", metavar="N", help="Hex sides. Default: 1.")
@click.option("--role", metavar="ROLE", help="brawler (the default), sniper or escort.")
@click.option("--name", help="The ship's name.")
@_output
@force_option
@library_option
def design(name: str | None, output: Path | None, force: bool, **order: str | None) -> None:
    """Design a legal, armed capital ship."""
    from sheets.systems.d20.capital.designer import described, design_ship

    library = open_library()
    ship = design_ship(order, library.campaign(), name)
    deliver(library, ship, [], output, force)
    say("\n".join(described(ship, library.campaign())))


@click.command()
@click.argument("refs", nargs=-1, metavar="[FLEET]", shell_complete=complete_ref)
@click.option(
    "--from", "sources", multiple=True, required=True, metavar="REF...", help="The designs, or a fleet of them."
)
@click.option("--budget", type=whole_number, metavar="N", help="Points to spend. Default: those of the FLEET.")
@click.option(
    "--max", "most", multiple=True, metavar="[REF=]N", help="At most N of a design, or of each. Default: 1000."
)
@click.option("--min", "fewest", multiple=True, metavar="[REF=]N", help="At least N of a design, or of every design.")
@click.option("--capital-ships", type=whole_number, metavar="N", help="Exactly N of them. Default: any number.")
@click.option("--seed", metavar="N", help="Another seed gives other mixes, where there are any. Default: 1.")
@click.option("--distance", metavar="N", help="In hexes, for the simulated fights. Default: 8.")
@click.option("--runs", metavar="N", help="Simulated fights for each fleet on offer. Default: 100.")
@click.option("--exact", is_flag=True, help="Spend all the points, even if a cheaper fleet is more even.")
@click.option("--offer", type=whole_number, metavar="N", default=1, help="Save this offer, and not the first.")
@click.option("--name", help="The new fleet's name.")
@_output
@force_option
@library_option
def match(
    refs: tuple[str, ...],
    sources: tuple[str, ...],
    budget: int | None,
    most: tuple[str, ...],
    fewest: tuple[str, ...],
    capital_ships: int | None,
    offer: int,
    name: str | None,
    output: Path | None,
    force: bool,
    **trials: str | bool | None,
) -> None:
    """Build an opposing fleet, for no more points than the FLEET has.

    Several are simulated against the FLEET, and the most even is saved. Craft that are one of a kind are left out.

    \b
      sheets match home-guard --from knife wasp hornet -o foes.json
      sheets match home-guard --from red-raiders picket --capital-ships 2
      sheets match --budget 500 --from picket wasp --max wasp=6
    """
    from sheets.systems.d20.fleet.fleet_matcher import (
        MOST_OF_ONE,
        Allowance,
        FleetOrder,
        Matcher,
        designs_among,
        points_of,
    )

    library = open_library()
    # An option takes one word, so the designs after the first arrive among the arguments.
    loose = without_parts(choose(library, refs))
    rival = next((each for each in loose if each.record["kind"] == "fleet"), None)
    if rival is None and budget is None:
        raise click.UsageError("Name a record that is a fleet, or give --budget.")
    named = [*without_parts(choose(library, sources)), *(each for each in loose if each is not rival)]
    designs, left_out = designs_among(named)
    limits = zip(designs, _limits(fewest, designs, 0), _limits(most, designs, MOST_OF_ONE), strict=True)
    points = points_of(rival) if rival and budget is None else budget or 0
    matcher = Matcher(FleetOrder(points, [Allowance(*each) for each in limits], rival, capital_ships, name or ""))
    found, told = _match_taken(matcher, trials, offer)
    deliver(library, found.fleet, found.designs, output, force)
    say("\n".join(filter(None, [left_out, *told])))


def _match_taken(matcher: "Matcher", trials: Record, offer: int) -> tuple["Match", list[str]]:
    from sheets.planning.even_fleets import TRIAL_INPUTS, FleetSearch
    from sheets.planning.fleet_offers import described

    values = clean(form_of("Match", TRIAL_INPUTS), trials)
    if rival := matcher.order.rival:
        offers = finish(FleetSearch(matcher, rival, **values).offers())
        matches, told = [each.match for each in offers.best_first], [text for _, text in described(offers)]
    else:
        matches, told = [matcher.varied(values["seed"])], []
    if not 1 <= offer <= len(matches):
        raise Refusal(f"--offer {offer} is not among the {counted(len(matches), 'offer')}.")
    taken = matches[offer - 1]
    return taken, [*told, f"Fleet {offer} is saved: {taken}" if told else f"{taken.makeup}\n{taken}"]


def _limits(typed: Sequence[str], designs: Sequence[Chosen], default: int) -> list[int]:
    limits = [default] * len(designs)
    for text in sorted(typed, key=lambda text: "=" in text):
        ref, _, number = text.rpartition("=")
        meant = [
            at
            for at, each in enumerate(designs)
            if ref.casefold() in ("", each.record["id"].casefold(), each.record["name"].casefold())
        ]
        limit = read_number(number, whole=True)
        if not meant or limit is None or limit.denominator != 1 or not 0 <= limit < 10**9:
            raise Refusal(
                f"{quoted(text)} is not a limit. Give a whole number, alone or as DESIGN=N for a design after --from."
            )
        for at in meant:
            limits[at] = int(limit)
    return limits


@click.command()
@click.argument("subject", metavar="REF_OR_DICE", shell_complete=complete_ref)
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
@library_option
def odds(subject: str, inputs: tuple[str, ...], as_json: bool) -> None:
    """Chart exact odds.

    \b
      sheets odds vex ac=18 bullets=6     by range and fire mode
      sheets odds resolute speed=3        capital weapons by distance
      sheets odds cormorant size=huge     naval guns by distance
      sheets odds mastiff damage=10d8     piercing and stopping a tank
      sheets odds 4d20*3 target=150       any dice
    """
    from sheets.engine.odds import RecordWithSheet
    from sheets.systems.d20.capital.odds import built_in_record
    from sheets.systems.d20.capital.weapons import BUILT_IN
    from sheets.systems.odds import odds_sheet

    library = open_library()
    if subject not in library and looks_like_dice(subject):
        echo_answer(calculator_named("dice").run({"dice": subject, **keyed(inputs)}, library.campaign()), as_json)
        return
    is_built_in = subject in BUILT_IN and subject not in library
    chosen = Chosen(built_in_record(subject), library.campaign()) if is_built_in else choose_one(library, subject)
    sheet = odds_sheet(RecordWithSheet(chosen.record, chosen.sheet()), chosen.campaign, keyed(inputs))
    echo_answer(sheet, as_json, with_working=False)
