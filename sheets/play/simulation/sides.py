"""Who is on each side, frozen so that any process can fight it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.chosen import Chosen
from sheets.formats.chosen_records import choose, choose_counted
from sheets.library.library import Library
from sheets.library.records import clean_record
from sheets.library.sharing.outgoing_copies import as_design, missing_parts
from sheets.play.deployment import deployed, individual_character_ids
from sheets.systems.battle.sides import PARTY
from sheets.systems.battle.units import detached
from sheets.systems.battle.upkeep import usual_surroundings
from sheets.systems.kinds import KINDS, MAIN_SYSTEM, PARTIES, SYSTEMS
from sheets.systems.party.members import listed_members

MOST_UNITS = 400
USUAL_HEXES, USUAL_FEET = 8, 30


@dataclass(frozen=True)
class Matchup:
    battle: Record
    """Its units are on the sides "a" and "b"."""
    house_rules: Record | None
    names: tuple[str, str]
    individuals: frozenset[str]
    is_in_hexes: bool
    missing: Sequence[str] = ()
    """A sentence for each gun or the like that the library lacks."""

    @property
    def usual_distance(self) -> int:
        return USUAL_HEXES if self.is_in_hexes else USUAL_FEET


def party_of(library: Library, system: str) -> list[Chosen]:
    """The party that plays under these rules. Without one, it is their characters who are one of a kind."""
    parties = [each for each in choose(library, library.list_ids(PARTIES)) if _plays_under(each, system)]
    if len(parties) > 1:
        raise Refusal(f"There are several parties, so name one: {listed((e.record['id'] for e in parties), 'or')}.")
    if parties:
        return parties
    found = individual_character_ids(library, system)
    if not found:
        raise Refusal(f"There is no party: no character under {SYSTEMS[system]} is one of a kind.")
    return choose(library, found)


def _plays_under(party: Chosen, system: str) -> bool:
    return any(KINDS[each["kind"]].system == system for each in listed_members(party.record, party.campaign).values())


def sides_named(library: Library, *texts: str) -> list[tuple[str, list[Chosen]]]:
    """Each has REFs with commas between them and any counts. One of them may be "party"."""

    def is_a_record(text: str) -> bool:
        return text in library or bool(library.named(text, KINDS))

    def is_the_party(text: str) -> bool:
        return text.casefold() == "party" and not is_a_record(text)

    sides = [[text] if is_a_record(text) else [each.strip() for each in text.split(",")] for text in texts]
    named = [choose_counted(library, [each for each in refs if not is_the_party(each)]) for refs in sides]
    system = next((system_of(chosen) for chosen in named if chosen), MAIN_SYSTEM)
    return [
        (" and ".join(filter(None, ["The party", title_of(chosen)])), [*party_of(library, system), *chosen])
        if any(map(is_the_party, refs))
        else (title_of(chosen), chosen)
        for refs, chosen in zip(sides, named, strict=True)
    ]


def system_of(chosen: Sequence[Chosen]) -> str:
    return next((KINDS[design[0]["kind"]].system for design in _army(chosen)["designs"]), MAIN_SYSTEM)


def title_of(chosen: Sequence[Chosen]) -> str:
    names = (f"{each.copies} × {each.record['name']}" if each.copies > 1 else each.record["name"] for each in chosen)
    return listed(names, most=3)


def _army(chosen: Sequence[Chosen]) -> Record:
    return deployed(clean_record({"kind": "battle", "name": "Simulation"}, is_validated=True), chosen)


def matchup(sides: Sequence[tuple[str, Sequence[Chosen]]]) -> Matchup:
    """Of two sides, or of one encounter that has two. Against others, an encounter fights without its party."""
    campaign, battle = sides[0][1][0].campaign, _army(sides[0][1])
    if len(sides) == 1:
        titles = list(dict.fromkeys(unit["side"] for unit in battle["units"]))
        if len(titles) != 2:
            raise Refusal(f"Name a second side. {sides[0][0]} does not have exactly two of its own.")
        units = [unit | {"side": "ab"[titles.index(unit["side"])]} for unit in battle["units"]]
    else:
        titles, first = [title for title, _ in sides], _without_the_party(battle["units"], sides[0][1])
        battle = deployed(battle | {"units": first}, sides[1][1])
        second = _without_the_party(battle["units"][len(first) :], sides[1][1])
        units = [unit | {"side": side} for side, some in (("a", first), ("b", second)) for unit in some]
    if len(units) > MOST_UNITS:
        raise Refusal(f"That makes {len(units):,} units, and a simulation takes {MOST_UNITS}.")
    kinds = [KINDS[battle["designs"][unit["design"]][0]["kind"]] for unit in units]
    if len(systems := dict.fromkeys(kind.system for kind in kinds)) > 1:
        raise Refusal(f"{listed(SYSTEMS[each] for each in systems)} have no rules for fighting each other.")
    battle = battle | {"units": units} | usual_surroundings(kinds)
    names = (titles[0], titles[1]) if titles[0] != titles[1] else (f"{titles[0]} (A)", f"{titles[1]} (B)")
    individuals = frozenset(unit["id"] for unit in units if unit["individual"] or "craft" in unit)
    is_in_hexes = all(kind.goes_by_hexes for kind in kinds)
    missing = missing_parts(each for _, chosen in sides for each in chosen)
    battle = detached(battle, campaign, lambda own: as_design(own, campaign))
    return Matchup(battle, campaign.own_house_rules, names, individuals, is_in_hexes, missing)


def _without_the_party(units: list[Record], chosen: Sequence[Chosen]) -> list[Record]:
    foes = [unit for unit in units if unit["side"] != PARTY]
    is_a_whole_battle = len(chosen) == 1 and KINDS[chosen[0].record["kind"]].is_a_whole_battle
    return foes if foes and is_a_whole_battle else units
