"""What ground units share in battle: strafing, blasts and the guns that they carry."""

from collections.abc import Iterator

from sheets.core.dice import MOST_DICE, Dice
from sheets.core.errors import Refusal
from sheets.core.value import Number, show
from sheets.engine.action import Action
from sheets.engine.inputs import choice, labelled, whole
from sheets.engine.referee import Referee
from sheets.engine.state import Gauge
from sheets.engine.unit import DAMAGE, Combatant
from sheets.systems.d20.firearms import shooting
from sheets.systems.d20.ground.blasts import blast_damage
from sheets.systems.d20.records import Firearm

SOURCE = choice("Source", ["ground", "fighter"], "From a fighter, give hit boxes. Each is a d10.", default="ground")
VEHICLE_HIT = {
    "damage": DAMAGE,
    "squares": whole("Squares covered", 1, 100_000, about="More than 1 for a blast.", default=1),
    "source": SOURCE,
}


def rolled_if_strafed(referee: Referee, damage: int, source: str) -> int:
    if source != "fighter":
        return damage
    if damage > MOST_DICE:
        raise Refusal(f"A strafing hit is at most {MOST_DICE:,} hit boxes.")
    rolled = referee.total(Dice.of(damage, 10), "for strafing")
    referee.say(f"Strafing rolls {damage}d10: {rolled}.")
    return rolled


class GroundUnit(Combatant):
    def after_dr(self, referee: Referee, damage: int, dr: int, squares: int, source: str, name: str = "DR") -> int:
        damage = rolled_if_strafed(referee, damage, source)
        left = int(blast_damage(Number(damage), Number(squares), Number(dr), self.campaign.house_rule("area_damage")))
        if dr or squares > 1:
            referee.say(f"{damage}{f' on each of {squares} squares' * (squares > 1)}, less {name} {dr}, leaves {left}.")
        return left

    def _guns(self) -> Iterator[tuple[str, Firearm]]:
        for at, held in enumerate(self.record["firearms"]):
            if f"firearms.{at}.clip" not in self.sheet.stats:
                continue
            gun = self._record(held["firearm"])
            yield f"firearms.{at}", gun
            if f"firearms.{at}.underslung.clip" in self.sheet.stats:
                fitted = (self.campaign.find(each) or {} for each in gun["attachments"])
                slung = next(each for each in fitted if each.get("type") == "underslung" and "firearm" in each)
                yield f"firearms.{at}.underslung", {**self._record(slung["firearm"]), "modes": ["single"]}

    def _record(self, record_id: str) -> Firearm:
        return self.campaign.find(record_id)  # type: ignore[return-value]

    def ammo_gauges(self) -> dict[str, Gauge]:
        self.guns = dict(self._guns())
        return {
            f"{path}.ammo": Gauge.pool(f"{gun['name']} ammo", self.design(f"{path}.clip"), f"{path}.clip")
            for path, gun in self.guns.items()
        }

    def gun_actions(self, name: str = "fire") -> list[Action]:
        if not self.guns:
            return []
        gun = labelled("Gun", {path: each["name"] for path, each in self.guns.items()}, default=next(iter(self.guns)))
        inputs = {
            "distance": whole("Distance", 0, 10_000_000, "ft", default=0),
            "weapon": gun,
            "mode": choice("Mode", ["single", "burst", "auto", "chain"], "Leave empty for the gun's first mode."),
            "bullets": whole("Bullets", 1, 1000, default=1) | {"description": "For auto fire."},
        }
        return [
            Action(name, "Fire a gun", self._fire, inputs, is_deed=True),
            Action("reload", "Reload", self._reload, {"weapon": gun}, is_deed=True),
        ]

    def _fire(self, referee: Referee, distance: int, weapon: str, mode: str | None, bullets: int) -> None:
        gun, ammo = self.guns[weapon], f"{weapon}.ammo"
        sheet = self.campaign.sheet_of(self._record(gun["id"]))
        mode = mode or ("auto" if bullets > 1 else next(iter(gun["modes"]), "single"))
        if mode not in gun["modes"]:
            raise Refusal(f"{gun['name']} has no {mode} fire. It has {', '.join(gun['modes']) or 'no modes'}.")
        if bullets > 1 and mode != "auto":
            raise Refusal(f"Only auto fire takes a number of bullets, and this is {mode} fire.")
        spent = {"single": 1, "burst": shooting.BURST_SHOTS, "auto": bullets}.get(mode) or int(
            sheet.number("rate_of_fire")
        )
        if spent > self.values[ammo]:
            raise Refusal(f"That takes {spent} rounds, and {gun['name']} has {self.values[ammo]}.")
        band = distance // self.design(f"{weapon}.range_increment")
        if band >= shooting.RANGE_BANDS:
            raise Refusal(f"{gun['name']} cannot reach {self.sheet.stats[f'{weapon}.max_range'].text} or more.")
        by_range = self.sheet.series(f"{weapon}.by_range")
        attacks = {"single": (by_range[band],), "burst": shooting.burst_of(by_range[band])}.get(mode)
        string = int(sheet.number("bullets_per_square")) if mode == "chain" else bullets
        attacks = attacks or shooting.string_of(string, self.campaign.house_rule("auto_fire"), by_range[band])
        self.lose(ammo, spent)
        damage = self.sheet.stats[f"{weapon}.damage"].figure
        where = " in each square" if mode == "chain" else ""
        referee.say(f"{gun['name']}, {mode}: attack at {show(attacks, signed=True)}{where}, for {damage}.")
        if mode == "chain" and sheet.stats["strength_dc"].applies:
            referee.say(f"Without a tripod it takes a Strength check, DC {sheet.stats['strength_dc'].figure}.")
        referee.say(f"Ammo: down to {self.reading(ammo)}.")

    def _reload(self, referee: Referee, weapon: str) -> None:
        self.put(f"{weapon}.ammo", self.gauges[f"{weapon}.ammo"].most)
        action = self.campaign.sheet_of(self._record(self.guns[weapon]["id"])).stats["reload"].figure
        referee.say(f"A {action} action. {self.guns[weapon]['name']} holds {self.values[f'{weapon}.ammo']}.")
