"""A player's spells tell her nothing of a foe until she has paid for them, and then she cannot take them back."""

import pytest

from tests.play.table import did
from tests.web.tapping import Phone


@pytest.fixture
def wizard(table, run):
    did(run, "set yarrow individual=yes")
    did(run, "battle start B yarrow dock-thug=2")
    return Phone(table.invite("Ann", "yarrow"))


def preview_of(phone, spell):
    phone.open("battle?id=b")
    phone.tap(spell)
    text = phone.dialog.text
    phone.dialog = None
    return text


def test_a_preview_says_what_the_spell_does_and_nothing_of_resistance(wizard, run):
    plain = preview_of(wizard, "Fireball")
    assert "5d6 fire" in plain and plain.endswith("Use it")
    for thug in ("dock-thug-1", "dock-thug-2"):
        did(run, f"battle do b {thug} under spell=spell_resistance")
    assert preview_of(wizard, "Fireball") == plain


def test_a_spell_that_was_resisted_cannot_be_taken_back(wizard, run):
    for thug in ("dock-thug-1", "dock-thug-2"):
        did(run, f"battle do b {thug} under spell=spell_resistance level=40")
    wizard.open("battle?id=b")
    assert any("shrugs it off" in line for line in wizard.tap("Fireball", "Use it")["notice"])
    assert "only the GM" in wizard.tap("Undo")["fault"]


def test_a_spell_is_told_without_its_hidden_target(wizard, run):
    did(run, "battle do b dock-thug-2 hide")
    did(run, "battle do b yarrow spend what=Fireball targets=dock-thug-1,dock-thug-2")
    assert "Yarrow casts Fireball on Dock thug 1 " in wizard.open("battle?id=b").text
    assert "thug 2" not in wizard.heard


def test_magic_weapon_lists_no_foes_weapons_and_gives_no_turncoat_away(table, run):
    did(run, "new character --name Cla")
    did(run, "guide cla build method=array best=wis class=cleric prepare=magic_weapon")
    did(run, "battle start B cla vex dock-thug")
    priest = Phone(table.invite("Cy", "cla"))

    def dialogs():
        priest.open("battle?id=b")
        priest.tap("Magic Weapon")
        for chip in [each for each in priest.dialog.all("input") if each.attributes.get("name") == "input-target"]:
            assert "fault" not in priest.press(chip, value=chip.attributes["value"])
            yield priest.dialog.text
        priest.dialog = None

    on_a_foe, on_vex, *_ = at_first = list(dialogs())
    assert "Unarmed" in on_vex and "Weapon" not in on_a_foe.replace("Magic Weapon", "")
    did(run, "battle do b vex side side=Gang secretly=yes")
    assert list(dialogs()) == at_first


@pytest.mark.parametrize("blade", ["longsword", "+1 undead bane longsword"])
def test_a_preview_tells_nothing_of_a_foes_alignment_or_type(table, run, blade):
    for line in (
        "new character --name Sela",
        "set sela classes.0.ref=paladin classes.0.level=4 abilities.cha=16 individual=yes",
        f"do sela loot item='{blade}'",
        "new npc --name Ghoul",
        "set ghoul alignment=chaotic_evil creature_type=undead",
        "new npc --name Monk",
        "set monk alignment=lawful_good",
        "battle start B sela ghoul monk",
        "battle do b sela spend what=Smite",
    ):
        did(run, line)
    phone, shown = Phone(table.invite("Ann", "sela")), set()
    for foe in ("ghoul", "monk"):
        phone.post("act?id=b&unit=sela&action=attack", asks=True, values={"target": foe})
        shown.add(phone.dialog.text)
    assert len(shown) == 1 and "Attack" in shown.pop()
    told = phone.tap("Attack in melee")["notice"]
    assert told[0].startswith("Sela attacks Monk") and "not one that Smite evil works on" in " ".join(told)
