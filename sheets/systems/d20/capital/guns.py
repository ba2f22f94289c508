"""The weapons of a capital ship, as play needs them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.weapons import BUILT_IN
from sheets.systems.d20.fighter.cannon import Cannon, cannon_at
from sheets.systems.d20.records import CapitalShip

READY, FIRED, LOST = range(3)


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
    """The place of a Silent Death weapon's gunner."""


def guns_in(name: SectionName, ship: CapitalShip, sheet: Sheet, campaign: Campaign) -> Iterator[Gun]:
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
