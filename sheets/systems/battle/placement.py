"""Where a unit stands among the others: its side, its vehicle, its targets and its aim."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from sheets.engine.campaign import Campaign
from sheets.engine.unit import Unit

if TYPE_CHECKING:
    from sheets.systems.battle.combatant import Combatant
    from sheets.systems.battle.roster import Roster

_FEET_A_SQUARE = 5


class AtATable(Unit):
    def __init__(self, unit: Mapping[str, Any], record: Any, campaign: Campaign, table: "Roster") -> None:
        self.table = table
        self._first_side: str = unit["side"]
        self.group: str = unit.get("group", "")
        """What it and its fellow copies were deployed as, such as a wing of fighters."""
        super().__init__(unit, record, campaign)

    @property
    def own_side(self) -> str:
        """For a vehicle, the side that it is on while nobody drives it."""
        return self._first_side if self.ties.side is None else self.ties.side

    @property
    def side(self) -> str:
        return self.own_side

    @property
    def vehicle(self) -> "Combatant | None":
        aboard = self.ties.aboard
        return self.table.as_last_seated(aboard.vehicle) if aboard and aboard.vehicle in self.table else None

    def alight(self) -> None:
        self.ties = replace(self.ties, aboard=None)

    def targets(self, *kinds: str) -> dict[str, str]:
        """Other units that are still in the fight. Foes who are on their feet come first."""
        others = (each for each in self.table.values() if each is not self and each.sheet.kind in kinds)
        by_threat = sorted(
            others, key=lambda each: (each.side == self.side, each.is_helpless, each.record["id"] == self.record["id"])
        )
        return {each.id: each.name for each in by_threat if not each.is_out}

    def usual_target(self, targets: Mapping[str, str]) -> str:
        last = self.ties.target or ""
        return last if last in targets and not self.table[last].is_helpless else next(iter(targets))

    def usual_aim(self, targets: Mapping[str, str]) -> Callable[[Mapping[str, Any]], dict[str, Any]]:
        """For a dialog: the last target, and the last distance to whichever is chosen."""

        def usual(chosen: Mapping[str, Any]) -> dict[str, Any]:
            target = chosen.get("target", self.usual_target(targets) if targets else None)
            known = (self.distance_to(each) for each in (target, self.ties.target) if each)
            distance = next((each for each in known if each is not None), None)
            return {"target": target} | ({} if distance is None else {"distance": distance})

        return usual

    @property
    def progress(self) -> int | None:
        """In a chase, how many squares it has come."""
        return None

    def gap_to(self, target: str) -> int | None:
        """In feet, if the two are in a chase, or aboard different vehicles that are."""
        ours = self.vehicle or self
        if ours.progress is None or not (other := self.table.get(target)):
            return None
        theirs = other.vehicle or other
        if theirs is ours or theirs.progress is None:
            return None
        return abs(ours.progress - theirs.progress) * _FEET_A_SQUARE

    def distance_to(self, target: str) -> int | None:
        """In a chase it is the gap. Otherwise it is as it was when either last attacked the other."""
        gap = self.gap_to(target)
        return self.ties.distances.get(target) if gap is None else gap

    def note_attack(self, target: "AtATable", distance: int | None = None) -> None:
        if not self.table.notes_attacks:
            return
        self.ties = replace(self.ties, target=target.id)
        if distance is not None:
            for one, other in ((self, target), (target, self)):
                one.ties = replace(one.ties, distances={**one.ties.distances, other.id: distance})
