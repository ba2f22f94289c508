"""Ties are typed, and those that format 2 stored as text keep their meaning. That release made the fixture."""

import json
import shutil
from pathlib import Path

import pytest

from sheets.engine.ties import Aboard, Post, Seat
from sheets.play.fight import Fight
from sheets.systems.battle.format_2 import with_typed_ties
from sheets.systems.battle.turns import next_to_act
from sheets.systems.d20.attacks.ties import Blow, Shot
from sheets.systems.d20.creature.ties import CreatureTies, Grapple
from sheets.systems.neg.ties import Maneuver, NegTies, Stance
from tests.play.table import did

FOUGHT = Path(__file__).parents[1] / "fixtures" / "fought-v2"


def ties_at_the_docks(library):
    return {key: unit.ties for key, unit in Fight(library.get("docks"), library.campaign()).units.items()}


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_battle_of_format_2_keeps_its_ties_and_its_undo(run, library, is_imported):
    if is_imported:
        did(run, f"import '{FOUGHT / 'docks.json'}'")
    else:
        shutil.copytree(FOUGHT / "library", library.folder, dirs_exist_ok=True)
    ties = ties_at_the_docks(library)
    assert ties["vex"] == CreatureTies(
        target="dock-thug-1",
        distances={"dock-thug-1": 45},
        last_attack="fire",
        has_initiative=True,
        has_acted=True,
        last_shot=Shot("firearms.0", "auto", 45, bullets=4),
        grapple=Grapple("vex", 8, {"pin": 1}),
        dodged_foe="dock-thug-1",
    )
    driver = ties["dock-thug-3"]
    assert (driver.aboard, driver.is_hidden, driver.is_off_guard) == (Aboard("sedan", Post(Seat.DRIVER)), True, True)
    assert (ties["sedan"].manned, ties["dock-thug-1"].side) == ((Post(Seat.DRIVER),), "Guards")
    assert (ties["sera"].maneuver, ties["sera"].feet_charged) == (Maneuver.CHARGE, 20)
    assert ties["tallow"].stance is Stance.DODGE

    actions = len(library.get("docks")["log"])
    for _ in range(actions):
        did(run, "battle undo docks")
    assert not any(each.as_data() for each in ties_at_the_docks(library).values())
    for _ in range(actions):
        did(run, "battle redo docks")
    assert ties_at_the_docks(library) == ties


def test_format_2_keeps_a_redo_and_the_play_on_a_sheet(run, library):
    shutil.copytree(FOUGHT / "library", library.folder, dirs_exist_ok=True)
    did(run, "battle redo docks")
    assert "dock-thug-1" not in ties_at_the_docks(library)
    did(run, "do sera undo")
    assert run("show sera --json").stats["current.health"] == 32
    did(run, "do sera undo")
    did(run, "do sera redo")
    did(run, "do sera redo")
    assert run("show sera --json").stats["current.health"] == 27


@pytest.mark.parametrize(
    ("old", "typed"),
    [
        ({"blow": "melee_weapons.0 once"}, CreatureTies(last_blow=Blow("melee_weapons.0", is_held_back=True))),
        (
            {"weapon": "firearms.1", "mode": "full", "distance": "5"},
            CreatureTies(last_shot=Shot("firearms.1", "single", 5, is_full_attack=True)),
        ),
        ({"aboard": "car", "seat": "spare gunner"}, CreatureTies(aboard=Aboard("car", Post(Seat.GUNNER)))),
        ({"aboard": "tank", "seat": "gunner"}, CreatureTies(aboard=Aboard("tank", Post(Seat.CREW, "gunner")))),
        (
            {"ahead": "2", "delaying": "yes", "turn used": "yes", "side": ""},
            NegTies(side="", ahead=2, is_delaying=True, is_turn_used=True),
        ),
        ({"stance": "parry weapons.1"}, NegTies(stance=Stance.PARRY, parries_with="weapons.1")),
        ({"stance": "dodge spent", "charged": "0"}, NegTies(stance=Stance.SPENT_DODGE)),
    ],
)
def test_each_tie_of_format_2_gets_its_type_once(old, typed):
    unit = with_typed_ties({"state": {"ties": old}})
    assert type(typed).read(unit["state"]["ties"]) == typed
    assert unit["state"]["ties"] == typed.as_data()
    assert with_typed_ties(unit) == unit


@pytest.mark.parametrize(
    ("ties", "fault"),
    [
        ({"hidden": "yes"}, "ties: Object contains unknown field `hidden`."),
        ({"grapple": {"defender": "vex"}}, "ties: Object contains unknown field `grapple`."),
        ({"is_hidden": 1}, "ties.is_hidden: Expected `bool`, got `int`."),
        ({"stance": "crouch"}, "ties.stance: Invalid enum value 'crouch'."),
        ({"aboard": {"vehicle": "car"}}, "ties.aboard: Object missing required field `post`."),
    ],
)
def test_a_tie_that_the_rules_do_not_know_is_refused(run, library, ties, fault):
    Path("sera.json").write_text(json.dumps({"kind": "neg_character", "name": "Sera", "state": {"ties": ties}}))
    assert f"state.{fault}" in run("import sera.json").err
    assert "sera" not in library


def test_a_battle_of_format_2_says_who_is_next_before_its_first_action(run, library):
    did(run, "samples")
    did(run, "battle start docks vex ilo brannoch")
    did(run, "battle initiative docks --dice 20,10,1")
    did(run, "battle next docks")
    battle = library.get("docks")
    for unit in battle["units"]:
        unit["state"]["ties"].pop("last_turn", None)
    fight = Fight(battle, library.campaign())
    assert (battle["turn"], next_to_act(fight.units, 1, 1, "ilo").id) == ("ilo", "brannoch")
