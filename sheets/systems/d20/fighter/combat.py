"""A fighter in play: its damage, and getting out of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.value import Amount, Number, Value, given
from sheets.core.words import counted
from sheets.engine.action import Action, When, Who
from sheets.engine.events import Rolled
from sheets.engine.inputs import Schema, UnitRole, one_unit, whole
from sheets.engine.referee import Referee
from sheets.engine.rolls import Roll, dice_rolls, plain_die
from sheets.systems.battle.combatant import DAMAGE, labels_that_apply
from sheets.systems.battle.parts import Part, part_of
from sheets.systems.battle.repairs import needs_repair, repair_fully
from sheets.systems.battle.seats import is_passenger, people_seated, places_once_held
from sheets.systems.d20.attacks.harm import Harm
from sheets.systems.d20.attacks.target import Approach
from sheets.systems.d20.fighter.crew import place_in_crew
from sheets.systems.d20.fighter.spacecraft import SOURCE, Spacecraft
from sheets.systems.d20.fighter.track import DriveAndDr, notes_at
from sheets.systems.d20.fighter.view import FighterView
from sheets.systems.d20.ground.blasts import plain_blast_damage

_EJECT_DC = 10
_FATES = {
    "intact": "{unit} is out of the fight, but in one piece. The crew may eject.",
    "wreck": "{unit} is a wreck. The crew must eject this round, or be trapped and take 1d20 a round.",
    "disintegrated": "{unit} disintegrates, with no escape.",
}


class FighterCraft(Spacecraft):
    VIEW = FighterView
    view: FighterView
    VITALS = ("hit_boxes", "drive", "dr")
    USUAL_PART = "hit_boxes"
    DEFENSES = ("defensive_value", "ac_flyby")

    @property
    def _lost(self) -> int:
        return self.figure("hit_boxes") - self.values["hit_boxes"]

    @property
    def speed(self) -> int:
        return self.values["drive"]

    @property
    def is_out(self) -> bool:
        return not self.values["hit_boxes"]

    @property
    def _ejections(self) -> int:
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
        """By their index in the crew. Of those without a sheet, the gunners eject first."""
        if not (self._ejections or self.ties.manned or not self.table.is_battle):
            return []
        holders, once_held = people_seated(self), places_once_held(self)
        places = [*reversed(self._places_of("gunner")), *reversed(self._places_of("pilot"))]
        left = once_held - holders.keys()
        nameless = [place for place in places if place not in once_held]
        gone = {*left, *nameless[: max(self._ejections - len(left), 0)]}

        def is_empty(place: str) -> bool:
            return holders[place].is_helpless if place in holders else place in gone

        return [at for at in range(len(places)) if is_empty(place_in_crew(at))]

    def empty_stations(self) -> list[int | None]:
        """None stands for the pilot's own guns."""
        gone = (self.record["crew"][at] for at in self._empty_seats())
        return [None if each["role"] == "pilot" else each["station"] for each in gone]

    @property
    def _has_no_crew(self) -> bool:
        empty = self._empty_seats()
        return bool(empty) and len(empty) == len(self.record["crew"])

    @property
    def is_helpless(self) -> bool:
        return self.is_out or self._has_no_crew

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
        fate = "destroyed but intact" if self.fate == "intact" else self.fate or ""
        return labels_that_apply(
            (fate, fate), (self._has_no_crew, "abandoned" if self.values["ejected"] else "no crew")
        )

    def derived(self) -> dict[str, Amount]:
        return {"reflex": self._reflex.amount, "fate": self.fate}

    def marks(self) -> dict[str, int]:
        return super().marks() | {key: value for key, value in self.derived().items() if isinstance(value, int)}

    def hit_inputs(self) -> Mapping[str, Schema]:
        return {"damage": DAMAGE, "source": SOURCE | {"default": "fighter"}}

    def actions(self) -> Sequence[Action]:
        reflex = whole(
            "Reflex bonus",
            -100,
            100,
            about="The crew member's own. It is needed once the fighter is destroyed.",
            default=0,
        )
        check = whole("Craft (engineering) check", -100, 500, about="For one box. Leave it empty to repair fully.")
        aboard = {each.id: each.name for each in self.people_aboard() if not each.is_helpless}
        who = (
            {"who": one_unit("Who", aboard, UnitRole.OTHER, "Her own Reflex is used.", default=next(iter(aboard)))}
            if aboard
            else {}
        )
        return [
            Action(
                "eject", "Eject", self.eject, who or {"reflex": reflex}, when=When.IN_A_TURN, by=Who.PLAYER, rolls=True
            ),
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
        return self.figure("ac_parked" if not self.speed else "ac_flyby" if approach.is_crossing else "ac_head_on")

    def take_attack(self, referee: Referee, harm: Harm, approach: Approach) -> int:
        squares = self.squares_in_a_blast(harm.blast_radius, approach.squares)
        self.hit(referee, harm.total, "ground", squares=squares)
        return 0

    def take_blast(self, referee: Referee, damage: int, dc: int, squares: int, type: str = "") -> None:
        if not self.is_out:
            self.hit(referee, damage // 2 if self.reflex_save(referee, dc) else damage, "ground", squares=squares)

    def _hurt_those_aboard(self, referee: Referee, dice: Dice) -> None:
        for each in (each for each in self.people_aboard() if not each.is_out):
            each.take_damage(referee, referee.total(dice, "for the damage", each))

    def hit(self, referee: Referee, damage: int, source: str, section: str | None = None, squares: int = 1) -> None:
        self.after_hits(referee, self.absorb(referee, damage, source, "", squares))

    def absorb(self, referee: Referee, damage: int, source: str, section: str, squares: int = 1) -> int:
        if self.fate == "disintegrated":
            raise Refusal(f"Nothing is left of {self.name}.")
        before, lost_before = DriveAndDr(self.values["drive"], self.values["dr"]), self._lost
        dr = (
            before.dr if source != "ground" else max(self.figure("ground_dr") - 10 * (self.figure("dr") - before.dr), 0)
        )
        if source == "ground":
            boxes = plain_blast_damage(damage, squares, dr, self.campaign.house_rule("area_damage")) // 10
        else:
            boxes = max(damage - dr, 0)
        overkill = boxes - self.lose("hit_boxes", boxes)
        if referee.is_listening:
            if dr or source == "ground":
                referee.note(self, "DR {dr} leaves {boxes}.", dr=dr, boxes=counted(boxes, "box", "boxes"))
            for box in sorted(
                {step["box"] for step in self.record["track"] if lost_before < step["box"] <= self._lost}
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
        """Gives whether anything fell."""
        track = self.view.by_the_track(self._lost)
        drops = [
            self.lose(key, max(self.values[key] - most, 0)) for key, most in (("drive", track.drive), ("dr", track.dr))
        ]
        return any(drops)

    def eject(self, referee: Referee, reflex: int = 0, who: str | None = None) -> None:
        if self.fate == "disintegrated" or self.values["trapped"]:
            raise Refusal(f"Nobody escapes from {self.name}{' any more' if self.values['trapped'] else ''}.")
        is_crew = not who or not is_passenger(self, self.table[who])
        if is_crew and self.values["ejected"]:
            raise Refusal(f"The crew has already left {self.name}.")
        person = self.other(who) if who else None
        roller = person or self
        referee.announce(self, "{who} tries to eject from {unit}.", who=person or "One of the crew")
        if self.is_out:
            bonus = person.figure("reflex") if person else reflex
            face = referee.roll(20, "for the Reflex save", roller)
            is_clear = face > 1 and face + bonus >= _EJECT_DC
            save = Rolled(roller.id, "a Reflex save", referee.last_die(), bonus, _EJECT_DC, has_passed=is_clear)
            referee.tell(save)
            referee.announce(roller, "The way out is clear." if is_clear else "The seat is stuck.", joins=True)
            if not is_clear:
                return
        if is_crew and not ("ejections" in self.values and self.put("ejections", self._ejections + 1)):
            self.put("ejected", True)
        if person:
            person.alight()
        roll, needed = referee.roll(20, "for the parachute", roller), 4 if self.is_out else 2
        referee.note(roller, "The parachute needs {needed}+, and rolls {roll}.", needed=needed, roll=roll)
        referee.announce(roller, "The parachute opens." if roll >= needed else "The parachute fails.", joins=True)

    @property
    def is_past_repair(self) -> bool:
        return self.fate not in (None, "intact")

    def repairable_parts(self) -> Mapping[str, Part]:
        seats = Part("Ejection seats", self._ejections, f"{self._ejections} fired", self._refit_seats)
        return {
            "hit_boxes": replace(part_of(self, "hit_boxes"), give_back=self._mend_boxes),
            **{key: replace(part_of(self, key), lacking=short) for key, short in self._short_of_the_track().items()},
            "seats": seats,
        }

    def _short_of_the_track(self) -> dict[str, int]:
        """The drive and DR that it has lost beyond what its lost boxes cost, as to a critical hit."""
        track = asdict(self.view.by_the_track(self._lost))
        return {key: max(most - self.values[key], 0) for key, most in track.items()}

    def _mend_boxes(self, boxes: int) -> None:
        short = self._short_of_the_track()
        self.lose("hit_boxes", -boxes)
        self.settle(["hit_boxes"])
        for key, amount in short.items():
            self.lose(key, amount)

    def _refit_seats(self, seats: int) -> None:
        still_fired = self._ejections - seats
        self.put("ejected", False)
        if "ejections" in self.values:
            self.put("ejections", still_fired)

    def repair(self, referee: Referee, check: int | None) -> None:
        if check is None:
            repair_fully(self, referee)
            return
        if not self._lost or self.is_past_repair:
            raise Refusal(f"{self.name} is {'past repair' if self._lost else 'not damaged'}.")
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
                key: value for key, value in asdict(self.view.by_the_track(self._lost)).items() if key not in corrected
            }

    def end_round(self, referee: Referee) -> None:
        if self.fate == "wreck" and not self.values["ejected"]:
            self.put("trapped", True)
            referee.announce(self, "Anyone still aboard {unit} is trapped, and takes 1d20.")
        if self.fate == "wreck":
            self._hurt_those_aboard(referee, Dice.of(1, 20))
