"""A battle without its hidden units. A player's pages, and the words of a player's refusals, come from it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from sheets.core.clean_values import clean
from sheets.core.errors import Refusal
from sheets.core.paths import Record
from sheets.engine.action import Action
from sheets.engine.inputs import role_of
from sheets.play.battles import PlayTable
from sheets.play.fight import Fight, Played
from sheets.systems.battle.hidden_turns import turn_shown_instead
from sheets.systems.battle.sides import as_it_seems
from sheets.systems.battle.units import is_hidden
from sheets.web.access.own_dice import DieWanted


def without_hidden(fight: Fight) -> Fight:
    """Secret changes of side are left out too. It is the fight itself, if that hides nothing."""
    battle = fight.battle
    in_sight = [as_it_seems(each) for each in battle["units"] if not is_hidden(each)]
    if in_sight == battle["units"]:
        return fight
    is_turn_hidden = any(each["id"] == battle["turn"] and is_hidden(each) for each in battle["units"])
    return Fight(battle | {"units": in_sight} | (_turn_shown(fight) if is_turn_hidden else {}), fight.campaign)


def _turn_shown(fight: Fight) -> Record:
    shown = turn_shown_instead(fight.units, fight.battle)
    return {"turn": shown.unit, "second": shown.second, "round": shown.round}


def check_units_on_offer(action: Action, values: Mapping[str, Any]) -> None:
    """A dialog holds a unit's id, which the usual refusal would quote once that unit has been hidden."""
    for name, field in action.form.children.items():
        if role_of(field.schema) and values.get(name):
            try:
                clean(field, values[name])
            except Refusal:
                offered = field.item if field.type == "array" else field
                raise Refusal(f"{field.title}: that one cannot be chosen now. Use {offered.allowed}.") from None


class PlayersTable(PlayTable):
    """A move is made in the whole battle, but the reason for refusing it comes from the battle that the player sees."""

    def play(self, move: Callable[[Fight], Played]) -> Record:
        def move_discreetly(fight: Fight) -> Played:
            try:
                return move(fight)
            except Refusal:
                whole = Fight(fight.battle, fight.campaign)
                if (seen := without_hidden(whole)) is whole:
                    raise
            with suppress(DieWanted):
                move(seen)  # It saves nothing. If it is refused here too, this reason is fit for a player.
            raise Refusal("That cannot be done just now. Ask the GM.")

        return super().play(move_discreetly)
