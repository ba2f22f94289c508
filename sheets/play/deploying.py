"""Turns live records into the units of a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import in_sentence
from sheets.engine.chosen import Chosen
from sheets.engine.references import people_by_place
from sheets.library.library import Library
from sheets.library.lookup import without_parts
from sheets.library.sharing.linked_people import companions_of
from sheets.library.sharing.outgoing import as_design
from sheets.systems.battle.units import PARTY, as_hidden, is_removed, usual_side
from sheets.systems.kinds import KINDS

MOST_UNITS = 2_000


@dataclass(frozen=True)
class _Recruit:
    design: list[Record]
    name: str
    side: str
    count: int
    individual: str
    is_hidden: bool
    people: Mapping[str, str]
    """By place, the ids of those whom a vehicle names as its crew. Its design has only their figures."""
    companions: Sequence[Chosen] = ()
    is_companion: bool = False

    @property
    def record_id(self) -> str:
        return str(self.design[0]["id"])


def deployable_kinds() -> list[str]:
    """Those that bring several units come first."""
    return [name for name, kind in KINDS.items() if kind.rules.members] + [
        n for n, kind in KINDS.items() if kind.can_fight
    ]


def party_ids(library: Library, system: str) -> list[str]:
    """Of every character of that rule set who is an individual."""
    kinds = [name for name, kind in KINDS.items() if kind.system == system and kind.is_player_character]
    return sorted(each.id for each in library.individuals(kinds))


def deployed(battle: Record, chosen: Sequence[Chosen]) -> Record:
    """The battle with more units. Several of a design are numbered, and so are several of a name."""
    recruits = _once_each(battle, [recruit for each in without_parts(chosen) for recruit in _recruits(each)])
    recruits = _with_companions(battle, recruits)
    earlier = {unit["individual"] for unit in battle["units"]}
    returning = {each.individual: each for each in recruits if each.individual and each.individual in earlier}
    recruits = [each for each in recruits if each.individual not in returning]
    total = len(battle["units"]) + sum(each.count for each in recruits)
    if total > MOST_UNITS:
        raise Refusal(f"That makes {total:,} units, and a battle holds {MOST_UNITS:,}.")
    if total == len(battle["units"]) and not returning:
        raise Refusal("There is nothing there to deploy.")
    designs = list(battle["designs"])
    units = [
        _arriving(unit, returning[unit["individual"]]) if unit["individual"] in returning else unit
        for unit in battle["units"]
    ]
    ids = _Numbering([unit["id"] for unit in units], "-")
    names = _Numbering([unit["name"] for unit in units], " ")
    for each in recruits:
        ids.expected[each.design[0]["id"][:100]] += each.count
        names.expected[each.name] += each.count
    # Those in sight are numbered first, so that no gap among their numbers tells of the hidden ones.
    for each in sorted(recruits, key=lambda each: each.is_hidden):
        if each.design not in designs:
            designs.append(each.design)
        unit: Record = {
            "side": each.side,
            "group": each.name,
            "design": designs.index(each.design),
            "individual": each.individual,
        }
        if each.is_companion:
            unit["is_companion"] = True
        if KINDS[each.design[0]["kind"]].is_vehicle:
            unit["crew"] = [{"place": place, "person": person} for place, person in each.people.items()]
        units += [
            _arriving({"id": ids.next(each.design[0]["id"][:100]), "name": names.next(each.name), **unit}, each)
            for _ in range(each.count)
        ]
    return {**battle, "units": units, "designs": designs}


def _once_each(battle: Record, recruits: Sequence[_Recruit]) -> list[_Recruit]:
    """An individual cannot be here twice, so where several are asked for they are copies."""
    wanted = Counter(unit["individual"] for unit in battle["units"] if not is_removed(unit))
    recruits = list(_without_party_twice(recruits, set(wanted)))
    for each in recruits:
        wanted[each.individual] += each.count
    recruits = [replace(each, individual="") if wanted[each.individual] > 1 else each for each in recruits]
    return [
        replace(each, side=each.side or usual_side(each.design[0], KINDS)) if each.individual else each
        for each in recruits
    ]


def _without_party_twice(recruits: Sequence[_Recruit], present: set[str]) -> Iterator[_Recruit]:
    """An encounter that lists the party does not bring again those who come anyway."""
    present = present | {each.individual for each in recruits if not each.side}
    for each in recruits:
        is_listed_member = each.individual and each.side == PARTY and each.count == 1
        if not (is_listed_member and each.individual in present):
            yield each
        present |= {each.individual} if is_listed_member else set()


def _with_companions(battle: Record, recruits: Sequence[_Recruit]) -> list[_Recruit]:
    """Each follows its master. One that is also named, or is here already, does not come a second time."""
    here = [unit for unit in battle["units"] if unit["individual"] and not is_removed(unit)]
    present = {unit["individual"] for unit in here}
    sides = {unit["individual"]: unit["side"] for unit in here if unit.get("is_companion")}
    named = {each.individual for each in recruits if each.individual}
    mustered = []
    for master in recruits:
        mustered.append(master)
        for chosen in master.companions:
            record = chosen.record
            is_itself = bool(master.individual) or (master.count == 1 and record["id"] in named - present)
            if is_itself and record["id"] in present:
                continue
            design, individual = as_design(record, chosen.campaign), record["id"] if is_itself else ""
            mustered.append(
                _Recruit(design, record["name"], master.side, master.count, individual, master.is_hidden, {}, (), True)
            )
            present |= {individual}
            if master.count == 1:
                sides.setdefault(record["id"], master.side)

    def is_named_as_well(each: _Recruit) -> bool:
        """A design that is listed on another side is another creature of that kind."""
        if each.is_companion or each.count > 1 or each.record_id not in sides:
            return False
        return bool(each.design[0]["individual"]) or each.side in ("", sides[each.record_id])

    if not (kept := [each for each in mustered if not is_named_as_well(each)]) and mustered:
        raise Refusal(f"{mustered[0].name} is here already, as a companion.")
    return kept


def _companions(record: Record, chosen: Chosen) -> list[Chosen]:
    return [Chosen(each, chosen.campaign) for each in companions_of(record, chosen.campaign)]


def _arriving(unit: Record, recruit: _Recruit) -> Record:
    fresh: Record = unit | {"state": {}}
    return as_hidden(fresh) if recruit.is_hidden else fresh


def copied_individuals(battle: Record, first: int) -> list[str]:
    """A remark for the units from this place on that are copies of an individual."""
    designs = (battle["designs"][each["design"]][0] for each in battle["units"][first:] if not each["individual"])
    names = dict.fromkeys(each["name"] for each in designs if each["individual"])
    return [f"{name} is here as fresh copies, so no wounds will reach that record." for name in names]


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
        for member in members(record, campaign):
            individual = _individual(Chosen(member.record, campaign, chosen.is_from_file))
            side, copies = member.side or record["name"], member.copies * chosen.copies
            is_hidden = chosen.arrives_hidden and side != PARTY  # An encounter may list the party with its foes.
            design, people = as_design(member.record, campaign), member.people or people_by_place(member.record)
            companions = _companions(member.record, chosen)
            yield _Recruit(design, member.name, side, copies, individual, is_hidden, people, companions)
    elif KINDS[record["kind"]].can_fight:
        design, people = as_design(record, campaign), people_by_place(record)
        individual, companions = _individual(chosen), _companions(record, chosen)
        yield _Recruit(design, record["name"], "", chosen.copies, individual, chosen.arrives_hidden, people, companions)
    else:
        raise Refusal(f"{record['name']} cannot be deployed: {in_sentence(KINDS[record['kind']].plural)} do not fight.")


def _individual(chosen: Chosen) -> str:
    """One from a file, or with another crew aboard, is not the library's own."""
    record = chosen.record
    is_herself = record["individual"] and not chosen.is_from_file and chosen.campaign.find(record["id"]) == record
    return str(record["id"]) if is_herself else ""
