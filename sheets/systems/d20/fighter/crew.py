"""The pilot and gunners of a fighter."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets.core.value import Number, given
from sheets.engine.builder import Builder
from sheets.engine.crew import Occupant
from sheets.engine.scope import Scope
from sheets.systems.d20.fighter.flight import attack_die, turn_die
from sheets.systems.d20.records import CrewMember

MOST_CREW = 10
SILENT_DEATH_CREW = 6


@dataclass(frozen=True)
class SeatedCrew:
    title: str
    stats: Scope
    piloting: Number | None
    gunnery: Number
    station: int | None
    """None for a pilot."""

    @property
    def levels(self) -> list[Number]:
        skills = [self.gunnery] if self.piloting is None else [self.piloting, self.gunnery]
        return [level.named(f"{self.title} {level.label}") for level in skills]


def seat_crew(crew: Sequence[CrewMember], out: Builder) -> list[SeatedCrew]:
    seats = [_seat(index, member, out) for index, member in enumerate(crew)]
    pilots = sum(1 for seat in seats if seat.piloting is not None)
    if not pilots:
        out.error("crew", "Nobody is flying. Add a pilot.")
    elif pilots > 1:
        out.warn("crew", f"There are {pilots} pilots, and only the first flies. Make the others gunners.")
    if len(crew) > MOST_CREW:
        out.error("crew", f"A fighter holds {MOST_CREW} crew at most. Remove {len(crew) - MOST_CREW}.")
    elif len(crew) > SILENT_DEATH_CREW:
        out.warn("crew", f"A crew of {len(crew)} needs the GM's word: the rules give both six and ten as the limit.")
    return seats


def place_in_crew(index: int) -> str:
    return f"crew.{index}.character"


def gunnery_of(member: CrewMember, out: Builder) -> int:
    return int(_seat(0, member, out.aside("fighter")).gunnery)


def _seat(index: int, member: CrewMember, out: Builder) -> SeatedCrew:
    name, levels = member["name"], (given(member["piloting"], "Piloting"), given(member["gunnery"], "Gunnery"))
    own_turn_die, own_attack_die = member.get("turn_die"), member.get("attack_die")
    if person := out.person_at(place_in_crew(index), member.get("character")):
        has_climbed_in = isinstance(person, Occupant) and person.has_climbed_in
        name = person.name if has_climbed_in else name or person.name
        if has_climbed_in or member["familiar"]:
            levels = (person.number("flight_skill").named(f"{person.name}'s flight level"),) * 2
        if has_climbed_in:  # The dice on the record belong to the person whose place this was.
            own_turn_die = own_attack_die = None
    title = f"{name} ({member['role']})" if name else member["role"].capitalize()
    stats = out.item(f"crew.{index}", title, member["bonuses"])
    piloting = None
    if member["role"] == "pilot":
        piloting = stats.number("piloting", "Piloting", levels[0], least=1, most=10)
        stats.stat("turn_die", "Hard-turn die", turn_die(piloting, own_turn_die))
    gunnery = stats.number("gunnery", "Gunnery", levels[1], least=1, most=10)
    stats.stat("attack_die", "Attack die", attack_die(gunnery, own_attack_die))
    return SeatedCrew(title, stats, piloting, gunnery, None if piloting else member["station"])
