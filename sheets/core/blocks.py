"""The few shapes that every sheet is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias, TypeVar

from sheets.core.panels import Panel
from sheets.core.stat import Stat


@dataclass(frozen=True)
class _InAPanel:
    panel: Panel = field(default=Panel.REST_OF_THE_SHEET, kw_only=True)
    """A screen that has tabs puts the block with the controls of the same panel."""


class _InSteps:
    """A row of boxes, each of which stands for several points."""

    step: int
    total: int | None

    def amount_at(self, box: int) -> int:
        return min(box * self.step, self.total or box * self.step)

    def crossed_by(self, amount: int) -> int:
        return -(-amount // self.step) if amount == self.total else amount // self.step


@dataclass(frozen=True)
class Boxes(_InSteps):
    """Tick boxes in a table cell."""

    count: int = 1
    keys: tuple[str, ...] = ()
    """In a battle, the marks whose sum is how many are crossed off."""
    crossed: int = 0
    step: int = 1
    """What each box is worth."""
    total: int | None = None
    """Where the last box is worth less than a full step."""
    least_on_paper: int = 0
    """Paper pads them to this many, where the player may change the count with a pencil."""


class WriteIn(NamedTuple):
    """Room for a pencil in a table cell."""

    key: str = ""
    """The stat whose value, or current value, is written there."""
    now: int | None = None
    """The current value, if it has changed."""
    is_field: bool = False
    """The key is that of a number in the record, such as money."""


class FieldText(str):
    """Text in a table cell that comes from a field of the record."""

    path: str

    def __new__(cls, text: str, path: str) -> "FieldText":
        made = super().__new__(cls, text)
        made.path = path
        return made


class GaugeText(str):
    """Text in a table cell that says how much is left of something, such as hit points. A screen adds a bar."""

    left: int
    most: int

    def __new__(cls, text: str, left: int, most: int) -> "GaugeText":
        made = super().__new__(cls, text)
        made.left, made.most = left, most
        return made


class RecordName(str):
    """Text in a table cell that names a record. A screen links to it."""

    record_id: str

    def __new__(cls, text: str, record_id: str) -> "RecordName":
        made = super().__new__(cls, text)
        made.record_id = record_id
        return made


Cell: TypeAlias = str | Stat | Boxes | WriteIn


@dataclass(frozen=True)
class Tiles(_InAPanel):
    """The most-used numbers, printed large."""

    title: str
    stats: Sequence[Stat]
    pools: Sequence[str] = ()
    """Keys of the stats that get a blank for their current value."""
    large: bool = False
    parts: Mapping[str, str] = field(default_factory=dict)
    """By key, what a figure is made of. The terminal leaves it to the working, which is a key press away."""
    seconds: Mapping[str, Stat] = field(default_factory=dict)
    """By key, a second figure in the same tile, such as a score's modifier."""
    is_slim: bool = False
    """Paper puts each label beside its figure."""


@dataclass(frozen=True)
class Stats(_InAPanel):
    """Labels and values, a pair to a line."""

    title: str
    stats: Sequence[Stat]


@dataclass(frozen=True)
class Table(_InAPanel):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    text_columns: Sequence[int] = (0,)
    """These align left and take the spare width. The rest hold figures."""
    least_rows: int = 0
    """Paper pads the table to this many rows, for a pencil."""
    pencil_columns: Sequence[int] = ()
    """These are of use only on paper, so a screen leaves them out."""
    spare_columns: Sequence[int] = ()
    """A narrow screen leaves these out too, in this order, until the table fits."""
    is_dense: bool = False
    """Paper sets it a size smaller."""
    legend: str = ""
    """The sentence of the note that explains a symbol in the rows, and is left out where they are."""
    rows_with_controls: Sequence[int] = ()
    """A play screen has a button for each of these, so a page that draws the buttons leaves the rows out."""


@dataclass(frozen=True)
class Track(_InSteps, _InAPanel):
    """Boxes that are crossed off in order, some with labels."""

    title: str
    boxes: int
    labels: Mapping[int, Sequence[str]] = field(default_factory=dict)
    note: str = ""
    step: int = 1
    """What each box is worth."""
    total: int | None = None
    """Where the last box is worth less than a full step."""

    is_numbered: bool = True
    key: str = ""
    """In a battle, the mark that says how much is crossed off."""
    crossed: int = 0

    def number_on(self, box: int) -> str:
        return str(self.amount_at(box)) if self.is_numbered else ""


@dataclass(frozen=True)
class Fan(_InAPanel):
    """Arrows from one spot, each with a label and its steps across and ahead."""

    title: str
    arrows: Sequence[tuple[str, int, int]]
    note: str = ""


class ChartRow(NamedTuple):
    label: str
    chance: Stat
    figure: Stat | None = None
    is_best: bool = False


@dataclass(frozen=True)
class Chart(_InAPanel):
    """Chances as bars. It is for screens, and paper leaves it out."""

    title: str
    heads: tuple[str, str, str]
    rows: Sequence[ChartRow]
    note: str = ""
    full_bar: Fraction = Fraction(1)


@dataclass(frozen=True)
class Text(_InAPanel):
    """Paragraphs, each with a lead-in that may be empty."""

    title: str
    paragraphs: Sequence[tuple[str, str]]
    is_reminder: bool = True
    """Reminders of the rules print a little smaller than the user's own words."""
    is_notes: bool = False
    """The record's notes print last, since only a sheet's last page carries them."""


class HullLine(NamedTuple):
    label: str
    amount: Stat
    die: int | None = None
    usable: Stat | None = None
    """Given only when part of the amount is idle."""
    key: str = ""
    """Of its current value."""
    is_indented: bool = False


class Flag(NamedTuple):
    """A labelled tick."""

    label: str
    is_set: bool = False


class HullSection(NamedTuple):
    title: str
    lines: Sequence[HullLine]
    weapons: Sequence[str]
    badge: Flag
    mass: Stat
    power: Stat
    thrust: Stat | None
    key: str = ""
    is_destroyed: bool = False
    lost_weapons: Sequence[str] = ()


@dataclass(frozen=True)
class Hull(_InAPanel):
    """Six sections around a center: front, front left, front right, center, rear left, rear right, rear."""

    title: str
    sections: Sequence[HullSection]
    tonnage: Sequence[Stat]
    shields: Stat
    regeneration: Stat
    turn: Stat
    legend: str
    tally_label: str
    """For a figure that is pencilled in each round."""
    flags: Sequence[Flag]
    tally: str = ""
    most_shields: str = ""
    """In a battle, what the pool can still hold."""
    has_pool: bool = True
    """It is false on a page that shows the shield pool among the ship's vitals."""
    panel: Panel = field(default=Panel.HULL, kw_only=True)


Block: TypeAlias = Tiles | Stats | Table | Track | Fan | Chart | Text | Hull
_SomeBlock = TypeVar("_SomeBlock", bound=_InAPanel)


def in_panel(panel: Panel, blocks: Iterable[_SomeBlock]) -> list[_SomeBlock]:
    return [replace(each, panel=panel) for each in blocks]


@dataclass(frozen=True)
class Band:
    """Columns of blocks that stand side by side on paper. A screen shows them one after another."""

    columns: Sequence[Sequence[Block]]
    widths: Sequence[int]
    on_paper: bool = True
    keep_together: bool = False
    """Starts a new page rather than be split, unless the page is still mostly empty."""
    fills_gaps: bool = False
    """On paper, each of its blocks moves up under a column of the band before, if the first page has room there."""
