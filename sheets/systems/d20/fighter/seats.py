"""The seats of a fighter: who is still in each, and how many have ejected."""

from collections.abc import Sequence

from sheets.core.errors import Refusal
from sheets.systems.battle.seats import people_seated, places_once_held
from sheets.systems.d20.fighter.crew import place_in_crew
from sheets.systems.d20.fighter.spacecraft import Spacecraft
from sheets.systems.d20.fighter.view import FighterView


class FighterWithSeats(Spacecraft):
    VIEW = FighterView
    view: FighterView

    @property
    def ejections(self) -> int:
        return max(len(self.record["crew"]), 1) if self.values["ejected"] else self.values.get("ejections", 0)

    def _places_of(self, role: str) -> list[str]:
        return [place_in_crew(at) for at, each in enumerate(self.record["crew"]) if each["role"] == role]

    @property
    def wheel(self) -> str | None:
        return next(iter(self._places_of("pilot")), None)

    @property
    def gun_places(self) -> Sequence[str]:
        return self._places_of("gunner")

    def _empty_seats(self) -> list[int]:
        """Gives their indexes in the crew. Among the crew who have no sheet, the gunners eject first."""
        if not (self.ejections or self.ties.manned or not self.table.is_battle):
            return []
        holders, once_held = people_seated(self), places_once_held(self)
        places = [*reversed(self._places_of("gunner")), *reversed(self._places_of("pilot"))]
        left = once_held - holders.keys()
        nameless = [place for place in places if place not in once_held]
        gone = {*left, *nameless[: max(self.ejections - len(left), 0)]}

        def is_empty(place: str) -> bool:
            return holders[place].is_helpless if place in holders else place in gone

        return [at for at in range(len(places)) if is_empty(place_in_crew(at))]

    def empty_stations(self) -> list[int | None]:
        """None stands for the pilot's own guns."""
        gone = (self.record["crew"][at] for at in self._empty_seats())
        return [None if each["role"] == "pilot" else each["station"] for each in gone]

    @property
    def has_no_crew(self) -> bool:
        empty = self._empty_seats()
        return bool(empty) and len(empty) == len(self.record["crew"])

    def check_manned(self, weapon: str | None) -> None:
        if weapon and self.view.weapons[weapon].get("station") in self.empty_stations():
            raise Refusal(f"Nobody who can act is at the {self.view.weapons[weapon]['name']}.")

    def refit_seats(self, seats: int) -> None:
        still_fired = self.ejections - seats
        self.put("ejected", False)
        if "ejections" in self.values:
            self.put("ejections", still_fired)
