"""The action that heals a person, which every rule set has."""

from collections.abc import Callable, Mapping

from sheets.engine.action import Action, Shortcut, When, Who
from sheets.engine.inputs import Schema


def heal_action(
    title: str, heal: Callable[..., None], inputs: Mapping[str, Schema], is_available: Callable[[], bool]
) -> Action:
    return Action(
        "heal",
        title,
        heal,
        inputs,
        when=When.HURT,
        by=Who.PLAYER,
        rolls=True,
        shortcut=Shortcut.HEAL,
        is_available=is_available,
    )
