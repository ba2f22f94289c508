"""The special abilities that an NPC can use."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sheets.core.dice import Dice
from sheets.core.errors import Refusal
from sheets.core.sheet import Sheet
from sheets.core.words import counted
from sheets.engine.campaign import Campaign
from sheets.engine.referee import Referee
from sheets.engine.state import Condition, Pool
from sheets.systems.d20.compendium.entries import entry_of
from sheets.systems.d20.powers.usable import Cost, FromGauge, Usable
from sheets.systems.d20.records import Npc, SpecialAbility
from sheets.systems.d20.scores import modifier_on

if TYPE_CHECKING:
    from sheets.systems.battle.combatant import Combatant


@dataclass(frozen=True)
class _Recharging(Cost):
    """The ability cannot be used again for some rounds, which are rolled."""

    entry_id: str
    name: str
    rounds: Dice
    uses: Cost

    @property
    def _condition_id(self) -> str:
        return f"recharging_{self.entry_id}"[:120]

    def figure(self, unit: "Combatant") -> str:
        return "recharging" if unit.holds(self._condition_id) else self.uses.figure(unit)

    def pool(self, unit: "Combatant") -> Pool | None:
        return None if unit.holds(self._condition_id) else self.uses.pool(unit)

    def is_partly_spent(self, unit: "Combatant") -> bool:
        return bool(unit.holds(self._condition_id)) or self.uses.is_partly_spent(unit)

    def pay(self, unit: "Combatant", referee: Referee, amount: int) -> None:
        if held := unit.holds(self._condition_id):
            raise Refusal(f"{self.name} comes back in {counted(held.rounds or 1, 'round')}.")
        self.uses.pay(unit, referee, amount)

    def afterwards(self, unit: "Combatant", referee: Referee) -> None:
        rounds = max(referee.total(self.rounds, "for the rounds until it comes back", unit), 1)
        unit.add_condition(referee, Condition(self._condition_id, rounds, name=f"{self.name} recharging"))


def special_gauge(entry: SpecialAbility) -> str:
    return f"uses.{entry['id']}"


def special_name(entry: SpecialAbility, campaign: Campaign) -> str:
    spell = entry_of("spell", entry.get("spell"), campaign)
    return entry["name"] or (spell["name"] if spell else "Special ability")


def special_abilities_of(npc: Npc, sheet: Sheet, campaign: Campaign) -> Iterator[Usable]:
    """A special ability that names a spell works as that spell."""
    for each in npc["special_abilities"]:
        spell = entry_of("spell", each.get("spell"), campaign)
        name = special_name(each, campaign)
        cost = FromGauge(special_gauge(each)) if "uses" in each else Cost()
        yield Usable(
            special_gauge(each),
            name,
            _Recharging(each["id"], name, Dice.parse(each["recharge"]), cost) if "recharge" in each else cost,
            spell.get("ability") if spell else each.get("ability"),
            each["summary"] or (spell["summary"] if spell else ""),
            each.get("level", int(sheet.number("level"))),
            each.get("dc", _usual_dc(sheet, spell) if spell else None),
            spell["id"] if spell else each["id"],
            spell["name"] if spell else name,
            is_magic=True,
            meets_resistance=bool(spell and spell["meets_resistance"]),
            school=spell["school"] if spell else "",
            told="{unit} casts {what}" if spell else "{unit} uses {what}",
        )


def _usual_dc(sheet: Sheet, spell: dict[str, dict[str, int]]) -> int:
    """A spell-like ability goes by Charisma, at the spell's level for a sorcerer if it has one."""
    levels = spell["levels"]
    level = levels.get("sorcerer", levels.get("cleric", min([*levels.values(), *spell["domains"].values()], default=0)))
    return 10 + level + modifier_on(sheet, "cha")
