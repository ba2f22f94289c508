"""The odds of an NPC's attacks."""

from collections.abc import Iterator

from sheets.core.blocks import Block
from sheets.engine.builder import Builder
from sheets.engine.odds import Odds, RecordWithSheet
from sheets.systems.d20.firearms.odds import CARRIED_WEAPONS, carried_weapons, weapon_chart


def _charts(out: Builder, subject: RecordWithSheet, ac: int, bullets: int) -> Iterator[Block]:
    yield from carried_weapons(out, subject, ac, bullets)
    weapons = enumerate(subject.record["weapons"])
    names = {f"weapons.{at}": each["name"] for at, each in weapons if "damage" in each and not each["automatic"]}
    yield from weapon_chart(out, subject.sheet, names, f"Full attacks, AC {ac}", ac)


NPC_WEAPONS = Odds(CARRIED_WEAPONS.inputs, _charts)
