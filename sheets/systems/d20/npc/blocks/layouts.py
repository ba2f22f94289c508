"""The layouts of stat blocks, each as data: its labels, the sign that tells it from the others, and its habits."""

from typing import NamedTuple

from sheets.systems.d20.npc.blocks.patterns import ALIGNMENT, HOW_OFTEN, SIZE, TYPES

SECTION, TACTICS, DESCRIPTION = "Section", "Tactics", "Description"
"""These are no rows. A section's title is dropped, tactics go into the notes, and a description ends the block."""

FIGURE = r"[-+–−—]?\s?\d|[-–−—]"  # "+3", or a dash
_CHALLENGE = r"\d+(?:/\d+)?|[½¼⅓⅙⅛–—-]"  # "3" or "1/2"
_ALIGNMENTS = rf"{HOW_OFTEN}{ALIGNMENT}(?:(?:,? or |/|, ){ALIGNMENT})*(?: \(\0*\))?"  # "Usually LE or NE"
_ANY_ALIGNMENT = r"Any[\w ()\0]{0,60}?"  # "Any evil alignment"
_SCORE_AND_NEXT = r"\S{1,4}(?: \(\0*\))?[\s,;]*(?:Dex|DEX|Con)"  # After Str: "13 (+1), Dex"
_TITLE_OF_SPELLS = (  # "Cleric Spells Prepared"
    r"(?:[A-Z][a-z]+[^\S\n]){0,2}(?:(?:Spell|Psi)-[Ll]ike Abilit(?:ies|y)|Psychic Magic"
    r"|(?:Spells|Extracts|Powers|Invocations|Maneuvers) (?:Known|Prepared))"
)


class Label(NamedTuple):
    r"""In a pattern, a space stands for any gap and \0 for a letter in brackets. A label may also be in capitals."""

    row: str
    spelling: str
    before: str = ""
    """What must follow the spelling for it to be a label and not an ordinary word."""
    is_kept: bool = False
    """The label is part of what the row says."""
    value: str = ""
    """All that the row holds, where other words may follow with no label of their own."""
    needs_colon: bool = False
    """In a table, a wrapped line may start with the same words, so only a colon or a tab shows the label."""


class BlockLayout(NamedTuple):
    sign: str
    """A pattern that shows a block of this layout to be here."""
    labels: tuple[Label, ...]
    is_punctuated: bool = False
    """A label inside a line always follows a semicolon or a full stop."""
    is_described_above: bool = False
    """The paragraphs on a creature's abilities come before its block."""
    describes_defenses: bool = False
    """A block may list only "immunities", and say which in a paragraph. It may list defenses among attacks."""
    names_weapons_last: bool = False
    """An attack reads "+2 melee (1d4, claw)". A bare "+3 ranged" is then the bonus with any weapon."""
    has_gear_in_treasure: bool = False
    """The gear may be in brackets, as in "Treasure standard (club, hide armor)"."""
    gives_only_changes: bool = False
    """The block gives only what differs from the block above it."""


def _gap(most: int, without: str) -> str:
    """Up to so many letters, with none of these words among them."""
    return rf"(?:(?!\b(?:{without})\b).){{0,{most}}}?"


def _from(opening: str, most: int, without: str) -> str:
    """An opening and the gap after it. The gap ends at another such opening, or repetitive text would be slow."""
    return opening + _gap(most, f"{without}|(?={opening})")


TABLE = BlockLayout(
    sign=r"\(?\d[\d/]{0,5}\)? ?d\d|\d{1,4} \(\d",  # After Hit Dice: "2d8", "1/2 d8" or "2 (9 hp)"
    labels=(
        Label("Size/Type", "Size/Type|Size and Type|Type"),
        Label("Hit Dice", "Hit Dice|Hit Die|HD"),
        Label("Hit Points", "Hit Points|hp"),
        Label("Initiative", "Initiative|Init"),
        Label("Speed", "Speed|Spd"),
        Label("Armor Class", "Armor Class|Armour Class|AC"),
        Label(
            "Base Attack/Grapple",
            "Base Attack/Grapple|Base Atk/Grapple|BAB/Grapple|Base Atk/Grp|BAB/Grp|Base Attack/Grp",
        ),
        Label("Base Attack", "Base Attack|Base Atk|BAB"),
        Label("Grapple", "Grapple|Grp", needs_colon=True),
        Label("Attack", "Attack|Attacks|Atk"),
        Label("Full Attack", "Full Attack|Full Attacks|Full Atk"),
        Label("Space/Reach", "Space/Reach|Face/Reach"),
        Label("Special Attacks", "Special Attacks|Special Attack|SA"),
        Label("Special Qualities", "Special Qualities|Special Quality|SQ"),
        Label("Damage Reduction", "Damage Reduction|DR", needs_colon=True),
        Label("Spell Resistance", "Spell Resistance|SR", needs_colon=True),
        Label("Saves", "Saves|Saving Throws|Save|SV"),
        Label("Abilities", "Abilities|Ability Scores"),
        Label("Feats", "Feats|Feat"),
        Label("Gear", "Gear|Possessions", needs_colon=True),
        Label("Environment", "Environment|Climate/Terrain"),
        Label("Organization", "Organization|Organisation"),
        Label("Challenge Rating", "Challenge Rating|CR"),
        Label("Alignment", "Alignment|AL"),
        Label("Level Adjustment", "Level Adjustment|LA"),
        *(Label(row, row) for row in ("Skills", "Epic Feats", "Treasure", "Advancement")),
        *(
            Label(row, row, needs_colon=True)
            for row in ("Special", "Sneak Attack", "Traits", "Creature Type", "Defenses", "Breath Weapon")
        ),
    ),
)
"""The layout of the 3.5 SRD, which we also write. Each label starts a line, and creatures may stand in columns."""

_IN_RUNNING_TEXT = (
    Label("Challenge Rating", "CR|Challenge Rating", _CHALLENGE, value=rf"(?:{_CHALLENGE})(?:/MR \d+)?"),
    Label("Hit Points", "hp|Hit Points", r"\d"),
    Label("Abilities", "Str", _SCORE_AND_NEXT, is_kept=True),
    Label("Saves", "Fort|Fortitude|fort", FIGURE, is_kept=True),
    Label("Grapple", "Grp|Grap|Grapple", FIGURE),
    Label("Space", "Space|Face|FS|Fighting Space", r"[\d½]"),
    Label("Reach", "Reach", r"\d"),
    Label("Languages", "Languages|Language", r"[^(\s]"),
    Label("Gear", "Combat Gear|Other Gear|Gear|Combat Possessions|Possessions|Equipment"),
)

_FROM_DICE = r"(?:^|(?<=;\s))" + _from(r"HD\s\d[^;]{0,40};", 500, "CR")  # "HD 2d8+2; ..."
_FROM_CHALLENGE = rf"\bCR\s(?:{_CHALLENGE});(?={_gap(200, 'Init|CR')};\s+(?:HD|hp)\s\d){_gap(500, 'CR')}"
"""Such as "CR 2; ...; hp 11; ..."."""
PARAGRAPH = BlockLayout(
    sign=rf"(?:{_FROM_DICE}|{_FROM_CHALLENGE})(?<=;)\s+AC\s",
    labels=(
        *_IN_RUNNING_TEXT,
        Label("Size/Type", f"(?i:{SIZE})", is_kept=True),
        Label("Skills and Feats", "Skills and Feats"),
        *(each for each in TABLE.labels if each.row != "Breath Weapon"),
    ),
    is_punctuated=True,
)
"""The style of 3.5 adventures: "CR 2; Medium humanoid; HD 2d8+2; hp 11; ..."."""

_NOT_MODERN = "AC|Armor Class|Senses|Fort|CR"
_FROM_DICE_OR_POINTS = "|".join(_from(rf"{each}:?\s+\d", 300, _NOT_MODERN) for each in (r"(?:HD|Hit\sDice)", "hp"))
MODERN = BlockLayout(
    sign=rf"\b(?:{_FROM_DICE_OR_POINTS})\b(?:Mas:?\s|Defen[sc]e:?\s+\d)",  # "hp 17; Mas 13" or "hp 17; ...; Defense 18"
    labels=(
        Label("Armor Class", "Defense|Defence|Def", r"\d"),
        Label("Full Attack", "Full Atk|Full Attack", r"\S"),
        Label("Massive damage", "Mas|Massive Damage Threshold|Massive Damage", FIGURE),
        Label("Allegiances", "AL|Allegiances|Allegiance"),
        Label("Action points", "AP|Action Points", FIGURE),
        Label("Reputation", "Rep|Reputation", FIGURE),
        Label("Wealth", "Wealth Bonus|Wealth", FIGURE),
        Label("Occupation", "Starting Occupation|Occupation"),
        Label("Talents", r"(?:Talents?|Class Features)(?: \(\0*\))?(?=:)", is_kept=True),
        *PARAGRAPH.labels,
    ),
    is_punctuated=True,
    is_described_above=True,
    describes_defenses=True,
    names_weapons_last=True,
)
"""d20 Modern prints the same paragraph, with Defense for AC."""

_AS_ABOVE = r"(?:As|Same\sas)\s[\w\s,-]{1,60}?\bexcept(?:\sas\sfollows)?"  # "As human form except"
OTHER_FORM = MODERN._replace(
    sign=rf"(?<=:)\s+{_AS_ABOVE}:(?=[^:]{{0,200}}\b(?:Init|Spd|Defense|Grap|Atk)\s+(?:{FIGURE}))",
    labels=(
        Label(SECTION, _AS_ABOVE),
        Label("Abilities", "Str|Dex|Con|Int|Wis|Cha", FIGURE, is_kept=True),
        Label("Skills", "Adjusted Skills"),
        Label("Feats", "Adjusted Feats"),
        *MODERN.labels,
    ),
    gives_only_changes=True,
)
"""It gives only what differs from the block above: "Werebat in Bat Form: As human form except: Spd 10 ft.; ..."."""

_INITIATIVE = r"\b(?:Init|INIT|Initiative):?\s*[-+–−—]?\s?\d+"
_THEN_SENSES = rf"{_gap(60, 'Speed|Spd|AC')}\b(?:Senses|Perception)\b"  # "Init +2; Senses"
_THEN_AC = rf"{_gap(400, 'Speed|Spd|Fort|Init')}\b(?:AC|Defense):?\s*\d"
_THEN_HIT_POINTS = rf"{_gap(300, 'Speed|Spd|Fort|Init')}\b(?:hp|HP):?\s*\d"
INIT_FIRST = BlockLayout(
    sign=f"{_INITIATIVE}(?:{_THEN_SENSES}|{_THEN_AC}{_THEN_HIT_POINTS})",
    labels=(
        Label(TACTICS, "Tactics|Before Combat|During Combat|Base Statistics", is_kept=True),
        Label(DESCRIPTION, "Special Abilities", is_kept=True),
        Label("Armor Class", "AC|Armor Class|Defense", r"\d"),
        Label(SECTION, "Defenses?|Defences?|Offenses?|Offences?|Statistics|Ecology", r"[A-Z]|hp|$"),
        Label(SECTION, r"(?<=\n)(?i:defense|offense|statistics|ecology)(?=\n)"),
        Label(SECTION, "Abilities|Saves", "Str|Fort"),
        *_IN_RUNNING_TEXT,
        Label("XP", "XP", r"\d", value=r"\d[\d,]*(?: each)?"),
        Label("Alignment", f"{_ALIGNMENTS}|None|{_ANY_ALIGNMENT}", SIZE, is_kept=True),
        # The size in "a Huge animal" is no label.
        Label("Size/Type", rf"(?<!\b[Aa]\s)(?<!\b[Tt]he\s){SIZE}", rf"(?i:{TYPES})", is_kept=True),
        Label("Initiative", "Init|Initiative", FIGURE),
        Label("Senses", "Senses"),
        Label("Senses", "Perception|Listen", FIGURE, is_kept=True),
        Label("Aura", "Auras?"),
        Label("Hit Dice", "HD|Hit Dice", r"\d+d\d"),
        Label("Special Qualities", "DR|SR|[Ff]ast [Hh]ealing|[Rr]egeneration", r"\d", is_kept=True),
        Label("Special Qualities", "Damage Reduction|Spell Resistance", r"\d", is_kept=True),
        Label("Special Qualities", "SQ|Special Qualities"),
        Label("Defensive Abilities", "Defensive Abilit(?:ies|y)"),
        Label("Immune", "Immune|Immunities|Immunity"),
        Label("Resist", "Resistances?|Resist"),
        Label("Weaknesses", "Weaknesses|Weakness"),
        Label("Weaknesses", "Vulnerability|Vulnerabilities|Vulnerable", is_kept=True),
        Label("Speed", "Speed|Spd"),
        Label("Melee", "Melee"),
        Label("Ranged", "Ranged"),
        Label("Special Attacks", "Special Attacks?|Special Actions|Atk Options|Attack Options|SA"),
        Label("Special", _TITLE_OF_SPELLS, is_kept=True),
        Label("Base Attack/Grapple", "Base Atk/Grp", FIGURE),
        Label("Base Attack", r"Base Atk\.?|Base Attack(?: Bonus)?|BAB", FIGURE),
        Label("CMB", "CMB", FIGURE),
        Label("CMD", "CMD", FIGURE),
        Label("Feats", r"Feats|FEATS|(?<=\n)feats(?= [A-Z])"),
        Label("Skills", "Skills"),
        Label("Racial Modifiers", "Racial Modifiers?"),
        *(Label(row, row) for row in ("Environment", "Organization", "Treasure", "Advancement", "Spellbook")),
    ),
    has_gear_in_treasure=True,
)
"""The layout of Pathfinder and of the later 3.5 books. The labels of the two do not clash."""

RUNNING_LAYOUTS = (MODERN, OTHER_FORM, PARAGRAPH, INIT_FIRST)

USUAL_ORDER = (
    *("Hit Dice", "Initiative", "Speed", "Armor Class", "Base Attack/Grapple", "Attack", "Full Attack", "Space/Reach"),
    *("Special Attacks", "Special Qualities", "Saves", "Abilities", "Skills", "Feats"),
)
"""The order in which a table usually has its rows."""
OPENING_ROWS = ("Challenge Rating", "XP", "Size/Type")
"""These rows stand between the name and the first figures."""
CLOSING_ROWS = (
    *("Skills", "Feats", "Skills and Feats", "Epic Feats", "Racial Modifiers", "Languages", "Special Qualities"),
    *("Gear", "Talents", "Occupation", "Wealth", "Spellbook", "Environment", "Organization", "Treasure"),
    *("Advancement", "Level Adjustment", SECTION),
)
"""These rows follow the ability scores, and other lines may stand between them."""
JOINED_BY = {
    **dict.fromkeys(("Melee", "Ranged"), " or "),
    **dict.fromkeys(("Special Qualities", "Special Attacks", "Weaknesses", "Talents", "Gear"), "; "),
    "Special": "\n",
}
"""The rows that may come more than once, each with the text that joins its parts."""
