"""What the log tells the GM, the players and the TV."""

import msgspec
import pytest

from sheets.engine.events import Attacked, Damaged, Healed, Looks, Note, Rolled, Standing, Stands, units_in
from sheets.play.battles import PlayTable
from sheets.play.log.entries import events_in, told_to
from sheets.play.log.knowledge import Viewer
from sheets.play.log.sentences import heading_and_lines
from tests.making import record
from tests.play.table import did, set_up


@pytest.fixture
def seen_by(library, run):
    """The last entry of a battle between Ann and Mark, for the player of these units."""
    set_up(library, shooter={"feats": [{"ref": "dodge"}]})
    did(run, "battle start b ann mark")

    def seen_by(*own, hidden=()):
        table = PlayTable(library, "b", "")
        told = told_to(Viewer(own, frozenset(hidden)), table.actions(1)[0], table.fight().name_of)
        return told and [told.heading, *told.steps]

    return seen_by


def last_events(library):
    return events_in(PlayTable(library, "b", "").actions(1)[0])


def test_each_viewer_learns_a_different_part_of_one_attack(run, seen_by):
    assert did(run, "battle do b ann fire target=mark full=yes --dice 12,4,5,2").splitlines() == [
        "Round 1. Ann fires Gun at Mark · own dice",
        "  At +8/+3 against AC 15: 70%, 45% to hit.",
        "  Shot 1: 20 (12 + 8), a hit. Damage 9 (2d8: 4, 5). Mark takes 9 damage, and is at 50/59 HP.",
        "  Shot 2: 5 (2 + 3), a miss.",
        "  Ammo: 28 of 30 left.",
    ]
    assert seen_by("ann") == [
        "Ann fires Gun at Mark",
        "At +8/+3.",
        "Shot 1: 20 (12 + 8), a hit. Damage 9 (2d8: 4, 5). Mark looks hurt.",
        "Shot 2: 5 (2 + 3), a miss.",
        "Ammo: 28 of 30 left.",
    ]
    assert seen_by("mark")[1:] == ["Shot 1: a hit. Mark takes 9 damage, and is at 50/59 HP.", "Shot 2: a miss."]
    assert seen_by() == ["Ann fires Gun at Mark", "Shot 1: a hit. Mark looks hurt.", "Shot 2: a miss."]


def test_events_hold_ids_and_numbers(library, run, seen_by):
    did(run, "battle do b ann fire target=mark --dice 12,4,5")
    events = last_events(library)
    assert [(each.unit, each.target) for each in events if isinstance(each, Attacked)] == [("ann", "mark")]
    assert [(each.unit, each.amount) for each in events if isinstance(each, Damaged)] == [("mark", 9)]
    assert b"Ann" not in (stored := msgspec.json.encode(events)) and b"Mark" not in stored


def test_one_who_is_hit_by_a_hidden_foe_sees_only_the_damage_even_once_it_is_revealed(library, run, seen_by):
    did(run, "battle do b ann hide")
    assert seen_by("mark") is None
    did(run, "battle do b ann fire target=mark --dice 2")
    assert seen_by("mark") is None
    did(run, "battle do b ann fire target=mark --dice 12,4,5")
    assert seen_by("mark") == ["Mark takes 9 damage, and is at 50/59 HP"]


@pytest.mark.parametrize("action", ["switch on=dodge against=mark", "grapple target=mark --dice 19,2"])
def test_a_unit_that_is_hidden_later_is_no_longer_named_in_her_own_log(run, seen_by, action):
    did(run, f"battle do b ann {action}")
    assert "Mark" in str(seen_by("ann"))
    assert "Mark" not in str(seen_by("ann", hidden=["mark"]))


def test_a_check_is_for_its_roller_and_a_save_is_seen_to_pass_or_fail(library, run, seen_by):
    assert "Ann rolls Hide: 26 (24 + 2; the die showed 20, then 5)" in did(
        run, "battle do b ann roll stat=skills.hide --dice 20,5"
    )
    assert [each.unit for each in last_events(library) if isinstance(each, Rolled)] == ["ann"]
    assert seen_by("mark") is None
    did(run, "battle blast b damage=10 targets=ann --dice 19")
    assert seen_by("mark") == ["A blast", "Ann passes a Reflex save. Ann looks hurt."]


def test_a_note_gives_its_units_and_a_users_braces_stay_text(library, run, seen_by):
    assert "Ann is under {unit} {0.x}" in did(run, "battle do b ann buff 'name={unit} {0.x}' to=ac amount=1")
    assert units_in(Note("ann", "{foe}", others={"foe": ("mark",)})) == ["ann", "mark"]


def test_an_entry_that_was_damaged_by_hand_is_said_to_be_so(library, seen_by):
    entry = {"round": 1, "events": [{"is": "rolled", "unit": 7}]}
    assert "cannot be read" in PlayTable(library, "b", "").fight().told(entry).heading
    assert told_to(Viewer(["ann"]), entry, str) is None


def test_a_dialog_is_the_same_whether_or_not_the_foe_has_dr(library, run):
    set_up(library, others=[record("npc", "soft"), record("npc", "hard", dr=10)])
    did(run, "battle start b ann soft hard")
    fight = PlayTable(library, "b", "").fight()
    action = fight.action(fight.units["ann"], "fire")
    assert action.narrowed({"target": "soft"}).keys() == action.narrowed({"target": "hard"}).keys()


def test_only_its_own_player_learns_the_figures_of_one_who_is_healed(run, seen_by):
    did(run, "battle hit b mark 9")
    did(run, "battle do b mark heal amount=4")
    assert seen_by("mark") == ["Mark regains 4, and is at 54/59 HP"]
    assert seen_by("ann") == ["Mark looks hurt"]


def test_a_penalty_is_told_with_its_minus(run, seen_by):
    did(run, "battle do b mark buff name=Din to=skills.hide amount=-3")
    assert "Mark rolls Hide: 7 (10 - 3)" in did(run, "battle do b mark roll stat=skills.hide --dice 10")


@pytest.mark.parametrize(
    ("blow", "mend"), [("damage=63", "do b mark heal amount=20"), ("damage=60 nonlethal=yes", "wait b hours=1")]
)
def test_someone_who_has_come_round_is_not_told_as_down(run, seen_by, library, blow, mend):
    did(run, f"battle do b mark hit {blow}")
    did(run, f"battle {mend}")
    [looks] = [each.standing.looks for each in last_events(library) if isinstance(each, Healed | Stands)]
    assert looks is Looks.BADLY_HURT


def test_a_halfling_throws_a_grenade_as_well_as_a_dagger_and_aims_a_ray_no_better(run):
    for line in ("new character --name Pip", "guide pip build species=halfling class=fighter"):
        did(run, line)
    for item in ("Frag grenade", "Wand of Ray of Frost"):
        did(run, f"do pip loot item='{item}'")
    ranged = run("show pip --json").stats["ranged_attack"]
    assert f"At {ranged + 1:+}." in did(run, "do pip spend what='Frag grenade'")
    assert f"At {ranged:+}." in did(run, "do pip spend what='Wand of Ray of Frost'")


def test_the_damage_of_autofire_is_not_told_beside_a_save_that_passed(run):
    did(run, "new heresies_trooper --name Grunt")
    did(run, "battle start b grunt=3")
    told = did(run, "battle do b grunt-1 fire autofire=yes target=grunt-2 others=grunt-3 --dice 15,3,7")
    assert "and passes.\n  Damage 7" in told


def test_a_hit_from_an_unseen_ship_is_headed_by_its_damage():
    standing = Standing(Looks.HURT, is_vehicle=True, vitals="3/7")
    events = [Note("kite", "DR 1 leaves 4 boxes."), Damaged("kite", 4, standing)]
    assert heading_and_lines(events, str.title)[0] == "Kite takes 4 damage, and is at 3/7"


@pytest.mark.parametrize(
    ("weapon", "path"),
    [
        ("firearms.+.firearm=launcher", "firearms.2"),
        ("melee_weapons.+.ref=crossbow_light", "melee_weapons.0"),
        ("melee_weapons.+.ref=javelin", "melee_weapons.0"),
        ("melee_weapons.+.ref=dagger", "melee_weapons.0.thrown"),
    ],
)
def test_rapid_shot_moves_neither_the_line_nor_the_roll_of_a_weapon_that_shoots_once(campaign, run, weapon, path):
    did(run, "new launcher --name Launcher")
    did(run, "set vex feats.+.ref=rapid_shot melee_weapons=[]")
    did(run, f"set vex {weapon}")
    bonus = run("show vex --json").stats[f"{path}.attack"]
    did(run, "do vex switch on='Rapid Shot'")
    assert run("show vex --json").stats[f"{path}.attack"] == bonus
    assert f"At {bonus:+} against" in run(f"do vex fire weapon={path} ac=10 --dice 1").out


def test_rapid_shot_takes_nothing_from_a_grenade(campaign, run):
    did(run, "set vex feats.+.ref=rapid_shot")
    did(run, "do vex loot item='Frag grenade'")
    ranged = run("show vex --json").stats["ranged_attack"]
    did(run, "do vex switch on='Rapid Shot'")
    assert f"At {ranged:+}." in did(run, "do vex spend what='Frag grenade'")
