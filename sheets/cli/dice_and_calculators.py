"""Commands for dice and rule calculators."""

import random

import click

from sheets.cli.actions import own_dice
from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import completing, json_option, keyed, whole_number
from sheets.cli.output import echo_columns, echo_json, echo_lines, say, terminal_width
from sheets.core.blocks import Stats
from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.engine.calculator import Calculator
from sheets.engine.referee import Referee
from sheets.systems.calculators import calculator_named, calculators
from sheets.terminal.sheet_text import SheetText
from sheets.terminal.working import explanation

_MOST_FACES_SHOWN = 100


@click.command(add_help_option=False)
@click.argument("name", required=False, shell_complete=completing(calculators))
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
@library_option
@click.option("-h", "--help", "wants_help", is_flag=True, help="Show this message, or the inputs of a calculator.")
def calc(name: str | None, inputs: tuple[str, ...], as_json: bool, wants_help: bool) -> None:
    """Run a rule calculator, with its working.

    \b
      sheets calc capital-hit distance=10 speed=2 sensors=40
      sheets calc parachute --help
    """
    if name is None:
        click.echo(f"{click.get_current_context().get_help()}\n\nCalculators:")
        echo_columns([(f"  {each.name}", each.summary) for each in calculators().values()])
        return
    calculator = calculator_named(name)
    if wants_help:
        _echo_help(calculator)
        return
    echo_answer(calculator.run(keyed(inputs), open_library().campaign()), as_json)


def echo_answer(sheet: Sheet, as_json: bool, with_working: bool = True) -> None:
    for problem in sheet.problems:
        say(problem.message)
    if as_json:
        echo_json(sheet.stats_as_json() | {"exact": sheet.fractions_as_json(), "working": sheet.working_as_json()})
        return

    text = SheetText(terminal_width())
    groups = [list(explanation(sheet, text.width))] if with_working else []
    groups += [text.block(block) for block in sheet.blocks if not isinstance(block, Stats)]
    echo_lines([line for group in groups for line in [[], *group]][1:])


def _echo_help(calculator: Calculator) -> None:
    example = " ".join(f"{key}={value}" for key, value in calculator.example.items())
    click.echo(f"{calculator.summary}\n\n  sheets calc {calculator.name} {example}\n")
    for name, field in calculator.form.children.items():
        default = field.schema.get("default")
        if isinstance(default, bool):
            default = "yes" if default else "no"
        if_left_out = "optional" if default is None else f"default {default}"
        need = "needed" if field.required else if_left_out
        unit = f", in {field.unit}" if field.unit else ""
        click.echo(f"{name} ({need}): {field.title}{unit}. Use {field.allowed}. {field.description}".rstrip())


@click.command()
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@click.option("--dice", "faces_typed", metavar="3,7", help="The table's own rolls, in order.")
@click.option("--seed", type=whole_number, metavar="N", help="The same seed gives the same roll.")
def roll(dice: tuple[str, ...], faces_typed: str | None, seed: int | None) -> None:
    """Roll dice, such as 2d6+3, d% or 4d20*3, and print the total.

    kh and kl keep the highest or lowest dice, and dh and dl drop them: 4d6kh3, 2d20kl1, 4d6dl1.
    """
    parsed, generator = Dice.parse(" ".join(dice), needs_a_die=True), random.Random(seed)
    own = own_dice(faces_typed)
    referee = Referee(own, None if own else lambda sides: generator.randint(1, sides))
    result, faces = parsed.roll(lambda sides: referee.roll(sides, f"for {parsed}", None))
    referee.check_all_used()
    if len(faces) <= _MOST_FACES_SHOWN:
        say(f"{parsed} rolled {', '.join(map(str, faces))}")
    click.echo(result)
