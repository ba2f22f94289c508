"""What the card for several copies of a design says."""

from sheets.core.blocks import Text


def test_a_casters_card_lists_what_is_prepared_with_each_save(campaign, run):
    campaign.save({**campaign.require("yarrow"), "id": "mage", "individual": False})
    assert run("battle start B mage=2").status == 0
    [card] = campaign.campaign().derive(campaign.require("b")).enclosures()
    lines = dict(line for block in card.blocks if isinstance(block, Text) for line in block.paragraphs)
    # 10 + 3 for Intelligence + the spell's level, and 1 more for Spell Focus (evocation).
    assert lines["Wizard level 3 (3 a day):"] == "Fireball ×2 (DC 17), Haste"
    assert "Web" not in lines["Wizard level 2 (4 a day):"]  # It is only in the spellbook.
