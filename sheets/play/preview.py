"""What an action would do, as far as can be told before it is done."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.engine.events import Attacked, Damaged, Event, Healed, Standing
from sheets.play.log.sentences import NameOf, lines_of


@dataclass(frozen=True)
class Preview:
    lines: Sequence[str] = ()
    """All but the attack, in sentences."""
    attack: Attacked | None = None
    """The first that is declared, with its bonuses and chances."""
    standing: Standing | None = None
    """How the last unit to be hurt or healed is left."""
    next_die: str = ""
    """The first die that is not typed, such as "a d20 for Hide"."""


def preview_of(events: Sequence[Event], name_of: NameOf, next_die: str = "") -> Preview:
    attack = next((each for each in events if isinstance(each, Attacked)), None)
    standing = next((each.standing for each in reversed(events) if isinstance(each, Damaged | Healed)), None)
    return Preview(lines_of([each for each in events if each is not attack], name_of), attack, standing, next_die)
