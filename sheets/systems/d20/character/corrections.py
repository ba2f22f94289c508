"""The rules that format 1 had wrong or lacked. Each can be held back, to tell a user why a number of hers moved."""

from sheets.engine.builder import Builder

SYNERGY = "five ranks give synergy bonuses"
SLOWING = "a load lowers speed"
JUMPING = "speed moves Jump"
TWO_WEAPONS = "an off-hand weapon takes the two-weapon penalty"
SHIELD_FINESSE = "a shield's check penalty applies to finesse"
ENHANCEMENT = "touch AC leaves out an enhancement bonus"
CORRECTIONS = (SYNERGY, SLOWING, JUMPING, TWO_WEAPONS, SHIELD_FINESSE, ENHANCEMENT)


def is_corrected(correction: str, out: Builder) -> bool:
    return correction not in out.campaign.corrections_left_out
