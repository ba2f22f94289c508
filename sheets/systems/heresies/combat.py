"""A Heresies character in battle."""

from collections.abc import Collection, Sequence

from sheets.core.errors import Refusal
from sheets.core.value import Amount
from sheets.engine.action import Action
from sheets.engine.inputs import choice, flag, labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import DAMAGE, MOST_DAMAGE, Combatant, named
from sheets.systems.heresies import odds

_HIT = {
    "damage": DAMAGE,
    "shock": flag("Shock", "It stuns, taking only Guts."),
    "flame": choice("Flame die", [f"d{each}" for each in odds.LADDER], "For a Flame weapon."),
    "flame_roll": whole("It showed", 1, 20, about="The bare Flame die, if it is not the damage."),
}
_FIRST_AID = {
    "check": whole("Skill check", -20, 100, about="The healer's 2d6 total. Supplies need none."),
    "supplies": flag("Medical supplies"),
}


def _dice_labels(largest: int, none: str) -> dict[int, str]:
    return {0: none} | {sides: f"d{sides}" for sides in odds.LADDER if sides <= largest}


class Unit(Combatant):
    def make_gauges(self) -> dict[str, Gauge]:
        gauges = {
            key: Gauge.pool(key.capitalize(), self.design(key), key)
            if self.sheet.stats[key].applies
            else Gauge(key.capitalize(), MOST_DAMAGE, 0)
            for key in ("guts", "blood")
        }
        gauges |= {
            "unconscious": Gauge.flag("Unconscious"),
            "burning": Gauge.of_states("Next burning die", _dice_labels(20, "none")),
            "bleeding": Gauge.flag("Bleeding out"),
            "passes": Gauge("Death saves passed", odds.SAVES_TO_DECIDE, 0),
            "failures": Gauge("Death saves failed", odds.SAVES_TO_DECIDE, 0),
        }
        for at, weapon in enumerate(self.record["weapons"]):
            if full := int(weapon.get("ammo_die", "d0")[1:]):
                gauges[f"weapons.{at}.ammo_die"] = Gauge.of_states(
                    f"{weapon['name']} ammo", _dice_labels(full, "empty"), full
                )
        return gauges

    @property
    def is_out(self) -> bool:
        return self.values["failures"] >= odds.SAVES_TO_DECIDE

    @property
    def vitals(self) -> str:
        return f"{self.values['guts']} Guts, {self.values['blood']} Blood"

    @property
    def statuses(self) -> list[str]:
        values = self.values
        bleeding = f"bleeding out ({values['passes']} passed, {values['failures']} failed)"
        return (
            ["dead"]
            if self.is_out
            else named(
                (values["bleeding"], bleeding), (values["unconscious"], "unconscious"), (values["burning"], "on fire")
            )
        )

    @property
    def is_helpless(self) -> bool:
        return self.is_out or bool(self.values["bleeding"] or self.values["unconscious"])

    def derived(self) -> dict[str, Amount]:
        return {"dead": self.is_out}

    def marks(self) -> dict[str, int]:
        left = {at: self.values.get(f"weapons.{at}.ammo_die", 0) for at in range(len(self.record["weapons"]))}
        return super().marks() | {
            f"spent.{at}.{sides}": sides > die for at, die in left.items() for sides in odds.LADDER
        }

    def actions(self) -> Sequence[Action]:
        actions = [Action("hit", "Take a hit", self.hit, _HIT)]
        if weapons := {f"weapons.{at}": each["name"] for at, each in enumerate(self.record["weapons"])}:
            loaded = {path: name for path, name in weapons.items() if f"{path}.ammo_die" in self.gauges}
            weapon = labelled("Weapon", weapons, default=next(iter(loaded or weapons)))
            actions.append(
                Action(
                    "fire",
                    "Attack",
                    self.attack,
                    {"weapon": weapon, "autofire": flag("Autofire", "Empties the gun.")},
                    rolls=True,
                    is_deed=True,
                )
            )
            if loaded:
                actions.append(
                    Action(
                        "reload",
                        "Top up ammo",
                        self.reload,
                        {"weapon": labelled("Weapon", loaded, default=next(iter(loaded)))},
                        is_deed=True,
                    )
                )
        return [
            *actions,
            Action("bleed", "Start bleeding out", self.bleed),
            Action("first-aid", "Receive first aid", self.first_aid, _FIRST_AID),
            Action("extinguish", "Put out the fire", self.extinguish),
        ]

    def hit(self, referee: Referee, damage: int, shock: bool, flame: str | None, flame_roll: int | None) -> None:
        self._take(referee, damage, shock)
        if self.values["bleeding"]:
            self._note_save(referee, False, "The hit is a failed death save")
        if flame:
            sides, face = int(flame[1:]), flame_roll or damage
            if face > sides:
                raise Refusal(f"A {flame} cannot show {face}. Give the bare die as flame_roll.")
            self._test_fire(referee, sides, face, self.values["burning"])

    def _take(self, referee: Referee, damage: int, shock: bool = False) -> None:
        had_blood = self.values["blood"]
        past_guts = damage - self.lose("guts", damage)
        self.lose("blood", 0 if shock else past_guts)
        referee.say(f"{damage} damage leaves {self.vitals}.")
        if shock and not self.values["guts"]:
            self.put("unconscious", True)
            referee.say("Knocked out.")
        elif had_blood and not self.values["blood"]:
            referee.say("No Blood is left. The GM says whether this is bleeding out.")

    def _test_fire(self, referee: Referee, sides: int, face: int, at_least: int = 0) -> None:
        catches = bool(odds.ignite_chance(sides)) and face > sides // 2
        self.put("burning", max(odds.steps_below(sides)[0] if catches else 0, at_least))
        referee.say(f"On fire, for a d{self.values['burning']} next." if self.values["burning"] else "Not on fire.")

    def _note_save(self, referee: Referee, passed: bool, why: str) -> None:
        self.lose("passes" if passed else "failures", -1)
        referee.say(f"{why}: {self.values['passes']} passed, {self.values['failures']} failed.")
        if self.is_out or self.values["passes"] >= odds.SAVES_TO_DECIDE:
            self.settle()
            referee.say("Dead." if self.is_out else "Stable.")

    def settle(self, corrected: Collection[str] = ()) -> None:
        if self.is_out:
            self.put("bleeding", False)
        elif self.values["passes"] >= odds.SAVES_TO_DECIDE:
            self.values |= {"bleeding": 0, "passes": 0, "failures": 0}

    def attack(self, referee: Referee, weapon: str, autofire: bool) -> None:
        ammo = f"{weapon}.ammo_die"
        record = self.record["weapons"][int(weapon.removeprefix("weapons."))]
        if self.values.get(ammo) == 0:
            raise Refusal(f"{record['name']} is out of ammo.")
        if autofire and "autofire" not in record["traits"]:
            raise Refusal(f"{record['name']} has no Autofire.")
        damage = self.sheet.dice(f"{weapon}.damage")
        if autofire or "blast" in record["traits"]:
            referee.say(f"{record['name']}: each target saves by Dexterity, or takes {damage}.")
        else:
            face = referee.roll(20, "to hit")
            bonus = self.design(f"{weapon}.attack")
            referee.say(f"{record['name']}: {face} {bonus:+} hits AC {face + bonus}, for {damage}.")
            if "plasma" in record["traits"] and face >= self.design(f"{weapon}.overheats_on"):
                rolled = referee.total(damage, "for overheating")
                referee.say(f"It overheats, for half of {rolled}.")
                self._take(referee, rolled // 2)
        if ammo in self.values:
            sides = self.values[ammo]
            face = 1 if autofire else referee.roll(sides, "for ammo")
            self.put(ammo, 0 if autofire else sides if face > 1 else next(iter(odds.steps_below(sides)), 0))
            referee.say(f"Ammo{f' rolls {face} and' * (not autofire)} is {self.reading(ammo)}.")

    def reload(self, referee: Referee, weapon: str) -> None:
        self.put(f"{weapon}.ammo_die", self.gauges[f"{weapon}.ammo_die"].start)
        referee.say(f"Ammo is back to {self.reading(f'{weapon}.ammo_die')}.")

    def bleed(self, referee: Referee) -> None:
        if self.is_out:
            raise Refusal(f"{self.name} is dead.")
        self.put("bleeding", True)
        referee.say("Helpless, with a death save due each round.")

    def first_aid(self, referee: Referee, check: int | None, supplies: bool) -> None:
        if not self.values["bleeding"]:
            raise Refusal(f"{self.name} is not bleeding out.")
        if check is None and not supplies:
            raise Refusal("Give the healer's skill check, or use medical supplies.")
        if supplies or (check or 0) >= odds.FIRST_AID_TARGET:
            self._note_save(referee, True, "First aid works")
        else:
            referee.say(f"{check} is short of {odds.FIRST_AID_TARGET}.")

    def extinguish(self, referee: Referee) -> None:
        self.put("burning", 0)
        referee.say("The fire is out, at the cost of the round.")

    def end_round(self, referee: Referee) -> None:
        if (sides := self.values["burning"]) and not self.is_out:
            face = referee.roll(sides, f"for {self.name} burning")
            referee.say(f"The fire rolls {face} on a d{sides}.")
            self._take(referee, face)
            self._test_fire(referee, sides, face)
        if self.values["bleeding"]:
            face, target = referee.roll(20, f"for the death save of {self.name}"), self.design("death_save")
            self._note_save(referee, face <= target, f"Death save {face} against {target}")
