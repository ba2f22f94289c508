"""What can be mended and refilled on a capital ship."""

from functools import partial

from sheets.core.entries import numbered
from sheets.engine.unit import Unit
from sheets.systems.battle.parts import Part, part_of, together, whole_or_broken
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.guns import LOST, READY
from sheets.systems.d20.capital.hull import SectionName
from sheets.systems.d20.capital.ship_state import ShipState

_SYSTEMS = tuple(part for part in hull.INTERNALS if part != "ordnance")
_STORES = ("ordnance", "crew")


def repairable_parts(unit: Unit, ship: ShipState) -> dict[str, Part]:
    """Each section as a whole and then part by part. The charge of the shields is last."""
    parts: dict[str, Part] = {}
    for name in hull.SECTIONS:
        own = {f"{name}.{part}": part_of(unit, f"{name}.{part}") for part in _SYSTEMS}
        guns = ship.design.guns[name]
        for gun, title in zip(guns, numbered(unit.gauges[gun.key].title for gun in guns), strict=True):
            own[gun.key] = whole_or_broken(title, unit.values[gun.key] == LOST, partial(unit.put, gun.key, READY))
        own[f"{name}.armor"] = part_of(unit, f"{name}.armor")._replace(obstacle=_obstacle_in(name, ship))
        parts |= {name: together(f"{hull.title(name)} section", list(own.values())), **own}
    charge, most = unit.values["shields"], ship.most_shields()
    recharge = Part(
        "Shield charge", most - charge, f"{charge:,} of {most:,}", lambda amount: unit.lose("shields", -amount)
    )
    return parts | {"shields": recharge}


def stores(unit: Unit, ship: ShipState) -> dict[str, Part]:
    """The ordnance of the whole ship and then of each section, and likewise the crew."""
    parts: dict[str, Part] = {}
    for store in _STORES:
        own = {
            f"{name}.{store}": part_of(unit, f"{name}.{store}")._replace(obstacle=_obstacle_in(name, ship))
            for name in hull.SECTIONS
        }
        parts |= {store: together(f"All {store}", [each for each in own.values() if not each.obstacle]), **own}
    return parts


def _obstacle_in(section: SectionName, ship: ShipState) -> str:
    """A section that is gone has nothing to hold its armor, ordnance or crew."""
    design = ship.design
    can_be_rebuilt = design.guns[section] or any(design.fresh[f"{section}.{part}"] for part in _SYSTEMS)
    if can_be_rebuilt and ship.is_destroyed(section):
        return f"The {hull.words(section)} section is gone, so mend something inside it first."
    return ""
