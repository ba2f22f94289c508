"""What is in play, at a glance: a character, a party or a battle. Each is made of only what the visitor may read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.engine.events import Standing
from sheets.systems.battle.current_sheet import states_of
from sheets.systems.battle.units import alone, is_removed
from sheets.systems.kinds import KINDS
from sheets.systems.party.members import listed_members
from sheets.web.access.visitor import Visitor
from sheets.web.watcher import BattleCard


class RecordGlance(NamedTuple):
    id: str
    name: str
    caption: str
    figures: Sequence[tuple[str, str]] = ()
    """Each label, with its figure."""
    standing: Standing | None = None
    """It is None for a design, which has no state."""
    vitals: str = ""
    states: Sequence[str] = ()


class PartyGlance(NamedTuple):
    party: RecordGlance
    members: list[RecordGlance]


class BattleGlance(NamedTuple):
    id: str
    name: str
    progress: str
    is_own_turn: bool


def record_glances(record_ids: Iterable[str], campaign: Campaign) -> list[RecordGlance]:
    return [_glance(record, campaign) for record in filter(None, map(campaign.find, record_ids))]


def _glance(record: Record, campaign: Campaign) -> RecordGlance:
    kind = KINDS[record["kind"]]
    glance = RecordGlance(record["id"], record["name"], kind.title)
    with suppress(Refusal):  # Its own page says what is wrong with it.
        unit = alone(record, campaign)[record["id"]] if kind.can_fight and record.get("individual") else None
        sheet = unit.sheet if unit else campaign.sheet_of(record)
        in_the_bar = {unit.gauges[key].stat for key in unit.VITALS if key in unit.gauges} if unit else set()
        figures = [(each.label, each.figure) for each in sheet.headline if each.applies and each.key not in in_the_bar]
        glance = glance._replace(caption=sheet.caption or kind.title, figures=figures)
        if unit:
            glance = glance._replace(standing=unit.standing, vitals=unit.vitals, states=states_of(unit))
    return glance


def party_glance(party: Record, campaign: Campaign, shows_members: bool) -> PartyGlance:
    members = listed_members(party, campaign).values() if shows_members else ()
    return PartyGlance(_glance(party, campaign), [_glance(each, campaign) for each in members])


def battle_glance(card: BattleCard, visitor: Visitor) -> BattleGlance:
    with suppress(Refusal):  # Its own page says what is wrong with it.
        fight = visitor.fight(visitor.table(card.id))
        battle = fight.battle
        progress = [f"Round {battle['round']}", counted(sum(not is_removed(each) for each in battle["units"]), "unit")]
        if battle["turn"]:
            progress.append(f"{fight.name_of(battle['turn'])}’s turn")
        is_own_turn = visitor.link.role == "player" and battle["turn"] in visitor.own_units(battle)
        return BattleGlance(card.id, card.name, " · ".join(progress), is_own_turn)
    return BattleGlance(card.id, card.name, "", is_own_turn=False)
