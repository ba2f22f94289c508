"""What the whole table does, and what changes a unit's place at it."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from sheets.core.errors import Refusal
from sheets.core.numbers import as_exact
from sheets.core.paths import Record
from sheets.core.schemas import schema_of
from sheets.core.value import show
from sheets.engine.action import Action, When, Who
from sheets.engine.events import Audience, Note
from sheets.engine.inputs import (
    amount_input,
    choice,
    flag,
    kept,
    like,
    rare,
    several_units,
    text,
    whole,
)
from sheets.engine.kind_facts import Habitat, KindFacts
from sheets.engine.referee import Referee
from sheets.systems.battle.combatant import MOST_DAMAGE, Combatant
from sheets.systems.battle.group import Group
from sheets.systems.battle.posts import boarding_actions
from sheets.systems.battle.roster import Roster
from sheets.systems.battle.sides import number_once_revealed
from sheets.systems.battle.turns import Turns
from sheets.systems.battle.units import SURROUNDINGS

TABLE_FIELDS = ("round", "turn", "second", *SURROUNDINGS, "ended")
"""The fields of a battle that play changes."""
_INITIATIVE = {
    "all": flag("Everyone", "Roll again for those who have a count too."),
    "group": flag("One roll a group", "Copies of one design share a roll."),
}
_BLAST_TYPES = ("bludgeoning", "piercing", "slashing", "acid", "cold", "electricity", "fire", "sonic", "force")
_HOURS = {"hours": whole("Hours", 1, 100_000, example=24)}


class Upkeep:
    def __init__(self, battle: Record, units: Roster[Combatant], absent: Collection[str] = ()) -> None:
        self.fields = {name: battle[name] for name in TABLE_FIELDS}
        self._absent = [unit for unit in battle["units"] if unit["id"] in absent]
        self.turns = Turns(self.fields, units, {each["id"]: each["state"] for each in self._absent})
        self.given_up: list[str] = []
        """The absent units that the action has taken off the table."""
        self._battle, self._units = battle, units

    def put_back(self) -> None:
        self.given_up = []
        self.fields |= {name: self._battle[name] for name in TABLE_FIELDS}

    def actions(self) -> Sequence[Action]:
        fields = schema_of("battle").children
        surroundings = {
            name: like(fields[name], fields[name].title, fields[name].description) | {"default": self._battle[name]}
            for name in SURROUNDINGS
        }
        blast = {
            "damage": kept(amount_input("Damage", MOST_DAMAGE, "It is rolled once for all.", example="4d6")),
            "dc": kept(whole("Reflex DC", 0, 1000, about="A save halves it. At 0 there is none.", default=15)),
            "squares": rare(whole("Squares", 1, 100_000, about="How many of a vehicle's it covers.", default=1)),
            "type": rare(choice("Type", _BLAST_TYPES, "Energy meets resistance. Anything else meets DR.")),
            "targets": several_units("Caught in it", self._units.names),
        }
        remove_absent = Action(
            "remove-absent", "Remove those who are out of play", self._give_up, when=When.RUNNING_THE_TABLE, rolls=True
        )
        roll = self.turns.roll_initiative
        return [
            *self._passing_time(Who.GM),
            Action(
                "next",
                "Pass the turn",
                self.turns.pass_turn,
                when=When.RUNNING_THE_TABLE,
                by=Who.PLAYER,
                rolls=True,
                passes_the_turn=True,
            ),
            Action(
                "initiative",
                "Roll initiative",
                roll,
                _INITIATIVE,
                when=When.RUNNING_THE_TABLE,
                rolls=True,
                usual=lambda _: {"group": True},
            ),
            Action(
                "conditions", "Set gravity and air", self._set_surroundings, surroundings, when=When.RUNNING_THE_TABLE
            ),
            Action("blast", "A blast", self._blast, blast, when=When.RUNNING_THE_TABLE, rolls=True),
            Action(
                "rest",
                "Everyone rests for a night",
                self._rest,
                when=When.BETWEEN_FIGHTS,
                rolls=any(unit.peril for unit in self.turns.in_order),
                takes_hours=True,
            ),
            *([remove_absent] if self._absent else []),
        ]

    def _give_up(self, referee: Referee) -> None:
        self.given_up = [each["id"] for each in self._absent]
        for each in self._absent:
            referee.tell(Note(each["id"], "{unit} leaves the table.", Audience.EVERYONE))
        if self.fields["turn"] in self.given_up:
            self.turns.pass_turn(referee)

    def _passing_time(self, by: Who) -> list[Action]:
        return [
            Action("end-round", "End the round", self.turns.end_round, when=When.RUNNING_THE_TABLE, by=by, rolls=True),
            Action(
                "wait",
                "Let hours pass",
                self._wait,
                _HOURS,
                when=When.BETWEEN_FIGHTS,
                by=by,
                rolls=True,
                takes_hours=True,
            ),
        ]

    def actions_for(self, unit: Combatant) -> Sequence[Action]:
        if isinstance(unit, Group):
            return []
        if not self._units.is_battle:
            return self._passing_time(Who.PLAYER)
        side = {
            "side": text("Side", "Any name. Those on one side are offered last as targets."),
            "secretly": flag("In secret", "The players and the TV still see it on its old side."),
        }
        actions = [
            Action(
                "delay",
                "Delay",
                partial(self.turns.delay, unit=unit),
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                rolls=True,
                passes_the_turn=True,
                is_available=lambda: unit.id == self.fields["turn"],
            ),
            Action(
                "step-in",
                "Stop delaying, and act now",
                partial(self.turns.step_in, unit=unit),
                when=When.IN_A_TURN,
                by=Who.PLAYER,
                is_available=lambda: unit.ties.is_delaying,
            ),
            Action(
                "side",
                "Change sides",
                partial(_change_side, unit),
                side,
                when=When.RUNNING_THE_TABLE,
                usual=lambda _: {"side": unit.side},
            ),
            _hide_or_reveal(unit),
            Action(
                "remove",
                "Take off the table",
                partial(self.turns.remove, unit=unit),
                when=When.RUNNING_THE_TABLE,
                rolls=True,
            ),
        ]
        return [*actions, *boarding_actions(unit)]

    def _set_surroundings(self, referee: Referee, gravity: float, air: float) -> None:
        self.fields |= {"gravity": gravity, "air": air}
        shown_gravity, shown_air = (show(as_exact(each)) for each in (gravity, air))
        referee.announce(None, "Gravity is {gravity} G, and air {air}.", gravity=shown_gravity, air=shown_air)

    def _wait(self, referee: Referee, hours: int) -> None:
        referee.announce(None, "An hour passes." if hours == 1 else "{hours:,} hours pass.", hours=hours)
        for unit in self.turns.in_order:
            unit.pass_hours(referee, hours)

    def _rest(self, referee: Referee) -> None:
        referee.announce(None, "A night passes.")
        for unit in self.turns.in_order:
            if not unit.is_out:
                unit.rest(referee)

    def _blast(
        self, referee: Referee, damage: int, dc: int, squares: int, type: str | None, targets: Sequence[str]
    ) -> None:
        if not targets:
            raise Refusal("Say who is caught in it.")
        for unit in map(self._units.__getitem__, targets):
            unit.take_blast(referee, damage, dc, squares, type or "")


def _hide_or_reveal(unit: Combatant) -> Action:
    if unit.ties.is_hidden:
        return Action("reveal", "Reveal to the players", partial(_set_hidden, unit, False), when=When.RUNNING_THE_TABLE)
    return Action("hide", "Hide from the players", partial(_set_hidden, unit, True), when=When.RUNNING_THE_TABLE)


def _set_hidden(unit: Combatant, is_hidden: bool, referee: Referee) -> None:
    side_number = None if is_hidden else number_once_revealed(unit.own_side_in_sight, unit.table.as_stored)
    unit.ties = replace(unit.ties, is_hidden=is_hidden, side_revealed_as=side_number)
    if is_hidden:
        referee.confide(unit, "{unit} is hidden from the players.")
    else:
        referee.confide(unit, "{unit} is revealed to the players.")


def _change_side(unit: Combatant, referee: Referee, side: str | None, secretly: bool) -> None:
    """A vehicle is on its driver's side, so the driver changes with it."""
    for each in filter(None, [unit, unit.driver]):
        if not secretly:
            each.ties = replace(each.ties, seeming_side=None, side_revealed_as=None)
        elif each.ties.seeming_side is None:
            each.ties = replace(each.ties, seeming_side=each.own_side)
        each.ties = replace(each.ties, side=side or "")
    referee.confide(unit, "{unit} is on the side of {side}." if side else "{unit} is on no side.", side=side or "")
    if secretly:
        referee.confide(unit, "The players do not know.", joins=True)


def usual_surroundings(kinds: Iterable[KindFacts]) -> dict[str, float]:
    """A battle is in space if some of its units must be, and all of them can be."""
    habitats = {kind.habitat for kind in kinds}
    return {"gravity": 0, "air": 0} if Habitat.SPACE in habitats and Habitat.PLANET not in habitats else {}
