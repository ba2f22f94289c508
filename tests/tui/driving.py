"""Drives the real app by its keys."""

from contextlib import asynccontextmanager

from textual.events import Key, Paste

from sheets.tui.app import SheetsApp


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot, self._last_drawn = app, pilot, None

    async def keys(self, *steps):
        """Each step is a key's name, or text to type if it starts with an equals sign."""
        for step in steps:
            for key in step[1:] if step.startswith("=") else [step]:
                self.app.post_message(Key("space", " ") if key in (" ", "space") else Key(key, None))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        await self.app.keys.waiting.join()
        await self.pilot.pause()
        while self.app.is_running and self.app.screen._callbacks:  # These wait for a frame, which a pause draws.
            await self.pilot.pause(0)
        if self.app.is_running and self.app.screen is not self._last_drawn:
            self._last_drawn = self.app.screen
            self.app.screen._compositor.render_strips()  # So that a screen which cannot be drawn fails the test.

    async def until(self, text):
        for _ in range(600):
            if text in self.screen:
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} never appeared in:\n{self.screen}")

    async def until_printed(self, name):
        """The dialog folds the file's path, at a place that depends on the length of the temporary folder's."""
        await self.until("Your PDF, for")
        box = self.app.screen.query_one(".dialog").content_region
        lines = self.app.screen._compositor.render_strips()[box.y : box.bottom]
        assert name in "".join(line.crop(box.x, box.right).text.strip() for line in lines)

    async def open(self, name):
        await self.keys("slash", f"={name}", "enter", "enter")

    async def click_on(self, text):
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The screen as running text, so that a sentence is found wherever its box wraps it."""
        return " ".join(self.screen.replace("│", " ").split())

    @property
    def toasts(self):
        return " ".join(each.message for each in self.app._notifications)


@asynccontextmanager
async def running(library, size=(80, 24)):
    app = SheetsApp(library)
    async with app.run_test(size=size, notifications=True) as pilot:
        driver = Driver(app, pilot)
        await driver.settle()
        yield driver


def entered(*values):
    return [step for value in values for step in (f"={value}", "enter")]
