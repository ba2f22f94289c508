"""A tank in play."""

from collections.abc import Iterator, Mapping, Sequence

from sheets.core.panels import Panel
from sheets.core.value import Amount
from sheets.core.words import listed
from sheets.engine.action import Action
from sheets.engine.controls import Control
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import labels_that_apply
from sheets.systems.battle.parts import Part, whole_or_broken
from sheets.systems.battle.seats import is_passenger
from sheets.systems.d20.attacks.attack import errant_shot
from sheets.systems.d20.attacks.fire_actions import fire_actions
from sheets.systems.d20.attacks.target import COVER, Approach, Target
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.ground.tank_tracks import holders_of, let_go, track_actions
from sheets.systems.d20.ground.tank_view import TURRET, TankView
from sheets.systems.d20.ground.vehicle import GroundVehicle
from sheets.systems.d20.open_d20 import roll_open_d20


class TankUnit(GroundVehicle):
    VIEW = TankView
    view: TankView
    ENCLOSES = True
    CAN_BE_RUN_OVER = False
    GUN_ACTION = "gun"
    VITALS = ("hp", "crew")
    DEFENSES = ("ac", "dr", "penetrated_at", "disabled_at", "immobile_at", "speed")

    def action_for(self, weapon: Weapon) -> str:
        return "fire" if weapon.key == TURRET else self.GUN_ACTION

    @property
    def _is_knocked_out(self) -> bool:
        return bool(self.values["disabled"]) and self.campaign.house_rule("tank_disabled") == "knocked_out"

    @property
    def is_helpless(self) -> bool:
        return self.is_out or self._is_knocked_out or self._has_no_crew

    @property
    def why_helpless(self) -> str:
        return super().why_helpless if self.is_out or self._is_knocked_out else "no crew"

    @property
    def _crew_aboard(self) -> list[Target]:
        return [each for each in self.people_aboard() if not is_passenger(self, each)]

    @property
    def _has_no_crew(self) -> bool:
        down = sum(1 for each in self._crew_aboard if each.is_helpless)
        return self.gauges["crew"].most > 0 and self.values["crew"] <= down

    @property
    def _is_immobile(self) -> bool:
        return bool(self.values["disabled"]) or self.values["hp"] <= self.figure("immobile_at")

    @property
    def statuses(self) -> list[str]:
        if self.is_out:
            return ["destroyed"]
        state = "knocked out" if self._is_knocked_out else "immobile"
        return labels_that_apply((self._is_immobile, state), (self._has_no_crew, "no crew"), (holders_of(self), "held"))

    @property
    def progress(self) -> int | None:
        return self.values["travelled"] or None

    def end_round(self, referee: Referee) -> None:
        self.put("moved", 0)

    def leave_the_table(self) -> None:
        self._shed_its_holders()

    def _shed_its_holders(self) -> None:
        for holder in holders_of(self):
            let_go(holder)

    def controls(self) -> Iterator[Control]:
        yield from super().controls()
        if not self._is_immobile:
            left = max(self.figure("speed") - self.values["moved"], 0)
            yield Control(Panel.USES, "Move", f"{left} ft", "move", asks=True)

    def derived(self) -> dict[str, Amount]:
        return {"immobile": self._is_immobile, "destroyed": self.is_out}

    def marks(self) -> dict[str, int]:
        return super().marks() | ({"speed": 0} if self._is_immobile else {})

    def actions(self) -> Sequence[Action]:
        return [*fire_actions(self, "fire", "Fire the turret"), *super().actions(), *track_actions(self)]

    def repairable_parts(self) -> Mapping[str, Part]:
        drive = whole_or_broken("Drive", bool(self.values["disabled"]), lambda: self.put("disabled", False))
        return {**super().repairable_parts(), "disabled": drive}

    def take_damage(self, referee: Referee, damage: int) -> None:
        could_move, was_knocked_out = not self._is_immobile, self._is_knocked_out
        self.lose("hp", damage)
        if damage >= self.figure("disabled_at"):
            self.put("disabled", True)
        referee.damaged(self, damage)
        if damage >= self.figure("penetrated_at"):
            self._pierce(referee, damage)
        if self.is_out:
            referee.announce(self, "{unit} is destroyed.")
            self._shed_its_holders()
        elif self._is_knocked_out and not was_knocked_out:
            referee.announce(self, "{unit} is knocked out.")
        elif could_move and self._is_immobile:
            referee.announce(self, "{unit} cannot move any more, but the turret works.")

    def _pierce(self, referee: Referee, damage: int) -> None:
        """An errant shot at each person aboard, and then at each of the crew who has no sheet."""
        aboard = self.people_aboard()
        for each in aboard:
            if not each.is_out:
                errant_shot(referee, each.as_target(Approach(each, False)), -COVER, damage)
        unnamed = range(len(self._crew_aboard) + 1, self.values["crew"] + 1)
        if shots := [self._errant_shot(referee, seat) for seat in unnamed]:
            who = "the rest of the crew" if aboard else "the crew"
            pierced = "{unit} is pierced, and each of {who} faces an errant shot for {damage:,}: {shots}."
            referee.note(self, pierced, damage=damage, who=who, shots=listed(shots))

    def _errant_shot(self, referee: Referee, seat: int) -> str:
        roll = roll_open_d20(referee, f"for the errant shot at crew member {seat}", None)
        return "one misses" if roll == 1 else f"one hits AC {roll - COVER}"
