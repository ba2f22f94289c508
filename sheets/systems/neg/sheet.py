"""How a Neg character's figures are arranged, with every maneuver worked out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sheets.core.blocks import Block, Cell, Stats, Table, Text, Tiles, Track, in_panel
from sheets.core.dice import Dice
from sheets.core.panels import Panel
from sheets.core.stat import BLANK
from sheets.core.value import Number, fact, given
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import field_now, field_text, noted_list, round_step, running_totals
from sheets.engine.scope import Scope
from sheets.systems.neg import tables
from sheets.systems.neg.armor import DAMAGE_TYPES, type_title
from sheets.systems.neg.records import NegCharacter, NegWeapon

_RUN_COLUMNS = 8
_RUN_WITHOUT_MOVEMENT = 40
_MANEUVERS = Text(
    "Maneuvers",
    [
        ("Aim", "is a move. Brace keeps it, and each turn offsets 2 of range (to 10) and 1 of autofire (to 5)."),
        (
            "Block or parry:",
            "a move. A block puts an item in the way. A weapon or shield parries the front and its side.",
        ),
        ("Dodge", "moves 5 ft and lasts to your next turn."),
        ("Dive", "is the same, up to a whole move, ends prone, and makes a blast roll to hit."),
        (
            "Charge through:",
            "opposed Str, +1 if you deal no damage. Go on 5 ft for each point you win by, up to your move.",
        ),
        ("Bull rush:", "the same, but push them back, checking each 5 ft. If they avoid you, hit first."),
        ("Position:", "only the best counts."),
        ("Haymaker", "takes the whole turn, and your Dex to Defense until the next."),
        ("Flanking", "is +2 to attack. Against the unaware, damage doubles after armor."),
    ],
)


def lay_out(character: NegCharacter, weapons: Sequence[Scope], usual_defense: Number, out: Builder) -> None:
    out.sheet.caption = " · ".join(filter(None, ["Neg", character["player"]]))
    out.headline("defense", "health", "initiative")
    out.add(Tiles("", out.pick("health", "defense", "initiative", "movement"), ["health"], large=True))
    adjustments = (f"adjustments.{key}" for key in character["adjustments"])
    out.add(Tiles("", out.pick(*adjustments, "base_offense", "size_adjustment", "psychic_attack", "psychic_defense")))
    note = f"Action rank {out['action_rank'].figure}." + (
        " Mark the seconds that you act on." if not character["seconds"] else ""
    )
    strip = Track("The ten-second round", 10, {second: ["ACT"] for second in character["seconds"]}, note)
    out.columns((1, [strip]), (1, [running_totals("Wounds", {"health": "Health", "": "Other"}, 7)]))
    armed = list(zip(character["weapons"], weapons, strict=True))
    attacks = in_panel(Panel.ATTACKS, _weapon_tables(armed))
    out.add(*attacks, _protection(character, out))
    skills: list[Sequence[Cell]] = [
        [field_text(skill, f"skills.{index}"), out[f"skills.{index}.total"]]
        for index, skill in enumerate(character["skills"])
    ]
    groups = ", ".join(f"{each['name']} {each['level']}" for each in character["weapon_groups"])
    training = Table(
        "Skills",
        ["Skill", "Total"],
        skills,
        groups and f"Weapon groups: {groups}.",
        least_rows=len(skills) + 2,
        panel=Panel.SKILLS,
    )
    abilities = noted_list("Abilities", "abilities", character["abilities"], 1)
    purse: list[Block] = [Stats("Money and XP", out.pick("money", "xp"), panel=Panel.GEAR)]
    purse += [] if out.sheet.is_blank else [field_now("Money now", "money"), field_now("XP now", "xp")]
    gear = replace(noted_list("Gear", "gear", character["gear"], 2, 8 if out.sheet.is_blank else 4), panel=Panel.GEAR)
    out.columns((1, [_defenses(out), _movement(out)]), (1, [training, abilities]), (1, [gear, *purse]))
    out.add(replace(_on_the_run(armed, usual_defense, out), panel=Panel.ATTACKS), keep_together=True)
    # On paper, the general rules are left to the reference page.
    rules: list[Block] = [
        _MANEUVERS,
        tables.TIMING,
        tables.TARGET_NUMBERS,
        tables.HIT_LOCATIONS,
        tables.CRITICAL_HITS,
        tables.CRITICAL_MISSES,
    ]
    out.add(*rules, on_paper=False)


def _qualities(weapon: NegWeapon, stats: Scope) -> str:
    qualities = [
        type_title(weapon.get("damage_type", "")),
        ("against psychic defense" if weapon.get("psychic") else ""),
        ("two-handed" if weapon["two_handed"] and not weapon["ranged"] else ""),
        ("armor piercing" if weapon["armor_piercing"] else ""),
        _spray(stats),
        f"+{weapon['precision']} precision" if "precision" in weapon else "",
        weapon["notes"],
    ]
    return ", ".join(filter(None, qualities))


def _spray(stats: Scope) -> str:
    if not (stat := stats.sheet.stats.get(f"{stats.path}.spray_attack")):
        return ""
    return f"sprays a cone at {stat.figure}"


def _weapon_tables(armed: Sequence[tuple[NegWeapon, Scope]]) -> Iterator[Table]:
    rows: list[Sequence[Cell]] = [
        [
            field_text(weapon, stats.path),
            *stats.pick("attack", "damage"),
            stats["haymaker"] if stats["haymaker_damage"].applies else "–",
            stats["parry_defense"],
            _qualities(weapon, stats),
        ]
        for weapon, stats in armed
    ]
    heads = ["Weapon", "Attack", "Damage", "Haymaker", "Parry Defense", "Qualities"]
    yield Table("Weapons", heads, rows, text_columns=(0, 5), least_rows=2)
    keys = ("aim", "snap_shot", "primary_hand", "second_hand", "third_hand", "further_hands")
    rows = [[field_text(weapon, stats.path), *(stats[f"{key}_attack"] for key in keys)] for weapon, stats in armed]
    heads = ["Attack with", "Aim or brace", "Snap shot", "Multiweapon: first", "Second", "Third", "Further"]
    yield Table("", heads, rows)


def _on_the_run(armed: Sequence[tuple[NegWeapon, Scope]], usual_defense: Number, out: Builder) -> Table:
    furthest = max(int(out.value("movement")), 5) if out["movement"].applies else _RUN_WITHOUT_MOVEMENT
    step = 5 * round_step(furthest // 5, _RUN_COLUMNS)
    runs = [given(feet, "ft moved") for feet in range(step, furthest + 1, step)]

    def row(title: str, scope: Scope, key: str, change: Callable[[Number, Number], Number]) -> Sequence[Cell]:
        stat, cells = scope[key], []
        for feet in runs:
            value = change(scope.value(key), feet)
            cells.append(
                scope.table_cell(f"run.{key}.{int(feet)}", f"{stat.label} after {int(feet)} ft", value, stat.style)
            )
        return [title, *cells]

    rows = [
        row("Your Defense", out, "defense", lambda _in_play, feet: usual_defense - (feet / 10).round_down()),
        row("Str to push", out, "push", lambda strength, feet: strength + feet / 5),
    ]
    for weapon, stats in armed:
        key = "unbraced_attack" if f"{stats.path}.unbraced_attack" in out.sheet.stats else "attack"
        rows.append(row(f"{weapon['name'] or BLANK * 3}: attack", stats, key, lambda attack, feet: attack - feet / 5))
        if stats["strength_damage"].applies:
            rows.append(
                [f"{weapon['name'] or BLANK * 3}: damage", *(_charge_damage(weapon, stats, int(feet)) for feet in runs)]
            )
    note = "Attack and Defense go by the whole move. Damage and pushing go by the part before the attack."
    return Table("Charge, or shot on the run", ["Feet moved", *(str(int(feet)) for feet in runs)], rows, note)


def _charge_damage(weapon: NegWeapon, stats: Scope, feet: int) -> Cell:
    dice = Dice.parse(weapon["damage"])
    added = tables.strength_in_a_charge(stats.value("strength_damage"), feet, dice) + stats.value("damage_bonus")
    return stats.table_cell(
        f"run.damage.{feet}", f"Damage after {feet} ft", fact(dice.plus(int(added)), f"{dice} + ", added)
    )


def _protection(character: NegCharacter, out: Builder) -> Table:
    rows: list[Sequence[Cell]] = [
        [label, *(out[f"{key}.{name}"] for name in DAMAGE_TYPES)]
        for label, key in (("Stops", "armor"), ("Against armor piercing", "pierced_armor"))
    ]
    title = f"Armor: {character['armor_name']}" if character["armor_name"] else "Armor"
    return Table(title, ["", *map(type_title, DAMAGE_TYPES)], rows)


def _defenses(out: Builder) -> Stats:
    acting = ("dodge_defense", "dodge_others_defense", "haymaker_defense", "snap_shot_defense")
    placed = ("side_on_defense", "kneeling_defense", "waist_cover_defense", "full_cover_defense", "prone_defense")
    return Stats("Defense by maneuver, cover and position", out.pick(*acting, *placed))


def _movement(out: Builder) -> Text:
    if not out["movement"].applies:
        return Text("", [])
    feet = int(out.value("movement"))
    return Text("", [("Move", f"{feet} ft in a dive, {feet // 2} side on, and {min(max(feet // 4, 5), feet)} prone.")])
