"""Every kind of record, in the order of the library's list."""

from collections.abc import Iterable

from sheets.core.errors import Refusal
from sheets.core.words import quoted, squash, suggestion
from sheets.engine.kind_facts import Habitat
from sheets.engine.kinds import Kind, catalog_of
from sheets.systems.battle import kinds as battle
from sheets.systems.bonuses import STACKING
from sheets.systems.d20 import kinds as d20
from sheets.systems.heresies import kinds as heresies
from sheets.systems.neg import kinds as neg
from sheets.systems.party import kinds as party

SYSTEMS = {"d20": "The d20 rules", "neg": "Neg", "heresies": "Heresies Without Number"}
MAIN_SYSTEM = "d20"
KINDS = {
    kind.name: kind
    for kind in (
        Kind("character", "d20", d20.character, is_person=True, is_player_character=True),
        Kind("npc", "d20", d20.npc, blanks_to_a_page=2, sides_with_the_party=False),
        Kind("neg_character", "neg", neg.character, is_player_character=True),
        Kind("heresies_character", "heresies", heresies.character, is_player_character=True),
        Kind("party", "party", party.party, is_a_party=True, lists_units=True, shows_units_in_brief=True),
        Kind("firearm", "d20", d20.firearm, blanks_to_a_page=4),
        Kind("attachment", "d20", d20.attachment, blanks_to_a_page=10),
        Kind("automotive", "d20", d20.automotive),
        Kind("tank", "d20", d20.tank),
        Kind("ship", "d20", d20.ship, goes_by_hexes=True),
        Kind("fighter", "d20", d20.fighter, blanks_to_a_page=2, goes_by_hexes=True, habitat=Habitat.EITHER),
        Kind("capital_ship", "d20", d20.capital_ship, goes_by_hexes=True, habitat=Habitat.SPACE),
        Kind("capital_weapon", "d20", d20.capital_weapon, blanks_to_a_page=8),
        Kind("fleet", "d20", d20.fleet, lists_units=True),
        Kind(
            "encounter", "battle", battle.encounter, lists_units=True, shows_units_in_brief=True, is_a_whole_battle=True
        ),
        Kind("species", "d20", d20.species, blanks_to_a_page=6),
        Kind("class", "d20", d20.character_class, blanks_to_a_page=2),
        Kind("feat", "d20", d20.feat, blanks_to_a_page=8),
        Kind("condition", "d20", d20.condition, blanks_to_a_page=8),
        Kind("item", "d20", d20.item, blanks_to_a_page=8),
        Kind("spell", "d20", d20.spell, blanks_to_a_page=8),
        Kind("battle", "battle", battle.battle, lists_units=True),
        Kind("house_rules", "d20", d20.house_rules),
    )
}
CATALOG = catalog_of(KINDS, STACKING)
DESIGN_KINDS = [name for name in KINDS if name != "battle"]
PEOPLE = {name for name, kind in KINDS.items() if kind.is_person}
PLAYER_CHARACTERS = [name for name, kind in KINDS.items() if kind.is_player_character]
PARTIES = [name for name, kind in KINDS.items() if kind.is_a_party]
CLIP_DESIGNS = ("firearm", "attachment")
"""The kinds of record that say how much another record's gun holds."""
_SPELLINGS = {squash(name): kind for name, kind in KINDS.items()}


def kind_for_a_group_of(kinds: Iterable[str]) -> Kind:
    """A fleet if one can list them all, or else an encounter."""
    ships = KINDS["fleet"].schema.referred_kinds - PEOPLE
    return KINDS["fleet" if ships.issuperset(kinds) else "encounter"]


def kind_named(text: object) -> Kind:
    if kind := _SPELLINGS.get(squash(str(text))):
        return kind
    advice = suggestion(str(text), KINDS)
    raise Refusal(f"{quoted(text)} is not a kind of record.{advice} The kinds are {', '.join(KINDS)}.")
