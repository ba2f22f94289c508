"""How a kind of record is declared. Every front end works from these declarations alone."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from sheets.core.blocks import Text
from sheets.core.paths import Path, Record
from sheets.core.sheet import Sheet
from sheets.core.words import squash
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign, Catalog
from sheets.engine.crew import Crew
from sheets.engine.effects import Stacking, StatGroup
from sheets.engine.kind_facts import KindFacts
from sheets.engine.state import Condition

if TYPE_CHECKING:
    from sheets.engine.craft import Craft
    from sheets.engine.guides import FirstGuide, Guide
    from sheets.engine.notation import Notation
    from sheets.engine.odds import Odds
    from sheets.engine.questions import Flow, Option
    from sheets.engine.tactics import Distance, Tactics
    from sheets.engine.ties import Ties
    from sheets.engine.unit import Unit

Typed = TypeVar("Typed")
"""The kind's record, as a TypedDict."""


@dataclass(frozen=True)
class Tool(Generic[Typed]):
    """A one-step edit that the rules can work out, such as spreading a damage track."""

    name: str
    title: str
    field: str
    """The editor offers the tool beside this field."""
    apply: Callable[[Typed, Campaign], Typed]


class Maker(NamedTuple):
    """A way to a new record that the rules can work out, from a few answers."""

    name: str
    title: str
    about: str
    run: "Callable[[Campaign], Flow[Record | None]]"
    keys: str
    """What its questions are called on the command line."""


class TextLine(NamedTuple):
    """A line without its Markdown or HTML. The cells of a table have tabs between them."""

    text: str
    is_heading: bool = False


class ReadBlock(NamedTuple):
    """A record that was read from text."""

    record: Record
    doubts: Sequence[str]
    """What was not understood. Its notes say the same."""


class BadBlock(NamedTuple):
    """A block that gives no record, such as one without hit points."""

    name: str
    reason: str


class StatBlocks(NamedTuple):
    """The text in which a game's books print this kind."""

    read: Callable[[Sequence[TextLine]], list[ReadBlock | BadBlock]]
    """Gives the outcome of each block in the text, in order."""
    write: Callable[[Record, Campaign], str]


class ReadFromWords(NamedTuple):
    """What a record's own words say, for one that was written before there were fields for it."""

    fields: Record
    told: Sequence[str]
    """Each thing that was read, for the user."""


class Member(NamedTuple):
    """One line of a record that is deployed as several units."""

    record: Any
    name: str
    copies: int
    side: str = ""
    """If it is not the record's name."""
    people: Mapping[str, str] | None = None
    """By place, the ids of its crew, if the record has no fields that link to them."""
    craft: "Craft | None" = None
    """If it is one craft of a fleet that remembers its damage."""
    is_side_named: bool = False
    """The GM typed its side, so players may read that name."""


class Forecasts(NamedTuple):
    """The rules that only a simulation and the odds need."""

    tactics: "Callable[[Any, Distance], Tactics] | None" = None
    """Takes its unit, and the distance to the foe."""
    odds: "Odds | None" = None


class Guidance(NamedTuple):
    """The rules that only an editor needs."""

    offers: "Callable[[Any, Sheet, Campaign, Path], list[Option] | None] | None" = None
    """The options for a field of a record, where the rules know more of them than the schema does."""
    guides: Sequence["Guide"] = ()
    first_guide: "FirstGuide | None" = None
    price_of: "Callable[[Any, Any, Campaign, Mapping[str, Any]], Fraction] | None" = None
    """For a kind with money: what a record would pay for another, such as an item."""


@dataclass(frozen=True)
class Rules(Generic[Typed]):
    derive: Callable[[Typed, Builder], None]
    groups: Mapping[str, StatGroup] = field(default_factory=dict)
    tools: Sequence[Tool[Typed]] = ()
    unit: "Callable[[], type[Unit]] | None" = None
    """For a kind that is played."""
    forecasts: Callable[[], Forecasts] = Forecasts
    guidance: Callable[[], Guidance] = Guidance
    """This, `unit` and `forecasts` are called on first use, so that a command imports only what it needs."""
    loaded_fields: Sequence[str] = ()
    """An edit to one of these may change the size of a gauge that keeps what is left, such as a clip."""
    members: Callable[[Typed, Campaign], Iterable[Member]] | None = None
    """For a kind that is deployed as several units."""
    own_members: Callable[[Typed, Campaign], Mapping[str, Record]] = lambda _record, _campaign: {}
    """By id, the individuals that belong to it, as a party's do. They print after it."""
    within_reach: Callable[[Typed, Campaign], Mapping[str, str]] = lambda _record, _campaign: {}
    """By id, the names of the units that its actions reach at its own table, besides every person."""
    for_a_player: Callable[[Record, Container[str], Campaign], Record] = lambda record, _shown, _campaign: record
    """Takes the ids of the records that a player may open, and withholds what would show the figures of others."""
    craft: "Callable[[Typed, Campaign], Mapping[str, Craft]] | None" = None
    """For a kind that keeps the state of its members on its own record: each of them, by its key."""
    made_for: "Callable[[Record, Record, Path, Campaign], Record] | None" = None
    """Suits a new record of this kind to the record, and the field in it, for which it is made."""
    after_edit: Callable[[Typed, Typed, Campaign], Typed] | None = None
    """Takes the record before and after an edit, and gives the latter with all that follows from the edit."""
    after_merge: Callable[[Typed, Typed, Campaign], Typed] | None = None
    """The same for a merge, since a table or a file that was edited by hand has not been through `after_edit`."""
    for_paper: Callable[[Sheet, Typed, Campaign, tuple[Condition, ...]], Sheet] | None = None
    """Adds to a sheet what only paper needs, and what would be too slow to derive after every edit."""
    makers: Sequence[Maker] = ()
    stat_blocks: StatBlocks | None = None
    notation: "Callable[[], Notation] | None" = None
    """How the game's books write a table of this kind. It is called on first use."""
    read_words: Callable[[Record], ReadFromWords] | None = None
    """For a record that lacks the field which its schema names in `x-read-from-words-unless`, or for any of a kind
    with `x-read-from-words`."""
    from_format_1: Callable[[Record], Record] | None = None
    from_format_2: Callable[[Record], Record] | None = None
    state_from_format_2: Callable[[Record, Record], Record] | None = None
    """Takes the upgraded record, and a state of it or of a copy in a battle."""
    everyday_names: Mapping[str, str] = field(default_factory=dict)
    """The key of a stat, by a squashed name that may be typed for it, such as "fort"."""

    def stat_key(self, typed: str) -> str:
        return self.everyday_names.get(squash(typed), typed)


@dataclass(frozen=True)
class Kind(KindFacts):
    load: Callable[[], Rules[Any]]
    """Called on first use, to keep start-up short."""

    @cached_property
    def rules(self) -> Rules[Any]:
        return self.load()

    @cached_property
    def unit(self) -> "type[Unit] | None":
        return self.rules.unit() if self.rules.unit else None

    @cached_property
    def forecasts(self) -> Forecasts:
        return self.rules.forecasts()

    @cached_property
    def guidance(self) -> Guidance:
        return self.rules.guidance()

    @property
    def is_played(self) -> bool:
        """Whether a record of it has actions."""
        return self.rules.unit is not None

    @property
    def can_fight(self) -> bool:
        """Whether a record of it is deployed as a unit. One that has members is deployed as those."""
        return self.is_played and self.rules.members is None

    @property
    def ties(self) -> "type[Ties]":
        from sheets.engine.ties import Ties  # It loads msgspec, which an edit does not need.

        return self.unit.TIES if self.unit else Ties

    def derive(
        self, record: Mapping[str, Any], campaign: Campaign, conditions: Sequence[Condition], crew: Crew
    ) -> Sheet:
        rules = self.rules
        sheet = Sheet(record["id"], self.name, record["name"], self.title, is_blank=campaign.is_blank)
        sheet.everyday_names = rules.everyday_names
        sheet.group_titles = {name: group.title for name, group in rules.groups.items()}
        out = Builder(sheet, campaign, rules.groups, conditions, crew)
        out.take_bonuses([each | {"to": rules.stat_key(each["to"])} for each in record.get("bonuses", ())])
        rules.derive(record, out)
        out.check_bonuses()
        out.sheet.problems.sort(key=lambda problem: problem.level)
        if record["notes"].strip():
            paragraphs = [("", paragraph) for paragraph in record["notes"].strip().split("\n")]
            out.add(Text("Notes", paragraphs, is_reminder=False, is_notes=True))
        return out.sheet


def catalog_of(kinds: Mapping[str, Kind], stacking: Stacking) -> Catalog:
    def derive(record: Mapping[str, Any], campaign: Campaign, conditions: Sequence[Condition], crew: Crew) -> Sheet:
        return kinds[record["kind"]].derive(record, campaign, conditions, crew)

    def craft_of(record: Record, campaign: Campaign) -> Mapping[str, "Craft"]:
        craft = kinds[record["kind"]].rules.craft
        return craft(record, campaign) if craft else {}

    return Catalog(
        kinds,
        stacking,
        derive,
        craft_of,
        for_paper=lambda kind: kinds[kind].rules.for_paper,
        unit_class=lambda kind: kinds[kind].unit,
    )
