"""The odds of d20 attacks, by range and fire mode."""

from collections.abc import Iterator, Mapping, Sequence
from math import prod

from sheets.core.blocks import Block, Chart
from sheets.core.dice import Dice
from sheets.core.distribution import mean_damage
from sheets.core.paths import Record, undotted, value_at
from sheets.core.sheet import Sheet
from sheets.core.typed_dice import TypedDice
from sheets.core.value import Number, given, looked_up, total
from sheets.engine.builder import Builder
from sheets.engine.inputs import whole
from sheets.engine.odds import Odds, RecordWithSheet, chart_row
from sheets.systems.d20.attacks.weapon_qualities import extra_damage_of
from sheets.systems.d20.firearms import range_and_modes
from sheets.systems.d20.firearms.own_gun import own_guns
from sheets.systems.d20.open_d20 import attack_odds


def _attack_string(
    bonuses: Sequence[int], ac: int, threat: int, multiplier: int, damage: Dice, extra: Sequence[TypedDice] = ()
) -> tuple[Number, Number]:
    """The chance that at least one attack hits, and the average damage of them all."""
    shots = [attack_odds(ac - bonus, threat) for bonus in bonuses]
    hits = [shot.hit.named(f"to hit at {bonus:+}") for shot, bonus in zip(shots, bonuses, strict=True)]
    any_hit = 1 - prod((1 - each for each in hits[1:]), start=1 - hits[0]) if len(hits) > 1 else hits[0]
    criticals = total(shot.critical for shot in shots).named("criticals") * given(multiplier - 1, "extra times")
    all_hits = total(hits).named("hits")
    mean = (all_hits + criticals) * looked_up(mean_damage(damage), f"of {damage}").named("average")
    for each in extra:
        mean += all_hits * looked_up(each.dice.average, f"of {each}").named(f"extra {each.type}".strip())
    return any_hit, mean


def _extra_damage(sheet: Sheet, path: str) -> Sequence[TypedDice]:
    """`path` is that of a weapon's entry. A gun that nobody holds has none."""
    entry = value_at(sheet.filled, undotted(path)) if f"{path}.extra_damage" in sheet.stats else {}
    return extra_damage_of(entry)


def _gun_charts(
    out: Builder, key: str, gun: Record, attacks: Sequence[int], line: Sheet, path: str, ac: int, bullets: int
) -> Iterator[Block]:
    """`line` and `path` say where the gun's threat, damage and clip are, in someone's hands or on its own."""
    own = out.campaign.derive(gun)
    rule, clip = out.house_rule("auto_fire"), int(line.number(f"{path}clip"))
    counts = {
        "auto": min(bullets, clip),
        "chain": int(own.number("bullets_per_square")) if "chain" in gun["modes"] else 0,
    }
    strings = {"single": list(attacks), "burst": list(range_and_modes.burst_of(attacks[0]))}
    for mode, count in counts.items():
        strings[mode] = list(range_and_modes.auto_fire_bonuses(min(count, 100), rule, attacks[0]))
    strings = {mode: strings[mode] for mode in gun["modes"] if strings[mode] and len(strings[mode]) <= clip}
    figures = int(line.number(f"{path}threat")), int(own.number("multiplier")), line.dice(f"{path}damage")
    penalties, extra = own.series("range_penalties"), _extra_damage(line, path.removesuffix("."))
    bands = [
        {
            mode: _attack_string([each + penalty for each in string], ac, *figures, extra)
            for mode, string in strings.items()
        }
        for penalty in penalties
    ]
    for mode, string in strings.items():
        rows = []
        for band, results in enumerate(bands):
            feet = int(line.number(f"{path}range_increment")) * (band + 1)
            is_best = len(results) > 1 and mode == max(results, key=lambda each: results[each][1].amount)
            rows.append(
                chart_row(
                    out,
                    f"{key}{mode}.{band}",
                    f"<{feet}",
                    f"{gun['name']}, {mode}, under {feet} ft",
                    *results[mode],
                    is_best,
                )
            )
        title = f"{gun['name']}: {mode}{f' ×{len(string)}' if len(string) > 1 else ''}, AC {ac}"
        yield Chart(
            title,
            ("Feet", "Any hit", "Avg"),
            rows,
            ("★ is the best mode at that range." if any(row.is_best for row in rows) else ""),
        )


def carried_weapons(out: Builder, subject: RecordWithSheet, ac: int, bullets: int) -> Iterator[Block]:
    sheet = subject.sheet
    for at, own in own_guns(subject.record["firearms"], out.campaign).items():
        path = f"firearms.{at}."
        gun = {**own.record, "modes": ["single"] if own.is_off_hand_pistol else own.record["modes"]}
        yield from _gun_charts(out, path, gun, sheet.series(f"{path}attacks"), sheet, path, ac, bullets)
    names = {f"melee_weapons.{at}": each["name"] for at, each in enumerate(sheet.filled.get("melee_weapons", ()))}
    yield from weapon_chart(out, sheet, names, f"Melee, AC {ac}", ac)


def weapon_chart(out: Builder, sheet: Sheet, names: Mapping[str, str], title: str, ac: int) -> list[Block]:
    rows = []
    for path, name in names.items():
        threat, multiplier = (int(sheet.number(f"{path}.{key}")) for key in ("threat", "multiplier"))
        damage, extra = sheet.dice(f"{path}.damage"), _extra_damage(sheet, path)
        result = _attack_string(sheet.series(f"{path}.attacks"), ac, threat, multiplier, damage, extra)
        rows.append(chart_row(out, path, name, name, *result))
    return [Chart(title, ("", "Any hit", "Avg"), rows)] if rows else []


def lone_firearm(out: Builder, subject: RecordWithSheet, ac: int, attack: int, bullets: int) -> Iterator[Block]:
    attacks = [attack + int(subject.sheet.number("attack_bonus"))]
    return _gun_charts(out, "", subject.record, attacks, subject.sheet, "", ac, bullets)


_AC = whole("Target AC", -100, 200, default=15)
_BULLETS = whole("Bullets in auto fire", 1, 100, default=5)

CARRIED_WEAPONS = Odds({"ac": _AC, "bullets": _BULLETS}, carried_weapons)
LONE_FIREARM = Odds(
    {"ac": _AC, "attack": whole("Ranged attack", -100, 200, default=5), "bullets": _BULLETS}, lone_firearm
)
