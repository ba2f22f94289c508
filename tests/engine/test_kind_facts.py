from sheets.systems.kinds import KINDS


def test_only_a_rule_set_keeps_its_capital_in_a_sentence():
    nouns = [KINDS[name].noun for name in ("neg_character", "heresies_character", "capital_ship", "npc")]
    assert nouns == ["Neg character", "Heresies character", "capital ship", "NPC"]
    assert KINDS["neg_character"].plural_noun == "Neg characters"
