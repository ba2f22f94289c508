"""One fight after another, from the same start."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sheets.engine.campaign import Campaign
from sheets.engine.events import Acted, RoundBegan
from sheets.engine.referee import Referee, RefereedUnit
from sheets.engine.tactics import Battery, Deed, Distance, Tactics
from sheets.engine.unit_state import UnitState
from sheets.play.simulation.fight_log import fight_log
from sheets.play.simulation.sides import Matchup
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.initiative import come_on_guard, roll_initiative
from sheets.systems.battle.turns import rank_of
from sheets.systems.battle.units import FEET_A_HEX, units_of
from sheets.systems.kinds import CATALOG, KINDS

LAST_ROUND = 100


@dataclass
class Tally:
    """Only whole numbers, so that fights add up the same in any order."""

    outcomes: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    """How often each side lost so many units."""
    downs: Counter[str] = field(default_factory=Counter)
    damage: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def runs(self) -> int:
        return self.outcomes.total()


class _SeededReferee(Referee):
    def __init__(self, seed: int, is_listening: bool) -> None:
        super().__init__()
        self.random, self.is_listening = random.Random(seed).random, is_listening

    def roll(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        return super().roll(sides, purpose, by) if self.is_listening else int(self.random() * sides) + 1

    def next_face(self, sides: int, purpose: str, by: RefereedUnit | None) -> int:
        return int(self.random() * sides) + 1


@dataclass(eq=False)
class _AimedBattery:
    battery: Battery
    worths: Sequence[float] = ()
    """Against each of the foe's designs."""
    target: "_Participant | None" = None


@dataclass(eq=False)
class _Participant:
    unit: Combatant
    tactics: Tactics
    batteries: list[_AimedBattery]
    first_state: UnitState
    squad: list["_Participant"] = field(default_factory=list)
    """Those of its side and design who are still fighting."""
    foes: Sequence[list["_Participant"]] = ()
    is_in: bool = True

    def is_down(self) -> bool:
        return self.unit.is_helpless or self.tactics.has_left()

    def drop_if_out(self) -> None:
        if self.is_in and (self.is_down() or not self._can_attack()):
            self.is_in = False
            self.squad.remove(self)

    def _can_attack(self) -> bool:
        for each in self.batteries:  # noqa: SIM110 (a generator takes twice as long, and this is asked very often)
            if not each.battery.is_spent():
                return True
        return False


def _drawn_by_weight(weights: list[float], draw: float) -> int:
    """The index on which a draw from 0 to 1 falls."""
    left = draw * sum(weights)
    for at, weight in enumerate(weights):
        left -= weight
        if left < 0:
            return at
    return weights.index(max(weights))  # Rounding has left a little over.


class Arena:
    def __init__(self, matchup: Matchup, distance: int) -> None:
        units = units_of(matchup.battle, Campaign(CATALOG, lambda _: None, lambda: matchup.house_rules))
        units.notes_attacks = False
        feet = distance * FEET_A_HEX if matchup.is_in_hexes else distance
        self.participants = [self._participant(unit, Distance(feet, feet // FEET_A_HEX)) for unit in units.values()]
        self._names = units.names
        self._squads: dict[str, dict[int, list[_Participant]]] = {"a": {}, "b": {}}
        for each in self.participants:
            each.squad = self._squads[each.unit.side].setdefault(id(each.unit.record), [])
            each.squad.append(each)
        for each in self.participants:
            each.foes = list(self._squads["b" if each.unit.side == "a" else "a"].values())
            for aimed, twin in zip(each.batteries, each.squad[0].batteries, strict=True):
                aimed.worths = twin.worths or [aimed.battery.worth(squad[0].unit) for squad in each.foes]
        self._rolls_initiative = any(each.unit.ROLLS_INITIATIVE for each in self.participants)
        self._fixed_order = self._moments({})

    @staticmethod
    def _participant(unit: Combatant, apart: Distance) -> _Participant:
        plan = KINDS[unit.sheet.kind].forecasts.tactics
        assert plan
        tactics = plan(unit, apart)
        return _Participant(unit, tactics, [_AimedBattery(each) for each in tactics.batteries], unit.state)

    def _moments(self, lots: dict[_Participant, float]) -> list[list[_Participant]]:
        """Those who act together, in order. A lot settles a tie of rolls, so that neither side always wins it."""
        ranks = {each: (rank_of(each.unit), -lots.get(each, -1)) for each in self.participants}

        def moment(slot: tuple[int, _Participant]) -> tuple[int, tuple[tuple[int, ...], float]]:
            return slot[0], ranks[slot[1]]

        slots = sorted(((second, each) for each in self.participants for second in each.unit.seconds), key=moment)
        return [[each for _, each in together] for _, together in groupby(slots, moment)]

    def _roll_initiative(self, dice: _SeededReferee) -> list[list[_Participant]]:
        lots = {}
        for each in (each for each in self.participants if each.unit.ROLLS_INITIATIVE):
            roll_initiative(each.unit, dice)
            lots[each] = dice.random()
        return self._moments(lots)

    def fight(self, seed: int, tally: Tally, is_told: bool = False) -> list[str]:
        """Gives the log, if it is told."""
        dice = _SeededReferee(seed, is_told)
        self._start_afresh()
        moments = self._roll_initiative(dice) if self._rolls_initiative else self._fixed_order
        rounds, has_acted = 0, True
        while has_acted and rounds < LAST_ROUND and len(self._standing()) == 2:
            rounds += 1
            dice.tell(RoundBegan(rounds))
            has_acted = False
            for together in moments:
                has_acted |= self._act(dice, together, rounds, tally)
            self._end_round(dice, rounds)
        standing = self._standing()
        tally.outcomes[f"{standing[0]}_wins" if len(standing) == 1 else "draws"] += 1
        tally.rounds[rounds] += 1
        down = [each.unit for each in self.participants if not each.is_in and each.is_down()]
        tally.downs.update(each.id for each in down)
        tally.losses.update((side, sum(each.side == side for each in down)) for side in "ab")
        return list(fight_log(dice.events, self._names.__getitem__)) if is_told else []

    def _start_afresh(self) -> None:
        for each in self.participants:
            each.squad.clear()
        for each in self.participants:
            each.unit.take_state(each.first_state)
            each.is_in = True
            each.squad.append(each)
            for aimed in each.batteries:
                aimed.target = None
            each.drop_if_out()

    def _standing(self) -> list[str]:
        return [side for side, squads in self._squads.items() if any(squads.values())]

    def _act(self, dice: _SeededReferee, together: Sequence[_Participant], round_number: int, tally: Tally) -> bool:
        """Gives whether anyone did anything."""
        deeds: list[tuple[_Participant, _Participant, Deed]] = []
        for each in together:
            if each.is_in:
                come_on_guard(each.unit)
                for aimed in each.batteries:
                    if not aimed.battery.is_spent() and (declared := self._declared(dice, each, aimed, round_number)):
                        deeds.append((each, *declared))
        for actor, target, deed in deeds:
            before = target.unit.strength_left
            if dice.is_listening:
                dice.tell(Acted(actor.unit.id, f"Attack on {target.unit.name}"))
            deed()
            if dealt := before - target.unit.strength_left:
                tally.damage[actor.unit.id] += dealt
            target.drop_if_out()
        return bool(deeds)

    @staticmethod
    def _declared(
        dice: _SeededReferee, actor: _Participant, aimed: _AimedBattery, round_number: int
    ) -> tuple[_Participant, Deed] | None:
        """It keeps to its target while it can attack it. A new one is drawn by how much it could deal to each."""
        if (
            (target := aimed.target)
            and target.is_in
            and (deed := aimed.battery.declare(dice, target.unit, round_number))
        ):
            return target, deed
        weights = [worth * len(squad) for worth, squad in zip(aimed.worths, actor.foes, strict=True)]
        while any(weights):
            at = _drawn_by_weight(weights, dice.random())
            aimed.target = actor.foes[at][int(dice.random() * len(actor.foes[at]))]
            if deed := aimed.battery.declare(dice, aimed.target.unit, round_number):
                return aimed.target, deed
            weights[at] = 0
        return None

    def _end_round(self, dice: _SeededReferee, round_number: int) -> None:
        if dice.is_listening:
            dice.tell(Acted("", "End the round"))
        for each in self.participants:
            if each.is_in:
                each.unit.finish_round(dice, round_number)
            each.drop_if_out()
