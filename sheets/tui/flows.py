"""Runs a sequence of questions, and reports whatever is refused along the way."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from textual.dom import DOMNode
from textual.screen import Screen

from sheets.core.errors import Refusal, describe
from sheets.tui.dialogs import Option, Question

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
    node.app.clear_notifications()  # They would cover it on a small screen.
    return await node.app.push_screen_wait(screen)


async def confirm(node: DOMNode, message: str, action: str) -> bool:
    answer = await ask(node, Question(f"{action}?", message, [Option(True, action), Option(False, "Cancel")]))
    return bool(answer and answer.value)
