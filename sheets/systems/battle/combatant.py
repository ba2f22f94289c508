"""What a battle, the screens and an editor may ask of any unit. Each rule set gives its own answers."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar

from sheets.core.blocks import Block
from sheets.core.errors import Refusal
from sheets.core.stat import Stat
from sheets.core.value import Amount, Ruling
from sheets.engine.action import Action
from sheets.engine.controls import Control
from sheets.engine.events import Looks, Standing
from sheets.engine.inputs import Schema, amount_input
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll
from sheets.engine.state import Pool
from sheets.systems.battle.parts import EVERYTHING, Part, part_of
from sheets.systems.battle.placed_unit import PlacedUnit
from sheets.systems.battle.shelves import Shelf

MOST_DAMAGE = 10_000_000
ROUNDS_AN_HOUR = 600
HOURS_AWAKE = 16
DAMAGE = amount_input("Damage", MOST_DAMAGE, "Before any DR. A number, or dice such as 2d6.", example="0")
BEFORE_WOUNDS = "before_wounds"
"""The key of a gauge that a unit has if its sheet leaves its health blank."""


class Peril(Enum):
    """What goes on harming a unit while time passes."""

    DYING = "dying"
    BURNING = "burning"
    SINKING = "sinking"
    SHORT_OF_AIR = "short of air"


class Combatant(PlacedUnit["Combatant"]):
    """A unit at a table, with the questions that its rule set must answer.

    A kind that is played subclasses this, and names the subclass in its rules. Code that is the same for every kind
    is in functions beside this file, such as those of `aim.py`, `seats.py`, `turns.py` and `repairs.py`.
    """

    FITS_A_CARD: ClassVar[bool] = True
    """One line of boxes is enough to track its damage on paper."""
    ROLLS_INITIATIVE: ClassVar[bool] = False
    VITALS: ClassVar[Sequence[str]] = ()
    """The gauges that lead its play screen."""
    DEFENSES: ClassVar[Sequence[str]] = ()
    """The stats beside them."""
    REST_HEALS: ClassVar[bool] = False
    RULINGS: ClassVar[Sequence[Ruling]] = ()
    """Those that decide its actions."""
    ROLL_ALIASES: ClassVar[Mapping[str, str]] = {}
    """The key of a roll, by another key that may be typed for it."""
    SHELVES: ClassVar[Sequence[Shelf]] = ()
    """Where its record keeps the things that can change hands."""
    PURSE: ClassVar[str] = ""
    """The field that has its money, if it has one."""
    USUAL_PART: ClassVar[str] = EVERYTHING
    """What is mended when a script names no part."""
    A_GUNNER_SERVES_EVERY_GUN: ClassVar[bool] = False
    """One who climbs in as a gunner is at every weapon that has nobody, and not only at one."""

    # What it gives to a vehicle or a chase.

    def seat_figures(self) -> dict[str, int]:
        """What this person gives a vehicle just now. It is empty for one whose rules have no such figures."""
        return {}

    @property
    def progress(self) -> int | None:
        """In a chase, how many squares it has come."""
        return None

    # How it stands.

    @property
    def strength_left(self) -> int:
        """It falls with each lasting hurt."""
        return self.values[self.VITALS[0]]

    @property
    def is_out(self) -> bool:
        return False

    @property
    def is_helpless(self) -> bool:
        """Whether it cannot act."""
        return self.is_out

    @property
    def is_defenseless(self) -> bool:
        """Whether it is at its foes' mercy. A unit that only loses its turns, as when it is stunned, is not."""
        return self.is_helpless

    @property
    def why_helpless(self) -> str:
        """Words for what keeps it from acting. The gravest of its statuses comes first."""
        return next(iter(self.statuses), "out of the fight")

    @property
    def stands_empty(self) -> bool:
        """Whether it is a vehicle that seems to have nobody in it who could fight on."""
        return False

    @property
    def peril(self) -> Peril | None:
        return None

    @property
    def full_strength(self) -> int:
        """Each rule set sums up its own strength, so the whole is that sum with every gauge at its start."""
        values, self.values = self.values, {key: gauge.start for key, gauge in self.gauges.items()}
        whole, self.values = self.strength_left, values
        return max(whole, values[BEFORE_WOUNDS], self.strength_left) if BEFORE_WOUNDS in values else whole

    def note_full_strength(self) -> None:
        """Before a wound. If its sheet gives no full figure, the most that it has had in play stands for one."""
        if BEFORE_WOUNDS in self.gauges:
            self.put(BEFORE_WOUNDS, self.full_strength)

    @property
    def standing(self) -> Standing:
        left, whole = self.strength_left, self.full_strength
        if self.is_defenseless:
            looks = Looks.OUT if self.is_out else Looks.DOWN
        elif left >= whole:
            looks = Looks.WHOLE
        else:
            looks = Looks.BADLY_HURT if whole > 0 and 2 * left <= whole else Looks.HURT
        return Standing(looks, self.is_vehicle, left, whole, ", ".join([self.vitals, *self.statuses]))

    # What it can do, and what can be done to it.

    def actions(self) -> Sequence[Action]:
        """Besides taking a hit."""
        raise NotImplementedError

    def rolls(self) -> Mapping[str, Roll]:
        """By the key of the stat."""
        return {}

    def is_a_check(self, key: str, roll: Roll) -> bool:
        """Whether a whole party can be asked for this roll."""
        return roll.is_main and key != "initiative"

    def hit_inputs(self) -> Mapping[str, Schema]:
        raise NotImplementedError

    def hit(self, referee: Referee, damage: int, *args: Any, **kwargs: Any) -> object:
        raise NotImplementedError

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        """The type is one of the schema's damage types, for a rule set that has defenses against them."""
        raise Refusal(f"No blast reaches {self.name}.")

    def take_impact(self, referee: Referee, damage: int, dc: int, squares: int) -> None:
        """From a missile or a crash. It counts for each square of a creature too, whose DR is no help."""
        self.take_blast(referee, damage, dc, squares)

    def take_damage(self, referee: Referee, damage: int) -> None:
        """Takes damage that neither a save nor DR stops, such as that of a car rolling over."""
        self.take_impact(referee, damage, 0, 1)

    # Its turns, and the passing of time.

    @property
    def initiative_bonus(self) -> int:
        return 0

    @property
    def has_initiative(self) -> bool:
        """Whether it has been rolled or typed. Until then, the unit acts on 0."""
        return self.ties.has_initiative or self.values["initiative"] != self.gauges["initiative"].start

    @property
    def initiative(self) -> int:
        return self.values["initiative"]

    @property
    def seconds(self) -> Sequence[int]:
        """Those of the round in which it has a turn."""
        return (1,)

    def takes_a_saved_action(self, referee: Referee) -> bool:
        """Before a deed. If it had held or readied an action, it uses that up, and is not out of turn."""
        return False

    def begin_turn(self, referee: Referee) -> None:
        pass

    def finish_round(self, referee: Referee, round_number: int) -> None:
        """Durations count down before the rest of the upkeep."""
        if self.conditions:
            self.count_down_at_the_end(referee, round_number)
        self.end_round(referee)

    def end_round(self, referee: Referee) -> None:
        pass

    def pass_hours(self, referee: Referee, hours: int) -> None:
        self.pass_rounds(referee, ROUNDS_AN_HOUR * hours)
        self.end_fight(referee)

    def rest(self, referee: Referee) -> None:
        self.pass_hours(referee, 8)

    def pass_a_day_of_rest(self, referee: Referee, has_care: bool, is_in_bed: bool) -> None:
        """Care and bed rest count only where the rules give healing for them."""
        self.pass_hours(referee, HOURS_AWAKE)
        self.rest(referee)

    def leave_the_table(self) -> None:
        pass

    # What screens and paper show of it.

    @property
    def vitals(self) -> str:
        """A few words for the initiative list."""
        raise NotImplementedError

    @property
    def statuses(self) -> list[str]:
        """Words for the screen. No rule reads them."""
        return []

    def controls(self) -> Iterable[Control]:
        """Its attacks, and whatever else of its own belongs on its play screen."""
        return ()

    def pool(self, key: str) -> Pool | None:
        """None unless the unit has such a gauge, and it counts down from a full amount."""
        gauge = self.gauges.get(key)
        return Pool(self.values[key], gauge.most) if gauge and gauge.is_pool else None

    def derived(self) -> dict[str, Amount]:
        """Current values that follow from the gauges."""
        return {}

    def marks(self) -> dict[str, int]:
        """The sheet's initiative is a bonus, so the initiative that was rolled is not marked on it."""
        return {key: amount for key, amount in super().marks().items() if key != "initiative"}

    def redrawn(self, block: Block) -> Sequence[Block]:
        """A block of the design's sheet as it should read now."""
        return [block]

    def at_a_glance(self) -> Mapping[str, Stat | None]:
        """By heading, a person's figures on the party's sheet."""
        return {}

    # A vehicle's repairs and stores.

    def repairable_parts(self) -> Mapping[str, Part]:
        """A vehicle's, damaged or not, by what a script calls them."""
        return {}

    @property
    def is_past_repair(self) -> bool:
        return False

    def stores(self) -> Mapping[str, Part]:
        """What resupplying a vehicle refills."""
        return {key: part_of(self, key) for key, gauge in self.gauges.items() if gauge.sort == "stores"}

    # Keeping its state right over an undo, an edit or an import.

    def after_undo(self, keys: Collection[str]) -> None:
        """These values have been moved back or forth, though much else may have happened since."""
        self.settle()

    def discard_what_is_used(self, keys: Collection[str]) -> None:
        """These gauges were marked on paper. What they have used up leaves the gear, as it does in play."""

    def counted_loads(self) -> list[str]:
        """The keys of the gauges that keep what is left, and would not be filled for nothing."""
        return [key for key in self.changed_values if self.gauges[key].keeps_what_is_left]

    def loaded_with(self, stored_as: str) -> str:
        """The sort of ammunition in this gauge. It is empty if there is no sort to tell."""
        return ""

    def put_away(self, sort: str, amount: int) -> None:
        """Takes ammunition that no longer fits in its gauge."""


def labels_that_apply(*conditions: tuple[object, str]) -> list[str]:
    return [name for holds, name in conditions if holds]
