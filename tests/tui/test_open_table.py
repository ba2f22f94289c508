import httpx
import pytest

from sheets.web.access.links import Links
from tests.tui.driving import running


async def test_one_key_opens_the_table_and_shows_a_whole_qr_code(campaign, monkeypatch):
    monkeypatch.setattr("sheets.tui.open_table.USUAL_PORT", 0)
    async with running(campaign) as app:
        await app.keys("W")
        await app.until("This computer alone")
        await app.keys("enter")
        await app.until("Invite a player")
        await app.keys("enter", "=Ann", "enter", "=vex", "enter")
        await app.until("The link for Ann")
        assert app.screen.count("█ ███ █") == 3
        links = Links(campaign)
        url = links.url_of(links.players[0])
        assert app.app.clipboard == url and "Scoundrel" in httpx.get(url, trust_env=False).text
        await app.keys("escape")
        await app.until("Ann")
        assert "Ann Vex" in app.words
    with pytest.raises(httpx.ConnectError):
        httpx.get(url, trust_env=False)
