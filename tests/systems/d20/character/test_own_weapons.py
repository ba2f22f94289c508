"""What a weapon's own effects, the off hand and linked feats do to the lines of attack."""

from tests.making import has, record, stats


def test_a_weapons_effects_on_attacks_and_damage_are_its_own_and_the_rest_are_its_holders():
    effects = [{"to": "attack_rolls", "amount": 2}, {"to": "damage_rolls", "amount": 3}, {"to": "ac", "amount": 1}]
    edge = record("item", "edge", category="weapon", damage="1d8", effects=effects)
    weapons = [{"ref": "edge"}, {"ref": "longsword"}]
    fighter = record("character", classes=[{"ref": "fighter", "level": 4}], melee_weapons=weapons)
    expected = {"melee_weapons.0.attack": 6, "melee_weapons.0.damage": "1d8+3", "ac": 11, "grapple": 4}
    has(stats(fighter, edge), expected | {"melee_weapons.1.attack": 4, "melee_weapons.1.damage": "1d8"})


def test_a_weapons_own_sheet_gives_its_extra_damage(run, library):
    library.save(record("item", "brand", category="weapon", damage="1d8", extra_damage="1d6 fire"))
    assert "1d8 ×2, plus 1d6 fire," in run("show brand").out


def test_a_flurry_with_a_weapon_in_the_off_hand_has_no_penalty_for_it_and_all_of_strength():
    weapons = [{"ref": "kama"}, {"ref": "sai", "grip": "off_hand"}]
    monk = record("character", classes=[{"ref": "monk", "level": 4}], abilities={"str": 14}, melee_weapons=weapons)
    flurry = {"melee_weapons.1.flurry.attacks": [3, 3], "melee_weapons.1.flurry.damage": "1d4+2"}
    has(stats(monk), flurry | {"melee_weapons.1.attack": -3, "melee_weapons.1.damage": "1d4+1"})


def test_a_pistol_with_one_round_fires_once_in_a_pair():
    guns = [{"firearm": "one"}, {"firearm": "service-pistol", "grip": "off_hand"}]
    fighter = record("character", classes=[{"ref": "fighter", "level": 11}], firearms=guns)
    has(stats(fighter, record("firearm", "one", type="pistol", clip=1)), {"two_weapons.main": [7]})


def test_linking_a_typed_feat_finds_its_choice_from_where_its_bonus_was_put(run, library):
    sword = {"ref": "longsword", "bonuses": [{"to": "attack", "amount": 1, "source": "Weapon Focus"}]}
    bonuses = [{"to": "skills.hide", "amount": 3, "source": "Skill Focus"}]
    typed = {"feats": ["Weapon Focus", "Skill Focus"], "melee_weapons": [sword], "bonuses": bonuses}
    library.save(record("character", classes=[{"ref": "fighter", "level": 4}], **typed))
    run("guide it link")
    assert [each["choice"] for each in library.get("it")["feats"]] == ["longsword", "hide"]
    has(run("show it --json").stats, {"melee_weapons.0.attack": 5, "skills.hide": 3})
