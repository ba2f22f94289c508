"""Runs a sequence of questions, and reports whatever is refused along the way."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from textual.dom import DOMNode
from textual.screen import Screen

from sheets.core.errors import Refusal, describe

Answer = TypeVar("Answer")


@contextmanager
def reporting(node: DOMNode) -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        node.app.notify(describe(error), severity="error", timeout=12)


def start_flow(node: DOMNode, flow: Coroutine[Any, Any, object]) -> None:
    async def run() -> None:
        with reporting(node):
            await flow

    node.run_worker(run())


async def ask(node: DOMNode, screen: Screen[Answer]) -> Answer:
    return await node.app.push_screen_wait(screen)
