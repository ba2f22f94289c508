import io
import re
import shlex
from pathlib import Path

import click
import pytest

from sheets.cli.main import cli

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOR_PROGRAMMERS = ("architecture", "extending", "glossary", "internals", "random-play", "schema-keywords", "limits")
MANUAL = [each for each in PAGES if each.stem not in FOR_PROGRAMMERS]


def commands_on(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = (line for block in blocks for line in block.splitlines())
    return [line.removeprefix("sheets ") for line in lines if line.startswith("sheets ")]


def write_the_files_shown_on(page):
    """A page shows a file as a block under a line that ends with its name and a colon."""
    for name, text in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")


def options_of(command):
    context = click.Context(command)
    own = {name for each in command.get_params(context) for name in each.opts}
    names = command.list_commands(context) if isinstance(command, click.Group) else ()
    return own.union(*(options_of(command.get_command(context, name)) for name in names))


@pytest.mark.parametrize("page", [each for each in MANUAL if commands_on(each)], ids=lambda page: page.name)
def test_every_command_on_a_page_runs_in_order(campaign, run, page, monkeypatch):
    write_the_files_shown_on(page)
    for line in commands_on(page):
        command, _, piped = line.partition(" < ")
        if piped:
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(piped).read_bytes())))
        name, *arguments = shlex.split(command)
        if name == "serve":  # It would open the table to the network and never return, so it is only parsed.
            cli.get_command(click.Context(cli), name).make_context(name, arguments)
        else:
            done = run(command)
            assert done.status == 0, f"{line}: {done.err}"


def test_every_option_that_the_manual_names_exists():
    text = "".join(page.read_text(encoding="utf-8") for page in MANUAL)
    assert set(re.findall(r"`(?:[\w ]+ )?(--[a-z-]+)", text)) - options_of(cli) == set()


def test_the_example_record_has_its_bonus(run):
    write_the_files_shown_on(ROOT / "docs" / "files.md")
    assert run("show gnat.json --json").stats["reflex"] == 13


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if "://" not in link and not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / name if name else page).read_text(encoding="utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
