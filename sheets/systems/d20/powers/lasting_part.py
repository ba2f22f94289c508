"""What one use of an ability leaves behind: conditions, temporary hit points or death."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheets.core.sheet import Sheet
from sheets.engine.referee import Referee
from sheets.engine.state import Condition
from sheets.systems.d20.creature import conditions
from sheets.systems.d20.creature.body import CreatureBody
from sheets.systems.d20.powers import outcomes
from sheets.systems.d20.powers.amounts import ROUNDS_IN, dice_of
from sheets.systems.d20.powers.enchanted_weapon import on_one_weapon
from sheets.systems.d20.powers.usable import Usable
from sheets.systems.d20.records import Ability, GrowingAmount


def sheet_under(user: CreatureBody, lasting: Sequence[Condition]) -> Sheet:
    """A rage goes by the Constitution that it gives, so a duration reads its user's modifier as it will then be."""
    return user.view_under((*user.conditions, *(each for each in lasting if not user.holds(each.id)))).sheet


@dataclass(frozen=True)
class LastingPart:
    user: CreatureBody
    referee: Referee
    usable: Usable
    ability: Ability
    level: int
    energy: str
    weapon: str

    def apply(self, target: CreatureBody, setting: int) -> None:
        ability, referee = self.ability, self.referee
        if ability["kills"]:
            outcomes.kill(target, referee)
            return
        outcomes.remove(target, referee, ability["removes"])
        if "dispels" in ability and (opposite := target.holds(outcomes.effects_condition_id(ability["dispels"]))):
            target.end_condition(referee, opposite)
            return
        lasting = outcomes.conditions_of(self.usable, ability, target, self.level, setting, self.energy)
        if sort := ability.get("enchants"):
            lasting = [on_one_weapon(each, target, sort, self.weapon) if each.effects else each for each in lasting]
        if outcomes.hinders(ability, self.user, target):
            lasting = [outcomes.turned_against(each) if each.effects else each for each in lasting]
        stage = outcomes.stage_of(target, ability)
        rounds = self._rounds(target, lasting, (stage or ability).get("duration")) if lasting else None
        for each in lasting:
            outcomes.give(target, referee, replace(each, rounds=rounds))
        if "temporary" in ability:
            dice = dice_of(ability["temporary"], self.level, self.user.sheet)
            amount = referee.total(dice, "for temporary hit points", self.user)
            target.heal(referee, amount, temporary=True, lender=lasting[-1].id if lasting else None)

    def apply_after_a_save(self, target: CreatureBody) -> None:
        ability = self.ability
        if lesser := conditions.entry_for(target, ability.get("condition_on_save", "")):
            rounds = self._rounds(target, (), ability.get("duration_on_save") or ability.get("duration"))
            outcomes.give(target, self.referee, conditions.held_from(target, lesser, rounds=rounds))

    def feed_its_user(self, amount: int) -> None:
        """The user's condition only keeps the time. Any effects of the ability are for its target."""
        user, lender = self.user, outcomes.own_condition(self.usable)
        if rounds := self._rounds(user, (), self.ability.get("duration")):
            outcomes.give(user, self.referee, replace(lender, rounds=rounds))
        user.heal(self.referee, amount, temporary=True, lender=lender.id)

    def _rounds(self, target: CreatureBody, lasting: Sequence[Condition], duration: GrowingAmount | None) -> int | None:
        if duration is None:
            return None
        user = self.user
        sheet = sheet_under(user, lasting) if "modifier" in duration and target is user else user.sheet
        count = max(self.referee.total(dice_of(duration, self.level, sheet), "for how long it lasts", user), 1)
        return min(count * ROUNDS_IN[self.ability["duration_in"]], outcomes.MOST_ROUNDS)
