import random
import re
import textwrap
from itertools import zip_longest
from pathlib import Path

import pytest

from sheets.core.clean_values import new_record
from sheets.core.errors import Refusal
from sheets.engine.chosen import Chosen
from sheets.formats.file_format import WriteRequest
from sheets.formats.known_formats import TEXT
from sheets.formats.short_text import short_text
from sheets.library.lookup import choose_all
from sheets.systems.kinds import KINDS
from tests.stat_blocks import LURKER, MITES, read_text


def figures(record):
    return {key: value for key, value in record.items() if key not in ("notes", "id")}


def read(text):
    return [figures(each.record) for each in read_text(text)]


def with_row(label, text):
    return re.sub(rf"(?m)^{label}:.*", lambda _: f"{label}:\t{text}", LURKER)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line.replace("\t", " "), width) for line in text.splitlines())


def test_a_block_becomes_an_npc():
    [(npc, doubts)] = read_text(LURKER)
    expected = {
        "name": "Bilge Lurker",
        "size": "large",
        "type": "Undead (Aquatic)",
        "hit_points": 36,
        "level": 6,
        "ac": 19,
        "touch_ac": 12,
        "flat_footed_ac": 16,
        "armor": 3,
        "fortitude": 1,
        "reflex": 7,
        "will": -2,
        "initiative": 7 - 3 - 1,
        "speed": 20,
        "other_speeds": "swim 40 ft.",
        "base_attack": 3,
        "grapple": 11,
        "dr": 5,
        "dr_overcome_by": ["silver", "magic"],
        "creature_type": "undead",
        "subtypes": ["aquatic"],
        "spell_resistance": 13,
        "sneak_attack": "1d6",
        "traits": ["evasion", "no_vitals"],
        "feats": "Improved Initiative, Power Attack",
        "challenge": "5",
        "abilities": {"str": 18, "dex": 17, "int": 6, "wis": 8, "cha": 11},
    }
    assert {key: npc[key] for key in expected} == expected
    keys = ("name", "attack", "full", "damage", "threat", "multiplier", "routine", "touch", "effect")
    assert [tuple(each[key] for key in keys) for each in npc["weapons"]] == [
        ("+1 boathook", 7, [5, 0], "1d8+5", 19, 3, 1, False, ""),
        ("Spit", 5, [], "1d4", 20, 2, 0, True, ""),
        ("Claws", 1, [1, 1], "1d4-1", 20, 2, 1, False, "rot"),
    ]
    assert npc["skills"][2] == {"name": "Swim", "bonus": 12, "notes": "+16 in bilge water", "id": "Swim"}
    assert "Environment: Old hulls" in npc["notes"]
    assert doubts == []


COPIES = {
    "spaces": LURKER.replace("\t", " "),
    "no colons": LURKER.replace(":\t", " "),
    "a cell to a line": LURKER.replace("\t", "\n"),
    "from a terminal": LURKER.replace("Hide", "\x1b[1;31mHide\x1b[0m"),
    "returns": LURKER.replace("\n", "\r"),
    "other dashes": LURKER.replace("–", "\u2212").replace(" ", "\xa0"),
    "a misspelled label": LURKER.replace("Qualities", "Qualitiies"),
    "a lost line break": LURKER.replace("\nAttack:\t", " Attack:").replace("\nSaves", " Saves"),
    "a mark for a space": LURKER.replace("Int 6", "Int_6"),
    "a bracket too many": LURKER.replace("×3) or", "×3)) or").replace("acid)\nFull", "acid))\nFull"),
    "hyphenated": re.sub(r"(reduc|resis|Knowl|foot|sneak at|7 me)(?=[a-z])", "\\1-\n", LURKER),
    "soft hyphens": LURKER.replace("reduction", "reduc\xad\ntion"),
    "wrapped labels": re.sub(r"(?m)^(Hit|Armor|Full|Special|Challenge) ", "\\1\n", LURKER),
    "a label wrapped beside its cell": LURKER.replace("Grapple:\t+3/+11", "    +3/+11\nGrapple:"),
    "one line": " ".join(LURKER.split()),
    "a page's number": LURKER.replace("Lurker\n", "Lurker\n112\n"),
    "a labelled type": LURKER.replace("Large Undead", "Size/Type:\tLarge Undead"),
    "bold labels": "## " + re.sub(r"(?m)^(.*:)\t", r"**\1** ", LURKER).replace("\n", "\n\n"),
    "a Markdown table": re.sub(r"(?m)^(.*:)\t(.*)", r"| **\1** | \2 |", LURKER),
}


@pytest.mark.parametrize("copy", COPIES)
def test_every_way_of_copying_reads_the_same(copy):
    assert read(COPIES[copy]) == read(LURKER)


def test_lines_may_wrap_at_any_width():
    for width in range(28, 100, 3):
        assert read(wrapped(LURKER * 2, width)) == read(LURKER) * 2, width


def aligned(row):
    lines = zip_longest(*(textwrap.wrap(cell, 26) for cell in row), fillvalue="")
    return "\n".join("".join(cell.ljust(30) for cell in line) for line in lines)


@pytest.mark.parametrize("join", ["\t".join, " ".join, aligned, lambda row: f"| {' | '.join(row)} |"])
def test_creatures_in_columns(join):
    alone = [read("\n".join(f"{row[0]} {row[at]}" for row in MITES))[0] for at in (1, 2)]
    assert read("\n".join(map(join, MITES))) == alone
    assert [(each["name"], each["hit_points"], each["initiative"], each["speed"]) for each in alone] == [
        ("Rust Mite, Young", 2, 0, 20),
        ("Rust Mite, Old", 16, 1, 0),
    ]


def test_a_table_in_html_takes_its_name_from_the_heading():
    rows = "".join(f"<tr><th>{label}</th><td><i>{cell}</i><sup>1</sup></td></tr>" for label, cell, _ in MITES[1:])
    [npc] = read(f"## Mite\n\n<table>{rows}</table>")
    assert (npc["name"], npc["size"], npc["will"]) == ("Mite", "tiny", 0)


def test_a_row_that_cannot_be_divided_goes_to_no_column():
    for npc, doubts in read_text("\n".join(map(" ".join, [*MITES, ("Feats:", "Iron Will", "Run, Dodge")]))):
        assert npc["feats"] == ""
        assert "Iron Will Run, Dodge" in doubts[0]


def test_the_one_paragraph_style():
    text = (
        "Capt. Orrin: Male human Ftr2; CR 2; Medium humanoid; HD 2d10+2; hp 17; Init +1; Spd 20 ft.; AC 16, touch 11, "
        "flat-footed 15; Base Atk +2; Grp +4; Atk +5 melee (1d8+2/19–20, cutlass) or +3 ranged (1d4, sling); AL LN; "
        "SV Fort +4, Ref +1, Will +2; Str 15, Dex 12, Con 13, Int 10, Wis 14, Cha 8.\n"
        "Skills and Feats: Climb +4, Swim +2; Dodge, Cleave.\nPossessions: A spyglass."
    )
    first, second = read_text(wrapped(f"{text}\n{text}", 70))
    npc = first.record
    assert figures(npc) == figures(second.record)
    keys = ("name", "hit_points", "ac", "grapple", "will", "initiative", "feats")
    assert [npc[key] for key in keys] == ["Capt. Orrin", 17, 16, 4, 2, 2, "Dodge, Cleave"]
    assert [(each["name"], each["attack"]) for each in npc["weapons"]] == [("Cutlass", 5), ("Sling", 3)]
    assert [each["name"] for each in npc["gear"]] == ["A spyglass"]


@pytest.mark.parametrize(
    ("label", "text", "key", "value", "named"),
    [
        ("Armor Class", "15, touch 12, flat-footed 13, or 21, touch 10, flat-footed 21", "touch_ac", 12, "or 21"),
        ("Armor Class", "15", "touch_ac", 15, "no touch AC"),
        ("Saves", "Fort +1 (+5 against Will 3), Ref +2, Will +4", "will", 4, "+5 against"),
        ("Challenge Rating", "5\n112", "challenge", "5 112", "two figures"),
        ("Base Attack/Grapple", "+1/–9 (+3 when latched)", "grapple", -9, "when latched"),
        ("Skills", "Hide lots", "skills", [], "Hide lots"),
        ("Speed", "9 m", "speed", 0, "9 m"),
        ("Special Qualities", "Spell resistance 11 + level", "spell_resistance", 0, "11 + level"),
    ],
)
def test_what_is_not_counted_is_named_and_kept(label, text, key, value, named):
    [(npc, doubts)] = read_text(with_row(label, text))
    assert npc[key] == value
    assert named in " ".join(doubts)
    assert named in npc["notes"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Full Attack:", "Attack:", "two Attack lines"),
        ("Space/Reach:", "Speed:", "Speed: 10 ft."),
        ("acid)\nFull", "acid\nFull", "open bracket"),
    ],
)
def test_a_slip_in_the_layout_is_named_and_changes_no_figure(old, new, named):
    [(npc, doubts)] = read_text(LURKER.replace(old, new))
    assert [figures(npc)] == read(LURKER)
    assert named in " ".join(" ".join(doubts).split())


def test_a_block_without_saves_takes_none_from_the_next():
    with pytest.raises(Refusal, match="Saves"):
        read_text(LURKER[: LURKER.index("Saves")] + LURKER[LURKER.index("Initiative") :])


@pytest.mark.parametrize(
    ("single", "full", "expected", "named"),
    [
        ("Oar +4 melee", "2 oars +4 melee (1d6)", [("1d6", 2, [4, 4], "")], "no damage"),
        ("Oar +4 melee", "Oar +1 melee (1d6)", [(None, 2, [], ""), ("1d6", 2, [], "")], ""),
        ("Oar +4 melee (1d6/x3)", "Oar +4/–1 melee (1d6/3)", [("1d6", 3, [4, -1], "")], "no multiplier"),
        ("Oar +4 melee (1d6/x3)", "Oar +4 melee (1d6/x4)", [("1d6", 3, [], ""), ("1d6", 4, [], "")], ""),
        ("Oar +4 melee (1d6/3 plus rot)", "—", [("1d6", 2, [], "rot")], "1d6/3"),
        ("Oar +4 melee (1d6)", "Huge oar +4/–1 melee (1d6)", [("1d6", 2, [4, -1], "")], ""),
        ("Oar +4 melee (1d6)", "Oar +4 melee (1d6 plus rot)", [("1d6", 2, [], "")], "rot"),
        ("Oar +4 melee (1d6)", "2 oars +4/–1 melee (1d6)", [("1d6", 2, [4, -1, 4, -1], "")], ""),
        ("Oar +4 melee (1d6)", "2 oars +4/+2 melee (1d6)", [("1d6", 2, [4, 2], "")], ""),
        ("Oar +4 melee (1d6+4/x3)", "2 oars +2 melee (1d6+4/x3, 1d6+2/x3)", [("1d6+4", 3, [2, 2], "")], "1d6+2"),
        ("Oar +4 (1d6) melee", "2 oars +4 (1d6) melee", [("1d6", 2, [4, 4], "")], ""),
        ("Oar +4 melee (1 d6+1)", "—", [("1d6+1", 2, [], "")], ""),
        ("Oar +4 melee (damage 1d6/20/x3)", "—", [("1d6", 3, [], "")], ""),
        ("Oar +4 melee (1d6+l)", "—", [(None, 2, [], "1d6+l")], "could not be read"),
        ("Oar +4 melee (ld6)", "—", [(None, 2, [], "ld6")], "could not be read"),
        ("Oar +4 melee (1d4 ability damage)", "—", [(None, 2, [], "1d4 ability damage")], ""),
        ("Oar +1 4 melee (1d6)", "—", [], "no attack bonus"),
        ("Oar +9, +4 melee (1d6)", "—", [("1d6", 2, [], "")], "ends in a figure"),
        ("Oar +4 melee or +2 ranged (1d6/x3)", "—", [("1d6", 3, [], "")] * 2, "used for both"),
        ("—", "Oar +4 melee (1d6) & 2 fins +1 melee (1)", [("1d6", 2, [], ""), ("1", 2, [1, 1], "")], ""),
        ("1d3 barbs +4 melee (1d6)", "—", [("1d6", 2, [], "")], "1d3 barbs"),
    ],
)
def test_the_two_attack_lines_are_read_together(single, full, expected, named):
    [(npc, doubts)] = read_text(re.sub(r"\nAttack:.*\n.*", f"\nAttack: {single}\nFull Attack: {full}", LURKER))
    assert [(e.get("damage"), e["multiplier"], e["full"], e["effect"]) for e in npc["weapons"]] == expected
    assert named in " ".join(doubts) if named else not doubts


def test_a_swarm_hits_without_a_roll_and_a_drain_deals_no_damage(library):
    text = with_row("Attack", "Swarm (2d6 plus itch) or chill +3 melee touch (1d4 Str)").replace("Ref +7", "Ref —")
    [(npc, doubts)] = read_text(re.sub("Full Attack.*\n", "", text))
    assert [(e["name"], e["automatic"], e.get("damage"), e["effect"]) for e in npc["weapons"]] == [
        ("Swarm", True, "2d6", "itch"),
        ("Chill", False, None, "1d4 Str"),
    ]
    assert (npc["lacks_saves"], doubts) == (["reflex"], [])
    for name in ("Swarm", "Aura"):
        npc["weapons"][0] |= {"name": name, "id": name, "natural": name == "Swarm"}
        assert read(short_text(Chosen(npc | {"id": "it"}, library.campaign()))) == [figures(npc)]


@pytest.mark.parametrize("hit", ["1d6 (19-20/x3)", "1d6 19-20x3", "1d6, crit 19–20/×3"])
def test_a_critical_as_people_write_it(hit):
    weapon = read(with_row("Attack", f"Oar +4 melee ({hit})"))[0]["weapons"][0]
    assert [weapon[key] for key in ("damage", "threat", "multiplier", "effect")] == ["1d6", 19, 3, ""]


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Base Attack/Grapple", "+6/+1/+9", {"base_attack": 6, "grapple": 9}),
        ("Base Attack/Grapple", "+6/+1", {"base_attack": 6, "grapple": 1}),
        ("Base Attack/Grapple", "+11/+6/+1", {"base_attack": 11, "grapple": None}),
        ("Hit Dice", "70d10+1,400 (1,785 hp)", {"level": 70, "hit_points": 1785}),
        ("Speed", "Fly 60 ft. (good), land 25 ft.", {"speed": 25, "other_speeds": "Fly 60 ft. (good)"}),
        ("Special Qualities", "DR10/magic, SR18", {"dr": 10, "spell_resistance": 18}),
        ("Saves", "+5 Fort +3 Ref +1 Will", {"fortitude": 5, "reflex": 3, "will": 1}),
        ("Abilities", "18 Str 17 Dex — Con — Int 8 Wis — Cha", {"abilities": {"str": 18, "dex": 17, "wis": 8}}),
        ("Feats", "Run\nEpic Feats: Epic Speed", {"feats": "Run, Epic Speed"}),
    ],
)
def test_other_ways_to_write_a_line(label, text, expected):
    [(npc, doubts)] = read_text(with_row(label, text))
    assert ({key: npc.get(key) for key in expected}, doubts) == (expected, [])


@pytest.mark.parametrize(
    "join", [aligned, lambda row: f"{row[0]} " + "\n".join(textwrap.fill(cell, 26) for cell in row[1:])]
)
def test_names_and_types_may_wrap_in_their_columns(join):
    names = ("Elder Rust Mite, 12th-Level Barbarian", "Young Rust Mite")
    rows = [("", *names), ("", "Gargantuan Monstrous Humanoid", "Small Vermin (Earth, Extraplanar)"), *MITES[2:]]
    rows[2] = ("Hit Dice:", "14d8+19 plus 12d12+16 (179 hp)", "3d8+3 (16 hp)")
    assert [(e["name"], e["size"], e["hit_points"]) for e in read("\n".join(map(join, rows)))] == [
        (names[0], "gargantuan", 179),
        (names[1], "small", 16),
    ]


def test_a_creature_that_is_not_found_as_a_block_is_named():
    [(_, doubts)] = read_text(f"{LURKER}\nDeckhand\nSenses Spot +2\nFort +3, Ref +1, Will +0\n")
    assert "another creature" in doubts[0]


def test_whole_blocks_side_by_side_are_refused():
    with pytest.raises(Refusal, match="one column at a time"):
        read_text("\n".join(f"{line}\t{line}" for line in LURKER.splitlines()))


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Hit Dice", "4d12"),
        ("Hit Dice", "4d12 (26 or 30 hp)"),
        ("Hit Dice", "4d12 (1.200 hp)"),
        ("Hit Dice", "4d12 (1 200 hp)"),
        ("Armor Class", "1 9, touch 12"),
        ("Saves", "Fort +1 2, Ref +1, Will +2"),
        ("Armor Class", "varies"),
        ("Armor Class", "1O, touch 9"),
        ("Saves", "Fort +1, Will +2"),
    ],
)
def test_a_missing_or_doubtful_essential_is_refused(label, text):
    with pytest.raises(Refusal, match=f'"Bilge Lurker": {label}'):
        read_text(with_row(label, text))


def test_prose_is_kept_and_changes_no_figure():
    text = f"{LURKER}\nIt smells.\n\nSkills: Hide +30 in the dark.\nHit Dice: Raise them all to d12s.\n\n"
    first, second = read_text(text + LURKER.replace("Bilge Lurker", "Speed Demon"))
    assert figures(first.record) == read(LURKER)[0] == figures(second.record) | {"name": "Bilge Lurker"}
    assert "Hide +30" in first.record["notes"]
    assert "It smells" in first.doubts[0]


def test_damaged_text_is_read_or_refused():
    chance = random.Random(1)
    for _ in range(300):
        letters = list(chance.choice([LURKER, "\n".join(map("\t".join, MITES))]))
        for _ in range(chance.randint(1, 8)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.choice([0, 1, 12])] = chance.choice(["", *"\n\t()/+-—:;,*|09d²İ", " or "])
        try:
            assert read_text("".join(letters))
        except Refusal:
            continue


def random_npc(chance):
    def bonus():
        return chance.randint(-9, 30)

    weapons = [
        {"name": name, "attack": bonus(), "damage": f"{chance.randint(1, 9)}d6{bonus():+}", "ranged": bonus() < 5}
        | {"threat": chance.randint(17, 20), "multiplier": chance.randint(2, 4), "nonlethal": bonus() < 0}
        | {"full": chance.choice([[], [bonus()] * 3, [31, 26]]), "effect": chance.choice(["", "1d6 Str", "rot"])}
        | {"extra_damage": chance.choice(["", "1d6 fire", "2d6, 1 cold"]), "damage_types": ["slashing"]}
        | {"material": chance.choice(["", "cold_iron"]), "magic": bonus() < 5, "natural": bonus() < 5}
        for name in chance.sample(["Bite", "9 mm pistol", "Ball and chain", "+2 axe", "Bow (+1 Str)"], bonus() % 4)
    ]
    keys = ("ac", "touch_ac", "flat_footed_ac", "fortitude", "reflex", "will", "initiative", "base_attack", "grapple")
    scores = {key: chance.randint(1, 30) for key in chance.sample(["str", "dex", "con", "int", "wis", "cha"], 5)}
    name = chance.choice(["Zoë", "Attack Dog", "Large Animal", "[b]Rex[/b]"])
    special = chance.choice(["", "Saves: Fort +99\nDamage reduction 9/magic"])
    defenses = {
        "creature_type": chance.choice(["humanoid", "magical_beast"]),
        "subtypes": chance.sample(["fire", "evil"], bonus() % 3),
        "immune_to": chance.choice([[], ["cold", "mind", "death", "energy_drain", "mental_ability_damage"]]),
        "resistances": chance.choice([{}, {"acid": 5, "sonic": 20}]),
        "vulnerable_to": chance.choice([[], ["cold", "fire"]]),
        **chance.choice([{}, {"regeneration": 5, "regeneration_beaten_by": ["fire", "silver"], "turn_resistance": 2}]),
        **chance.choice([{}, {"dr": 5, "dr_overcome_by": ["good", "silver"], "dr_needs_all": True, "more_dr": [{}]}]),
    }
    gear = chance.choice([[], [{"name": "Flare", "quantity": 3}, "Rope (50 ft.)"]])
    typed = {key: bonus() for key in keys} | defenses | {"gear": gear}
    return new_record("npc", name=name, weapons=weapons, abilities=scores, special=special, **typed)


def test_an_npc_reads_back_to_the_same_figures(library):
    chance = random.Random(2)
    for npc in [read_text(LURKER)[0].record, *(random_npc(chance) for _ in range(60))]:
        text = short_text(Chosen(npc | {"id": "it"}, library.campaign()))
        assert read(text) == [figures(npc)], text


def test_a_file_reads_back_and_has_no_secrets(library):
    npc = read_text(LURKER)[0].record | {"id": "it", "secret_notes": "traitor", "tags": ["finale"], "notes": "mine"}
    data = TEXT.write(library, WriteRequest([Chosen(npc, library.campaign())] * 2)).data
    assert not re.search(rb"traitor|finale|mine", data)
    assert [each["initiative"] for each in TEXT.read(data, Path("x")).bundles[0].records] == [3, 3]


def test_markup_in_a_name_stays_text_in_markdown(library):
    npc = new_record("npc", name="*Rex* <b>```</b> | _x_") | {"id": "it"}
    data = TEXT.write(library, WriteRequest([Chosen(npc, library.campaign())])).data
    assert data.startswith(b"````\n")
    assert TEXT.read(data, Path("x")).bundles[0].records[0]["name"] == npc["name"]


def test_every_sample_fits_in_a_chat_message(campaign):
    for each in choose_all(campaign, print, KINDS):
        record = each.record | {"notes": "qqq", "secret_notes": "qqq", "tags": ["qqq"]}
        text = short_text(Chosen(record, each.campaign))
        assert text.startswith(record["name"])
        assert len(text) < 2000
        assert "qqq" not in text


def test_the_text_command(campaign, run):
    text = run("text vex dock-thug").out
    assert "Marksman: Attacks +8, Damage 2d8" in text
    assert "Hit Dice: 2 (14 hp)" in text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_importing_a_file(run, encoding):
    Path("block.txt").write_text(f"{LURKER}Smell: Awful", encoding=encoding)
    assert "Smell: Awful" in run("import block.txt").err
    assert run("show bilge-lurker --json").stats["will"] == -2


def test_a_bad_block_adds_nothing_and_a_huge_file_is_refused(run):
    Path("two.md").write_text(LURKER + with_row("Saves", "good"), encoding="utf-8")
    Path("huge.txt").write_text("a" * 3_000_000)
    assert 'Creature 2, "Bilge Lurker": Saves: "good"' in run("import two.md").err
    assert "limit of 2 MB" in run("import huge.txt").err
    assert run("list --json").json == []


def test_a_heading_with_no_prose_under_it_stays_out_of_the_notes():
    [alone] = read_text(LURKER)
    assert read_text(f"# Session 4\n\n## Monsters\n\n{LURKER}\n\n## Guns\n\n## Next week\n") == [alone]
    [described] = read_text(f"{LURKER}\n\n## Tactics\n\nIt waits.\n\n## Guns\n")
    assert described.record["notes"].endswith("Tactics\n\nIt waits.")


def test_the_example_in_the_docs_reads():
    page = (Path(__file__).parents[2] / "docs" / "stat-blocks.md").read_text(encoding="utf-8")
    [(npc, doubts)] = read_text(page.split("```")[1].removeprefix("text"))
    assert (npc["initiative"], doubts) == (1, [])


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ("Bite +4 melee (1d6+1+poison)", [("1d6+1", "poison", False)]),
        ("Rifle +5 ranged (2d8) or pistol, automatic (+4 ranged, 2d6)", [("2d8", "", False)]),
    ],
)
def test_an_attack_that_is_written_loosely(attack, expected):
    lines = [each for each in LURKER.splitlines() if "Attack:" not in each]
    found = read_text("\n".join([*lines[:7], f"Attack: {attack}", *lines[7:]]))[0].record["weapons"]
    assert [(each.get("damage"), each["effect"], each["automatic"]) for each in found] == expected
