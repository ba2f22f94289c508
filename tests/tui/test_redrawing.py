"""What is kept from one key to the next never shows anything stale."""

from sheets.library.records import clean_record
from sheets.tui.form.widget import Form
from sheets.tui.stats_pane import SheetView
from tests.tui.driving import running


def painted(tui):
    return [list(strip.simplify()) for strip in tui.app.screen._compositor.render_strips()]


async def test_the_screen_is_as_it_would_be_if_drawn_afresh(campaign):
    gear = [{"name": f"Thing {at}", "weight": 0.5} for at in range(60)]
    campaign.save(clean_record(campaign.get("vex") | {"gear": gear}))
    steps = ["=3", "=x", "escape", *["pagedown"] * 3, "=A longer name", "enter", "=900", "=x", "down", "shift+up"]
    async with running(campaign, (140, 40)) as tui:
        tui.app.screen.open("vex")
        await tui.keys()
        for step in [*steps, "delete", "ctrl+z"]:
            await tui.keys(step)
            shown, form = painted(tui), tui.app.screen.query_one(Form)
            turns = [each.target.turn for each in form.places]
            form.model.plain_rows.clear()
            for view in (form, *tui.app.screen.query(SheetView)):
                view.rebuild()
                view.refresh()
            await tui.keys()
            assert (painted(tui), [each.target.turn for each in form.places]) == (shown, turns), step
