"""A weapon as it is in these hands just now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sheets.core.dice import Dice
from sheets.core.sheet import Sheet
from sheets.core.typed_dice import TypedDice
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.systems.d20.attacks.weapon_properties import Properties
from sheets.systems.d20.attacks.weapon_qualities import BULLET, counts_as, extra_damage_of
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.fitted_attachments import fit
from sheets.systems.d20.firearms.own_gun import own_guns

_HAVE_HANDS = ("character", "npc")


class Chain(NamedTuple):
    rate: int
    per_square: int
    squares: int
    has_tripod: bool
    is_machine_gun: bool
    bare_damage: Dice
    """An errant shot deals this, since it gets no bonus from the shooter."""


@dataclass(frozen=True)
class Weapon:
    key: str
    """The key is the path of the weapon's stats."""
    name: str
    attacks: Sequence[int]
    damage: Dice | None
    threat: int = 20
    multiplier: int = 2
    single: int | None = None
    """This is the bonus of a single attack, if that differs from the first of a full attack."""
    effect: str = ""
    is_touch: bool = False
    is_melee: bool = False
    is_thrown: bool = False
    is_nonlethal: bool = False
    is_unarmed: bool = False
    is_slung_under: bool = False
    works_prone: bool = False
    increment: int | None = None
    reach: int | None = None
    """It cannot hit this far away, or further."""
    range_penalties: Sequence[int] = tuple(range(0, -2 * range_and_modes.RANGE_BANDS, -2))
    sneak_range: int = range_and_modes.SNEAK_ATTACK_FEET
    modes: Sequence[str] = ("single",)
    clip: str = ""
    """The gauge of its ammunition."""
    feeds_on: str = ""
    """This is the sort of ammunition that the weapon draws from its user's gear."""
    reload: str = ""
    penetrates: bool = False
    explodes: bool = False
    has_laser: bool = False
    chain: Chain | None = None
    firearm_id: str = ""
    counts_as: frozenset[str] = frozenset()
    """DR judges the weapon by these qualities, such as magic, silver and slashing."""
    extra_damage: tuple[TypedDice, ...] = ()
    properties: Properties = field(default_factory=Properties)
    is_natural: bool = False
    energy: str = ""
    """The energy is empty unless all of the weapon's own damage is of that type."""
    blast_radius: int = 0
    attachments: Sequence[str] = ()
    place: str = ""
    """In a vehicle, the place of whoever fires it."""

    def made_as(self, entry: Mapping[str, Any]) -> "Weapon":
        """Gives the weapon with the qualities and the extra damage that its entry lists."""
        qualities, extra = self.counts_as | counts_as(entry), extra_damage_of(entry)
        return replace(self, counts_as=qualities, extra_damage=extra, properties=Properties.of(entry))

    @property
    def damage_text(self) -> str:
        return " + ".join(str(each) for each in (self.damage, *self.extra_damage) if each)

    def bonuses(self, is_full: bool) -> Sequence[int]:
        return self.attacks if is_full else (self.attacks[0] if self.single is None else self.single,)

    def rounds_for(self, mode: str, bonuses: Sequence[int]) -> int:
        return self.chain.rate if mode == "chain" and self.chain else len(bonuses)

    def range_penalty(self, distance: int | None) -> int:
        if distance is None or not self.increment:
            return 0
        return self.range_penalties[min(distance // self.increment, range_and_modes.RANGE_BANDS - 1)]


Routines = Mapping[str, tuple[str, Sequence[Weapon]]]
"""Full attacks with several weapons, each with its title. The first is the usual one."""


def weapon_at(sheet: Sheet, key: str, name: str, critical_at: str = "", **more: Any) -> Weapon:
    """Reads a weapon from the stats under `key`.

    A second use of a weapon has its critical and range at `critical_at`.
    """
    base = critical_at or key

    def figure(stat: str) -> int | None:
        return int(sheet.number(f"{base}.{stat}")) if f"{base}.{stat}" in sheet.stats else None

    more |= {} if more.get("is_melee") else {"increment": figure("range_increment"), "reach": figure("max_range")}
    damage = sheet.dice(f"{key}.damage") if sheet.stats[f"{key}.damage"].applies else None
    attacks = more.pop("attacks", None) or sheet.series(f"{key}.attacks")
    return Weapon(key, name, attacks, damage, figure("threat") or 20, figure("multiplier") or 2, **more)


def firearms_of(record: Mapping[str, Any], sheet: Sheet, campaign: Campaign) -> Iterator[Weapon]:
    aside = Builder(Sheet("", "firearm", "", ""), campaign)
    for at, own in own_guns(record["firearms"], campaign).items():
        key, gun = f"firearms.{at}", own.record
        if f"{key}.clip" in sheet.stats:
            modes = ["single"] if own.is_off_hand_pistol and sheet.kind in _HAVE_HANDS else list(gun["modes"])
            weapon = _firearm(key, gun, own.sheet, modes, sheet, aside)
            if chain := weapon.chain:
                chain = chain._replace(bare_damage=chain.bare_damage.plus(own.entry["enhancement"]))
            place = f"{key}.operator"
            yield replace(weapon, chain=chain, place=place).made_as(own.entry)
            if slung := fit(gun, aside).underslung(aside):
                second = _firearm(f"{key}.underslung", slung, campaign.sheet_of(slung), ["single"], sheet, aside)
                yield replace(second, name=f"{second.name}, slung under", is_slung_under=True, place=place)


def _firearm(key: str, gun: Any, own: Sheet, modes: Sequence[str], sheet: Sheet, aside: Builder) -> Weapon:
    fitted = fit(gun, aside).records
    chain = None
    if "chain" in modes:
        rate, per_square, squares = (int(own.number(each)) for each in ("rate_of_fire", "bullets_per_square", "spread"))
        chain = Chain(rate, per_square, squares, "tripod" in fitted, gun["type"] == "machine_gun", own.dice("damage"))
    return weapon_at(
        sheet,
        key,
        gun["name"],
        range_penalties=own.series("range_penalties"),
        sneak_range=int(sheet.number(f"{key}.sneak_attack_range")),
        modes=modes,
        clip=f"{key}.ammo",
        feeds_on=gun["type"],
        reload=own.stats["reload"].figure,
        works_prone=True,
        penetrates=True,
        explodes=gun["type"] == "launcher" or gun["blast_radius"] > 0,
        blast_radius=gun["blast_radius"],
        has_laser="laser_sight" in fitted,
        attachments=[each["name"] for each in fitted.values()],
        chain=chain,
        firearm_id=gun["id"],
        counts_as=BULLET,
    )
