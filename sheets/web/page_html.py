"""Turns pages and questions into HTML. The templates escape every value."""

from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from functools import cache
from typing import Any
from zlib import crc32

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from sheets.core.blocks import Block
from sheets.core.paths import dotted
from sheets.core.sized_memory import SizedMemory
from sheets.core.value import show
from sheets.core.words import capitalised, in_sentence
from sheets.editing.forms import typed_text
from sheets.engine.controls import Control
from sheets.engine.questions import CANCEL, Pick
from sheets.play.log.entries import Told
from sheets.play.log.results import result_of
from sheets.terminal.working import working
from sheets.web.action_form import action_form
from sheets.web.conversations import OpenActionDialog, OpenFormDialog, token_for
from sheets.web.drawn_classes import CLASSES, QUESTION_LAYOUTS
from sheets.web.half_rolls import HalfRoll
from sheets.web.pages.editor import form_values
from sheets.web.panel_layout import below_the_strip, buttons_and_groups
from sheets.web.pick_lists import in_sections
from sheets.web.replies import Page, abridged, address
from sheets.web.sheet_tabs import blocks_shown, has_sentences_in, in_columns
from sheets.web.static_files import scripts_of, static_address, styles_without_files
from sheets.web.visit import Visit
from sheets.web.working_rows import terms_of

_drawn: SizedMemory[str] = SizedMemory(megabytes=4)
_drawn_blocks: SizedMemory[tuple[Sequence[Block], str]] = SizedMemory(megabytes=8)
_BLOCK_BYTES_A_LETTER = 20
"""Roughly what the blocks weigh, with their working, for each letter of their HTML."""


def _drawn_once_from(*facts: object, caller: Callable[[], str]) -> str:
    """Every screen is drawn again after each tap, and most of it is as it was.

    The facts are a name for the part, and then all that it shows. Each must have a `repr` that tells it in full.
    """
    key = repr(facts)
    if (html := _drawn.recall(key)) is None:
        _drawn.keep(key, html := caller(), len(key) + len(html))
    return html


def _controls_drawn_once(controls: Sequence[Control], at: Mapping[str, str], caller: Callable[[], str]) -> str:
    """A control shows nothing of its stat's working, which is long."""
    shown = [[*(vars(each) | {"stat": each.stat and each.stat.key}).values()] for each in controls]
    return _drawn_once_from("controls", at, shown, caller=caller)


def _blocks_drawn_once(sheet_id: str, blocks: Sequence[Block], caller: Callable[[], str]) -> str:
    """Comparing blocks is quick, since a sheet keeps the very same stats until its record or conditions change."""
    key = repr((sheet_id, [(each.panel, each.title) for each in blocks]))
    if (known := _drawn_blocks.recall(key)) and known[0] == blocks:
        return known[1]
    _drawn_blocks.keep(key, (blocks, html := caller()), _BLOCK_BYTES_A_LETTER * len(html))
    return html


def _card_drawn_once(told: Told, about: str, caller: Callable[[], str]) -> str:
    """A card is drawn from the entry's events. The sentences add the units' names, and all of an older entry."""
    return _drawn_once_from("card", msgspec.json.encode(told.events), told.heading, told.steps, about, caller=caller)


def _with_ids(log: Sequence[Told]) -> list[tuple[str, Told]]:
    """An entry keeps its element as newer ones arrive. Its revision would tell a player of hidden ones."""
    seen: Counter[int] = Counter()
    oldest_first = []
    for told in reversed(log):
        seen[digest := crc32(repr((told.heading, told.steps)).encode())] += 1
        oldest_first.append((f"entry-{digest:x}-{seen[digest]}", told))
    return oldest_first[::-1]


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own are a ChainMap, which it goes through slowly for each import in each page that it draws."""
        return {**self.globals, **(d or {})}


@cache
def _templates() -> Environment:
    templates = _Templates(
        loader=PackageLoader("sheets.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {"address": address, "drawn_once": _controls_drawn_once, "card_drawn_once": _card_drawn_once}
    templates.globals |= {"static_address": static_address, "scripts_of": scripts_of}
    templates.globals |= {"blocks_drawn_once": _blocks_drawn_once, "drawn_once_from": _drawn_once_from}
    templates.globals |= CLASSES | {"CANCEL": CANCEL}
    templates.tests["instance"] = isinstance
    templates.filters |= {
        "type": type,
        "blocks_shown": blocks_shown,
        "below_the_strip": below_the_strip,
        "buttons_and_groups": buttons_and_groups,
        "has_sentences_in": has_sentences_in,
        "in_columns": in_columns,
        "abridged": abridged,
        "as_result": result_of,
        "with_ids": _with_ids,
        "dotted": dotted,
        "shown": show,
        "working": working,
        "terms": terms_of,
        "capitalised": capitalised,
        "in_sentence": in_sentence,
        "typed": typed_text,
        "token": token_for,
        "in_sections": in_sections,
    }
    return templates


def page_html(
    page: Page,
    role: str,
    run_id: str,
    given: dict[str, Any],
    news: Sequence[str] = (),
    half_rolls: Sequence[HalfRoll] = (),
) -> str:
    template = _templates().get_template(page.template)
    return template.render(
        page.values, title=page.title, role=role, run_id=run_id, given=given, news=news, half_rolls=half_rolls
    )


def turned_away_html(title: str, message: str) -> str:
    template = _templates().get_template("turned_away.html")
    return template.render(title=title, message=message, styles=styles_without_files())


def card_html(told: Told) -> str:
    return str(vars(_templates().get_template("result.html").module)["card"](told))


def question_html(visit: Visit, question_id: str) -> str:
    if not (waiting := visit.session.conversations.get(question_id)):
        return ""
    question = waiting.question
    values: dict[str, Any] = {"question": question, "question_id": question_id, "looking_at": waiting.looking_at}
    values["is_asked_for_each_die"] = visit.visitor.IS_ASKED_FOR_EACH_DIE
    values["layout"] = QUESTION_LAYOUTS[type(question)]
    values["habits"] = visit.session.habits
    values["keys_answered"], values["guided"] = waiting.keys_answered, waiting.guided
    if isinstance(question, Pick) and waiting.looking_at is not None:
        values["preview"] = question.preview(question.options[waiting.looking_at].value) if question.preview else ""
    elif isinstance(question, OpenActionDialog):
        values["form"] = action_form(visit, question)
    elif isinstance(question, OpenFormDialog):
        values |= form_values(visit, question.model.values["id"], list(question.fill.names))
        question.model.catch_up()
    return _templates().get_template("question.html").render(values)
