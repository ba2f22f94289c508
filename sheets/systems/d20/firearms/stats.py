"""A gun on its own, with its attachments."""

from sheets.core.blocks import Text, Tiles
from sheets.core.dice import Dice
from sheets.core.schemas import schema_of
from sheets.core.value import Number, fact, given, looked_up, total, undefined
from sheets.engine.builder import Builder
from sheets.systems.d20.attacks.rulings import SHELLS
from sheets.systems.d20.environment import increment_in
from sheets.systems.d20.firearms import range_and_modes, rulings
from sheets.systems.d20.firearms.fitted_attachments import FittedAttachments, fit
from sheets.systems.d20.firearms.tables import ammunition, auto_ladder, range_table, reminders
from sheets.systems.d20.records import Firearm

_AUTO_SHOTS_LISTED = 10


def derive(gun: Firearm, out: Builder) -> None:
    fitting = fit(gun, out)
    _damage(gun, fitting, out)
    _range(gun, fitting, out)
    clip = _clip(gun, fitting, out)
    _modes(gun, clip, out)
    _chain_fire(gun, fitting, clip, out)
    _extras(gun, fitting, out)
    _price(gun, fitting, out)

    out.sheet.caption = schema_of("firearm").children["type"].choices[gun["type"]]
    out.sheet.size = "card"
    out.headline("damage", "clip", "threat")
    attack = out.value("attack_bonus")
    out.add(Tiles("", out.pick("damage", "critical", "range_increment", "clip")))
    out.add(range_table(gun, out.sheet, attack, out), *auto_ladder(gun, out.sheet, attack, out, out))
    out.add(ammunition(int(clip)), Text("", reminders(gun, out.sheet, fitting, out, in_full=True)))


def _damage(gun: Firearm, fitting: FittedAttachments, out: Builder) -> None:
    from_attachments = (each.number("attack_bonus").named(each.name) for each in fitting.sheets.values())
    attack = total([given(gun["attack_bonus"], "attack bonus"), *filter(None, from_attachments)])
    out.number("attack_bonus", "Attack bonus", attack, style="signed")
    bonus = out.number("damage_bonus", "Damage bonus", looked_up(0, "none of its own"), style="signed")
    out.stat("damage", "Damage", fact(Dice.parse(gun["damage"]).plus(int(bonus)), gun["damage"], " + ", bonus))
    if gun["blast_radius"]:
        out.stat("blast_radius", "Blast radius", fact(gun["blast_radius"], "as typed").per(SHELLS), "ft")
    elif gun["type"] == "launcher":
        out.hint("blast_radius", "With no blast radius, a vehicle takes its damage only once.")
    threat = given(gun["threat"], "threatens on")
    if "scope" in fitting.records:
        threat = (threat - looked_up(1, "with a scope").named("scope")).per(rulings.SCOPE)
    threat = out.number("threat", "Threatens on", threat, least=2, most=20)
    multiplier = out.number("multiplier", "Multiplier", given(gun["multiplier"], "multiplier"), least=1)
    out.stat("critical", "Critical", range_and_modes.critical(threat, multiplier))


def _range(gun: Firearm, fitting: FittedAttachments, out: Builder) -> None:
    increment = given(gun["range_increment"], "increment")
    increment = increment_in(out.campaign, increment)
    increment = out.number("range_increment", "Increment", increment, "ft", least=1)
    out.number("max_range", "Out of range at", (range_and_modes.RANGE_BANDS * increment).per(rulings.RANGE), "ft")
    rule = out.house_rule("scope") if "scope" in fitting.records else None
    bands = [
        range_and_modes.range_penalty(given(band, "increments"), rule) for band in range(range_and_modes.RANGE_BANDS)
    ]
    penalties = fact(tuple(map(int, bands)), "for each band, such as ", bands[2].named("at two increments"))
    out.stat("range_penalties", "Range penalties", penalties, style="signed")
    scope = fitting.sheets.get("scope")
    reach = (
        scope.number("sneak_attack_range") if scope else looked_up(range_and_modes.SNEAK_ATTACK_FEET, "without a scope")
    )
    out.number("sneak_attack_range", "Sneak attack", reach, "ft")


def _clip(gun: Firearm, fitting: FittedAttachments, out: Builder) -> Number:
    extended = fitting.sheets.get("extended_clip")
    clip = extended.number("capacity").named(extended.name) if extended else given(gun["clip"], "clip")
    is_belt_fed = gun["type"] == "machine_gun"
    out.stat("reload", "Reload", fact("full_round", "a belt") if is_belt_fed else fact("standard", "a clip"))
    return out.number("clip", "Clip", clip, least=1)


def _modes(gun: Firearm, clip: Number, out: Builder) -> None:
    if not gun["modes"]:
        out.warn("modes", "The gun has no way to fire. Tick a mode.")
    burst = fact(range_and_modes.burst_of(0), "three shots").per(rulings.BURST)
    out.stat("burst", "Burst", burst if "burst" in gun["modes"] else undefined("It has no burst mode."), style="signed")
    if "burst" in gun["modes"] and clip < range_and_modes.BURST_SHOTS:
        out.warn("clip", f"A burst takes {range_and_modes.BURST_SHOTS} rounds, and the clip holds {int(clip)}.")
    auto = undefined("It has no auto mode.")
    if "auto" in gun["modes"]:
        auto = range_and_modes.auto_penalties(min(int(clip), _AUTO_SHOTS_LISTED), out.house_rule("auto_fire"))
    out.stat("auto", "Auto fire", auto, style="signed")


def _chain_fire(gun: Firearm, fitting: FittedAttachments, clip: Number, out: Builder) -> None:
    if "chain" not in gun["modes"]:
        for key, label in (
            ("bullets_per_square", "Bullets a square"),
            ("cone_depth", "Cone"),
            ("strength_dc", "Strength DC"),
        ):
            out.stat(key, label, undefined("It has no chain fire."))
        return
    rate = out.typed("rate_of_fire", "Rate of fire", gun["rate_of_fire"])
    spread = out.number("spread", "Spread", given(gun["spread"], "spread"), "square|squares", least=1)
    bullets = out.number(
        "bullets_per_square", "Bullets a square", range_and_modes.bullets_per_square(rate, spread), least=0
    )
    depth = out.number("cone_depth", "Cone", range_and_modes.cone_depth(spread), "square|squares")
    needs_strength = gun["type"] == "machine_gun" and "tripod" not in fitting.records
    out.stat(
        "strength_dc",
        "Strength DC",
        bullets if needs_strength else undefined("Only a machine gun off its tripod needs one."),
    )
    if not bullets:
        out.warn("rate_of_fire", f"{int(rate)} bullets cannot cover {int(spread)} squares. Raise the rate of fire.")
    if rate > clip:
        out.warn("clip", f"A round of chain fire takes {int(rate)} bullets, and the gun holds {int(clip)}.")
    if int(range_and_modes.cone_depth(spread)) ** 2 != int(spread):
        out.warn(
            "spread", f"A spread of {int(spread)} makes no whole cone, so it is {int(depth)} deep. Use 4, 9, 16 or 25."
        )


def _extras(gun: Firearm, fitting: FittedAttachments, out: Builder) -> None:
    silencer, slung = fitting.sheets.get("silencer"), fitting.sheets.get("underslung")
    out.stat("listen_dc", "Listen DC", silencer.number("listen_dc") if silencer else undefined("It has no silencer."))
    out.stat(
        "underslung_clip", "Underslung clip", slung.number("clip") if slung else undefined("Nothing is slung under.")
    )
    weights = [
        given(gun["weight"], "the gun"),
        *(each.number("weight").named(each.name) for each in fitting.sheets.values()),
    ]
    if second := fitting.underslung(out):
        weights.append(out.campaign.sheet_of(second).number("weight").named(second["name"]))
    out.number("weight", "Weight", total(weights), "lb", least=0)


def _price(gun: Firearm, fitting: FittedAttachments, out: Builder) -> None:
    fitted = (each.number("price").named(each.name) for each in fitting.sheets.values())
    out.number("price", "Price", total([given(gun["price"], "the gun"), *fitted]), least=0)
