"""How a character's figures are arranged: all that a fight needs first, then skills and gear."""

from collections.abc import Iterator, Sequence

from sheets.core.blocks import Block, Cell, FieldText, Stats, Table, Text, Tiles
from sheets.core.value import given, show
from sheets.core.words import listed
from sheets.engine.builder import Builder
from sheets.engine.pencil_tables import running_totals, with_notes
from sheets.systems.d20.abilities import ABILITIES
from sheets.systems.d20.character.build import Build
from sheets.systems.d20.character.skills import Skill, synergies_at_times
from sheets.systems.d20.character.talents_sheet import about, feat_title, feats_and_features, spell_tables
from sheets.systems.d20.compendium.wording import amount_text
from sheets.systems.d20.firearms.tables import PENETRATION
from sheets.systems.d20.firearms.wielding import Wielded, add_guns
from sheets.systems.d20.records import ArmorPiece, Character, MeleeWeapon
from sheets.systems.d20.sizes import size_title

_FIRST_AID_HEALS = "The patient regains their level in HP, +1 for each 2 over the DC."


def lay_out(
    build: Build, skills: Sequence[Skill], guns: Sequence[Wielded], paired: Sequence[str], out: Builder
) -> None:
    """`paired` has the paths of the weapons in her main hand and her off hand."""
    character = build.character
    classes = " / ".join(f"{each['name']} {each['level']}" for each in character["classes"])
    size = size_title(build.size) if build.size != (build.species["size"] if build.species else "medium") else ""
    who = " ".join(filter(None, [size, character["species"], classes])) or out.sheet.caption
    out.sheet.caption = " · ".join(filter(None, [who, character["player"]]))
    out.headline("level", "hit_points", "ac", "initiative")
    if out.sheet.is_blank:
        out.add(Table("", ["Classes and levels", "Species", "Size", "Player"], [[""] * 4]))

    out.add(
        Tiles("", out.pick("hit_points", "ac", "touch_ac", "flat_footed_ac", "initiative"), ["hit_points"], large=True)
    )
    second_row = ("fortitude", "reflex", "will", "attacks", "melee_attack", "ranged_attack", "grapple", "speed")
    out.add(Tiles("", out.pick(*second_row, "damage_threshold")))
    out.columns(
        (1, [_abilities(out)]),
        (1, [running_totals("Wounds", {"hit_points": "Hit points", "nonlethal": "Nonlethal"}, 7)]),
    )
    add_guns(guns, out)
    out.add(_weapons(character, paired, out), *spell_tables(build, out))
    fight, health = _reminders(character, guns, out)
    out.columns((1, [fight]), (1, [health]), keep_together=True)

    half = (len(skills) + 1) // 2
    by_name = sorted(skills, key=lambda skill: skill.ranks.name.casefold())
    note = f"{out['ranks_spent'].figure} ranks in all, and up to {out['max_ranks'].figure} each."
    note += " A skill shown as – needs a rank."
    at_times = (
        f"+2 synergy at times: {'; '.join(sometimes)}." if (sometimes := list(synergies_at_times(skills))) else ""
    )
    tables = _skills("Skills", by_name[:half], note), _skills("Skills, continued", by_name[half:], at_times)
    out.columns((1, [tables[0]]), (1, [tables[1]]), keep_together=True)
    out.sheet.in_brief = _in_brief(build, skills, out)
    owned, learned = list(_possessions(character, out)), list(feats_and_features(build, out))
    shorter = owned if build.gains.features else learned
    shorter += _piloting_and_space(character, out)
    out.columns((1, owned), (1, [*learned, *about(character, out)]))


def _in_brief(build: Build, skills: Sequence[Skill], out: Builder) -> list[tuple[str, str]]:
    inborn = {each["name"] for each in build.species["features"]} if build.species else set()
    lines = {
        "Skills:": [f"{each.ranks.name} {each.check.figure}" for each in skills if each.ranks.amount],
        "Feats:": [feat_title(each, out) for each in build.character["feats"]],
        "Features:": [each.name for each in build.gains.features.values() if each.name not in inborn],
        "Sneak attack:": [out["sneak_attack"].figure] * out["sneak_attack"].applies,
    }
    return [(lead, ", ".join(parts)) for lead, parts in lines.items() if parts]


def _abilities(out: Builder) -> Table:
    rows: list[Sequence[Cell]] = [
        ["Score", *(out[f"abilities.{key}"] for key in ABILITIES)],
        ["Modifier", *(out[f"modifiers.{key}"] for key in ABILITIES)],
    ]
    return Table("Abilities", ["", *(key.capitalize() for key in ABILITIES)], rows)


def _weapons(character: Character, paired: Sequence[str], out: Builder) -> Table:
    stats = out.sheet.stats

    def row(name: Cell, path: str, attacks: str = "", weapon: str = "") -> list[Cell]:
        weapon = weapon or path
        is_shot = f"{weapon}.range_increment" in stats and (
            path != weapon or character["melee_weapons"][int(path.split(".")[1])]["use"] != "melee"
        )
        reach = stats[f"{weapon}.range_increment"] if is_shot and not attacks else ""
        return [name, stats[attacks or f"{path}.attacks"], stats[f"{path}.damage"], stats[f"{weapon}.critical"], reach]

    rows = []
    for index, weapon in enumerate(character["melee_weapons"]):
        path = f"melee_weapons.{index}"
        name = with_quality(weapon) + ", off hand" * (weapon["grip"] == "off_hand")
        rows.append(row(FieldText(name, f"{path}.name"), path))
        if f"{path}.thrown.attack" in stats:
            rows.append(row("  thrown", f"{path}.thrown", weapon=path))
        if path == paired[0]:
            rows.append(row("  with two weapons", path, "two_weapons.main"))
        if paired[1] == f"{path}.other_end":
            rows.append(row("  other end", paired[1], "two_weapons.off", path))
    if out["unarmed_steps"].value.amount and all(
        each.get("ref") != "unarmed_strike" for each in character["melee_weapons"]
    ):
        rows.append(["Unarmed", out["unarmed.attacks"], out["unarmed_strike"], "20/×2", ""])
    if out["flurry"].applies:
        rows.append(["Flurry of blows", out["flurry"], out["unarmed_strike"], "20/×2", ""])
    heads = ["Weapon", "Attack", "Damage", "Critical", "Increment"][: 4 + any(each[4] != "" for each in rows)]
    return Table(
        "Weapons", heads, [each[: len(heads)] for each in rows], least_rows=1, spare_columns=[4, 3][5 - len(heads) :]
    )


def with_quality(entry: MeleeWeapon | ArmorPiece) -> str:
    return entry["name"] + (
        f" +{entry['enhancement']}" if entry["enhancement"] else ", masterwork" * entry["masterwork"]
    )


def _reminders(character: Character, guns: Sequence[Wielded], out: Builder) -> tuple[Text, Text]:
    def figure(key: str) -> str:
        return out[key].figure

    fight = [
        ("Natural 20:", "roll again and add 19, on attacks and on skills but Jump. A natural 1 misses."),
        ("Critical:", "only the die that hits can threaten, and a second hit confirms it."),
    ]
    if out["sneak_attack"].applies:
        fight.append(("Sneak attack:", f"+{figure('sneak_attack')} within 30 ft, or as far as a scope allows."))
    if guns:
        fight += [("Burst", "is three shots. Auto fire takes a full round, and the range penalty too."), PENETRATION]
    fight += [
        (
            "Grapple:",
            "beat touch AC and a Reflex save; joining is free. It acts on the defender's initiative and provokes "
            "those adjacent. Actions cost initiative, +1 a repeat.",
        ),
        ("Strafed:", f"defense {figure('strafe_defense')}, DR {figure('strafe_dr')}."),
    ]
    aid = f"{figure('first_aid')} (kit {figure('first_aid_with_kit')}, on yourself {figure('first_aid_on_self')})"
    surgeon = figure("surgery") if out["surgery"].applies else "you need a rank in Heal"
    health = [
        (
            "Hit points:",
            "0 is disabled, less is dying and -10 is dead. Equal nonlethal staggers; more knocks out.",
        ),
        ("Giving first aid:", f"{aid}. DC 25, a full round. {_FIRST_AID_HEALS}"),
        ("Doing surgery:", f"{surgeon}. DC 20 and an hour."),
        (
            "As the patient,",
            f"you regain {figure('first_aid_heals')} or more from first aid, once in 24 hours. Surgery gives "
            f"{figure('surgery_heals')} for each point over, or deals {figure('damage_threshold')} if it fails. "
            f"Long-term care (DC 15) gives {figure('night_of_care')} a night or {figure('day_of_care')} a day.",
        ),
    ]
    return Text("In a fight", fight), Text("Hurt and healing", health)


def _skills(title: str, skills: Sequence[Skill], note: str) -> Table:
    rows: list[Sequence[Cell]] = [
        [
            skill.ranks.name,
            skill.check,
            amount_text(skill.ranks.amount) if skill.ranks.amount and not skill.check.is_blank else "",
            skill.ability.capitalize(),
        ]
        for skill in skills
    ]
    return Table(title, ["Skill", "Check", "Ranks", "Ability"], rows, note, pencil_columns=[2, 3])


def _possessions(character: Character, out: Builder) -> Iterator[Block]:
    armor: list[Sequence[Cell]] = [
        [
            FieldText(with_quality(piece) + (" (not worn)" if not piece["worn"] else ""), f"armor.{index}.name"),
            out[f"armor.{index}.bonus"],
            out.sheet.stats.get(f"armor.{index}.max_dex", "–"),
            out[f"armor.{index}.check_penalty"],
        ]
        for index, piece in enumerate(character["armor"])
    ]
    yield Table("Armor", ["Armor", "AC", "Max Dex", "Penalty"], armor, least_rows=1)
    gear: list[Sequence[Cell]] = [
        [
            with_notes(item, f"gear.{index}"),
            FieldText(f"{item['quantity']:,}", f"gear.{index}.quantity"),
            show((given(item["weight"], "") * item["quantity"]).amount) if item["carried"] else "stowed",
        ]
        for index, item in enumerate(character["gear"])
    ]
    yield Table("Gear", ["Item", "Qty", "lb"], gear, least_rows=max(len(gear) + 2, 6))
    yield Stats(
        "", out.pick("money", "weight", "load", "light_load", "medium_load", "heavy_load", "check_penalty", "run_speed")
    )


def _piloting_and_space(character: Character, out: Builder) -> Iterator[Block]:
    yield Stats("Piloting", out.pick("skills.piloting", "flight_skill", "vehicle_types"))
    known = [("You can pilot:", f"{listed(character['vehicles'])}.")] if character["vehicles"] else []
    yield Text("", [*known, ("Driving", "anything takes a full round.")])
    home = "home" if out.sheet.is_blank else show(given(character["home_gravity"], "").amount)
    gravity = (
        f"-1 Dex for each whole G above {home}. Divide Strength checks "
        "by G. Past 8 G, Fortitude DC (G - 8)² or 1d10 nonlethal."
    )
    vacuum = (
        "range increments double. Listen needs contact, at -4. Unsuited: Fortitude DC 1 / density each round or die."
    )
    yield Text("In space", [("Gravity:", gravity), ("Vacuum:", vacuum)])
