"""A d20 character in battle."""

from collections.abc import Sequence
from enum import Enum

from sheets.core.errors import Refusal
from sheets.core.value import Amount, Number
from sheets.engine.action import Action
from sheets.engine.inputs import flag, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import DAMAGE, MOST_DAMAGE
from sheets.systems.d20 import environment
from sheets.systems.d20.character import healing
from sheets.systems.d20.ground.combat import SOURCE, GroundUnit

_DEAD_AT = -10
_FIRST_AID_WAIT = 24
_CHECK = whole("Heal check", -100, 500, about="The healer's total.", example=25)


class Health(Enum):
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    DEAD = "dead"


class Unit(GroundUnit):
    def make_gauges(self) -> dict[str, Gauge]:
        return {
            "hit_points": Gauge.pool("Hit points", self.design("hit_points"), "hit_points", _DEAD_AT),
            "nonlethal": Gauge("Nonlethal damage", MOST_DAMAGE, 0),
            "first_aid_wait": Gauge("Hours until first aid works again", _FIRST_AID_WAIT, 0),
            "suited": Gauge.flag("In a space suit", start=True),
            **self.ammo_gauges(),
        }

    @property
    def is_out(self) -> bool:
        return self.values["hit_points"] <= _DEAD_AT

    @property
    def vitals(self) -> str:
        nonlethal = self.values["nonlethal"]
        return f"{self.values['hit_points']}/{self.design('hit_points')} HP" + (
            f", {nonlethal} nonlethal" if nonlethal else ""
        )

    @property
    def health(self) -> Health | None:
        hit_points, nonlethal = self.values["hit_points"], self.values["nonlethal"]
        if hit_points < 0:
            return Health.DEAD if self.is_out else Health.DYING
        if nonlethal > hit_points:
            return Health.UNCONSCIOUS
        return Health.DISABLED if not hit_points else Health.STAGGERED if nonlethal == hit_points else None

    @property
    def statuses(self) -> list[str]:
        return [self.health.value] if self.health else []

    @property
    def is_helpless(self) -> bool:
        return self.health in (Health.DEAD, Health.DYING, Health.UNCONSCIOUS)

    def derived(self) -> dict[str, Amount]:
        return {"condition": self.health and self.health.value}

    def actions(self) -> Sequence[Action]:
        hit = {
            "damage": DAMAGE,
            "nonlethal": flag("Nonlethal"),
            "dr": whole("DR", 0, 1000, about="Any that applies.", default=0),
            "source": SOURCE,
        }
        aid = {"check": _CHECK, "kit": flag("Add a medical kit"), "on_self": flag("Done by the patient")}
        return [
            Action("hit", "Take a hit", self.hit, hit, rolls=True),
            *self.gun_actions(),
            Action("first-aid", "Receive first aid", self.first_aid, aid),
            Action("surgery", "Undergo surgery", self.surgery, {"check": _CHECK}),
            Action("heal", "Regain hit points", self._heal, {"amount": whole("Hit points", 0, MOST_DAMAGE, example=1)}),
        ]

    def hit(self, referee: Referee, damage: int, nonlethal: bool, dr: int, source: str) -> None:
        damage = self.after_dr(
            referee, damage, dr + (self.design("strafe_dr") if source == "fighter" else 0), 1, source
        )
        self.lose(*(("nonlethal", -damage) if nonlethal else ("hit_points", damage)))
        self._report(referee)

    def _report(self, referee: Referee) -> None:
        referee.say(f"Now {', '.join([self.vitals, *self.statuses])}.")

    def _heal(self, referee: Referee, amount: int) -> None:
        self._refuse_if_dead()
        self.lose("hit_points", -amount)
        self.lose("nonlethal", amount)
        self._report(referee)

    def _refuse_if_dead(self) -> None:
        if self.is_out:
            raise Refusal(f"{self.name} is dead.")

    def first_aid(self, referee: Referee, check: int, kit: bool, on_self: bool) -> None:
        self._refuse_if_dead()
        if wait := self.values["first_aid_wait"]:
            raise Refusal(f"{self.name} has had first aid. More will not help for {wait} hours.")
        if self.values["hit_points"] == self.design("hit_points") and not self.values["nonlethal"]:
            raise Refusal(f"{self.name} is not hurt.")
        check += int(healing.KIT) * kit + int(healing.ON_SELF) * on_self
        healed = int(healing.first_aid(self.sheet.number("first_aid_heals"), Number(check)))
        referee.say(f"{check} against DC {healing.FIRST_AID_DC} restores {healed}.")
        self.put("first_aid_wait", _FIRST_AID_WAIT if check >= healing.FIRST_AID_DC else 0)
        self._heal(referee, healed)

    def surgery(self, referee: Referee, check: int) -> None:
        self._refuse_if_dead()
        healed = int(healing.surgery(self.sheet.number("surgery_heals"), Number(check)))
        harm = max(self.design("damage_threshold"), 0) if check < healing.SURGERY_DC else 0
        referee.say(f"{check} against DC {healing.SURGERY_DC} {f'deals {harm}' if harm else f'restores {healed}'}.")
        if harm:
            self.hit(referee, harm, nonlethal=False, dr=0, source="ground")
        else:
            self._heal(referee, healed)

    def roll_initiative(self, referee: Referee) -> None:
        roll = referee.roll(20, f"for the initiative of {self.name}")
        self.put("initiative", roll + self.design("initiative"))
        referee.say(f"{roll} {self.design('initiative'):+} is {self.values['initiative']}.")

    def pass_hours(self, referee: Referee, hours: int) -> None:
        if not self.is_out and self.lose("nonlethal", hours * self.design("level")):
            self._report(referee)
        if self.lose("first_aid_wait", hours) and not self.values["first_aid_wait"]:
            referee.say("First aid will work again.")

    def end_round(self, referee: Referee) -> None:
        if self.is_out:
            return
        if isinstance(weight := environment.gravity_dc(environment.gravity_in(self.campaign)), Number):
            referee.say(f"This gravity calls for Fortitude DC {int(weight)}, or 1d10 nonlethal.")
        if self.values["suited"] or environment.air_in(self.campaign) >= 1:
            return
        dc, survives = environment.thin_air_dc(environment.air_in(self.campaign)), False
        if isinstance(dc, Number):
            save = referee.roll(20, f"for {self.name} to save against thin air") + self.design("fortitude")
            survives = dc <= save
            referee.say(f"Thin air: Fortitude {save} against DC {int(dc)}.")
        if not survives:
            self.put("hit_points", _DEAD_AT)
            referee.say("Dead, for want of air.")
