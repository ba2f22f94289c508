"""Each rule set on one page, for the middle of the table."""

from sheets.core.sheet import Sheet
from sheets.engine.builder import Builder
from sheets.engine.campaign import Campaign
from sheets.systems.kinds import SYSTEMS


def reference_sheet(system: str, campaign: Campaign) -> Sheet:
    from sheets.systems.d20 import reference as d20
    from sheets.systems.heresies import reference as heresies
    from sheets.systems.neg import reference as neg

    out = Builder(Sheet(system, "reference", SYSTEMS[system], "Table reference"), campaign)
    {"d20": d20.lay_out, "neg": neg.lay_out, "heresies": heresies.lay_out}[system](out)
    return out.sheet
