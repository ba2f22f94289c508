"""The people in a vehicle's seats, as its sheet needs to know them."""

from typing import NamedTuple, TypeAlias

from sheets.core.value import Number, given


class Occupant(NamedTuple):
    """It has only the figures that a seat may use, so no working leads on into the person's own sheet."""

    name: str
    figures: tuple[tuple[str, int], ...]
    """By the key of the stat, as the person now stands."""
    has_climbed_in: bool = False
    """The vehicle's record does not name this person for the place."""

    def number(self, key: str) -> Number:
        return given(dict(self.figures)[key], f"{self.name}'s {key.replace('_', ' ')}")


Crew: TypeAlias = tuple[tuple[str, Occupant], ...]
"""By place. A place is the path of the field in the vehicle's record that says who is there."""
