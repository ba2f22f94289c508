import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", ["fleets.md", "command-line.md", "finding.md", "spells.md"])
def test_every_command_on_a_page_runs_in_order(run, name):
    lines = [line for block in blocks(ROOT / "docs" / name, "sh") for line in block.splitlines()]
    assert len(lines) > 3
    for line in lines:
        done = run(line.removeprefix("sheets "))
        assert done.status == 0, f"{line}: {done.err}"


def test_the_example_record_imports(run):
    Path("gnat.json").write_text(blocks(ROOT / "docs" / "command-line.md", "json")[1])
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
