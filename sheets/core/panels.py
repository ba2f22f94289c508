"""What a control or a block of a sheet is about. A screen keeps those of one panel together."""

from enum import Enum


class Panel(Enum):
    """They are in the order of the app's play screen."""

    CRAFT = "Craft"
    VITALS = "Vitals"
    DEFENSE = "Defense"
    ATTACKS = "Attacks"
    ROLLS = "Rolls"
    CONDITIONS = "Conditions"
    SWITCHES = "Switches"
    USES = "Uses"
    SPELLS = "Spells"
    ITEMS = "Items"

    # These list the rolls that are mostly made outside a fight.
    TRAINED_SKILLS = "Trained skills"
    ABILITY_CHECKS = "Ability checks"
    OTHER_SKILLS = "Other skills"

    # These have only blocks.
    SKILLS = "Skills"
    GEAR = "Gear"
    MEMBERS = "Members"
    JOURNAL = "Journal"
    HULL = "Hull"
    REST_OF_THE_SHEET = "Sheet"

    @property
    def title(self) -> str:
        return self.value


CHECK_PANELS = (Panel.TRAINED_SKILLS, Panel.ABILITY_CHECKS, Panel.OTHER_SKILLS)
