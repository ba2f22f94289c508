"""The questions by which units are picked: for a new battle, as reinforcements or for a simulation."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.numbers import read_whole_number
from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.chosen import Chosen
from sheets.engine.questions import Flow, MainOption, Option, Pick, Picked, Write
from sheets.formats.chosen_records import choose
from sheets.library.library import Library
from sheets.library.sharing.outgoing_copies import missing_parts
from sheets.library.storage.index import Summary
from sheets.play.battles import PlayTable, free_battle_name, start_battle
from sheets.play.deployment import MOST_UNITS, copied_individuals, deployable_kinds, individual_character_ids
from sheets.systems.battle.units import is_removed
from sheets.systems.kinds import KINDS, SYSTEMS
from sheets.systems.party.members import parties_in


@dataclass(frozen=True)
class Purpose:
    """What the units are picked for, in the words of the questions."""

    first_title: str
    later_title: str
    verb: str
    can_hide: bool = False


_DEPLOYING = Purpose("Who fights?", "Who else fights?", "Deploy", can_hide=True)
FIRST_SIDE = Purpose("Who is on the first side?", "Who else is on it?", "That is all:")
SECOND_SIDE = Purpose("Against whom?", "And whom else?", "Fight")


class Started(NamedTuple):
    battle: Record
    remarks: Sequence[str]


@dataclass
class _Line:
    summary: Summary
    count: int
    is_hidden: bool = False

    def __str__(self) -> str:
        name = f"{self.count} × {self.summary.name}" if self.count > 1 else self.summary.name
        return f"{name} (hidden)" if self.is_hidden else name


class _Muster:
    """The picks so far. No individual is offered twice: it would fight as two copies, which no player has."""

    def __init__(self, library: Library, present: Collection[str]) -> None:
        self._library = library
        self.lines: list[_Line] = []
        self._offered = [each for each in library.listing(deployable_kinds()).summaries if each.id not in present]
        has_a_party = bool(parties_in(library.campaign()))
        self._parties = {} if has_a_party else {system: individual_character_ids(library, system) for system in SYSTEMS}
        """Until the GM makes a party, the characters who are one of a kind are offered together."""

    def options(self) -> list[Option]:
        """The value of each is a list of summaries."""
        options = [
            Option([each], each.name, KINDS[each.kind].title, group=KINDS[each.kind].plural) for each in self._offered
        ]
        parties = {system: [each for each in self._offered if each.id in ids] for system, ids in self._parties.items()}
        parties = {system: party for system, party in parties.items() if len(party) > 1}
        for system, party in parties.items():
            label = f"The party: {SYSTEMS[system]}" if len(parties) > 1 else "The party"
            options.append(Option(party, label, listed((each.name for each in party), most=4)))
        return options

    def add(self, summary: Summary, count: int) -> None:
        if individuals := self._individuals_in(summary):
            self.lines = [each for each in self.lines if each.summary.id not in individuals]
            self._offered = [each for each in self._offered if each.id not in individuals and each != summary]
        self.lines.append(_Line(summary, count))

    def _individuals_in(self, summary: Summary) -> set[str]:
        """The record itself, and those among its members."""
        record, members = self._library.require(summary.id), KINDS[summary.kind].rules.members
        records = [record, *(each.record for each in (members(record, self._library.campaign()) if members else ()))]
        return {each["id"] for each in records if each.get("individual")}

    def chosen(self) -> list[Chosen]:
        counts: Counter[tuple[str, bool]] = Counter()
        for line in self.lines:
            counts[line.summary.id, line.is_hidden] += line.count
        found = choose(self._library, [record_id for record_id, _ in counts])
        return [
            replace(each, copies=count, arrives_hidden=is_hidden)
            for each, ((_, is_hidden), count) in zip(found, counts.items(), strict=True)
        ]


def recruiting(
    library: Library, purpose: Purpose, marked: Sequence[Summary] = (), present: Collection[str] = ()
) -> Flow[list[Chosen]]:
    """It starts with the `marked` picked, and does not offer the `present`. It gives nothing if the user gives up."""
    muster = _Muster(library, present)
    for summary in (each for each in marked if each.kind in deployable_kinds()):
        muster.add(summary, 1)
    while True:
        options: list[Option] = []
        if muster.lines:
            options.append(MainOption(None, f"{purpose.verb} {listed(map(str, muster.lines))}", always=True))
        if muster.lines and purpose.can_hide:
            last = muster.lines[-1]
            options.append(Option(last, "Show the last pick" if last.is_hidden else "Hide the last pick"))
        title = purpose.later_title if muster.lines else purpose.first_title
        if not (picked := (yield Pick(title, [*options, *muster.options()], takes_a_count=True))):
            return []
        match picked.option.value:
            case None:
                return muster.chosen()
            case _Line() as line:
                line.is_hidden = not line.is_hidden
            case [summary]:
                if count := (yield from _count_of(library, summary, picked)):
                    muster.add(summary, count)
            case party:
                for summary in party:
                    muster.add(summary, 1)


def _count_of(library: Library, summary: Summary, picked: Picked) -> Flow[int | None]:
    if picked.count:
        return picked.count
    if not KINDS[summary.kind].can_fight or library.require(summary.id)["individual"]:
        return 1
    count: int | None = yield Write(f"How many of {summary.name}?", _read_count, "1")
    return count


def _read_count(text: str) -> int:
    if not 1 <= (count := read_whole_number(text)) <= MOST_UNITS:
        raise Refusal(f"A count is from 1 to {MOST_UNITS:,}.")
    return count


def naming(accept: Callable[[str], Record], name: str) -> Write:
    return Write("Name the battle", accept, name, "Its players and the TV see this name.")


def starting(library: Library, marked: Sequence[Summary] = ()) -> Flow[Started | None]:
    battle: Record | None = None
    if len(marked) == 1 and KINDS[marked[0].kind].is_a_whole_battle:
        recruits = choose(library, [marked[0].id])
        # Players read a battle's name, so it does not take the encounter's.
        battle = start_battle(library, free_battle_name(library), recruits)
    elif recruits := (yield from recruiting(library, _DEPLOYING, marked)):
        battle = yield naming(lambda text: start_battle(library, text, recruits), free_battle_name(library))
    return Started(battle, [*copied_individuals(battle, 0, recruits), *missing_parts(recruits)]) if battle else None


def reinforcing(library: Library, table: PlayTable) -> Flow[Record | None]:
    """Gives the action as it is logged."""
    fight = table.fight()
    fight.check_is_open()
    present = {each["individual"] for each in fight.battle["units"] if not is_removed(each)}
    recruits = yield from recruiting(library, _DEPLOYING, present=present)
    return table.play(lambda fight: fight.reinforce(recruits)) if recruits else None
