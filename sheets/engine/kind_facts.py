"""What can be known of a kind of record without loading its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from sheets.core.fields import Field
from sheets.core.schemas import schema_of
from sheets.core.words import in_sentence


class Habitat(Enum):
    """Where a kind's units fight. It decides the surroundings that a new battle starts with."""

    PLANET = auto()
    SPACE = auto()
    EITHER = auto()


@dataclass(frozen=True)
class KindFacts:
    name: str
    """Also the name of its schema and of its starter."""
    system: str
    _: KW_ONLY
    is_person: bool = False
    """A record that links to a person takes only the person's name and figures when it leaves the library."""
    blanks_to_a_page: int = 1
    goes_by_hexes: bool = False
    habitat: Habitat = Habitat.PLANET
    is_player_character: bool = False
    """A player builds one, and those that are individuals make up the party."""
    sides_with_the_party: bool = True
    """Whether an individual does, if it is deployed with no side."""
    is_a_party: bool = False
    """Its `members` are individuals, whose players may read it and deal with its stash."""
    is_a_whole_battle: bool = False
    """A battle can start from one such record, with nothing more asked."""
    lists_units: bool = False
    """Its sheet reads those units only when it is printed, so the sheet is never remembered."""
    shows_units_in_brief: bool = False
    """On paper, each has only a card or a row."""

    @property
    def schema(self) -> Field:
        return schema_of(self.name)

    @property
    def title(self) -> str:
        return self.schema.title

    @property
    def plural(self) -> str:
        return str(self.schema.schema["x-plural"])

    @property
    def noun(self) -> str:
        """The title as it reads mid-sentence."""
        return self._in_sentence(self.title)

    @property
    def plural_noun(self) -> str:
        return self._in_sentence(self.plural)

    def _in_sentence(self, label: str) -> str:
        """A rule set's name keeps its capital."""
        return label if label.casefold().startswith(f"{self.system} ") else in_sentence(label)

    @property
    def is_vehicle(self) -> bool:
        return self.schema.schema.get("x-family") == "vehicle"

    @property
    def everyday_words(self) -> Sequence[str]:
        """What else people call one, such as "gun". A search knows them."""
        words: Sequence[str] = self.schema.schema["x-found-by"]
        return words

    @property
    def main_figures(self) -> Mapping[str, str]:
        """The columns of a table of such records, the most telling first: each one's heading, by its key."""
        headings: Mapping[str, str] = self.schema.schema.get("x-main-figures", {})
        return headings
