"""Turns live records into the units of a battle."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from sheets.core.copy_numbers import CopyLetters, CopyNumbers
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.campaign import Campaign
from sheets.engine.chosen import Chosen
from sheets.engine.craft import Craft
from sheets.engine.references import people_by_place
from sheets.library.library import Library
from sheets.library.lookup import without_parts
from sheets.library.sharing.linked_people import companions_of
from sheets.library.sharing.outgoing_copies import as_design
from sheets.systems.battle.sides import PARTY
from sheets.systems.battle.units import alone, as_hidden, is_a_craft, is_hidden, is_removed, usual_side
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
    craft: Craft | None = None
    is_side_named: bool = False
    fleet: str = ""
    """The id of the fleet that brings it, whether or not that fleet is one of a kind."""

    @property
    def identity(self) -> tuple[str, ...]:
        """What `_identity_of` gives for its unit."""
        if self.craft:
            return self.craft.fleet, self.craft.key
        return (self.individual,) if self.individual else ()

    @property
    def record_id(self) -> str:
        return str(self.design[0]["id"])


def deployable_kinds() -> list[str]:
    """Those that bring several units come first."""
    groups = [name for name, kind in KINDS.items() if kind.rules.members]
    return [*groups, *(name for name, kind in KINDS.items() if kind.can_fight)]


def individual_character_ids(library: Library, system: str) -> list[str]:
    """The ids of the player characters of that rule set who are individuals."""
    kinds = [name for name, kind in KINDS.items() if kind.system == system and kind.is_player_character]
    return sorted(each.id for each in library.individuals(kinds))


def deployed(battle: Record, chosen: Sequence[Chosen]) -> Record:
    """The battle with more units. Several of a design are numbered, and so are several of a name."""
    recruits = _once_each(battle, [recruit for each in without_parts(chosen) for recruit in _recruits(each)])
    recruits = _with_companions(battle, _on_their_sides(battle, _each_craft_once(battle, recruits)))
    earlier = set(map(_identity_of, battle["units"]))
    returning = {each.identity: each for each in recruits if each.identity and each.identity in earlier}
    recruits = [each for each in recruits if each.identity not in returning]
    total = len(battle["units"]) + sum(each.count for each in recruits)
    if total > MOST_UNITS:
        raise Refusal(f"That makes {total:,} units, and a battle holds {MOST_UNITS:,}.")
    if total == len(battle["units"]) and not returning:
        raise Refusal("There is nothing there to deploy.")
    designs = list(battle["designs"])
    units = [
        _arriving(unit, returning[_identity_of(unit)]) if _identity_of(unit) in returning else unit
        for unit in battle["units"]
    ]
    for are_hidden in (False, True):
        arrivals = [each for each in recruits if each.is_hidden == are_hidden]
        units += _new_units(arrivals, designs, *_free_ids_and_names(units, are_hidden))
    return {**battle, "units": units, "designs": designs}


def _free_ids_and_names(units: Sequence[Record], for_hidden_units: bool) -> tuple[CopyNumbers, CopyNumbers]:
    """Copies that arrive hidden get letters, so that no gap among the numbers in sight tells of them."""
    if for_hidden_units:
        ids, names = [each["id"] for each in units], [each["name"] for each in units]
        return CopyLetters(ids, "-", ascii_lowercase), CopyLetters(names, " ")
    in_sight, hidden = [each for each in units if not is_hidden(each)], list(filter(is_hidden, units))
    return (
        CopyNumbers((each["id"] for each in in_sight), "-", reserved=(each["id"] for each in hidden)),
        CopyNumbers((each["name"] for each in in_sight), " ", reserved=(each["name"] for each in hidden)),
    )


def _on_their_sides(battle: Record, recruits: Sequence[_Recruit]) -> list[_Recruit]:
    """More copies of a design join the earlier ones. The one fleet whose craft the party's people crew is theirs."""
    present = [unit for unit in battle["units"] if not is_removed(unit)]
    partys_people = {unit["individual"] for unit in present if unit["side"] == PARTY}
    partys_people |= {each.individual for each in recruits if each.side == PARTY}
    crewed = {each.fleet for each in recruits if each.fleet and not partys_people.isdisjoint(each.people.values())}
    partys_fleet = crewed.pop() if len(crewed) == 1 else None

    def placed(recruit: _Recruit) -> _Recruit:
        if recruit.fleet == partys_fleet:
            return replace(recruit, side=PARTY)
        if recruit.side or recruit.individual:
            return recruit
        copies = (unit for unit in battle["units"] if not _identity_of(unit) and not unit.get("is_companion"))
        alike = [unit for unit in copies if battle["designs"][unit["design"]][0]["id"] == recruit.record_id]
        sides = {unit["side"] for unit in alike if recruit.is_hidden or not is_hidden(unit)}
        return replace(recruit, side=sides.pop()) if len(sides) == 1 else recruit

    return list(map(placed, recruits))


def _new_units(
    recruits: Sequence[_Recruit], designs: list[list[Record]], ids: CopyNumbers, names: CopyNumbers
) -> list[Record]:
    """It adds to the designs. A fleet's craft keep their own ids and names, unless another unit has them."""
    for each in recruits:
        ids.expected[each.record_id[:100]] += each.count
        names.expected[each.name] += each.count
    craft = [each.craft for each in recruits if each.craft]
    own_ids = {(each.fleet, each.key) for each in craft if ids.claim(each.id)}
    own_names = {(each.fleet, each.key) for each in craft if names.claim(each.name)}
    units = []
    for each in recruits:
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
        if each.is_side_named:
            unit["is_side_named"] = True
        if KINDS[each.design[0]["kind"]].is_vehicle:
            unit["crew"] = [{"place": place, "person": person} for place, person in each.people.items()]
        stem = each.record_id[:100]
        if each.craft:
            suffix = "" if each.identity in own_names else f"({each.side[:60]})"
            unit["craft"] = {"fleet": each.craft.fleet, "key": each.craft.key, "suffix": suffix}
            unit_id = each.craft.id if each.identity in own_ids else ids.next(stem)
            units.append(_arriving({"id": unit_id, "name": f"{each.craft.name} {suffix}".strip(), **unit}, each))
        else:
            numbered = ({"id": ids.next(stem), "name": names.next(each.name), **unit} for _ in range(each.count))
            units += [_arriving(copy, each) for copy in numbered]
    return units


def _identity_of(unit: Record) -> tuple[str, ...]:
    """It is empty for a copy."""
    if is_a_craft(unit):
        return unit["craft"]["fleet"], unit["craft"]["key"]
    return (unit["individual"],) if unit["individual"] else ()


def _each_craft_once(battle: Record, recruits: Sequence[_Recruit]) -> list[_Recruit]:
    """A fleet that is here in part sends the rest of its craft. One that would be here twice comes as copies."""
    here = {_identity_of(unit) for unit in battle["units"] if not is_removed(unit)}
    wanted: Counter[tuple[str, ...]] = Counter()
    for each in recruits:
        wanted[each.identity] += each.count
    comes_itself = {
        each.craft.fleet for each in recruits if each.craft and each.identity not in here and wanted[each.identity] == 1
    }
    arrivals = []
    for each in recruits:
        if each.craft and each.craft.fleet not in comes_itself:
            arrivals.append(replace(each, craft=None))
        elif not (each.craft and each.identity in here):
            arrivals.append(each)
    return arrivals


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
        if is_listed_member:
            present.add(each.individual)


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
            companion = _Recruit(design, record["name"], master.side, master.count, individual, master.is_hidden, {})
            mustered.append(replace(companion, is_companion=True))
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
    companions = companions_of(record, chosen.campaign)
    coming = (each for each in companions if not (record["individual"] and _is_lost(each, chosen.campaign)))
    return [Chosen(each, chosen.campaign) for each in coming]


def _is_lost(record: Record, campaign: Campaign) -> bool:
    """One who is dead or destroyed comes to a battle only by name, and not with the party or a master."""
    return "state" in record and alone(record, campaign)[record["id"]].is_out


def _arriving(unit: Record, recruit: _Recruit) -> Record:
    fresh: Record = unit | {"state": {}}
    return as_hidden(fresh) if recruit.is_hidden else fresh


def copied_individuals(battle: Record, first: int, chosen: Sequence[Chosen]) -> list[str]:
    """A remark for the units from this place on that are copies of an individual, or of a remembering fleet's craft."""
    arrivals = battle["units"][first:]
    designs = [battle["designs"][each["design"]][0] for each in arrivals if not _identity_of(each)]
    design_ids = {each["id"] for each in designs}
    came_themselves = {each["craft"]["fleet"] for each in arrivals if is_a_craft(each)}

    def has_copied_craft(fleet: Chosen) -> bool:
        craft = fleet.campaign.craft_of(fleet.record["id"]).values()
        return fleet.record["id"] not in came_themselves and any(each.record["id"] in design_ids for each in craft)

    fleets = (each.record for each in chosen if has_copied_craft(each))
    names = dict.fromkeys(each["name"] for each in (*fleets, *designs) if each["individual"])
    return [f"{name} is here as fresh copies, so no wounds will reach that record." for name in names]


def _recruits(chosen: Chosen) -> Iterator[_Recruit]:
    record, campaign = chosen.record, chosen.campaign
    if members := KINDS[record["kind"]].rules.members:
        found = list(members(record, campaign))
        if not found and campaign.craft_of(record["id"]):
            raise Refusal(f"{record['name']} has lost all its craft. Replace some on its play screen.")
        designs: dict[int, list[Record]] = {}  # The craft of a line share one record, which is copied once.
        for member in found:
            individual = "" if member.craft else _individual(Chosen(member.record, campaign, chosen.is_from_file))
            side, copies = member.side or record["name"], member.copies * chosen.copies
            if individual and side == PARTY and _is_lost(member.record, campaign):
                continue
            arrives_hidden = chosen.arrives_hidden and side != PARTY  # An encounter may list the party with its foes.
            if id(member.record) not in designs:
                designs[id(member.record)] = as_design(member.record, campaign)
            design, people = designs[id(member.record)], member.people or people_by_place(member.record)
            companions = _companions(member.record, chosen)
            craft = member.craft if member.craft and _individual(chosen) else None
            recruit = _Recruit(design, member.name, side, copies, individual, arrives_hidden, people, companions)
            fleet = record["id"] if KINDS[record["kind"]].rules.craft else ""
            yield replace(recruit, craft=craft, is_side_named=member.is_side_named, fleet=fleet)
    elif KINDS[record["kind"]].can_fight:
        design, people = as_design(record, campaign), people_by_place(record)
        individual, companions = _individual(chosen), _companions(record, chosen)
        yield _Recruit(design, record["name"], "", chosen.copies, individual, chosen.arrives_hidden, people, companions)
    else:
        raise Refusal(f"{record['name']} cannot be deployed: {KINDS[record['kind']].plural_noun} do not fight.")


def _individual(chosen: Chosen) -> str:
    """One from a file, or with another crew aboard, is not the library's own."""
    record = chosen.record
    is_itself = record["individual"] and not chosen.is_from_file and chosen.campaign.find(record["id"]) == record
    return str(record["id"]) if is_itself else ""
