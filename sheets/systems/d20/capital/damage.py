"""A capital ship taking damage and firing. Battles and simulations both run on this, so it uses plain integers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.core.value import on_integers
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.engine.referee import Referee, Subject
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.weapons import BUILT_IN
from sheets.systems.d20.fighter.cannon import Cannon, cannon_at
from sheets.systems.d20.records import CapitalShip

READY, FIRED, LOST = range(3)

_OPPOSITE = dict(zip(hull.SECTIONS, reversed(hull.SECTIONS), strict=True))


@dataclass(frozen=True)
class Gun:
    key: str
    section: SectionName
    entry_id: str
    id: str
    name: str
    damage: Dice | None
    """None for a Silent Death weapon, which fires by that game's rules."""
    ordnance: int = 0
    mass: int = 0
    path: str = ""
    """Where its stats are on the design's sheet."""
    cannon: Cannon | None = None
    place: str = ""
    """For a Silent Death weapon, that of its gunner."""


class Design:
    """What does not change. A bonus to a derived stat stays with it, as an extra on top of the formula."""

    def __init__(self, ship: CapitalShip, sheet: Sheet, campaign: Campaign) -> None:
        def figure(key: str) -> int:
            return int(sheet.number(key)) if sheet.stats[key].applies else 0

        self.keys = {
            name: {part: f"{name}.{part}" for part in (*hull.COMPONENTS, "crew", "fired")} for name in hull.SECTIONS
        }
        self.guns = {name: list(_guns(name, ship, sheet, campaign)) for name in hull.SECTIONS}
        self.capital_guns = [gun for guns in self.guns.values() for gun in guns if gun.damage]
        self.turrets = [gun for guns in self.guns.values() for gun in guns if gun.cannon]
        self.bridges = [name for name in hull.SECTIONS if ship["sections"][name]["bridge"]]
        self.mass, self.dr, self.ground_dr = figure("mass"), figure("dr"), figure("ground_dr")
        self.rounding, self.cascades = (
            campaign.house_rule("thrust_rounding"),
            campaign.house_rule("energy_hit") == "cascading",
        )
        self.fresh = {"shields": figure("shields"), "moved": 0}
        for name, keys in self.keys.items():
            self.fresh |= {key: 0 if part == "fired" else figure(f"sections.{key}") for part, key in keys.items()}
            self.fresh |= {gun.key: READY for gun in self.guns[name]}

        self.extra: dict[object, int] = {}
        unhurt = ShipState(self, self.fresh)
        for name in hull.SECTIONS:
            self.extra[name, "power"] = figure(f"sections.{name}.power_limit") - unhurt.power(name)
            for part in hull.POWERED:
                self.extra[name, part] = figure(f"sections.{name}.usable_{part}") - unhurt.usable(name, part)
            self.extra[name, "air"] = figure(f"sections.{name}.crew_capacity") - unhurt.crew_capacity(name)
        self.extra["shields"] = figure("shields") - unhurt.most_shields()
        self.extra["regeneration"] = figure("shield_regeneration") - unhurt.regeneration()
        if unhurt.has_bridge():
            self.extra |= {(name, "thrust"): figure(f"thrust.{name}") - unhurt.thrust(name) for name in hull.OUTER}
            self.extra["turn"] = figure("turn") - unhurt.turn()
        self.extra = {key: amount for key, amount in self.extra.items() if amount}


def _guns(name: SectionName, ship: CapitalShip, sheet: Sheet, campaign: Campaign) -> Iterator[Gun]:
    section, path = ship["sections"][name], f"sections.{name}.weapons"
    mounts = [
        (at, each["weapon"]) for at, each in enumerate(section["weapons"]) if f"{path}.{at}.damage" in sheet.stats
    ]
    for place, (at, weapon_id) in enumerate(mounts):
        damage = sheet.dice(f"{path}.{at}.damage")
        title = BUILT_IN[weapon_id].name if weapon_id in BUILT_IN else (campaign.find(weapon_id) or {})["name"]
        ordnance, mass = (int(sheet.number(f"{path}.{at}.{key}")) for key in ("ordnance", "mass"))
        yield Gun(
            f"{name}.weapon.{place}",
            name,
            section["weapons"][at]["id"],
            weapon_id,
            title,
            damage,
            ordnance,
            mass,
            f"{path}.{at}",
        )
    for at, turret in enumerate(section["fighter_weapons"]):
        key = f"sections.{name}.fighter_weapons.{at}"
        cannon = None if turret["torpedo"] else cannon_at(sheet, key, turret)
        gun = Gun(f"{name}.weapon.{len(mounts) + at}", name, turret["id"], turret["name"], turret["name"], None)
        yield replace(gun, cannon=cannon, place=f"{key}.gunnery")


_thrust = on_integers(hull.thrust)
_turn = on_integers(hull.turn)
_to_beat = on_integers(hull.number_to_beat)
_power = on_integers(hull.power_limit)
_usable = on_integers(hull.usable)
_crew_capacity = on_integers(hull.crew_capacity)
_regeneration = on_integers(hull.regeneration)


@lru_cache(maxsize=2**16)
def _usable_with(tons: int, energy: int) -> int:
    return _usable(tons, _power(energy))


def _nine_tenths(amount: int) -> int:
    return -(-9 * amount // 10)


class ShipState:
    """What a ship can do with what is left of it."""

    def __init__(self, design: Design, values: dict[str, int]) -> None:
        self.design, self.values = design, values

    def amount(self, section: SectionName, part: str) -> int:
        return self.values[self.design.keys[section][part]]

    def _with_extra(self, amount: int, key: object) -> int:
        return max(amount + self.design.extra[key], 0) if key in self.design.extra else amount

    def power(self, section: SectionName) -> int:
        power = _power(self.values[self.design.keys[section]["energy"]])
        return self._with_extra(power, (section, "power")) if self.design.extra else power

    def usable(self, section: SectionName, part: str) -> int:
        keys, values = self.design.keys[section], self.values
        if not self.design.extra:  # As it is for most ships, and this is asked very often.
            return _usable_with(values[keys[part]], values[keys["energy"]])
        return self._with_extra(_usable(values[keys[part]], self.power(section)), (section, part))

    def crew_capacity(self, section: SectionName) -> int:
        if not self.design.extra:
            keys = self.design.keys[section]
            return _crew_capacity(_usable_with(self.values[keys["life_support"]], self.values[keys["energy"]]))
        return self._with_extra(_crew_capacity(self.usable(section, "life_support")), (section, "air"))

    def most_shields(self) -> int:
        if not self.design.extra:
            values, sections = self.values, self.design.keys.values()
            return sum([_usable_with(values[keys["shields"]], values[keys["energy"]]) for keys in sections])
        return self._with_extra(sum([self.usable(name, "shields") for name in hull.SECTIONS]), "shields")

    def regeneration(self) -> int:
        return self._regeneration_of(self.most_shields())

    def _regeneration_of(self, most_shields: int) -> int:
        return self._with_extra(_regeneration(most_shields), "regeneration")

    def has_bridge(self) -> bool:
        for name in self.design.bridges:
            keys = self.design.keys[name]
            if self.values[keys["non_military"]] >= hull.BRIDGE_TONS and self.values[keys["crew"]]:
                return True
        return False

    def can_move(self) -> bool:
        return self.has_bridge() and not self.is_hulk()

    def thrust(self, section: SectionName) -> int:
        hexes = _thrust(self.usable(section, "engines"), self.design.mass, self.design.rounding)
        return self._with_extra(hexes, (section, "thrust")) if self.can_move() else 0

    def turn(self) -> int:
        sides = _turn(sum(self.usable(name, "engines") for name in hull.FLANKS), self.design.mass)
        return self._with_extra(sides, "turn") if self.can_move() else 0

    def intact_guns(self, section: SectionName) -> list[Gun]:
        return [gun for gun in self.design.guns[section] if self.values[gun.key] != LOST]

    def is_destroyed(self, section: SectionName) -> bool:
        keys, values = self.design.keys[section], self.values
        for part in hull.INTERNALS:
            if values[keys[part]]:
                return False
        return not self.intact_guns(section)

    def is_hulk(self) -> bool:
        gone = self.is_destroyed
        return gone("center") and any(gone(name) and gone(_OPPOSITE[name]) for name in hull.OUTER)

    def why_it_can_never_fire(self, gun: Gun) -> str:
        if self.values[gun.key] == LOST:
            return "it is destroyed"
        keys, values = self.design.keys[gun.section], self.values
        if not values[keys["crew"]]:
            return "its section has no crew"
        if not values[keys["energy"]] or (gun.ordnance and gun.ordnance > self.power(gun.section)):
            return "its section has too little energy"
        if gun.damage and not self.usable(gun.section, "sensors"):
            return "its section has no sensors"
        return "its section has too little ordnance" if gun.ordnance > values[keys["ordnance"]] else ""

    def why_it_cannot_fire(self, gun: Gun) -> str:
        if reason := self.why_it_can_never_fire(gun):
            return reason
        if self.values[gun.key] == FIRED:
            return "it has fired this round"
        overdrawn = gun.ordnance and self.amount(gun.section, "fired") + gun.ordnance > self.power(gun.section)
        return "its section has no power for more ordnance this round" if overdrawn else ""

    def fire(self, gun: Gun, distance: int, speed: int) -> int:
        """Spends the shot, and gives the highest d% that still misses. A cannon rolls other dice, so it gives 0."""
        keys = self.design.keys[gun.section]
        self.values[gun.key] = FIRED
        self.values[keys["ordnance"]] -= gun.ordnance
        self.values[keys["fired"]] += gun.ordnance
        return 0 if gun.cannon else self.to_beat(gun, distance, speed)

    def to_beat(self, gun: Gun, distance: int, speed: int) -> int:
        sensors = self.usable(gun.section, "sensors")
        return _to_beat(distance * speed, sensors) if sensors else hull.HIGHEST_ROLL


class ShipInPlay(ShipState):
    """The state of one unit, which takes the hits and rolls for them."""

    _rerolls = 0
    """How many d8s in a row have found nothing left to strike."""

    def __init__(self, design: Design, values: dict[str, int], unit: Subject) -> None:
        self.design, self.values, self.unit = design, values, unit

    def take_hit(self, referee: Referee, damage: int, section: SectionName, source: str) -> int:
        """Gives what got past the DR."""
        if source == "fighter":
            damage = max(damage - self.design.dr, 0)
            referee.note(self.unit, "DR {dr} leaves {left}.", dr=self.design.dr, left=damage)
        elif source == "ground":
            dr = self.design.ground_dr
            damage = max(damage - dr, 0) // 10
            referee.note(self.unit, "DR {dr}, then 10 to a box, leaves {left}.", dr=dr, left=damage)
        left = damage
        for key, layer in (("shields", "Shields take"), (self.design.keys[section]["armor"], "Armor takes")):
            if taken := min(self.values[key], _nine_tenths(left)):
                self.values[key] -= taken
                left -= taken
                if referee.is_listening:
                    joins = source != "capital" or left + taken < damage
                    told = "{layer} {taken}, down to {now}. That leaves {left}."
                    referee.note(self.unit, told, joins, layer=layer, taken=taken, now=self.values[key], left=left)
        if left:
            self._take_internal(referee, left, [section, "center", _OPPOSITE[section]])
            self.values["shields"] = min(self.values["shields"], self.most_shields())
        return damage

    def _take_internal(self, referee: Referee, damage: int, line: list[SectionName]) -> None:
        waiting, self._rerolls = [damage], 0
        if self.is_destroyed(line[0]):
            referee.note(self.unit, "With the {section} gone, it passes through.", section=hull.words(line[0]))
        while line and self.is_destroyed(line[0]):
            self._clear(line.pop(0))
        while line and waiting:
            waiting += filter(None, self._strike(referee, line[0], waiting.pop()))
            # A roll that found nothing to strike has left the section as it was.
            while not self._rerolls and line and self.is_destroyed(line[0]):
                referee.announce(self.unit, "The {section} section is gone.", section=hull.words(line[0]))
                self._clear(line.pop(0))
        if self.is_hulk():
            referee.announce(self.unit, "{unit} breaks in two, and is a hulk.")
            referee.note(self.unit, "There is {spare} damage to spare.", joins=True, spare=sum(waiting))

    def _clear(self, section: SectionName) -> None:
        self.values[self.design.keys[section]["armor"]] = self.values[self.design.keys[section]["crew"]] = 0

    def _strike(self, referee: Referee, section: SectionName, damage: int) -> tuple[int, ...]:
        """Rolls once. Gives the leftover and then any explosion. They go on a stack, so that is resolved first."""
        face = referee.roll(8, self._purpose_of_the_d8(section, damage) if referee.is_listening else "", self.unit)
        if face > len(hull.INTERNALS):
            return (self._strike_weapon(referee, section, damage),)
        part = hull.INTERNALS[face - 1]
        key = self.design.keys[section][part]
        there = self.values[key]
        if not there:
            self._rerolls += 1
            return (damage,)
        if part != "energy":
            lost = min(there, damage)
            left = damage - lost
        else:
            lost = min(there, 2 * damage)
            left = 2 * damage - lost if self.design.cascades else damage - (lost + 1) // 2
        self.values[key] -= lost
        explosion = lost if part == "ordnance" else 0
        if referee.is_listening:
            loss = f"{lost} {hull.words(part)}, down to {there - lost}"
            self._tell_of_a_strike(referee, face, section, loss, left, explosion)
        self._rerolls = 0
        return left, explosion

    def _purpose_of_the_d8(self, section: SectionName, damage: int) -> str:
        """Rerolls are not told one by one, so whoever types the dice learns here that the last found nothing."""
        again = " again, as nothing was there to hit" if self._rerolls else ""
        return f"for {damage} damage in the {hull.words(section)}{again}"

    def _strike_weapon(self, referee: Referee, section: SectionName, damage: int) -> int:
        guns = self.intact_guns(section)
        if not guns:
            self._rerolls += 1
            return damage
        gun = guns[referee.roll(len(guns), "to pick the weapon", self.unit) - 1] if len(guns) > 1 else guns[0]
        self.values[gun.key] = LOST
        if referee.is_listening:
            self._tell_of_a_strike(referee, 8, section, f"its {gun.name}", damage - 1)
        self._rerolls = 0
        return damage - 1

    def _tell_of_a_strike(
        self, referee: Referee, face: int, section: SectionName, loss: str, left: int, explosion: int = 0
    ) -> None:
        after = f", after {counted(self._rerolls, 'reroll')}" if self._rerolls else ""
        strike = "d8 {face}{after}: the {section} loses {loss}."
        referee.note(self.unit, strike, face=face, after=after, section=hull.words(section), loss=loss)
        if explosion:
            referee.note(self.unit, "It explodes for {damage}, placed next.", joins=True, damage=explosion)
        if left:
            leftover = "The other {left} follow." if explosion else "That leaves {left}."
            referee.note(self.unit, leftover, joins=True, left=left)

    def settle(self) -> None:
        for name in hull.SECTIONS:
            if self.is_destroyed(name) and any(
                self.design.fresh[self.design.keys[name][part]] for part in hull.INTERNALS
            ):
                self._clear(name)
        self.values["shields"] = min(self.values["shields"], self.most_shields())

    def end_round(self, referee: Referee) -> None:
        values, most = self.values, self.most_shields()
        if regained := min(most - values["shields"], self._regeneration_of(most)):
            values["shields"] += regained
            told = "Shields regain {regained}, up to {now} of {most}."
            referee.note(self.unit, told, regained=regained, now=values["shields"], most=most)
        for name, keys in self.design.keys.items():
            values[keys["fired"]] = 0
            for gun in self.design.guns[name]:
                if values[gun.key] == FIRED:
                    values[gun.key] = READY
            if (crew := values[keys["crew"]]) and crew > self.crew_capacity(name):
                values[keys["crew"]] = crew // 2
                told = "The {section} is short of air: {dead} of its {crew} crew die."
                referee.note(self.unit, told, section=hull.words(name), dead=crew - crew // 2, crew=crew)
