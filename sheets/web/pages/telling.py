"""What the sender of a tap is told of the action that it made."""

from collections.abc import Callable

from sheets.core.paths import Record
from sheets.play.battles import Table
from sheets.play.fight import Fight, Played
from sheets.web.access.visitor import Visitor
from sheets.web.replies import Reply, abridged
from sheets.web.visit import Session


def told_of(visitor: Visitor, table: Table, entry: Record) -> list[str]:
    return [line for each in visitor.told(table, [entry]) for line in (each.heading, *abridged(each.steps, 8))]


def play_and_tell(session: Session, table: Table, move: Callable[[Fight], Played]) -> Reply:
    """The reply is saved with the action, for a retry of the tap."""
    with table.library.transaction():
        return session.receipts.expect(Reply(told_of(session.visitor, table, table.play(move))))
