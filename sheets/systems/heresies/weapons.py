"""A weapon, and what each of its traits does."""

from collections.abc import Iterator

from sheets.core.dice import Dice
from sheets.core.stat import whole_percent
from sheets.core.value import Number, fact, given, looked_up, total, undefined
from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.engine.scope import Scope
from sheets.systems.heresies import odds, rulings
from sheets.systems.heresies.records import HeresiesCharacter, HeresiesWeapon


def derive_weapon(index: int, character: HeresiesCharacter, out: Builder) -> Scope:
    weapon = character["weapons"][index]
    stats, traits = out.item(f"weapons.{index}", weapon["name"], weapon["bonuses"]), weapon["traits"]
    strength = "willpower" if "force" in traits and character["psychic"] else "strength"
    attribute = strength if weapon["melee"] else "dexterity"
    modifier = out.value(f"modifiers.{attribute}").named(attribute.capitalize())
    attack = total([out.value("attack_bonus"), modifier]).per(rulings.ATTACKS)
    no_roll = undefined("A Blast weapon makes no attack roll. Its targets save.")
    stats.stat("attack", "Attack", no_roll if "blast" in traits else attack, style="signed")
    bonus = stats.number("damage_bonus", "Damage bonus", modifier.per(rulings.ATTACKS), style="signed")
    dice = Dice.parse(weapon["damage"])
    stats.stat("damage", "Damage", fact(dice.plus(int(bonus)), weapon["damage"], " + ", bonus))
    _flame(weapon, dice, stats)
    _plasma(weapon, stats)
    _shock(weapon, bonus, stats)
    if "blast" in traits or "autofire" in traits:
        stats.optional("targets", "Targets", weapon.get("targets"))
    shots = (
        odds.expected_shots(int(weapon["ammo_die"][1:])) if "ammo_die" in weapon else undefined("It has no ammo die.")
    )
    stats.stat("expected_shots", "Shots to expect", shots)
    return stats


def _flame(weapon: HeresiesWeapon, dice: Dice, stats: Scope) -> None:
    if "flame" not in weapon["traits"]:
        stats.stat("ignites_on", "Ignites on", undefined("It is not a Flame weapon."))
        return
    if not dice.terms:
        stats.stat("ignites_on", "Ignites on", undefined("Flat damage has no die to ignite with."))
        stats.number("burning_damage", "Average burning after a hit", looked_up(0, "no fire"))
        return
    stats.stat("ignites_on", "Ignites on", odds.ignites_on(dice.terms[0].sides), style="or_more")
    stats.number("burning_damage", "Average burning after a hit", odds.burning_damage(dice.terms[0].sides))


def _plasma(weapon: HeresiesWeapon, stats: Scope) -> None:
    if "plasma" not in weapon["traits"] or "blast" in weapon["traits"]:
        stats.stat("overheat_chance", "Overheats", undefined("Only a Plasma weapon's attack roll can overheat it."))
        return
    face = stats.number(
        "overheats_on", "Overheats on", looked_up(odds.OVERHEATS_ON, "any Plasma weapon"), least=1, most=21
    )
    stats.number("overheat_chance", "Overheats", ((21 - face) / given(20, "faces")).per(rulings.PLASMA), style="chance")


def _shock(weapon: HeresiesWeapon, bonus: Number, stats: Scope) -> None:
    if "shock" in weapon["traits"]:
        dice = weapon.get("wound_damage")
        wound = fact(Dice.parse(dice).plus(int(bonus)), dice, " + ", bonus) if dice else undefined("None is typed in.")
        stats.stat("wound_damage", "Damage as a club", wound, style="write_in")


def trait_effects(weapon: HeresiesWeapon, psychic: bool, stats: Scope) -> Iterator[str]:
    def figure(key: str) -> str:
        return stats[key].figure

    for trait in weapon["traits"]:
        match trait:
            case "flame" if stats["ignites_on"].applies:
                dice = Dice.parse(weapon["damage"])
                which = "first die" if dice.terms[0].count > 1 or len(dice.terms) > 1 else "die"
                later = (
                    f"d{each} (going on if {each // 2 + 1}+)" for each in odds.steps_below(dice.terms[0].sides)[:-1]
                )
                steps = listed([*later, "a last d4"], "then")
                text = f"ignites if the bare {which} is {figure('ignites_on')}. On your turns it burns for {steps}."
            case "flame":
                text = f"{'so small a die' if Dice.parse(weapon['damage']).terms else 'flat damage'} never ignites."
            case "blast":
                text = (
                    f"no attack roll. Up to {figure('targets')} targets save by Dexterity (10 if unlisted) or are hit."
                )
            case "shock":
                text = f"{figure('damage')} to Guts only, and 0 Guts knocks out. Or {figure('wound_damage')} to wound."
            case "power":
                text = "attack against AC 10 + Dexterity, ignoring armor. Some creatures are immune."
            case "force":
                uses = "Willpower is counted in place of Strength. " if psychic and weapon["melee"] else ""
                text = f"{uses}Ignores the immunities of demons."
            case "plasma" if stats["overheat_chance"].applies:
                chance = whole_percent(stats.value("overheat_chance").amount)
                text = f"a bare {figure('overheats_on')}+ ({chance}) deals you half its damage."
            case "plasma":
                text = "with no attack roll it never overheats."
            case "autofire":
                text = f"empty the gun to blast up to {figure('targets')} targets, who save by Dexterity."
            case _:
                text = "very loud, and cuts through most objects in time."
        yield f"{trait.capitalize()}: {text}"
