"""Invented creatures, as a browser would copy them, and a short way to read such text."""

from sheets.core.errors import BadEntries
from sheets.formats.texts import contents_of


def outcomes_of(text):
    return contents_of(text).blocks


def read_text(text):
    """Every block, or a refusal that names the bad ones, as an import gives."""
    contents = contents_of(text)
    if faults := contents.bundles[0].left_out:
        raise BadEntries(faults, "blocks")
    return contents.blocks


LURKER = """\
Bilge Lurker
Large Undead (Aquatic)
Hit Dice:\t4d12+3 plus 2d6 (36 hp)
Initiative:\t+7
Speed:\t20 ft. (4 squares), swim 40 ft.
Armor Class:\t19 (–1 size, +3 Dex, +4 natural, +3 studded leather), touch 12, flat-footed 16
Base Attack/Grapple:\t+3/+11
Attack:\t+1 boathook +7 melee (1d8+5/19–20/×3) or spit +5 ranged touch (1d4 acid)
Full Attack:\t+1 boathook +5/+0 melee (1d8+5/19–20/×3) and 2 claws +1 melee (1d4–1 plus rot); or spit +5 ranged \
touch (1d4 acid)
Space/Reach:\t10 ft./10 ft.
Special Attacks:\tRot, sneak attack +1d6
Special Qualities:\tDamage reduction 5/silver or magic, evasion, spell resistance 13
Saves:\tFort +1, Ref +7, Will –2
Abilities:\tStr 18, Dex 17, Con —, Int 6, Wis 8, Cha 11
Skills:\tHide +6*, Knowledge (ships) +2, Swim +12 (+16 in bilge water)
Feats:\tImproved InitiativeB, Power Attack
Environment:\tOld hulls
Challenge Rating:\t5
Level Adjustment:\t—
"""

MITES = [
    ("", "Rust Mite, Young", "Rust Mite, Old"),
    ("", "Tiny Vermin", "Small Vermin (Earth)"),
    ("Hit Dice:", "1/2 d8 (2 hp)", "3d8+3 (16 hp)"),
    ("Initiative:", "+2", "–1"),
    ("Speed:", "20 ft. (4 squares)", "Fly 30 ft. (poor) (6 squares)"),
    ("Armor Class:", "14 (+2 size, +2 Dex), touch 14, flat-footed 12", "13 (+3 natural), touch 10, flat-footed 13"),
    ("Base Attack/Grapple:", "+0/–11", "+2/—"),
    ("Attack:", "Bite +4 melee (1d3–3)", "Bite +3 melee (1d6) or dust +2 ranged (1d2 Con)"),
    ("Saves:", "Fort +2, Ref +2, Will +0", "Fort +4, Ref +0, Will +1"),
    ("Abilities:", "Str 4, Dex 15, Con 10, Int —, Wis 10, Cha 2", "Str 11, Dex 8, Con 12, Int —, Wis 12, Cha 2"),
    ("Challenge Rating:", "1/4", "1"),
]

# Invented samples in the layouts of Pathfinder, the later 3.5 books and d20 Modern.
WARDEN = """Slag Warden CR 7
XP 3,200
Slag troll fighter 2
LE Large monstrous humanoid (earth)
Init +5; Senses darkvision 60 ft., scent; Perception +9
Aura soot (10 ft., DC 14)
DEFENSE
AC 21, touch 10, flat-footed 20 (+6 armor, +1 Dex, +5 natural, –1 size)
hp 76 (8 HD; 6d10+2d10+32); regeneration 5 (acid or cold)
Fort +9, Ref +6, Will +7
Defensive Abilities evasion; DR 10/adamantine and good; Immune fire, bleed, poison; Resist acid 5, sonic 10; SR 18
Weaknesses vulnerable to cold
OFFENSE
Speed 30 ft., burrow 10 ft.
Melee +1 longsword +14/+9 (2d6+7/19–20) or 2 claws +13 (1d6+6 plus 1d6 fire), bite +13 (1d8+6)
Ranged ember +8 touch (2d6 fire)
Space 10 ft.; Reach 10 ft.
Special Attacks breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 17 for half, usable every 1d4 rounds)
Spell-Like Abilities (CL 6th)
At will—spark
3/day—heat metal (DC 13)
TACTICS
During Combat It holds the door.
Base Statistics When cold, it has AC 17; hp 60; Melee bite +9 (1d8+2); Str 14, Dex 12; Skills Climb +2.
STATISTICS
Str 22, Dex 13, Con 18, Int 8, Wis 14, Cha 10
Base Atk +8; CMB +15; CMD 26 (30 vs. trip)
Feats Blinding Speed, Improved Initiative, Skill Focus (Perception)
Skills Acrobatics +3, Perception +9, Stealth –1; Racial Modifiers +2 Stealth
Languages Giant, Terran
SQ slow burn
Combat Gear flares (3); Other Gear +1 longsword, breastplate, 1,200 gp
"""
SHADE = """Lamp Shade CR 3
Always CE Medium undead (incorporeal)
Init +2; Senses darkvision 60 ft.; Listen +6, Spot +7
Languages Common
AC 14, touch 14, flat-footed 12
(+2 Dex, +2 deflection)
hp 26 (4 HD); fast healing 2; DR 5/silver
Immune undead traits
Resist cold 10; SR 14
Fort +1, Ref +3, Will +5
Speed fly 40 ft. (8 squares)
Melee chill +4 (1d6) and
wisp –1 (1d4) or
Melee wick +3 (1d8)
Base Atk +2; Grp —
Atk Options gutter
Abilities Str —, Dex 14, Con —, Int 9, Wis 12, Cha 15
SQ +2 turn resistance
Feats Alertness, Dodge
Skills Hide +9, Listen +6, Spot +7
Possessions brass lamp
"""
LOOKOUT = (
    "Dock Lookout (Fast Ordinary 2/Tough Ordinary 1): CR 2; Medium-size human; HD 2d8+2 plus 1d10+1; hp 17; Mas 13; "
    "Init +2; Spd 30 ft.; Defense 18, touch 17, flat-footed 16 (+2 Dex, +5 class, +1 leather jacket); BAB +1; Grap +2; "
    "Atk +2 melee (1d4+1/19–20, knife) or +3 ranged (2d8, 12 gauge shotgun); FS 5 ft. by 5 ft.; Reach 5 ft.; "
    "SQ fire resistance 5, SR 11, damage reduction 5/+1; AL the Union, chaos, evil; SV Fort +2, Ref +4, Will +1; AP 0; "
    "Rep +0; Str 12, Dex 15, Con 13, Int 10, Wis 12, Cha 8.\n"
    "Occupation: Criminal (class skills: Hide).\n"
    "Skills: Hide +6, Read/Write English, Speak English, Spot +4.\n"
    "Feats: Personal Firearms Proficiency, Point Blank Shot, Power Attack.\n"
    "Possessions: Leather jacket, 12 gauge shotgun, 20 shells, knife, various personal possessions.\n"
)
