"""Capital weapons: the eight in the rules, and homebrew ones."""

from dataclasses import dataclass

from sheets.core.blocks import Stats, Text, Tiles
from sheets.core.dice import Dice
from sheets.core.value import Number, fact, given, looked_up
from sheets.engine.builder import Builder
from sheets.systems.d20.capital import hull
from sheets.systems.d20.records import CapitalWeapon


@dataclass(frozen=True)
class ShipWeapon:
    id: str
    name: str
    mass: Number
    damage: Dice
    ordnance: Number


def _built_in(weapon_id: str, name: str, mass: int, damage: str, ordnance: int) -> tuple[str, ShipWeapon]:
    return weapon_id, ShipWeapon(
        weapon_id, name, given(mass, name), Dice.parse(damage), given(ordnance, "ordnance a shot")
    )


BUILT_IN = dict(
    [
        _built_in("railgun", "Railgun", 5, "5d8", 1),
        _built_in("plasma_beam", "Plasma beam", 5, "2d20", 1),
        _built_in("laser", "Laser", 2, "1d10", 0),
        _built_in("ionic_burster", "Ionic burster", 15, "d%", 2),
        _built_in("anti_proton_beam", "Anti-proton beam", 10, "4d20", 2),
        _built_in("warhead_projector", "Warhead projector", 20, "2d%", 3),
        _built_in("gamma_ray_pulse", "Gamma ray pulse", 30, "4d20*3", 3),
        _built_in("disruptor_cannon", "Disruptor cannon", 30, "4d%", 5),
    ]
)


def weapon_for(weapon_id: str, path: str, out: Builder) -> ShipWeapon | None:
    if weapon_id in BUILT_IN:
        return BUILT_IN[weapon_id]
    record: CapitalWeapon | None = out.linked(weapon_id, path, "capital_weapon")
    if record is None:
        return None
    sheet = out.campaign.sheet_of(record)
    mass = sheet.number("mass").named(record["name"])
    return ShipWeapon(weapon_id, record["name"], mass, Dice.parse(record["damage"]), sheet.number("ordnance"))


def derive(weapon: CapitalWeapon, out: Builder) -> None:
    damage = Dice.parse(weapon["damage"])
    out.stat("damage", "Damage", fact(damage))
    out.typed("mass", "Mass", weapon["mass"], "ton|tons")
    ordnance = out.typed("ordnance", "Ordnance a shot", weapon["ordnance"])
    out.number("average_damage", "Average damage", looked_up(damage.average, f"the average of {damage}"))
    out.number("energy", "Energy to fire", hull.energy_to_power(ordnance).at_least(1))

    out.sheet.size = "card"
    out.headline("damage", "mass")
    out.add(Tiles("", out.pick("damage", "mass", "ordnance")))
    out.add(Stats("", out.pick("average_damage", "energy")))
    out.add(Text("", [("To hit.", "Roll d% above 100 × hexes × target speed / the sensors of its section.")]))
