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
