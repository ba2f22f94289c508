"""What happens in play, as data. An event holds unit ids and numbers, and never a unit's name.

`play/log/knowledge.py` says how much of each a viewer may know, and `play/log/sentences.py` puts it into words.
A figure that a viewer may not know is None in that viewer's copy of the event.
"""

from enum import Enum
from typing import TypeAlias

from msgspec import field

from sheets.engine.ties import Stored


class Throw(Stored, frozen=True):
    """Dice that were rolled together, and what they came to."""

    total: int
    faces: tuple[tuple[int, int], ...] = ()
    """Each die's sides and face. A great handful keeps only its first few."""
    dice: str = ""
    """Such as 2d8+2. It is empty for one die, even if that was rolled again."""
    has_more: bool = False


class Looks(Enum):
    WHOLE = "whole"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DOWN = "down"
    OUT = "out"


class Standing(Stored, frozen=True):
    """How a unit is, just after an event."""

    looks: Looks
    is_vehicle: bool = False
    left: int | None = None
    whole: int | None = None
    vitals: str = ""


class _Event(Stored, frozen=True, tag_field="is", kw_only=True):
    joins: bool = False
    """It goes on the same line of the log as the event before it."""


class Acted(_Event, frozen=True, tag="acted"):
    """The first event of every action. The unit is empty for an action of the whole table."""

    unit: str
    title: str
    is_in_plain_sight: bool = False
    passes_the_turn: bool = False


class _WithABonus(_Event, frozen=True, kw_only=True):
    strangers: tuple[str, ...] = ()
    """For a vehicle, those in its seats who were hidden or not of its side. Its figures were theirs."""


class Rolled(_WithABonus, frozen=True, tag="rolled"):
    """A check, a save or any other roll that is not a part of an attack."""

    unit: str
    what: str
    """As it reads after "rolls", such as "Hide" or "a Reflex save"."""
    throw: Throw | None
    bonus: int | None = None
    against: int | None = None
    against_name: str = "DC"
    against_unit: str = ""
    """If the number to beat is a figure of another unit."""
    is_under: bool = False
    has_passed: bool | None = None
    working: str = ""
    is_in_plain_sight: bool = False
    """Anyone can tell whether it passed."""


class Attacked(_WithABonus, frozen=True, tag="attacked"):
    """An attack is declared. Its rolls follow. The target is empty if it is not at the table."""

    unit: str
    target: str
    weapon: str
    is_fired: bool = True
    manner: str = ""
    """Such as "burst"."""
    distance: str = ""
    bonuses: tuple[int, ...] = ()
    """One for each roll, with the modifiers counted in."""
    modifiers: tuple[tuple[str, int], ...] = ()
    defense: int | None = None
    defense_name: str = ""
    cover: int = 0
    chances: tuple[int, ...] = ()
    """To hit, in percent."""


class Outcome(Enum):
    HIT = "hit"
    THROUGH_COVER = "through cover"
    MISS = "miss"
    OPEN = "open"
    """The table has not said what it must beat."""


class AttackRolled(_WithABonus, frozen=True, tag="attack rolled"):
    unit: str
    target: str
    outcome: Outcome
    throw: Throw | None
    bonus: int | None = None
    label: str = ""
    """Which of several it is, such as "Shot 2"."""
    is_stray: bool = False
    """It was not aimed at this target."""
    confirms_a_critical: bool = False


class DamageRolled(_Event, frozen=True, tag="damage rolled"):
    """The unit is the one that deals it."""

    unit: str
    total: int
    throw: Throw | None = None
    times: int = 1
    extras: tuple[tuple[str, int], ...] = ()
    """The parts of the total that are not in the throw, such as a sneak attack."""
    is_nonlethal: bool = False


class Loss(Stored, frozen=True):
    """What one place in a vehicle lost of one thing. A weapon has no amount, and a shield pool no place."""

    place: str
    what: str
    amount: int | None = None


class Damaged(_Event, frozen=True, tag="damaged"):
    unit: str
    amount: int | None
    standing: Standing
    stopped: int = 0
    stopped_by: str = ""
    is_nonlethal: bool = False
    part: str = ""
    """The part of a vehicle that took it."""
    losses: tuple[Loss, ...] = ()
    """Where the damage went, if notes have told of that step by step."""


class Healed(_Event, frozen=True, tag="healed"):
    unit: str
    amount: int | None
    standing: Standing


class Stands(_Event, frozen=True, tag="stands"):
    """A unit is better or worse, by something other than a hit or healing."""

    unit: str
    standing: Standing


class Manner(Enum):
    """How a unit is said to have a condition."""

    IS = "is"
    IS_UNDER = "is under"
    TURNS_ON = "turns on"


class ConditionChanged(_Event, frozen=True, tag="condition changed"):
    unit: str
    condition: str
    title: str
    manner: Manner
    has_ended: bool = False
    amount: int = 1
    rounds: int | None = None


class Spent(_Event, frozen=True, tag="spent"):
    """A cost, such as bullets or a use of a feature."""

    unit: str
    what: str
    amount: int
    left: int
    most: int | None = None


class _OfTheOrder(_Event, frozen=True, kw_only=True):
    seems: "tuple[TurnBegan | RoundBegan, ...] | None" = None
    """Around a hidden unit's turn, what the players are told in its place."""


class TurnBegan(_OfTheOrder, frozen=True, tag="turn began"):
    unit: str
    second: int | None = None
    """Where a round goes by seconds."""


class RoundBegan(_OfTheOrder, frozen=True, tag="round began"):
    round: int


class Audience(Enum):
    EVERYONE = "everyone"
    OWNER = "owner"
    """The GM, and the player of the unit that the note is about."""
    GM = "gm"


class Note(_Event, frozen=True, tag="note"):
    """Anything else. In its template, {unit} is the unit that it is about, and other names are among its parts."""

    unit: str
    template: str
    audience: Audience = Audience.OWNER
    facts: dict[str, int | str] = field(default_factory=dict)
    others: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The further units that it mentions."""
    is_working: bool = False
    """It is a step on the way to a result, so a card keeps it folded away."""


Event: TypeAlias = (
    Acted
    | Rolled
    | Attacked
    | AttackRolled
    | DamageRolled
    | Damaged
    | Healed
    | Stands
    | ConditionChanged
    | Spent
    | TurnBegan
    | RoundBegan
    | Note
)


def units_in(event: Event) -> list[str]:
    """Every unit that it tells of."""
    match event:
        case RoundBegan():
            found = []
        case Attacked() | AttackRolled():
            found = [event.unit, event.target]
        case Rolled():
            found = [event.unit, event.against_unit]
        case Note():
            found = [event.unit, *(each for several in event.others.values() for each in several)]
        case _:
            found = [event.unit]
    return [each for each in found if each]
