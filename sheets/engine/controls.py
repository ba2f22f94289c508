"""The pieces of a play screen. Every front end draws the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.engine.state import Pool


class AttackFigures(NamedTuple):
    """The parts of an attack, for a screen that sets each in a place of its own."""

    bonus: str = ""
    damage: str = ""
    details: tuple[str, ...] = ()
    """Such as its threat range, its range and its attachments."""
    is_melee: bool = False
    ammunition: str = ""
    """What is left in words, where the pool is no count of shots."""


@dataclass(frozen=True)
class Control:
    """A figure, with the action that choosing it starts."""

    panel: Panel
    label: str
    figure: str = ""
    action: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    stat: Stat | None = None
    """For its working."""
    asks: bool = False
    """It opens the action's dialog, where others are done at once."""
    is_highlighted: bool = False
    """It is on, or is not as it is at rest."""
    note: str = ""
    about: str = ""
    """For an attack on a printed card, what else there is to know of it."""
    group: str = ""
    """A heading within its panel, such as a spell level."""
    guide: str = ""
    """In place of an action, the name of a guide for the record whose `id` is among the values."""
    pool: Pool | None = None
    """Its hit points, ammunition or uses. Except for an attack, the figure says the same in words."""
    group_pool: Pool | None = None
    """What its whole group draws on, such as the slots of a spell level."""
    attack: AttackFigures | None = None
    check_panel: Panel | None = None
    """For a skill or an ability check, where it stands on a screen that lists them all."""
    is_minor: bool = False
    """It is drawn more quietly than the rest of its panel, as nonlethal damage is, or a seat in a vehicle."""
    is_foremost: bool = False
    """It is what the unit does on most turns, so a battle's page shows it before all else."""
    rolls_at_once: bool = False
    """Choosing it may roll dice without asking, so a screen also offers its dialog, for the table's own dice."""

    @property
    def group_heading(self) -> str:
        """With the group's pool in words."""
        return f"{self.group} ({self.group_pool.left}/{self.group_pool.most})" if self.group_pool else self.group
