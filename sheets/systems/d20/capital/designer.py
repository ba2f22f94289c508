"""Designs a legal, symmetrical capital ship of an exact cost."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from sheets.core.clean_values import clean, new_record
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.value import Number
from sheets.engine.campaign import Campaign
from sheets.engine.inputs import choice, form_of
from sheets.engine.inputs import whole as whole_input
from sheets.systems.d20.capital import hull
from sheets.systems.d20.capital.advice import energy_for, int_or_zero, smallest_enough
from sheets.systems.d20.capital.weapons import BUILT_IN

MOST_BPV = 250_000
_FASTEST = 30
_MOST_WEAPONS = 200
_SHIELDS_THAT_REGENERATE = 10
_TONS_FOR_EACH_LIFE_SUPPORT = 700


@dataclass(frozen=True)
class ShipRole:
    """Shares are percentages of the tons left once the ship can move and breathe. Armor takes the rest."""

    guns: tuple[str, ...]
    """The heaviest is first. The last needs no ordnance, so the ship never runs dry."""
    batteries: Mapping[str, int]
    """The share for guns and their ordnance in each armed section. A left flank stands for both."""
    rounds: int
    sensors: int
    most_sensors: int
    shields: int


ROLES = {
    "brawler": ShipRole(
        ("disruptor_cannon", "gamma_ray_pulse", "railgun", "laser"), {"front": 30, "front_left": 3}, 6, 24, 160, 17
    ),
    "sniper": ShipRole(("warhead_projector", "anti_proton_beam", "railgun", "laser"), {"front": 26}, 8, 36, 2_000, 10),
    "escort": ShipRole(("railgun", "laser"), {"front": 10, "front_left": 7}, 8, 38, 500, 12),
}
ORDER = form_of(
    "Design a capital ship",
    {
        "bpv": whole_input("BPV", 1, MOST_BPV, about="The design will cost exactly this.", example=400),
        "thrust": whole_input("Thrust", 0, _FASTEST, "hexes", "Straight ahead.", default=2),
        "turn": whole_input("Turn", 0, _FASTEST, "hex sides", default=1),
        "role": choice(
            "Role",
            list(ROLES),
            "A brawler has big guns and shields. A sniper has sensors. An escort has many light guns, for fighters.",
            default="brawler",
        ),
    },
)

Sections = dict[str, dict[str, Any]]
"""The front, center and rear, and the left flanks."""


@dataclass(frozen=True)
class _Order:
    bpv: int
    thrust: int
    turn: int
    role: str
    rounding: str


def design_ship(typed: Mapping[str, Any], campaign: Campaign, name: str | None = None) -> Record:
    order = _Order(**clean(ORDER, dict(typed)), rounding=campaign.house_rule("thrust_rounding"))
    sections = _built(order)
    if sections is None:
        raise Refusal(_what_would_work(order))
    whole_hull = sections | {right: sections[left] for left, right in hull.RIGHT_OF.items()}
    title = order.role.capitalize()
    return new_record("capital_ship", name=name or f"{title} {order.bpv}", class_name=title, sections=whole_hull)


def described(ship: Record, campaign: Campaign) -> list[str]:
    sheet = campaign.derive(ship | {"id": ""})
    guns = Counter(
        BUILT_IN[mount["weapon"]].name for section in ship["sections"].values() for mount in section["weapons"]
    )
    tons = (sheet.stats[f"tons.{part}"] for part in ("armor", "shields", "sensors", "ordnance"))
    lines = [
        [sheet.summary],
        [f"{count} × {name}" for name, count in guns.items()],
        [f"{each.label} {each.figure}" for each in tons],
    ]
    return [f"{', '.join(line)}." for line in lines]


def _built(order: _Order) -> Sections | None:
    """Tries ever lighter fittings until the ship is within its cost, then makes up the rest in armor."""
    frame = _frame(order)
    if frame is None:
        return None
    spare = order.bpv - _mass(_fitted(frame, ROLES[order.role], 0))
    if spare < 0:
        return None
    scale = Fraction(spare, 100)
    while _mass(sections := _fitted(frame, ROLES[order.role], scale)) > order.bpv:
        scale = scale * 9 / 10 if scale > Fraction(1, 100) else Fraction()
    armor = order.bpv - _mass(sections)
    for name, share in (("front_left", 20), ("rear_left", 6), ("rear", 8)):
        sections[name]["armor"] = armor * share // 100
    sections["front"]["armor"] = order.bpv - _mass(sections)
    return sections


def _frame(order: _Order) -> Sections | None:
    """Fits only engines, air and a bridge. The mass is the BPV, as only the bridge is non-military."""
    mass = Number(order.bpv)

    def thrust(engines: int) -> int:
        return int_or_zero(hull.thrust(Number(engines), mass, order.rounding))

    def turn(pairs: int) -> int:
        return int_or_zero(hull.turn(Number(2 * pairs), mass))

    rear = smallest_enough(lambda engines: thrust(engines) >= order.thrust, order.bpv - 1)
    pairs = smallest_enough(lambda pairs: turn(pairs) >= order.turn, (order.bpv - 1) // 2)
    if rear is None or pairs is None or (thrust(rear), turn(pairs)) != (order.thrust, order.turn):
        return None
    air = 1 + order.bpv // _TONS_FOR_EACH_LIFE_SUPPORT
    basics = {"life_support": air, "crew": hull.CREW_PER_LIFE_SUPPORT * air}
    return {
        "front": {**basics},
        "front_left": {**basics, "engines": pairs // 2},
        "center": {**basics, "non_military": hull.BRIDGE_TONS, "bridge": True},
        "rear_left": {**basics, "engines": pairs - pairs // 2},
        "rear": {**basics, "engines": rear},
    }


def _fitted(frame: Sections, role: ShipRole, tons_per_share: Fraction | int) -> Sections:
    sections = {name: dict(section) for name, section in frame.items()}
    all_guns = sum(share * _copies(name) for name, share in role.batteries.items())
    for name, share in role.batteries.items():
        sensors = min(int(tons_per_share * role.sensors * share / all_guns), role.most_sensors)
        weapons = _battery(role, int(tons_per_share * share))
        if name == "front" or (weapons and sensors >= 8):
            weapons = weapons or [role.guns[-1]]
            sections[name] |= {
                "weapons": weapons,
                "sensors": max(sensors, 2),
                "ordnance": role.rounds * _salvo(weapons),
            }
    # Shields go where the engines' energy runs them for nothing, and then amidships.
    shields = int(tons_per_share * role.shields)
    if shields >= _SHIELDS_THAT_REGENERATE:
        sections["rear"]["shields"] = min(shields, sections["rear"]["engines"])
        sections["center"]["shields"] = shields - sections["rear"]["shields"]
    for section in sections.values():
        section["energy"] = energy_for(
            max(_salvo(section.get("weapons", [])), *(section.get(part, 0) for part in hull.POWERED))
        )
    return sections


def _battery(role: ShipRole, tons: int) -> list[str]:
    weapons: list[str] = []
    backup = role.guns[-1]
    tons -= int(BUILT_IN[backup].mass)
    for gun in role.guns if tons >= 0 else ():
        each = int(BUILT_IN[gun].mass) + role.rounds * int(BUILT_IN[gun].ordnance)
        count = min(tons // each, _MOST_WEAPONS - 1 - len(weapons))
        weapons += [gun] * count
        tons -= count * each
    return [*weapons, backup] if tons >= 0 else []


def _salvo(weapons: list[str]) -> int:
    return sum(int(BUILT_IN[each].ordnance) for each in weapons)


def _copies(name: str) -> int:
    return 2 if name in hull.RIGHT_OF else 1


def _mass(sections: Sections) -> int:
    def tons(section: dict[str, Any]) -> int:
        weapons = sum(int(BUILT_IN[each].mass) for each in section.get("weapons", ()))
        return weapons + sum(int(section.get(part, 0)) for part in hull.COMPONENTS)

    return sum(_copies(name) * tons(section) for name, section in sections.items())


def _is_possible(order: _Order) -> bool:
    frame = _frame(order)
    return frame is not None and _mass(_fitted(frame, ROLES[order.role], 0)) <= order.bpv


def _what_would_work(order: _Order) -> str:
    costs = [*range(order.bpv + 1, order.bpv + 150), *range(order.bpv + 150, min(order.bpv + 5_000, MOST_BPV), 50)]
    changes = {
        "BPV": (replace(order, bpv=each) for each in costs if each <= MOST_BPV),
        "thrust": (replace(order, thrust=each) for each in reversed(range(order.thrust))),
        "turn": (replace(order, turn=each) for each in reversed(range(order.turn))),
    }
    found = {name: next(filter(_is_possible, orders), None) for name, orders in changes.items()}
    ways = [f"{name} {getattr(each, name.lower()):,}" for name, each in found.items() if each]
    if not ways:
        slower = (
            replace(order, bpv=max(order.bpv, 100), thrust=min(order.thrust, cap), turn=min(order.turn, cap))
            for cap in reversed(range(_FASTEST))
        )
        each = next(filter(_is_possible, slower))
        ways = [f"BPV {each.bpv:,}, thrust {each.thrust} and turn {each.turn}"]
    wanted = f"{order.bpv:,} BPV has thrust {order.thrust} and turn {order.turn}"
    return f"No armed ship of {wanted}. It would work with {', or with '.join(ways)}."
