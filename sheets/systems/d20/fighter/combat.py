"""A fighter in play: its damage and its repair."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.value import Amount, Number, Value, given
from sheets.core.words import counted
from sheets.engine.action import Action, When, Who
from sheets.engine.inputs import Schema, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls, plain_die
from sheets.systems.battle.combatant import DAMAGE, labels_that_apply
from sheets.systems.battle.parts import Part, part_of
from sheets.systems.battle.repairs import needs_repair, repair_fully
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.fighter.seats import FighterWithSeats
from sheets.systems.d20.fighter.spacecraft import SOURCE
from sheets.systems.d20.fighter.track import DriveAndDr, notes_at
from sheets.systems.d20.ground.blasts import plain_blast_damage

_FATES = {
    "intact": "{unit} is out of the fight, but in one piece. The crew may eject.",
    "wreck": "{unit} is a wreck. The crew must eject this round, or be trapped and take 1d20 a round.",
    "disintegrated": "{unit} disintegrates, with no escape.",
}


class FighterCraft(FighterWithSeats):
    VITALS = ("hit_boxes", "drive", "dr")
    USUAL_PART = "hit_boxes"
    DEFENSES = ("defensive_value", "ac_flyby")

    @property
    def _boxes_lost(self) -> int:
        return self.figure("hit_boxes") - self.values["hit_boxes"]

    @property
    def speed(self) -> int:
        return self.values["drive"]

    @property
    def is_out(self) -> bool:
        return self.stays_lost or not self.values["hit_boxes"]

    @property
    def is_helpless(self) -> bool:
        return self.is_out or self.has_no_crew

    @property
    def fate(self) -> str | None:
        if self.values["hit_boxes"]:
            return None
        overkill = self.values["overkill"]
        if overkill >= self.figure("disintegrates_at"):
            return "disintegrated"
        return "wreck" if self.sheet.stats["wreck_at"].applies and overkill >= self.figure("wreck_at") else "intact"

    @property
    def dr_against_guns(self) -> int:
        return self.figure("ground_dr") + 9  # Less than 10 past its DR makes no box.

    @property
    def vitals(self) -> str:
        return f"{self.values['hit_boxes']}/{self.figure('hit_boxes')}, drive {self.speed}"

    @property
    def statuses(self) -> list[str]:
        if self.stays_lost:
            return ["lost"]
        fate = "destroyed but intact" if self.fate == "intact" else self.fate or ""
        return labels_that_apply((fate, fate), (self.has_no_crew, "abandoned" if self.values["ejected"] else "no crew"))

    def derived(self) -> dict[str, Amount]:
        return {"reflex": self._reflex.amount, "fate": self.fate}

    def marks(self) -> dict[str, int]:
        return super().marks() | {key: value for key, value in self.derived().items() if isinstance(value, int)}

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {"damage": DAMAGE, "source": SOURCE | {"default": "fighter"}}

    def actions(self) -> Sequence[Action]:
        check = whole("Craft (engineering) check", -100, 500, about="For one box. Leave it empty to repair fully.")
        return [
            Action(
                "repair",
                "Repair fully, or by a check",
                self.repair,
                {"check": check},
                when=When.BETWEEN_FIGHTS,
                by=Who.PLAYER,
                verb="Repair",
                is_available=lambda: needs_repair(self),
            ),
        ]

    def rolls(self) -> Mapping[str, Roll]:
        reflex = replace(self.sheet.stats["reflex"], value=self._reflex)
        return {"reflex": Roll("Reflex", reflex, plain_die(20), is_main=True), **dice_rolls(self.sheet)}

    @property
    def _reflex(self) -> Value:
        usual = self.sheet.stats["reflex"].value
        return (
            usual.plus_any(given(self.speed - self.figure("drive"), "drive lost"))
            if isinstance(usual, Number)
            else usual
        )

    def save_bonus(self, key: str) -> int:
        return self.figure(key) - self.figure("drive") + self.speed

    @property
    def can_cross(self) -> bool:
        return self.speed > 0

    def armor_class(self, approach: Approach) -> int:
        if not self.speed:
            return self.figure("ac_parked")
        return self.figure("ac_flyby" if approach.is_crossing else "ac_head_on")

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        squares = self.squares_reached_by(harm, approach.squares)
        self.hit(referee, harm.total, "ground", squares=squares)
        return 0

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        if not self.is_out:
            self.hit(referee, damage // 2 if self.reflex_save(referee, dc) else damage, "ground", squares=squares)

    def _hurt_those_aboard(self, referee: Referee, dice: Dice) -> None:
        for each in self.living_aboard():
            each.take_damage(referee, referee.total(dice, "for the damage", each))

    def hit(self, referee: Referee, damage: int, source: str, section: str | None = None, squares: int = 1) -> None:
        self.after_hits(referee, self.absorb(referee, damage, source, "", squares))

    def absorb(self, referee: Referee, damage: int, source: str, section: str, squares: int = 1) -> int:
        if self.fate == "disintegrated":
            raise Refusal(f"Nothing is left of {self.name}.")
        before, lost_before = DriveAndDr(self.values["drive"], self.values["dr"]), self._boxes_lost
        if source == "ground":
            dr = max(self.figure("ground_dr") - 10 * (self.figure("dr") - before.dr), 0)
            boxes = plain_blast_damage(damage, squares, dr, self.campaign.house_rule("area_damage")) // 10
        else:
            dr = before.dr
            boxes = max(damage - dr, 0)
        overkill = boxes - self.lose("hit_boxes", boxes)
        if referee.is_listening:
            if dr or source == "ground":
                referee.note(self, "DR {dr} leaves {boxes}.", dr=dr, boxes=counted(boxes, "box", "boxes"))
            for box in sorted(
                {step["box"] for step in self.record["track"] if lost_before < step["box"] <= self._boxes_lost}
            ):
                for note in notes_at(box, self.record["track"]):
                    referee.note(self, "Box {box}: {note}", box=box, note=note)
        if self.is_out:
            self.put("overkill", self.values["overkill"] + overkill)
        elif boxes and self._follow_the_track():
            referee.note(self, "Drive is {drive} and DR {dr}.", drive=self.values["drive"], dr=self.values["dr"])
        return boxes

    def after_hits(self, referee: Referee, damage: int) -> None:
        referee.damaged(self, damage)
        if not (fate := self.fate):
            return
        referee.announce(self, _FATES[fate])
        referee.note(self, "Overkill {overkill}.", joins=True, overkill=self.values["overkill"])
        if fate == "disintegrated":
            referee.note(self, "Each aboard takes {drive}d20.", joins=True, drive=self.speed)
            self._hurt_those_aboard(referee, Dice.of(self.speed, 20))

    def _follow_the_track(self) -> bool:
        """Lowers drive and DR to what the damage track allows. Gives whether either fell."""
        track = self.view.by_the_track(self._boxes_lost)
        drops = [
            self.lose(key, max(self.values[key] - most, 0)) for key, most in (("drive", track.drive), ("dr", track.dr))
        ]
        return any(drops)

    def tell_what_is_left(self, referee: Referee, store: str, spent: int) -> None:
        if store in self.values:
            referee.spent(self, self.view.stores[store], spent, self.values[store], self.gauges[store].most)

    def spend(self, store: str, count: int) -> None:
        if store in self.values:
            if count > self.values[store]:
                raise Refusal(f"{self.view.stores[store]}: only {self.values[store]} left.")
            self.lose(store, count)

    @property
    def is_past_repair(self) -> bool:
        return self.stays_lost or self.fate not in (None, "intact")

    def repairable_parts(self) -> Mapping[str, Part]:
        seats = Part("Ejection seats", self.ejections, f"{self.ejections} fired", self.refit_seats)
        return {
            "hit_boxes": part_of(self, "hit_boxes")._replace(give_back=self._mend_boxes),
            **{key: part_of(self, key)._replace(lacking=short) for key, short in self._short_of_the_track().items()},
            "seats": seats,
        }

    def _short_of_the_track(self) -> dict[str, int]:
        """The drive and DR that it has lost beyond what its lost boxes cost, as to a critical hit."""
        track = asdict(self.view.by_the_track(self._boxes_lost))
        return {key: max(most - self.values[key], 0) for key, most in track.items()}

    def _mend_boxes(self, boxes: int) -> None:
        short = self._short_of_the_track()
        self.lose("hit_boxes", -boxes)
        self.settle(["hit_boxes"])
        for key, amount in short.items():
            self.lose(key, amount)

    def repair(self, referee: Referee, check: int | None) -> None:
        if check is None:
            repair_fully(self, referee)
            return
        if not self._boxes_lost or self.is_past_repair:
            raise Refusal(f"{self.name} is {'past repair' if self._boxes_lost else 'not damaged'}.")
        referee.note(self, "The check is {check}, against DC {dc}.", check=check, dc=self.figure("repair_dc"))
        if check >= self.figure("repair_dc"):
            self._mend_boxes(1)
            referee.healed(self, 1)
        else:
            referee.note(self, "{unit} is not repaired.")

    def settle(self, corrected: Collection[str] = ()) -> None:
        if not self.is_out:
            self.values |= {"overkill": 0, "trapped": 0}
        if "hit_boxes" in corrected and not self.is_out:
            self.values |= {
                key: value
                for key, value in asdict(self.view.by_the_track(self._boxes_lost)).items()
                if key not in corrected
            }

    def end_round(self, referee: Referee) -> None:
        if self.fate == "wreck" and not self.values["ejected"]:
            self.put("trapped", True)
            referee.announce(self, "Anyone still aboard {unit} is trapped, and takes 1d20.")
        if self.fate == "wreck":
            self._hurt_those_aboard(referee, Dice.of(1, 20))
