"""Turns a character into an NPC with the same figures."""

from collections.abc import Iterator

from sheets.core.clean_values import new_record
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.sheet import Sheet
from sheets.core.typed_dice import typed_dice_text
from sheets.engine.campaign import Campaign
from sheets.systems.battle.units import alone
from sheets.systems.d20.attacks.harm import ALIGNMENTS, MAGIC, MATERIALS, PHYSICAL_TYPES
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.character.combat import CharacterUnit
from sheets.systems.d20.character.skills import ABILITY_OF, TRAINED_ONLY
from sheets.systems.d20.defenses.creature_types import inborn_defenses
from sheets.systems.d20.defenses.protection import Defenses, Reduction
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.talents import talents_of

_SAME_KEYS = (
    *("hit_points", "level", "ac", "touch_ac", "flat_footed_ac", "fortitude", "reflex", "will", "initiative"),
    *("speed", "base_attack", "grapple", "ranged_attack", "spell_resistance"),
)
_GUN_STATS = ("attack", "damage_bonus", "threat", "range_increment")


def npc_from(character: Record, campaign: Campaign, name: str) -> Record:
    unit = alone(character | {"individual": False}, campaign)[character["id"]]
    assert isinstance(unit, CharacterUnit)
    sheet, filled, talents = unit.sheet, unit.sheet.filled, talents_of(unit.sheet)
    features = ", ".join(talents.class_feature_names)
    known_traits = schema_of("npc").children["traits"].item.choices
    classes = " / ".join(f"{each['name']} {each['level']}" for each in filled["classes"])
    npc = new_record(
        "npc",
        **{key: unit.figure(key) for key in _SAME_KEYS} | {"hit_points": max(unit.figure("hit_points"), 1)},
        **{key: character[key] for key in ("tags", "notes", "secret_notes")},
        **_defenses(unit.view.defenses),
        name=name,
        alignment=character.get("alignment"),
        size=filled["size"],
        type=f"{filled['species']} {classes}".strip()[:200],
        armor=min(unit.figure("strafe_dr") // 2, 100),
        natural_armor=min(_natural_armor(sheet), 100),
        abilities={key: unit.figure(f"abilities.{key}") for key in SCORES},
        weapons=list(_weapons(unit))[:100],
        firearms=[each | {"bonuses": []} for each in character["firearms"]],
        sneak_attack=str(sheet.dice("sneak_attack")) if sheet.stats["sneak_attack"].applies else None,
        traits=[each for each in known_traits if each in sheet.traits],
        skills=list(_skills(sheet))[:200],
        feats=", ".join(talents.feat_titles)[:2000],
        special=f"Its class gives it {features}."[:20_000] if features else "",
    )
    return _with_gun_bonuses(npc | {"id": ""}, sheet, campaign)


def _natural_armor(sheet: Sheet) -> int:
    return max([0, *(int(bonus) for sort, bonus in sheet.number("ac").typed_bonuses if sort == "natural")])


def _defenses(defenses: Defenses) -> Record:
    """The immunities of the creature type come with the type, so only the others are listed."""
    of_its_type = inborn_defenses(defenses.creature_type, list(defenses.subtypes))
    inborn = {name for each in of_its_type for name in each.immunities}
    first, *others = defenses.reductions or [Reduction(0)]
    return {
        "creature_type": defenses.creature_type,
        "subtypes": list(defenses.subtypes),
        "dr": first.amount,
        "dr_overcome_by": list(first.weakness.qualities),
        "more_dr": [{"amount": each.amount, "overcome_by": list(each.weakness.qualities)} for each in others],
        "resistances": dict(defenses.resistances),
        "immune_to": [each for each in defenses.immunities if each not in inborn],
        "turn_resistance": defenses.turn_resistance,
        "fast_healing": defenses.fast_healing,
        "regeneration": defenses.regeneration,
    }


def _weapon(weapon: Weapon, routine: int = 0, single: int | None = None) -> Record:
    return {
        "name": weapon.name[:120],
        "attack": weapon.attacks[0] if single is None else single,
        "full": list(weapon.attacks) if len(weapon.attacks) > 1 or single is not None else [],
        "damage": weapon.damage and str(weapon.damage),
        "ranged": not weapon.is_melee,
        "nonlethal": weapon.is_nonlethal,
        "threat": weapon.threat,
        "multiplier": min(weapon.multiplier, 10),
        "range_increment": weapon.increment,
        "routine": routine,
        "touch": weapon.is_touch,
        "effect": weapon.effect,
        "extra_damage": typed_dice_text(weapon.extra_damage),
        "damage_types": [each for each in PHYSICAL_TYPES if each in weapon.counts_as],
        "material": next((each for each in MATERIALS if each in weapon.counts_as), None),
        "alignment": min(ALIGNMENTS & weapon.counts_as, default=None),
        "magic": MAGIC in weapon.counts_as,
        "natural": weapon.is_unarmed,
        "thrown": weapon.is_thrown,
    }


def _weapons(unit: CharacterUnit) -> Iterator[Record]:
    held = [each for each in unit.weapons.values() if not each.firearm_id]
    is_armed = len(held) > 1 and not unit.figure("unarmed_steps")
    shares = _strength_shares(unit)
    for each in held:
        if not (is_armed and each.key == "unarmed"):
            yield _weapon(each) | {"strength": shares.get(each.key)}
    # A pair with a pistol in it comes along by the pistol's grip.
    in_melee = (each for each in unit.routines().values() if all(weapon.is_melee for weapon in each[1]))
    for number, (title, weapons) in enumerate(in_melee, 1):
        for each in weapons:
            single = unit.weapons[each.key].attacks[0]
            # A weapon for two hands has another share in a pair or a flurry, which is read from its damage.
            share = None if shares.get(each.key) == "one_and_a_half" else shares.get(each.key)
            name = f"{each.name} ({title.lower()})"[:120]
            yield _weapon(each, number, single) | {"name": name, "strength": share}


def _strength_shares(unit: CharacterUnit) -> dict[str, str]:
    """Gives the share of Strength in each melee weapon's damage, by the weapon's key."""
    shares = {}
    for at, each in enumerate(unit.sheet.filled["melee_weapons"]):
        if each["use"] == "melee":
            is_in_two_hands = each["grip"] == "two_handed" and not each["light"]
            in_one_hand = "half" if each["grip"] == "off_hand" else "once"
            shares[f"melee_weapons.{at}"] = "one_and_a_half" if is_in_two_hands else in_one_hand
    return shares


def _skills(sheet: Sheet) -> Iterator[Record]:
    """The skills whose bonus differs from the bare modifier of their score."""
    for key, stat in sheet.stats.items():
        if stat.applies and (key.startswith("skills.") or key.endswith(".check")):
            skill = key.removeprefix("skills.")
            is_open_to_all = skill in ABILITY_OF and skill not in TRAINED_ONLY
            if not is_open_to_all or stat.value.amount != sheet.number(f"modifiers.{ABILITY_OF[skill]}").amount:
                yield {"name": stat.title.removesuffix(": check")[:120], "bonus": stat.value.amount}


def _with_gun_bonuses(npc: Record, character_sheet: Sheet, campaign: Campaign) -> Record:
    """What the character's feats gave a gun becomes a bonus on that gun."""
    plain, guns = campaign.derive(npc), []
    for at, held in enumerate(npc["firearms"]):
        bonuses = []
        for key in (*_GUN_STATS, *(f"underslung.{stat}" for stat in _GUN_STATS)):
            stat = f"firearms.{at}.{key}"
            if stat in plain.stats and (gap := int(character_sheet.number(stat) - plain.number(stat))):
                bonuses.append({"to": key, "amount": gap, "source": "Training"})
        guns.append(held | {"bonuses": bonuses})
    fields = {key: value for key, value in npc.items() if key not in ("id", "kind")}
    return new_record("npc", **fields | {"firearms": guns})
