"""What the sender of a tap is told of the action that it made."""

from collections.abc import Callable

from sheets.core.paths import Record
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight, Played
from sheets.web.access.visitor import Visitor
from sheets.web.replies import Reply, abridged
from sheets.web.visit import Session


def reply_for(visitor: Visitor, table: PlayTable, entry: Record) -> Reply:
    told = next(iter(visitor.told(table, [entry])), None)
    return Reply([told.heading, *abridged(told.steps, 8)], result=told) if told else Reply()


def play_and_tell(session: Session, table: PlayTable, move: Callable[[Fight], Played]) -> Reply:
    """The reply is saved with the action, for a retry of the tap."""
    with table.library.transaction():
        return session.receipts.expect(reply_for(session.visitor, table, table.play(move)))
