"""What makes a weapon, a gun or armor better than an ordinary one: its name for that, and its price."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sheets.core.errors import Refusal

MOST_ENHANCEMENT = 5
_WEAPON_PRICES, _ARMOR_PRICES = (300, 2000), (150, 1000)
"""For masterwork, and for the square of the bonus."""
_PLUS = re.compile(r"\+ *(\d{1,3})(?!\d)")
_MASTERWORK = re.compile(r"\b(masterwork|mwk|mw)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Quality:
    enhancement: int = 0
    is_masterwork: bool = False

    @property
    def is_ordinary(self) -> bool:
        return self == Quality()

    @property
    def fields(self) -> dict[str, Any]:
        """For an entry of a character's weapons, guns or armor."""
        return {} if self.is_ordinary else {"masterwork": True, "enhancement": self.enhancement}

    def naming(self, name: str) -> str:
        return name + (f" +{self.enhancement}" if self.enhancement else ", masterwork" if self.is_masterwork else "")

    def extra_price(self, arm: Mapping[str, Any]) -> int:
        """`arm` is an item or a gun. Each end of a double weapon is paid for."""
        masterwork, magic = _ARMOR_PRICES if arm.get("category") in ("armor", "shield") else _WEAPON_PRICES
        ends = 2 if "other_end" in arm else 1
        return 0 if self.is_ordinary else ends * (masterwork + magic * self.enhancement**2)

    def check(self, arm: Mapping[str, Any]) -> None:
        if self.enhancement > MOST_ENHANCEMENT:
            raise Refusal(f"There is no {arm['name']} +{self.enhancement}. The most is +{MOST_ENHANCEMENT}.")


def read_quality(text: str) -> tuple[str, Quality]:
    """Gives what is left of the text, too."""
    plus = _PLUS.search(text)
    rest, masterworks = _MASTERWORK.subn(" ", _PLUS.sub(" ", text, count=1))
    return rest.strip(" ,()"), Quality(int(plus[1]) if plus else 0, bool(masterworks))
