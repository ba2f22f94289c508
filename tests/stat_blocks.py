"""Invented creatures, as a browser would copy them."""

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
