"""Each rule set on one page, for the middle of the table."""

from importlib import import_module

from sheets.core.sheet import Sheet
from sheets.rules.builder import Builder, Campaign
from sheets.rules.kinds import SYSTEMS


def reference_sheet(system: str, campaign: Campaign) -> Sheet:
    out = Builder(Sheet(system, "reference", SYSTEMS[system], "Table reference"), campaign)
    import_module(f"sheets.rules.{system}.reference").lay_out(out)
    return out.sheet
