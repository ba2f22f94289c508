"""Answers requests, one at a time, with no knowledge of HTTP."""

import logging
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sheets.core.errors import Refusal, describe
from sheets.editing.trails import Trails
from sheets.library.library import Library
from sheets.library.records import file_key
from sheets.web.access.game_master import GameMaster
from sheets.web.access.libraries import NOT_HERE, NotHere
from sheets.web.access.links import Link, Links
from sheets.web.access.player import Player
from sheets.web.access.visitor import OUT_OF_ORDER
from sheets.web.habits import Habits
from sheets.web.page_html import card_html, page_html, question_html
from sheets.web.receipts import Receipts
from sheets.web.replies import Download, Page, Reply
from sheets.web.routes import PAGES, TAPS, Route
from sheets.web.visit import Session, Visit
from sheets.web.watcher import LINKS_CHANGED, Watcher


@dataclass(frozen=True)
class HostResponse:
    status: int
    content: str | dict[str, Any] | Download


class Host:
    def __init__(self, library: Library, links: Links) -> None:
        self.links, self._watcher = links, Watcher(library, links)
        self.run_id = secrets.token_hex(8)
        """A page starts the id of each tap with it."""
        self._sessions: dict[str, Session] = {}
        self._out_of_date: set[str] = set()

    def poll(self) -> None:
        if not (changed := self._watcher.poll()):
            return
        for secret, session in list(self._sessions.items()):
            if LINKS_CHANGED in changed and not self.links.find(secret):
                del self._sessions[secret]
            elif not session.visitor.takes_notice(changed):
                continue
            for record_id, draft in session.drafts.items():
                if (draft.record["kind"], file_key(record_id)) in changed:
                    session.news += draft.take_clash_notices()
            self._out_of_date.add(secret)

    def take_out_of_date(self) -> set[str]:
        """The secrets of the links whose screens should look again."""
        found, self._out_of_date = self._out_of_date, set()
        return found

    def session(self, link: Link) -> Session:
        if link.secret not in self._sessions:
            watcher, notes = self._watcher, self._watcher.library.local_notes
            visitor = GameMaster(link, watcher) if link.role == "gm" else Player(link, watcher)
            receipts, habits = Receipts(notes, self.links, link), Habits(notes, link)
            trails = Trails(notes, f"{link.role} {link.name}")
            self._sessions[link.secret] = Session(visitor, receipts, watcher.half_rolls, habits, trails)
        return self._sessions[link.secret]

    def show(self, link: Link, name: str, given: Mapping[str, str], is_refresh: bool = False) -> HostResponse:
        """A page is refreshed because a change was found, so there is no need to look for more."""
        try:
            if not is_refresh:
                self.poll()
            page = _route(PAGES, name, link).run(Visit(self.session(link), self.links, given))
            assert not isinstance(page, Reply)
            if isinstance(page, Download):
                return HostResponse(200, page)
            session = self.session(link)
            news, session.news = session.news, []
            return HostResponse(
                200, page_html(page, link.role, self.run_id, dict(given), news, session.visitor.half_rolls())
            )
        except Exception as error:
            status, message = self._failure(error, link)
        page = Page("message.html", "Not here" if status == 404 else "That cannot be shown", {"message": message})
        return HostResponse(status, page_html(page, link.role, self.run_id, {}))

    def tap(self, link: Link, name: str, tap_id: str, given: Mapping[str, Any], upload: bytes = b"") -> HostResponse:
        self.poll()
        session = self.session(link)
        if tap_id not in session.answered:
            session.answered[tap_id] = self._tapped(Visit(session, self.links, given, upload), link, name, tap_id)
            self.poll()
        answer: HostResponse = session.answered[tap_id]
        return answer

    def _tapped(self, visit: Visit, link: Link, name: str, tap_id: str) -> HostResponse:
        asked = str(visit.given.get("question") or visit.given.get("within") or "")
        try:
            route = _route(TAPS, name, link)

            def run() -> Reply:
                reply = route.run(visit)
                assert isinstance(reply, Reply)
                return reply

            reply = visit.session.receipts.reply_to(tap_id) or visit.session.receipts.keep_for(tap_id, run)
            dialog = question_html(visit, asked if reply.question is None else reply.question)
        except Exception as error:
            status, message = self._failure(error, link)
            if status == 500:  # It may have read changes that were then never written.
                self._watcher.forget_what_was_read()
            return HostResponse(
                status, {"fault": message, "is_still_asked": bool(visit.session.conversations.get(asked))}
            )
        shown = {"dialog": dialog, "card": card_html(reply.result) if reply.result else "", "offer": reply.offer}
        said = {"notice": list(reply.notice), "effects": list(reply.effects)}
        return HostResponse(200, {**said, "go_to": reply.go_to, "focus": reply.focus, **shown})

    def _failure(self, error: Exception, link: Link) -> tuple[int, str]:
        if isinstance(error, NotHere):
            return 404, NOT_HERE
        if isinstance(error, Refusal):
            return 400, self.session(link).visitor.words_for(error)
        if isinstance(error, OSError):
            return 500, describe(error) if link.role == "gm" else OUT_OF_ORDER
        logging.getLogger(__name__).error("sheets met a fault of its own.", exc_info=error)
        return 500, "sheets met a fault of its own, and did not finish that."


def _route(routes: Mapping[str, Route], name: str, link: Link) -> Route:
    if name not in routes or link.role not in routes[name].roles:
        raise NotHere
    return routes[name]
