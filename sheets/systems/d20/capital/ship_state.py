"""What a capital ship can do as it stands. Battles and simulations both run on this, so it uses plain integers."""

from functools import lru_cache

from sheets.core.sheet import Sheet
from sheets.core.value import on_integers
from sheets.engine.campaign import Campaign
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.guns import FIRED, LOST, READY, Gun, guns_in
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.records import CapitalShip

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


class Design:
    """The figures that play does not change. `extra` keeps each bonus to a derived stat, to add to its formula."""

    def __init__(self, ship: CapitalShip, sheet: Sheet, campaign: Campaign) -> None:
        def figure(key: str) -> int:
            return int(sheet.number(key)) if sheet.stats[key].applies else 0

        self.keys = {
            name: {part: f"{name}.{part}" for part in (*hull.COMPONENTS, "crew", "fired")} for name in hull.SECTIONS
        }
        self.guns = {name: list(guns_in(name, ship, sheet, campaign)) for name in hull.SECTIONS}
        self.capital_guns = [gun for guns in self.guns.values() for gun in guns if gun.damage]
        self.turrets = [gun for guns in self.guns.values() for gun in guns if gun.cannon]
        self.bridges = [name for name in hull.SECTIONS if ship["sections"][name]["bridge"]]
        self.mass, self.dr, self.ground_dr = figure("mass"), figure("dr"), figure("ground_dr")
        self.rounding, self.cascades = (
            campaign.house_rule("thrust_rounding"),
            campaign.house_rule("energy_hit") == "cascading",
        )
        self.area_damage = campaign.house_rule("area_damage")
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
        if not self.design.extra:  # Most ships have no bonus, and a simulation asks very often.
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
        return gone("center") and any(gone(name) and gone(hull.OPPOSITE[name]) for name in hull.OUTER)

    def why_it_can_never_fire(self, gun: Gun) -> str:
        if self.values[gun.key] == LOST:
            return "the mount is destroyed"
        keys, values = self.design.keys[gun.section], self.values
        if not values[keys["crew"]]:
            return "the section has no crew"
        if not values[keys["energy"]] or (gun.ordnance and gun.ordnance > self.power(gun.section)):
            return "the section has too little energy"
        if gun.damage and not self.usable(gun.section, "sensors"):
            return "the section has no sensors"
        return "the section has too little ordnance" if gun.ordnance > values[keys["ordnance"]] else ""

    def why_it_cannot_fire(self, gun: Gun) -> str:
        if reason := self.why_it_can_never_fire(gun):
            return reason
        if self.values[gun.key] == FIRED:
            return "the shot for this round is spent"
        overdrawn = gun.ordnance and self.amount(gun.section, "fired") + gun.ordnance > self.power(gun.section)
        return "the section has no power for more ordnance this round" if overdrawn else ""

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
