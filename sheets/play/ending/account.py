"""The few sentences that a party's journal has of a battle. Players read them, so they tell of no hidden unit."""

from collections import Counter
from collections.abc import Iterable
from textwrap import shorten

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.play.ending.aftermath import Aftermath
from sheets.play.ending.settlement import Settlement
from sheets.play.ending.spoils import names_of
from sheets.systems.battle.combatant import Combatant

_MOST_LISTED = 5
_MOST_LETTERS = 1000


def account_of(battle: Record, aftermath: Aftermath, settled: Settlement) -> str:
    own, foes = aftermath.members_here(settled.party), aftermath.foes_in_sight(settled.party)
    unbeaten = [each for each in foes if not (each.is_defenseless or each.stands_empty or each in settled.captured)]
    lists = {
        "Defeated: {}.": _names(each for each in foes if each.is_defenseless),
        "Still standing: {}.": _names(each for each in unbeaten if not each.ties.is_removed),
        "Got away: {}.": _names(each for each in unbeaten if each.ties.is_removed),
        "Lost: {}.": _names(each for each in own if each.is_out),
        f"{settled.xp_each:,} XP each to {{}}.": _names(settled.sharers if settled.xp_each else ()),
        "{} can now gain a level.": _names(settled.due_a_level),
        "Taken: {}.": listed(names_of([each for each in settled.taken if not each.is_hidden]), most=_MOST_LISTED),
        "Captured: {}.": _names(settled.captured),
    }
    opening = f"{battle['name']} ended in round {battle['round']:,}."
    account = " ".join([opening, *(sentence.format(names) for sentence, names in lists.items() if names)])
    return shorten(account, _MOST_LETTERS, placeholder="…")


def _names(units: Iterable[Combatant]) -> str:
    """Copies of one design are counted."""
    in_sight = (each for each in units if not each.ties.is_hidden)
    counts = Counter(each.name if each.is_individual else each.group or each.name for each in in_sight)
    return listed((name if count == 1 else f"{name} ×{count}" for name, count in counts.items()), most=_MOST_LISTED)
