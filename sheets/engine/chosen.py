"""A record that a user has named, with the campaign around it."""

from dataclasses import dataclass

from sheets.core.paths import Record
from sheets.core.sheet import Sheet
from sheets.engine.campaign import Campaign
from sheets.engine.references import references


@dataclass(frozen=True)
class Chosen:
    record: Record
    campaign: Campaign
    is_from_file: bool = False
    copies: int = 1
    """How many to deploy."""
    arrives_hidden: bool = False
    """The players are not to know of the units that are deployed."""

    def referred_to(self) -> list[Record]:
        return list(filter(None, (self.campaign.find(used) for _, used in references(self.record))))

    def sheet(self) -> Sheet:
        return self.campaign.derive(self.record)
