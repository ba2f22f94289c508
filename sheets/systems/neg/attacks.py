"""A Neg attack: maneuvers, the roll against Defense, and criticals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.engine.events import Attacked, AttackRolled, DamageRolled, Outcome
from sheets.engine.referee import Referee, RefereedUnit
from sheets.systems.neg.open_rolls import chance_of_at_least, fumble_for, roll_open
from sheets.systems.neg.tables import strength_in_a_charge

MANEUVERS = {
    "none": "None",
    "aim": "Aimed or braced",
    "snap_shot": "Snap shot",
    "haymaker": "Haymaker",
    "charge": "Charge, or shot on the run",
    "primary_hand": "Several weapons: primary hand",
    "second_hand": "Several weapons: second hand",
    "third_hand": "Several weapons: third hand",
    "further_hands": "Several weapons: further hands",
}
CRITICAL_MARGIN = 10


@dataclass(frozen=True)
class NegBlow:
    name: str
    bonus: int
    damage: Dice | None
    """None if a hit is all that is rolled."""
    precision: Dice | None
    type: str
    is_armor_piercing: bool
    is_melee: bool
    is_psychic: bool = False


def blow_with(sheet: Sheet, key: str, weapon: Mapping[str, Any], maneuver: str = "none", feet: int = 0) -> NegBlow:
    is_melee = sheet.stats[f"{key}.strength_damage"].applies
    if maneuver == "haymaker" and not is_melee:
        raise Refusal(f"A haymaker takes a melee weapon, and {weapon['name']} is not one.")
    stat = f"{key}.{maneuver}_attack"
    bonus = int(sheet.number(stat if stat in sheet.stats else f"{key}.attack"))
    damage = sheet.dice(f"{key}.{'haymaker' if maneuver == 'haymaker' else 'damage'}")
    if maneuver == "charge":
        bonus -= feet // 5
        if is_melee:
            usual = sheet.number(f"{key}.strength_damage")
            damage = damage.plus(int(strength_in_a_charge(usual, feet, Dice.parse(weapon["damage"])) - usual))
    precision = Dice.parse(weapon["precision"]) if "precision" in weapon else None
    damage_type, is_psychic = weapon.get("damage_type", "physical"), weapon.get("psychic", False)
    return NegBlow(
        weapon["name"], bonus, damage, precision, damage_type, weapon["armor_piercing"], is_melee, is_psychic
    )


def declared(
    by: str,
    target: str,
    blow: NegBlow,
    bonus: int,
    defense: int | None,
    manner: str,
    distance: int | None,
    range_penalty: int = 0,
) -> Attacked:
    chances = () if defense is None else (round(100 * chance_of_at_least(max(defense - bonus, 2))),)
    return Attacked(
        by,
        target,
        blow.name,
        is_fired=not (blow.is_melee or blow.is_psychic),
        manner=manner,
        distance=f"{distance:,} ft" if distance else "",
        bonuses=(bonus,),
        modifiers=(("range", -range_penalty),) if range_penalty else (),
        defense=defense,
        defense_name="Psychic defense" if blow.is_psychic else "Defense",
        chances=chances,
    )


def roll_attack(
    referee: Referee, by: RefereedUnit, target: str, blow: NegBlow, bonus: int, defense: int | None
) -> tuple[int, int] | None:
    """The ordinary and the precision damage, or None for a miss. With no Defense to go by, damage is rolled anyway."""
    first = len(referee.faces)
    rolled = roll_open(referee, "to hit", by)
    margin = 0 if defense is None else rolled + bonus - defense
    is_miss = rolled == 1 or margin < 0
    if referee.is_listening:
        unless_a_miss = Outcome.OPEN if defense is None else Outcome.HIT
        outcome = Outcome.MISS if is_miss else unless_a_miss
        referee.tell(AttackRolled(by.id, target, outcome, referee.thrown_since(first, rolled), bonus))
    if rolled == 1:
        result = 1 - roll_open(referee, "for the critical miss", by) + bonus
        fumble = "A natural 1, and {result} on the chart. {effect}"
        referee.note(by, fumble, joins=True, result=result, effect=fumble_for(result))
    if is_miss:
        return None
    if blow.damage is None:
        return 0, 0
    throw = referee.throw(blow.damage, f"for {blow.damage} damage" if referee.is_listening else "", by)
    count = margin // CRITICAL_MARGIN
    critical = referee.total(Dice.of(count, 6), "for the critical", by) if count else 0
    precision = referee.total(blow.precision, "for precision damage", by) if blow.precision else 0
    if referee.is_listening:
        extras = tuple(each for each in ((f"a critical's {count}d6", critical), ("precision", precision)) if each[1])
        referee.tell(DamageRolled(by.id, throw.total + critical + precision, throw, extras=extras, joins=True))
    return throw.total + critical, precision
