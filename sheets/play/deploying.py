"""Turns live records into the frozen units of a battle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.chosen import Chosen
from sheets.library.lookup import without_parts
from sheets.library.sharing.outgoing import copy_of, parts_of
from sheets.library.sharing.privacy import NOT_EXPORTED, NOT_NEEDED, as_deployed
from sheets.systems.kinds import KINDS

MOST_UNITS = 2_000


@dataclass(frozen=True)
class _Recruit:
    design: list[Record]
    name: str
    side: str
    count: int


def deployable_kinds() -> list[str]:
    """Those that bring several units come first."""
    return [name for name, kind in KINDS.items() if kind.rules.members] + [
        n for n, kind in KINDS.items() if kind.can_fight
    ]


def deployed(battle: Record, chosen: Sequence[Chosen]) -> Record:
    """The battle with more units. Several of a design are numbered, and so are several of a name."""
    recruits = [recruit for each in without_parts(chosen) for recruit in _recruits(each)]
    total = len(battle["units"]) + sum(each.count for each in recruits)
    if total > MOST_UNITS:
        raise Refusal(f"That makes {total:,} units, and a battle holds {MOST_UNITS:,}.")
    if total == len(battle["units"]):
        raise Refusal("There is nothing there to deploy.")
    designs, units = list(battle["designs"]), list(battle["units"])
    ids = _Numbering([unit["id"] for unit in units], "-")
    names = _Numbering([unit["name"] for unit in units], " ")
    for each in recruits:
        ids.expected[each.design[0]["id"][:100]] += each.count
        names.expected[each.name] += each.count
    for each in recruits:
        if each.design not in designs:
            designs.append(each.design)
        unit = {"side": each.side, "design": designs.index(each.design), "state": {}}
        units += [
            {"id": ids.next(each.design[0]["id"][:100]), "name": names.next(each.name), **unit}
            for _ in range(each.count)
        ]
    return {**battle, "units": units, "designs": designs}


class _Numbering:
    def __init__(self, taken: Sequence[str], joiner: str) -> None:
        self._taken, self._joiner = set(taken), joiner
        self._numbers: dict[str, Iterator[int]] = {}
        self.expected: Counter[str] = Counter()

    def next(self, stem: str) -> str:
        is_alone = self.expected[stem] == 1 and not {stem, f"{stem}{self._joiner}1"} & self._taken
        numbers = self._numbers.setdefault(stem, count(1 + (stem in self._taken)))
        numbered = (f"{stem}{self._joiner}{number}" for number in numbers)
        free = (
            stem
            if is_alone
            else next(each for each in numbered if each not in self._taken and each not in self.expected)
        )
        self._taken.add(free)
        return free


def _recruits(chosen: Chosen) -> Iterator[_Recruit]:
    record, campaign = chosen.record, chosen.campaign
    if members := KINDS[record["kind"]].rules.members:
        for design, name, number in members(record, campaign):
            yield _Recruit(_frozen(Chosen(design, campaign)), name, record["name"], number)
    elif KINDS[record["kind"]].can_fight:
        yield _Recruit(_frozen(chosen), record["name"], "", 1)
    else:
        raise Refusal(f"{record['name']} cannot be deployed: {in_sentence(KINDS[record['kind']].plural)} do not fight.")


def _frozen(chosen: Chosen) -> list[Record]:
    record, campaign = chosen.record, chosen.campaign
    parts = (copy_of(part, campaign, NOT_NEEDED) for part in parts_of(record, campaign))
    return as_deployed([copy_of(record, campaign, NOT_EXPORTED), *parts])
