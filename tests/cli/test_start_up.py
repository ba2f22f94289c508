"""A command loads only the code that it uses."""

import re
from importlib import import_module
from pathlib import Path

import click
import pytest

import sheets.cli
from sheets.cli.main import cli
from tests.processes import TELL_MODULES, finished
from tests.processes import sheets as in_a_process

UNUSED = re.compile(
    r"sheets\.(play|tui|formats\.(pdf|tables)|cli\.(battles|simulating)|systems\..*\.(\w*combat|tactics|odds))\b"
    r"|(jsonschema|textual|reportlab|pypdf|openpyxl)\b"
)


@pytest.mark.parametrize("line", ["list", "show resolute wasp", "set resolute name=Steadfast", "--version"])
def test_a_plain_command_loads_no_battles_simulation_spreadsheets_or_pdf(campaign, line):
    status, told = finished(in_a_process(line, TELL_MODULES))
    assert status == 0 and "sheets.cli.main" in told.split()
    assert list(filter(UNUSED.match, told.split())) == []


def test_printing_an_unhurt_character_loads_no_battle_code(campaign):
    status, told = finished(in_a_process("print vex -o vex.pdf", TELL_MODULES))
    assert (status, [each for each in told.split() if each.endswith((".combat", ".tactics"))]) == (0, [])


def test_every_command_is_registered():
    modules = (import_module(f"sheets.cli.{file.stem}") for file in Path(sheets.cli.__file__).parent.glob("[a-z]*.py"))
    defined = {each for module in modules for each in vars(module).values() if isinstance(each, click.Command)}
    within = {inner for each in defined if isinstance(each, click.Group) for inner in each.commands.values()}
    assert defined - within == {cli}
