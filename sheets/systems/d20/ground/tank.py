"""Tanks."""

from dataclasses import replace

from sheets.core.blocks import Boxes, Cell, Table, Text, Tiles, Track, WriteIn
from sheets.core.dice import Dice
from sheets.core.value import constant, fact, given, undefined
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import round_step, running_totals
from sheets.systems.d20.attacks.rulings import SHELLS
from sheets.systems.d20.environment import increment_in
from sheets.systems.d20.firearms.gun_sheet import add_guns
from sheets.systems.d20.firearms.wielded_gun import wield_mounted
from sheets.systems.d20.ground import rulings
from sheets.systems.d20.ground.blasts import blast_in_words, blast_reminder
from sheets.systems.d20.records import Tank
from sheets.systems.d20.scores import ability_modifier
from sheets.systems.d20.sizes import grapple_modifier

_TRACK_BOXES = 80


def derive(tank: Tank, out: Builder) -> None:
    hp = out.number("hp", "Hit points", given(tank["hp"], "hit points"), least=1)
    dr = out.typed("dr", "DR", tank["dr"])
    out.number("ac", "AC", constant(5, "tank"))
    strength = out.typed("strength", "Strength", tank["strength"])
    modifier = out.number("strength_modifier", "Str modifier", ability_modifier(strength), style="signed")
    out.number(
        "grapple", "Grapple", (modifier + grapple_modifier(tank["size"])).per(rulings.TANK_GRAPPLE), style="signed"
    )
    out.typed("speed", "Speed", tank["speed"], "ft")
    out.typed("crew", "Crew", tank["crew"])
    out.typed("squares", "Fills", tank["squares"], "square|squares")
    out.stat("crush_damage", "Crushing", replace(fact(Dice.of(10, 10), "the same for every tank"), is_constant=True))
    for key, label, percent in (("penetrated_at", "Pierced by", 1), ("disabled_at", "Disabled by", 5)):
        after_dr = out.number(key, label, (hp * percent / 100).round_up().per(rulings.TANK_THRESHOLDS), least=1)
        out.number(f"{key}_before_dr", f"{label}, before DR", after_dr + dr)
    out.number("immobile_at", "Immobile at", (hp / 2).round_down().per(rulings.TANK_THRESHOLDS), "HP", least=0)
    _turret(tank, out)
    _lay_out(tank, out)


def _turret(tank: Tank, out: Builder) -> None:
    gunnery, name = given(tank["gunnery"], "Gunnery"), tank["gunner_name"]
    if gunner := out.person_at("gunner", tank.get("gunner")):
        gunnery = gunner.number("flight_skill").named(f"{gunner.name}'s flight level")
        name = gunner.name
    out.sheet.caption += f" · {name}" if name else ""
    gunnery = out.number("gunnery", "Gunnery", gunnery, least=1, most=10)
    accuracy = out.typed("accuracy", "Accuracy", tank["accuracy"], style="signed")
    out.number("turret_attack", "Turret", (gunnery + accuracy).per(rulings.TANK_GUNNERY), style="signed")
    blank = undefined("None is typed in.")
    out.stat(
        "shell_damage", "Shell damage", fact(Dice.parse(tank["shell_damage"])) if "shell_damage" in tank else blank
    )
    if tank["blast_radius"]:
        out.stat("blast_radius", "Blast radius", fact(tank["blast_radius"], "as typed").per(SHELLS), "ft")
    increment = given(tank["range_increment"], "increment") if "range_increment" in tank else None
    increment = increment and increment_in(out.campaign, increment)
    out.stat("range_increment", "Increment", increment or blank, "ft")


def _lay_out(tank: Tank, out: Builder) -> None:
    out.headline("hp", "dr", "turret_attack")
    out.add(Tiles("", out.pick("hp", "dr", "ac", "turret_attack", "speed"), ["hp"], large=True))
    out.add(
        Tiles(
            "",
            out.pick(
                "strength", "strength_modifier", "grapple", "accuracy", "gunnery", "crush_damage", "crew", "squares"
            ),
        )
    )
    out.add(_track(out), running_totals("", {"hp": "HP left"}, 12))
    is_final = out.house_rule("tank_disabled") == "knocked_out"
    disabled = "it is knocked out" if is_final else "it stops moving, but the turret works"
    thresholds: list[list[Cell]] = [
        ["1%: an errant shot at -4 on everyone inside", *out.pick("penetrated_at_before_dr", "penetrated_at")],
        [f"5%: {disabled}", *out.pick("disabled_at_before_dr", "disabled_at")],
    ]
    out.add(Table("One hit of at least", ["Effect", "Before DR", "After DR"], thresholds))
    figures = (
        stat if stat.applies else WriteIn(stat.key)
        for stat in out.pick("turret_attack", "shell_damage", "range_increment")
    )
    shell: list[Cell] = [
        tank["shell"] or "Shell",
        *figures,
        Boxes(tank["shells"], ("spent.shells",)) if "shells" in tank else WriteIn("shells"),
    ]
    note = "Most turrets arc, as a grenade launcher does. Each whole range increment is -2."
    note += f" Blast: {blast_in_words(tank['blast_radius'])}" if tank["blast_radius"] else ""
    out.add(Table("Turret", ["Shell", "Attack", "Damage", "Increment, ft", "Shells"], [shell], note))
    add_guns(wield_mounted(tank["firearms"], out), out)
    moving = [
        ("Turning", "90 degrees costs 10 ft. It cannot run or move twice, and driving takes a full round."),
        ("In its path:", "take an attack of opportunity, or Reflex DC 10 to get clear. Otherwise 10d10."),
    ]
    fighting = [
        ("Saves:", "it fails Reflex, passes Will and never rolls Fortitude."),
        ("Grapples:", "anyone may try, by the base game's rules. If it wins, 10d10."),
        blast_reminder(out),
    ]
    out.columns((1, [Text("Moving", moving)]), (1, [Text("Fighting", fighting)]), keep_together=True)


def _track(out: Builder) -> Track:
    hp, immobile_at = int(out.value("hp")), int(out.value("immobile_at"))
    step = round_step(hp, _TRACK_BOXES)
    marks: dict[int, list[str]] = {}
    for damage, mark in ((hp - immobile_at, "HALF"), (hp, "OUT")):
        in_the_box = marks.setdefault(-(-damage // step), [])
        in_the_box.append(mark)
        if damage % step and damage < hp:
            in_the_box.append(f"at {damage}")
    note = f"Immobile once it has taken {hp - immobile_at:,} damage, with {immobile_at:,} HP left. Destroyed at 0."
    if out.sheet.is_blank:
        return Track("Damage taken, after DR", 40, note="Number the boxes. At half it is immobile.", is_numbered=False)
    return Track("Damage taken, after DR", -(-hp // step), marks, note, step, hp, key="spent.hp")
