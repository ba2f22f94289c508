"""A Heresies character's Guts and Blood, bleeding out and burning."""

from collections.abc import Collection

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.value import Amount
from sheets.engine.events import Rolled
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import Combatant, Peril, labels_that_apply
from sheets.systems.heresies import odds

TWO_DICE = Dice.of(2, 6)


class WoundedHeresiesUnit(Combatant):
    @property
    def is_out(self) -> bool:
        return self.values["failures"] >= odds.SAVES_TO_DECIDE

    @property
    def strength_left(self) -> int:
        return self.values["guts"] + self.values["blood"]

    @property
    def vitals(self) -> str:
        return f"{self.values['guts']} Guts, {self.values['blood']} Blood"

    @property
    def statuses(self) -> list[str]:
        if self.is_out:
            return ["dead"]
        values = self.values
        bleeding = f"bleeding out ({values['passes']} passed, {values['failures']} failed)"
        return labels_that_apply(
            (values["bleeding"], bleeding), (values["unconscious"], "unconscious"), (values["burning"], "on fire")
        )

    @property
    def is_helpless(self) -> bool:
        return self.is_out or bool(self.values["bleeding"] or self.values["unconscious"])

    @property
    def peril(self) -> Peril | None:
        if not self.is_burning_or_bleeding:
            return None
        return Peril.DYING if self.values["bleeding"] else Peril.BURNING

    def derived(self) -> dict[str, Amount]:
        return {"dead": self.is_out}

    def heal(self, referee: Referee, amount: int, pool: str) -> None:
        if self.is_out:
            raise Refusal(f"{self.name} is dead.")
        regained = self.put(pool, self.values[pool] + amount)
        self.put("unconscious", self.values["unconscious"] and not self.values["guts"])
        referee.healed(self, regained)

    @property
    def is_burning_or_bleeding(self) -> bool:
        return not self.is_out and bool(self.values["burning"] or self.values["bleeding"])

    def pass_hours(self, referee: Referee, hours: int) -> None:
        while self.is_burning_or_bleeding:
            self.end_round(referee)
        super().pass_hours(referee, hours)

    def rest(self, referee: Referee) -> None:
        super().rest(referee)
        if self.is_out:
            return
        self.put("unconscious", False)
        referee.note(self, "{unit} rests for a night. The rules give no healing for it, so the GM says how much.")

    def avoids_blast(self, referee: Referee) -> bool:
        if self.is_helpless:
            return False
        return self._saves(referee, "a Dexterity save", "blast_save", is_in_plain_sight=True)

    def _saves(self, referee: Referee, what: str, key: str, is_in_plain_sight: bool = False) -> bool:
        needed = self.figure(key)
        has_passed = referee.roll(20, f"for {what}", self) <= needed
        if referee.is_listening:
            told = Rolled(
                self.id,
                what,
                referee.last_die(),
                against=needed,
                is_under=True,
                has_passed=has_passed,
                is_in_plain_sight=is_in_plain_sight,
            )
            referee.tell(told)
        return has_passed

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        if not (dc and self.avoids_blast(referee)):
            self.hit(referee, damage, False, None, None)

    def hit(self, referee: Referee, damage: int, shock: bool, flame: str | None, flame_roll: int | None) -> None:
        self.take_damage(referee, damage, shock)
        if self.values["bleeding"]:
            referee.note(self, "The hit is a failed death save.", joins=True)
            self._count_save(referee, False)
        if flame:
            sides, face = int(flame[1:]), flame_roll or damage
            if face > sides:
                raise Refusal(f"A {flame} cannot show {face}. Give the bare die as flame_roll.")
            self._test_fire(referee, sides, face, self.values["burning"])

    def take_damage(self, referee: Referee, damage: int, shock: bool = False) -> None:
        self.note_full_strength()
        had_blood = self.values["blood"]
        past_guts = damage - self.lose("guts", damage)
        self.lose("blood", 0 if shock else past_guts)
        is_knocked_out = shock and not self.values["guts"]
        if is_knocked_out:
            self.put("unconscious", True)
        referee.damaged(self, damage)
        if not (had_blood or self.sheet.stats["blood"].applies):
            referee.note(
                self, "No Blood is typed in, so nothing can end this fight. Type it on that sheet.", joins=True
            )
        if is_knocked_out:
            referee.announce(self, "{unit} is knocked out.", joins=True)
        elif had_blood and not self.values["blood"]:
            referee.note(self, "No Blood is left. The GM says whether this is bleeding out.", joins=True)

    def _test_fire(self, referee: Referee, sides: int, face: int, at_least: int = 0) -> None:
        catches = bool(odds.ignite_chance(sides)) and face > sides // 2
        was_burning = self.values["burning"]
        self.put("burning", max(odds.steps_below(sides)[0] if catches else 0, at_least))
        if self.values["burning"]:
            referee.announce(self, "{unit} is on fire, for a d{sides} next.", joins=True, sides=self.values["burning"])
        else:
            referee.announce(self, "The fire goes out." if was_burning else "{unit} does not catch fire.", joins=True)

    def _count_save(self, referee: Referee, has_passed: bool) -> None:
        self.lose("passes" if has_passed else "failures", -1)
        passes, failures = self.values["passes"], self.values["failures"]
        referee.note(self, "That makes {passes} passed, {failures} failed.", True, passes=passes, failures=failures)
        if self.is_out or passes >= odds.SAVES_TO_DECIDE:
            self.settle()
            if self.is_out:
                referee.announce(self, "{unit} is dead.", joins=True)
            else:
                referee.note(self, "{unit} is stable.", joins=True)

    def settle(self, corrected: Collection[str] = ()) -> None:
        if "bleeding" not in corrected and any(self.values[key] for key in ("passes", "failures") if key in corrected):
            self.put("bleeding", True)  # Only someone who is bleeding out makes death saves.
        if self.is_out:
            self.put("bleeding", False)
        elif self.values["passes"] >= odds.SAVES_TO_DECIDE or (corrected and not self.values["bleeding"]):
            self._end_bleeding()

    def _end_bleeding(self) -> None:
        """Death saves belong to one bout of bleeding out, so they end with it."""
        self.values |= {"bleeding": 0, "passes": 0, "failures": 0}

    def bleed(self, referee: Referee) -> None:
        if self.is_out:
            raise Refusal(f"{self.name} is dead.")
        if not self.values["bleeding"]:
            self._end_bleeding()  # Undoing the start of an earlier bout leaves the saves that were made since.
        self.put("bleeding", True)
        referee.announce(self, "{unit} is bleeding out: helpless, with a death save due each round.")

    def first_aid(self, referee: Referee, check: int | None, supplies: bool, healer: str | None = None) -> None:
        if not self.values["bleeding"]:
            raise Refusal(f"{self.name} is not bleeding out.")
        if check is None and not supplies:
            if not healer:
                raise Refusal("Give the healer or her skill check, or use medical supplies.")
            check = _rolled_first_aid(self.table[healer], referee)
        if supplies or (check or 0) >= odds.FIRST_AID_TARGET:
            referee.announce(self, "First aid works on {unit}.")
            self._count_save(referee, True)
        else:
            referee.announce(self, "First aid does nothing for {unit}.")
            referee.note(self, "It takes a check of {target}.", joins=True, target=odds.FIRST_AID_TARGET)

    def extinguish(self, referee: Referee) -> None:
        self.put("burning", 0)
        referee.announce(self, "{unit} puts the fire out, at the cost of the round.")

    def end_round(self, referee: Referee) -> None:
        if (sides := self.values["burning"]) and not self.is_out:
            face = referee.roll(sides, "for burning", self)
            referee.note(self, "{unit} burns, and the d{sides} shows {face}.", sides=sides, face=face)
            self.take_damage(referee, face)
            self._test_fire(referee, sides, face)
        if self.values["bleeding"]:
            self._count_save(referee, self._saves(referee, "a death save", "death_save"))


def _rolled_first_aid(healer: Combatant, referee: Referee) -> int:
    """Anyone may try, so with no medical skill it is a bare roll."""
    if healer.is_helpless:
        raise Refusal(f"{healer.name} cannot act.")
    skills = enumerate(healer.record["skills"])
    fitting = [(healer.figure(f"skills.{at}.check"), each["name"]) for at, each in skills if each.get("medical")]
    bonus, name = max(fitting, default=(0, "no skill"))
    throw = referee.throw(TWO_DICE, "for first aid", healer)
    referee.tell(Rolled(healer.id, f"first aid, with {name}", throw, bonus))
    return throw.total + bonus
