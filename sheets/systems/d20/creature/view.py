"""The gauges of a creature's wounds, and its saves and skills as rolls."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from sheets.core.panels import Panel
from sheets.core.stat import Stat
from sheets.core.value import Number
from sheets.engine.rolls import Die, Roll, plain_die
from sheets.engine.state import Gauge
from sheets.engine.view import kept_with_the_sheet
from sheets.systems.battle import rulings
from sheets.systems.battle.combatant import MOST_DAMAGE
from sheets.systems.d20.attacks.harm import MAGIC
from sheets.systems.d20.attacks.view import ArmedView
from sheets.systems.d20.attacks.weapon import Weapon
from sheets.systems.d20.compendium.effects import entry_tag
from sheets.systems.d20.defenses.protection import Defenses
from sheets.systems.d20.open_d20 import roll_open_d20
from sheets.systems.d20.scores import SCORES
from sheets.systems.d20.talents import talents_of

DEAD_AT = -10
FIRST_AID_WAIT = 24
MAGIC_WEAPONS = "magic_weapons"
NO_FULL_ATTACK = "no_full_attack"
_NEVER_ROLLED_AGAIN = ("fortitude", "reflex", "will", "initiative", "skills.jump", "modifiers.str")
_KI_STRIKES = {"ki_magic": MAGIC, "ki_lawful": "lawful", "ki_adamantine": "adamantine"}


def magic_trait(tag: str) -> str:
    """The trait that makes only the weapon with this tag count as magic."""
    return f"magic {tag}"


class CreatureView(ArmedView):
    @cached_property
    def defenses(self) -> Defenses:
        return talents_of(self.sheet).defenses

    @cached_property
    def dead_at(self) -> int:
        """A character with no class yet has no hit points, and is not destroyed for that."""
        return 0 if self.defenses.is_destroyed_at_zero and self.figure("hit_points") > 0 else DEAD_AT

    def tag_of(self, weapon: Weapon) -> str:
        """The circumstance that holds for this weapon alone. It stays the same when its list is reordered."""
        list_name, _, rest = weapon.key.partition(".")
        if not rest:
            return list_name  # Bare fists are in no list, and their key is their circumstance.
        tag = entry_tag(list_name, self.record[list_name][int(rest.partition(".")[0])]["id"])
        return f"{tag} slung" if weapon.is_slung_under else tag

    def in_hand(self, weapon: Weapon) -> Weapon:
        traits, more = self.sheet.traits, set(self.defenses.alignments)
        if NO_FULL_ATTACK in traits:
            weapon = replace(weapon, attacks=tuple(weapon.bonuses(is_full=False)))
        if MAGIC_WEAPONS in traits or magic_trait(self.tag_of(weapon)) in traits:
            more.add(MAGIC)
        if weapon.is_natural or weapon.is_unarmed:
            more |= self.defenses.natural_weapons_count_as
            more |= {quality for trait, quality in _KI_STRIKES.items() if trait in traits}
        return replace(weapon, counts_as=weapon.counts_as | more) if more else weapon

    def make_gauges(self) -> dict[str, Gauge]:
        most, wait = self.figure("hit_points"), "Hours until first aid works again"
        return {
            "hit_points": Gauge.pool("Hit points", most, "hit_points", DEAD_AT, ruling=rulings.INDIVIDUALS),
            "temporary": Gauge("Temporary hit points", MOST_DAMAGE, 0, ruling=rulings.TEMPORARY),
            "nonlethal": Gauge("Nonlethal damage", MOST_DAMAGE, 0, ruling=rulings.NONLETHAL),
            "overkill": Gauge("Damage past death", MOST_DAMAGE, 0),
            "stable": Gauge.flag("Stable", ruling=rulings.DYING),
            "dead": Gauge.flag("Dead", ruling=rulings.DYING),
            "first_aid_wait": Gauge(wait, FIRST_AID_WAIT, 0, ruling=rulings.FIRST_AID_WAIT),
            "suited": Gauge.flag("In a space suit", start=True),
            **self.weapon_gauges(),
        }

    @kept_with_the_sheet
    def plain_rolls(self) -> Mapping[str, Roll]:
        stats = self.sheet.stats
        saves = [stats[key] for key in ("fortitude", "reflex", "will")]
        main = [*saves, stats["initiative"], stats["grapple"]]
        talents = talents_of(self.sheet)
        skills = [key for key in stats if key.startswith("skills.") or key.endswith(".check")]
        sorts: dict[str, Panel] = {
            key: Panel.TRAINED_SKILLS if key in talents.trained_skills else Panel.OTHER_SKILLS for key in skills
        }
        sorts |= dict.fromkeys(talents.checks, Panel.TRAINED_SKILLS)
        others = [stats[key] for key in (*sorts, "melee_attack", "ranged_attack", "first_aid", "first_aid_with_kit")]
        return {
            stat.key: Roll(
                stat.title.removesuffix(": check"),
                stat,
                die_for(stat),
                stat in main,
                fails_on_1=stat in saves,
                is_a_save=stat in saves,
                check_panel=sorts.get(stat.key),
            )
            for stat in main + others
        }

    @kept_with_the_sheet
    def ability_checks(self) -> Mapping[str, Roll]:
        sheet, rolls = self.sheet, {}
        for key in SCORES:
            stat = sheet.stats[f"modifiers.{key}"]
            if stat.applies:
                check = sheet.number(stat.key).plus_any(sheet.number("ability_checks"))
                armor = sheet.cells.get("untrained_armor") if key in ("str", "dex") else None
                check = check.plus_any(armor.value) if armor and isinstance(armor.value, Number) else check
                stat = replace(stat, value=check)
            title = stat.title.replace("modifier", "check")
            rolls[stat.key] = Roll(
                title, stat, die_for(stat), True, short=key.capitalize(), check_panel=Panel.ABILITY_CHECKS
            )
        return rolls


def die_for(stat: Stat) -> Die:
    return plain_die(20) if stat.key in _NEVER_ROLLED_AGAIN else roll_open_d20
