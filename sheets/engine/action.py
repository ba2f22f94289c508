"""Something that can be done to a unit, or by it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property, partial
from typing import Any

from sheets.core.fields import Field
from sheets.engine.inputs import Schema, UnitRole, form_of, role_of


class Who(Enum):
    """Who may use an action. The GM may use them all."""

    GM = auto()
    PLAYER = auto()
    """The unit's player. For an action of the whole table, the player whose unit has the turn."""


class When(Enum):
    """When an action is used. A menu has a group for each, with this heading and in this order."""

    ATTACKING = "Attack"
    IN_A_TURN = "In a turn"
    HURT = "Damage and healing"
    AFFECTED = "Conditions"
    BETWEEN_FIGHTS = "Between fights"
    TRADING = "Gear and rewards"
    RUNNING_THE_TABLE = "At the table"


class Shortcut(Enum):
    """The buttons that are always under a player's thumb, in their order."""

    DAMAGE = "Damage"
    HEAL = "Heal"
    REPAIR = "Repair"
    RELOAD = "Reload"
    RESUPPLY = "Resupply"
    REST = "Rest"
    WRITE = "Write"


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[..., object]
    """Takes the referee, and then each input by name."""
    inputs: Mapping[str, Schema] = field(default_factory=dict)
    _: KW_ONLY
    when: When
    by: Who = Who.GM
    is_available: Callable[[], bool] = lambda: True
    """Whether it could do anything now. If not, menus leave it out, and a script gets the action's own answer."""
    verb: str = ""
    """For its dialog's button, if the start of its title will not do."""
    rolls: bool = False
    is_deed: bool = False
    """Something that the unit does, which a helpless one cannot."""
    is_quick: bool = False
    """A deed that leaves room in the turn for another."""
    is_attack: bool = False
    """A unit's first attack is the one that the attack key starts with."""
    passes_the_turn: bool = False
    """It may then roll for any unit, so a player cannot type its dice."""
    lasts_until_the_next_turn: bool = False
    """It is no deed, but the start of the unit's turn may end what it does."""
    takes_hours: bool = False
    """While a unit is in peril, the app and the browser ask before they start it."""
    shortcut: Shortcut | None = None
    leads_to: str = ""
    """The name of a guide for the unit's record, which is offered once the action is done."""
    usual: Callable[[Mapping[str, Any]], Mapping[str, Any]] = lambda _chosen: {}
    """Given what is chosen so far, what a dialog suggests for the rest. A script gets the inputs' defaults."""
    narrowed: Callable[[Mapping[str, Any]], Mapping[str, Schema]] | None = None
    """Given the values so far, the inputs that a dialog shows, where only some apply."""
    displaces_another: Callable[[Mapping[str, Any]], bool] = lambda _values: False
    """Whether with these values it takes another unit's place. A helper does not consent to that."""

    @cached_property
    def form(self) -> Field:
        return form_of(self.title, self.inputs)

    @property
    def set_by_dialogs(self) -> list[str]:
        return [name for name, node in self.inputs.items() if "x-set-by-dialogs" in node]

    def units_named(self, values: Mapping[str, Any], role: UnitRole) -> list[str]:
        """The ids of the units that these checked values name in a role."""
        unit_ids = []
        for name, node in self.inputs.items():
            if role_of(node) is role and (given := values.get(name)):
                unit_ids += given if isinstance(given, list) else [given]
        return unit_ids

    def target_in(self, values: Mapping[str, Any]) -> str:
        """The id of the unit that is the target. It is empty if there is none."""
        return next(iter(self.units_named(values, UnitRole.TARGET)), "")


attack_action = partial(Action, when=When.ATTACKING, rolls=True, is_deed=True, is_attack=True)
