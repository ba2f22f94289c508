"""One section of a capital ship: its tons, power, weapons and faults."""

from dataclasses import dataclass

from sheets.core.value import Number, Value, fact, given, looked_up, total, undefined
from sheets.core.words import counted
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.d20.capital import hull, rulings
from sheets.systems.d20.capital.hull import Component, SectionName
from sheets.systems.d20.capital.weapons import ShipWeapon, weapon_for
from sheets.systems.d20.fighter.cannon import attack_dice, check_figures
from sheets.systems.d20.fighter.flight import attack_die
from sheets.systems.d20.records import MountedFighterWeapon, Section


@dataclass(frozen=True)
class Mounted:
    weapon: ShipWeapon
    stats: Scope
    mass: Number
    ordnance: Number


@dataclass(frozen=True)
class Turret:
    """A Silent Death weapon."""

    record: MountedFighterWeapon
    stats: Scope
    cost: Number
    gunnery: Number | None


class BuiltSection:
    def __init__(self, name: SectionName, section: Section, out: Builder) -> None:
        self.name = name
        self.title = hull.title(name)
        self.record = section
        self.path = f"sections.{name}"
        self._out = out

        self.tons = {part: self._number(part, hull.title(part), section[part]) for part in hull.COMPONENTS}
        self.crew = self._number("crew", "Crew", section["crew"])
        self.power = self._number("power_limit", "Power limit", hull.power_limit(self.tons["energy"]))
        self.usable = {part: self._usable(part) for part in hull.POWERED}
        capacity = hull.crew_capacity(self.usable["life_support"])
        self.crew_capacity = self._number("crew_capacity", "Crew capacity", capacity)
        mounts = (self._mount(index) for index in range(len(section["weapons"])))
        self.mounts = [mount for mount in mounts if mount]
        self.turrets = [self._turret(index, each) for index, each in enumerate(section["fighter_weapons"])]
        self.mass = self._number("mass", "Mass", total([*self.tons.values(), *(each.mass for each in self.mounts)]))

    def _number(self, key: str, label: str, value: Number | int) -> Number:
        value = given(value, label) if isinstance(value, int) else value
        return self._out.number(f"{self.path}.{key}", label, value, of=self.title, least=0)

    def _usable(self, part: Component) -> Number:
        usable = hull.usable(self.tons[part], self.power)
        return self._number(f"usable_{part}", f"Usable {hull.words(part)}", usable)

    def _mount(self, index: int) -> Mounted | None:
        mount, path = self.record["weapons"][index], f"{self.path}.weapons.{index}"
        weapon = weapon_for(mount["weapon"], f"{path}.weapon", self._out)
        if weapon is None:
            return None
        stats = self._out.item(path, f"{self.title} {weapon.name}", mount["bonuses"])
        stats.stat("damage", "Damage", fact(weapon.damage, f"the damage of a {weapon.name}"))
        mass = stats.number("mass", "Mass", weapon.mass, least=0).named(weapon.name)
        ordnance = stats.number("ordnance", "Ordnance a shot", weapon.ordnance, least=0)
        stats.stat("shots", "Shots", self._shots(ordnance))
        return Mounted(weapon, stats, mass, ordnance)

    def _shots(self, ordnance: Number) -> Value:
        if not self.tons["energy"] or ordnance > self.power:
            return looked_up(0, "too little energy to fire, with ", self.power).per(rulings.POWER)
        if not ordnance:
            return undefined("It uses no ordnance, so it never runs out.")
        return (self.tons["ordnance"] / ordnance).round_down()

    def _turret(self, index: int, weapon: MountedFighterWeapon) -> Turret:
        stats = self._out.item(f"{self.path}.fighter_weapons.{index}", weapon["name"], weapon["bonuses"])
        cost = stats.typed("cost", "Cost", weapon["cost"]).named(weapon["name"])
        gunnery = None
        if "gunnery" in weapon and not weapon["torpedo"]:
            level, own_die = given(weapon["gunnery"], "Gunnery"), weapon.get("attack_die")
            if gunner := self._out.crew.get(f"{stats.path}.gunnery"):
                level = gunner.number("flight_skill").named(f"{gunner.name}'s flight level")
                own_die = None if gunner.has_climbed_in else own_die
            gunnery = stats.number("gunnery", "Gunnery", level, least=1, most=10)
            die = stats.stat("attack_die", "Attack die", attack_die(gunnery, own_die)).value
            check_figures(weapon, stats)
            if "dice" in weapon:
                to_hit = stats.typed("to_hit", "To hit", weapon["to_hit"], style="signed")
                stats.stat("attack", "Attack", attack_dice(weapon["dice"], die, to_hit))
                self._out.house_rule("matching_dice")
        return Turret(weapon, stats, cost, gunnery)

    def report_problems(self) -> None:
        self._check_legality()
        if self.mass:
            self._check_power_and_air()
        if self.name != "center":
            self._check_weapons()
            return
        if self.tons["engines"]:
            self._warn("engines", "engines here give no thrust. Move them to an outer section.")
        if self.tons["sensors"]:
            self._warn("sensors", "sensors here have no weapon to aim. Move them to an outer section.")

    def _check_legality(self) -> None:
        if not any(self.tons.values()):
            self._error("armor", "the section is empty. Give it at least 1 ton of any component.")
        if self.record["bridge"] and self.tons["non_military"] < hull.BRIDGE_TONS:
            short = hull.BRIDGE_TONS - int(self.tons["non_military"])
            self._error("non_military", f"a bridge needs {hull.BRIDGE_TONS} non-military tons. Add {short}.")
        if self.name == "center" and (self.record["weapons"] or self.turrets):
            field = "weapons" if self.record["weapons"] else "fighter_weapons"
            self._error(field, "weapons cannot go here. Move them to an outer section.")
        for index, turret in enumerate(self.turrets):
            if turret.gunnery is None and not turret.record["torpedo"]:
                message = f"{turret.record['name']} has no gunner. Give it a Gunnery."
                self._error(f"fighter_weapons.{index}.gunnery", message)

    def _check_power_and_air(self) -> None:
        if not self.tons["energy"]:
            self._warn("energy", "no energy, so nothing here runs. Add at least 1.")
        for part in hull.POWERED:
            if (idle := int(self.tons[part] - self.usable[part])) > 0:
                noun = hull.words(part).removesuffix("s") if idle == 1 else hull.words(part)
                self._warn(part, f"{idle:,} {noun} idle. Add {self._energy_short_of(self.tons[part]):,} energy.")
        if not self.tons["life_support"]:
            self._warn("life_support", "no life support. Add at least 1.")
        if self.crew > self.crew_capacity:
            short = int((self.crew / hull.CREW_PER_LIFE_SUPPORT).round_up() - self.tons["life_support"])
            cure = f"Add {short:,} life support." if short > 0 else "Power the life support."
            self._warn("crew", f"{int(self.crew):,} crew, but air for {int(self.crew_capacity):,}. {cure}")

    def _check_weapons(self) -> None:
        if (self.mounts or self.turrets) and not self.crew:
            self._warn("crew", "nobody is here to fire the weapons. Add crew.")
        if self.mounts and not self.tons["sensors"]:
            self._warn("sensors", f"no sensors, so the {self.mounts[0].weapon.name} cannot fire. Add sensors.")
        for mount in {mount.weapon.id: mount for mount in self.mounts}.values():
            if (short := int(mount.ordnance - self.tons["ordnance"])) > 0:
                self._warn("ordnance", f"too little ordnance for one {mount.weapon.name} shot. Add {short:,}.")
        salvo = total(mount.ordnance for mount in self.mounts)
        if salvo > self.power:
            need = f"firing {counted(len(self.mounts), 'weapon')} takes {int(salvo):,} ordnance a round"
            self._warn(
                "energy", f"{need}, with power for {int(self.power):,}. Add {self._energy_short_of(salvo)} energy."
            )

    def _energy_short_of(self, load: Number) -> int:
        return int(hull.energy_to_power(load - self.power).at_least(1))

    def _error(self, field: str, message: str) -> None:
        self._out.error(f"{self.path}.{field}", f"{self.title}: {message}")

    def _warn(self, field: str, message: str) -> None:
        self._out.warn(f"{self.path}.{field}", f"{self.title}: {message}")
