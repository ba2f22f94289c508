"""The attack and damage of each weapon but a firearm."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from sheets.core.dice import Dice
from sheets.core.value import Number, Value, fact, given, looked_up, undefined
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.engine.effects import Modifier
from sheets.engine.scope import Scope
from sheets.systems.d20.attacks.ranged_lines import spared_rapid_shot
from sheets.systems.d20.attacks.weapon_properties import KEEN, Properties
from sheets.systems.d20.attacks.weapon_qualities import derive_extra_damage, hint_at_extra_dice
from sheets.systems.d20.character import item_sizes, rulings
from sheets.systems.d20.character.armor import Worn, shield_penalty
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.proficiency import is_proficient, names_for
from sheets.systems.d20.character.two_weapons import Hand, TwoWeapons
from sheets.systems.d20.compendium.effects import entry_tag, weapon_tag
from sheets.systems.d20.environment import increment_in
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.firearms.wielded_gun import Wielded
from sheets.systems.d20.records import Item, MeleeWeapon
from sheets.systems.d20.talents import THROWN_ATTACK, talents_of

_NOT_PROFICIENT = -4
FISTS = "unarmed_strike"
NET = "net"
_NET_FEET = 10
_MONK_FISTS = ("1d3", "1d6", "1d8", "1d10", "2d6", "2d8", "2d10")
_LEVELS_TO_A_STEP = 4


def fights_with_two_weapons(build: Build, campaign: Campaign) -> bool:
    has_double = any(each and "other_end" in each for each in build.weapons)
    has_pistol = any(each.is_off_hand_pistol for each in own_guns(build.character["firearms"], campaign).values())
    return has_double or has_pistol or any(each["grip"] == "off_hand" for each in build.character["melee_weapons"])


class Arms:
    def __init__(
        self,
        build: Build,
        size_now: str,
        modifiers: Mapping[str, Number],
        worn: Sequence[Worn],
        earning: Number,
        out: Builder,
    ) -> None:
        """`earning` is the base attack that earns further attacks."""
        self._build, self._modifiers, self._worn, self._earning_attack, self._out = build, modifiers, worn, earning, out
        self._size_now = size_now
        feats = list(filter(build.benefits.has, ("two_weapon_fighting", "second_off_hand", "third_off_hand")))
        self.two_weapons = TwoWeapons(feats, earning, self._buckler, out)

    def derive(self) -> None:
        fists = self._fists()
        self._throws(fists)
        weapons = self._build.character["melee_weapons"]
        scopes = [self._weapon(at, *each) for at, each in enumerate(zip(weapons, self._build.weapons, strict=True))]
        held = list(zip(weapons, self._build.weapons, scopes, strict=True))
        self._in_melee = [(weapon, pick, stats) for weapon, pick, stats in held if weapon["use"] == "melee"]
        monk_weapons = [(weapon, stats) for weapon, pick, stats in held if pick and pick["monk_weapon"]]
        self._flurry(next((stats for stats in scopes if "unarmed" in stats.circumstances), fists), monk_weapons)

    def _fists(self) -> Scope:
        out = self._out
        level = out.number("unarmed_level", "Monk level for unarmed damage", looked_up(0, "untrained"), least=0)
        steps = 1 + (level / _LEVELS_TO_A_STEP).round_down() if level else looked_up(0, "untrained")
        steps = out.number("unarmed_steps", "Steps of unarmed damage", steps, least=0, most=len(_MONK_FISTS) - 1)
        dice = item_sizes.damage_for(_MONK_FISTS[int(steps)], self._size_now)
        out.stat("unarmed_damage", "Unarmed damage", fact(Dice.parse(dice), "by size, and ", steps))
        fists = out.item("unarmed", "Unarmed")
        fists.circumstances |= {"melee", "unarmed", "proficient", weapon_tag(FISTS)}
        deftly = self._with_finesse(can_choose=True)
        talents_of(out.sheet).finesse_gain = int(deftly) - int(out.value("melee_attack"))
        attack = fists.number("attack", "Attack", deftly, style="signed")
        fists.stat("attacks", "Attacks", self._blows(attack), style="signed")
        _damage(fists, out["unarmed_damage"].value, self._modifiers["str"], ())
        out.stat("unarmed_strike", "Unarmed strike", fists["damage"].value)
        return fists

    def _throws(self, hands: Scope) -> None:
        """A flask or a grenade has no line among the weapons, and still takes a bonus to all that is thrown."""
        throw = hands.part("thrown", "Thrown")
        throw.circumstances = {"ranged", "thrown", "proficient"}
        if modifiers := throw.modifiers("attack"):
            ranged = self._out.value("ranged_attack")
            self._out.number(THROWN_ATTACK, "Flasks and grenades", ranged, style="signed", modifiers=modifiers)

    def _weapon(self, index: int, weapon: MeleeWeapon, pick: Item | None) -> Scope:
        out, use = self._out, weapon["use"]
        stats = out.item(f"melee_weapons.{index}", weapon["name"], weapon["bonuses"])
        tags = set(map(weapon_tag, [*names_for(pick["id"]), pick["name"]] if pick else [weapon["name"]]))
        tags.add(entry_tag("melee_weapons", weapon["id"]))
        is_fists = pick is not None and pick["id"] == FISTS
        stats.circumstances |= Properties.of(weapon).traits
        stats.circumstances |= tags | _circumstances(weapon) | ({"unarmed"} if is_fists else set())
        to_hit, to_damage = self._to_hit(weapon, pick, stats), _to_damage(weapon)
        is_typed = "damage" in self._build.typed["melee_weapons"][index]
        dice = out["unarmed_damage"].value if is_fists and not is_typed else self._dice(weapon, pick, is_typed)

        attack = self._melee_attack(weapon, pick) if use == "melee" else self._ranged_attack(weapon)
        is_off_hand = weapon["grip"] == "off_hand" and use == "melee"
        if is_off_hand:
            attack += self.two_weapons.penalties(weapon["light"])[1]
        if delay := self._delay(weapon, pick, tags):
            attack = spared_rapid_shot(attack, stats, out.circumstances)
        attack = stats.number("attack", "Attack", attack, style="signed", modifiers=to_hit)
        if use != "melee" and not delay:
            talents_of(out.sheet).repeating_weapons.add(stats.path)
        attacks = self._off_hand_attacks(attack) if is_off_hand else self._attacks(attack, weapon, delay)
        stats.stat("attacks", "Attacks", attacks, style="signed")
        if pick and pick["id"] == NET:
            stats.stat("damage", "Damage", dice)
        else:
            is_one_handed = pick is not None and pick["id"] == "rapier" and weapon["grip"] == "two_handed"
            held: MeleeWeapon = {**weapon, "grip": "one_handed"} if is_one_handed else weapon
            _damage(stats, dice, self._strength_to_damage(held, is_fists), to_damage)
        derive_extra_damage(weapon, stats)
        hint_at_extra_dice(weapon["damage"], stats)
        self._critical(weapon, tags, stats)
        if "range_increment" in weapon:
            self._range(weapon, pick, stats)
            if use == "melee":
                self._thrown(weapon, tags, stats, to_hit)
        if pick and "other_end" in pick:
            self._both_ends(weapon, pick, stats, dice, [*to_damage, *stats.own_modifiers("damage_bonus")])
        return stats

    def _dice(self, weapon: MeleeWeapon, pick: Item | None, is_typed: bool) -> Value:
        """A pick's dice go by the table for Medium weapons. What is thrown returns to its usual size."""
        if weapon["use"] == "thrown":
            dice = weapon["damage"]
        elif pick and not is_typed:
            dice = item_sizes.damage_for(pick["damage"], self._size_now)
        else:
            dice = item_sizes.damage_for(weapon["damage"], self._size_now, made_for=self._build.size)
        return fact(Dice.parse(dice), dice)

    def _to_hit(self, weapon: MeleeWeapon, pick: Item | None, stats: Scope) -> list[Modifier]:
        modifiers = _enhancement(weapon)
        if not modifiers and (weapon["masterwork"] or weapon.get("material") == "adamantine"):
            modifiers.append(Modifier("enhancement", given(1, "masterwork")))
        in_two_hands = weapon["grip"] == "two_handed"
        if not (pick and self._build.knows_every_class) or is_proficient(self._build, pick, in_two_hands):
            stats.circumstances.add("proficient")
        elif not ("bow" in stats.circumstances and self._build.benefits.has("trains_with_bows")):
            modifiers.append(Modifier("", given(_NOT_PROFICIENT, "not proficient")))
            stats.warn("name", f"Not proficient with {weapon['name']}: {_NOT_PROFICIENT} to attack.")
        return modifiers

    def _critical(self, weapon: MeleeWeapon, tags: set[str], stats: Scope) -> None:
        threat = given(weapon["threat"], "threatens on")
        has_the_feat = self._build.benefits.has("improved_critical", tags)
        if has_the_feat or KEEN in weapon.get("properties", ()):
            threat = (2 * threat - 21).noting("Improved Critical" if has_the_feat else "keen")
        threat = stats.number("threat", "Threatens on", threat, least=2, most=20)
        multiplier = stats.number("multiplier", "Multiplier", given(weapon["multiplier"], "multiplier"), least=1)
        stats.stat("critical", "Critical", range_and_modes.critical(threat, multiplier))

    def _thrown(self, weapon: MeleeWeapon, tags: set[str], stats: Scope, to_hit: Sequence[Modifier]) -> None:
        thrown = stats.part("thrown", f"{weapon['name']}, thrown")
        thrown.circumstances = tags | {"ranged", "thrown"} | (stats.circumstances & {"proficient"})
        to_hit = [*to_hit, *stats.own_modifiers("attack")]
        attack, is_quick = self._out.value("ranged_attack"), self._build.benefits.has("quick_draw")
        attack = attack if is_quick else spared_rapid_shot(attack, thrown, self._out.circumstances)
        attack = thrown.number("attack", "Attack", attack, style="signed", modifiers=to_hit)
        if is_quick:
            talents_of(self._out.sheet).repeating_weapons.add(thrown.path)
            thrown.stat("attacks", "Attacks", self._shots(attack), style="signed")
        else:
            thrown.stat("attacks", "Attacks", fact((int(attack),), attack, ", once"), style="signed")
        dice = fact(Dice.parse(weapon["damage"]), weapon["damage"])
        _damage(thrown, dice, self._modifiers["str"], [*_to_damage(weapon), *stats.own_modifiers("damage_bonus")])

    def _both_ends(
        self, weapon: MeleeWeapon, pick: Item, stats: Scope, dice: Value, bonuses: Sequence[Modifier]
    ) -> None:
        """Used as a pair, the two ends are a one-handed weapon and a light one."""
        main, other = (stats.part(f"{end}_end", f"{weapon['name']}, {end} end") for end in ("main", "other"))
        other.circumstances = stats.circumstances - {"one_handed", "two_handed"}
        main.circumstances = other.circumstances | {"one_handed"}
        _damage(main, dice, self._modifiers["str"], bonuses)
        second = item_sizes.damage_for(pick["other_end"], self._size_now)
        half = self._strength_to_damage({**weapon, "grip": "off_hand"}, False)
        _damage(other, fact(Dice.parse(second), second), half, bonuses)
        multiplier = stats.value("multiplier")
        multiplier = given(pick["other_multiplier"], "multiplier") if "other_multiplier" in pick else multiplier
        multiplier = other.number("multiplier", "Multiplier", multiplier, least=1)
        other.stat("critical", "Critical", range_and_modes.critical(stats.value("threat"), multiplier))

    def _with_finesse(self, can_choose: bool, always: bool = False) -> Number:
        attack, strength = self._out.value("melee_attack"), self._modifiers["str"]
        deftly = (attack - strength + self._modifiers["dex"]).plus_any(shield_penalty(self._worn))
        is_better = can_choose and self._build.benefits.has("weapon_finesse") and deftly > attack
        return deftly.per(rulings.FINESSE) if always or is_better else attack

    def _melee_attack(self, weapon: MeleeWeapon, pick: Item | None) -> Number:
        attack = self._with_finesse(weapon["light"] or (pick is not None and pick["finesse"]), weapon["finesse"])
        return attack if weapon["grip"] == "one_handed" else attack.plus_any(self._buckler)

    @property
    def _buckler(self) -> Number:
        """A buckler has this penalty while its arm is fighting."""
        return given(-1 if any(each.pick and each.pick["id"] == "buckler" for each in self._worn) else 0, "buckler")

    def _ranged_attack(self, weapon: MeleeWeapon) -> Number:
        is_too_stiff = weapon["use"] == "composite_bow" and self._modifiers["str"] < weapon["strength_rating"]
        return self._out.value("ranged_attack").plus_any(given(-2 if is_too_stiff else 0, "bow too stiff"))

    def _must_be_loaded(self, weapon: MeleeWeapon, pick: Item | None, tags: set[str]) -> bool:
        is_slow = weapon["use"] in ("crossbow", "sling") and not (pick and pick["ammunition"] == "repeater_bolts")
        feats = self._build.character["feats"]
        quick = {weapon_tag(each.get("choice", "")) for each in feats if each.get("ref") == "rapid_reload"}
        return is_slow and not (pick and tags & quick and pick["id"] != "crossbow_heavy")

    def _delay(self, weapon: MeleeWeapon, pick: Item | None, tags: set[str]) -> str:
        """Says what holds the weapon to one attack a round. The text is empty if nothing does."""
        if weapon["use"] == "thrown":
            is_quick = self._build.benefits.has("quick_draw") or (pick and "quick_draw" in pick["traits"])
            return "" if is_quick else "another must be drawn"
        return "it must be loaded" if self._must_be_loaded(weapon, pick, tags) else ""

    def _attacks(self, attack: Number, weapon: MeleeWeapon, delay: str) -> Value:
        if delay:
            return fact((int(attack),), attack, f", once, as {delay}")
        traits = self._out.circumstances | Properties.of(weapon).traits
        extra = range_and_modes.extra_attacks(traits, is_ranged=weapon["use"] != "melee")
        return range_and_modes.further_attacks(attack, self._earning_attack, extra)

    def _blows(self, attack: Number, more: int = 0) -> Value:
        return range_and_modes.further_attacks(
            attack, self._earning_attack, more + range_and_modes.extra_attacks(self._out.circumstances)
        )

    def _shots(self, attack: Number) -> Value:
        extra = range_and_modes.extra_attacks(self._out.circumstances, is_ranged=True)
        return range_and_modes.further_attacks(attack, self._earning_attack, extra)

    def _off_hand_attacks(self, attack: Number) -> Value:
        return range_and_modes.off_hand_attacks(attack, self.two_weapons.off_hand_attacks)

    def _strength_to_damage(self, weapon: MeleeWeapon, is_fists: bool) -> Number:
        strength, use, grip = self._modifiers["str"], weapon["use"], weapon["grip"]
        if use == "crossbow":
            return looked_up(0, "none with a crossbow")
        if use in ("bow", "composite_bow"):
            rating = weapon["strength_rating"] if use == "composite_bow" else 0
            return strength.at_most(given(rating, "the bow's rating"))
        is_halved = grip == "off_hand" and not (is_fists and self._build.benefits.has("full_strength_unarmed"))
        is_doubled_up = grip == "two_handed" and use == "melee" and not weapon["light"]
        if strength > 0 and (is_halved or is_doubled_up):
            strength = (strength * Fraction(1 if is_halved else 3, 2)).round_down()
        return strength.per(rulings.STRENGTH_DAMAGE)

    def _range(self, weapon: MeleeWeapon, pick: Item | None, stats: Scope) -> None:
        is_thrown = weapon["use"] in ("melee", "thrown")
        increment = increment_in(self._out.campaign, given(weapon["range_increment"], "increment"))
        increment = (
            range_and_modes.far_shot(increment, is_thrown) if self._build.benefits.has("far_shot") else increment
        )
        increment = stats.number("range_increment", "Increment", increment, "ft", least=1)
        limit = (range_and_modes.THROWN_RANGE_BANDS if is_thrown else range_and_modes.RANGE_BANDS) * increment
        limit = looked_up(_NET_FEET + 1, f"it reaches {_NET_FEET} ft") if pick and pick["id"] == NET else limit
        stats.number("max_range", "Out of range at", limit, "ft")

    def pair_with(self, guns: Sequence[Wielded]) -> tuple[str, str]:
        """Gives the paths of the weapons in the main hand and the off hand."""
        melee = [Hand(stats, weapon["grip"], weapon["light"]) for weapon, _, stats in self._in_melee]
        double = next((stats for _, pick, stats in self._in_melee if pick and "other_end" in pick), None)
        return self.two_weapons.pair(melee, guns, double)

    def _flurry(self, fists: Scope, monk_weapons: Sequence[tuple[MeleeWeapon, Scope]]) -> None:
        out = self._out
        extra = out.number("flurry_attacks", "Extra attacks in a flurry", looked_up(0, "untrained"), least=0, most=10)
        penalty = out.number("flurry_penalty", "Flurry penalty", looked_up(-2, "at first"), style="signed", most=0)
        if not (self._build.benefits.has("flurry") and {"unarmored", "light_load"} <= out.circumstances):
            out.stat("flurry", "Flurry", undefined("It takes a monk with no armor and a light load."))
            return
        first = fists.value("attack") + penalty
        out.stat("flurry", "Flurry", self._blows(first, int(extra)), style="signed")
        for weapon, stats in monk_weapons:
            self._flurry_with(weapon, stats, penalty, int(extra))

    def _flurry_with(self, weapon: MeleeWeapon, stats: Scope, penalty: Number, extra: int) -> None:
        """However the weapon is held, a flurry has no penalty for the off hand and adds Strength once."""
        flurry, is_melee = stats.part("flurry", f"{weapon['name']}, flurry"), weapon["use"] == "melee"
        attack = stats.value("attack") + penalty
        if is_melee and weapon["grip"] == "off_hand":
            attack -= self.two_weapons.penalties(weapon["light"])[1]
        attack = flurry.number("attack", "Attack", attack, style="signed", instead=())
        extra += range_and_modes.extra_attacks(self._out.circumstances, is_ranged=not is_melee)
        flurry.stat(
            "attacks", "Attacks", range_and_modes.further_attacks(attack, self._earning_attack, extra), style="signed"
        )
        strength = (self._modifiers["str"] - self._strength_to_damage(weapon, False)).named("Strength once")
        damage = stats["damage"].value
        assert isinstance(damage.amount, Dice)
        flurry.stat("damage", "Damage", fact(damage.amount.plus(int(strength)), damage, " + ", strength))


def _enhancement(weapon: MeleeWeapon) -> list[Modifier]:
    return [Modifier("enhancement", given(weapon["enhancement"], "enhancement"))] if weapon["enhancement"] else []


def _to_damage(weapon: MeleeWeapon) -> list[Modifier]:
    silver = [Modifier("", given(-1, "silver"))] if weapon.get("material") == "silver" else []
    return [*_enhancement(weapon), *silver]


def _circumstances(weapon: MeleeWeapon) -> set[str]:
    if weapon["use"] != "melee":
        return {"ranged", weapon["use"].removeprefix("composite_")}
    return {"melee"} if weapon["light"] else {"melee", "two_handed" if weapon["grip"] == "two_handed" else "one_handed"}


def _damage(stats: Scope, dice: Value, strength: Number, modifiers: Sequence[Modifier]) -> None:
    bonus = stats.number("damage_bonus", "Damage bonus", strength, style="signed", modifiers=modifiers)
    assert isinstance(dice.amount, Dice)
    stats.stat("damage", "Damage", fact(dice.amount.plus(int(bonus)), dice, " + ", bonus))
