"""axe-core finds nothing serious on any sort of page or dialog, in light or in dark."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.web.browsing import needs_chromium, on_one_worker, tap

pytestmark = [needs_chromium, on_one_worker]

SERIOUS_FAULTS = """async (onlyColors) => {
  for (const each of document.getAnimations()) each.cancel();
  const options = { resultTypes: ["violations"], preload: false, ...(onlyColors && { runOnly: ["color-contrast"] }) };
  const { violations } = await axe.run(document.querySelector("dialog[open]") ?? document, options);
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`));
}"""
# Each is a page's address and then what is tapped, with a check after every step.
ON_A_PHONE = [
    ["records", "Build a new", "The d20"],
    ["sheet?id=ilo", "Fortitude", "Damage", "Cancel", "More…"],
    ["battle?id=b", "Quiet pistol"],
    ["edit?id=vex", "Level up", "Later", "Shop"],
]
AT_THE_DESK = [
    ["records"],
    ["players", "Revoke"],
    ["changes"],
    ["bin"],
    ["import"],
    ["sheet?id=night-shift"],
    ["edit?id=knife"],
    ["battle?id=b&unit=knife"],
    ["sheet?id=nobody"],
]


def faults_of(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}, {each}" for each in page.evaluate(SERIOUS_FAULTS, scheme == "dark")]
    return found


def faults_along(page, link, journeys):
    found = []
    for address, *names in journeys:
        assert page.goto(link + address).status < 500
        found += [f"{address}, {each}" for each in faults_of(page)]
        for name in names:
            tap(page, name)
            if name not in ("Cancel", "Later"):
                found += [f"{address}, {name}, {each}" for each in faults_of(page)]
    return "\n".join(found)


@pytest.fixture(autouse=True)
def _in_play(table, run):
    for line in [
        "delete sedan",
        "set knife individual=yes",
        "battle start B vex dock-thug knife",
        "battle initiative B --seed 1",
        "battle do B dock-thug attack target=vex --dice 19 --roll-rest",
    ]:
        assert run(line).status == 0, line
    table.links.put_on_screen("b")


def test_a_players_pages_and_dialogs(table, browse):
    link = table.invite("Ann", "vex", "ilo")
    assert not (faults := faults_along(browse("about:blank"), link, ON_A_PHONE)), faults


def test_the_preview_of_an_import_and_what_came_in(table, browse):
    page = browse(table.gm_url + "import", is_phone=False)
    page.fill("#pasted", "Name,Damage,Range,Mag,Maker\nPopper,2d6,9 m,Linked,Acme\nDud,lots,30,6,Acme\n")
    tap(page, "Import the text")
    page.wait_for_selector(".import-dialog")
    faults = faults_of(page)
    tap(page, "Import 1 good row")
    assert not (faults := faults + faults_of(page)), "\n".join(faults)


def test_the_gms_pages_the_tv_and_a_dead_link(table, browse):
    table.invite("Ann", "vex")
    page, tv = browse("about:blank", is_phone=False), table.links.url_of(table.links.screen)
    assert not (faults := faults_along(page, table.gm_url, AT_THE_DESK)), faults
    assert not (faults := faults_along(page, "", [[tv], [tv.replace("/t/", "/t/dead")]])), faults
