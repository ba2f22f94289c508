from sheets.play.fight import Fight
from tests.making import record
from tests.tui.driving import entered, running


def unit(library, id):
    return Fight(library.get("battle-1"), library.campaign()).units[id]


async def test_three_rounds_between_the_sample_fleets(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("home", "red"), "enter", "enter")
        for _ in range(3):
            await tui.keys("home", "m", "enter", "f", "=20", *["down"] * 5, "space", "down", *entered(2))
            await tui.keys("end", "h", *entered(5), "e")
        assert "Round 4" in tui.screen
    assert unit(campaign, "resolute").values["front.ordnance"] == 5
    assert unit(campaign, "hornet-2").values["hit_boxes"] == 27 - 3 * 2


async def test_own_dice_are_asked_for_one_by_one_and_undo_works_after_a_restart(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("knife"), "enter", "enter", "h", "=60", "down", "down", "=2")
        assert "Next: a d8 for 6 damage in the front again, as nothing was there to hit." in tui.words.replace("│ ", "")
        await tui.keys("enter")
        assert "Too few dice" in tui.screen
        await tui.keys("=,3", "enter")
        assert "87/113t" in tui.screen
        await tui.keys("c", *entered("rear engines", 9))
    assert unit(campaign, "knife").changed_values == {
        "shields": 0,
        "front.armor": 0,
        "front.sensors": 34,
        "rear.engines": 9,
    }
    async with running(campaign) as tui:
        await tui.open("battle 1")
        await tui.keys("u", "u")
    assert unit(campaign, "knife").changed_values == {}


async def test_the_attack_key_does_not_turn_on_friends_when_the_foes_are_out(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("home", "knife"), "enter", "enter", "end", "h", *entered(9000), "home", "f")
        assert "Resolute has no foe left" in tui.toasts
        await tui.keys("enter", *entered("fire"))
        assert "Resolute: Fire" in tui.screen


async def test_a_chase_starts_at_speed_by_the_way_that_the_refusal_names(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("sedan", "dirt bike"), "enter", "enter", "m", "=50")
        assert "correct its speed" in tui.words
        await tui.keys("escape", "c", *entered("speed", 50), "down", "c", *entered("speed", 40), "e")
        assert "Chase: Sedan at 80 squares" in tui.words


async def test_a_list_of_actions_says_when_nothing_matches(campaign):
    async with running(campaign) as tui:
        await tui.keys("b", *entered("knife"), "enter", "enter", "enter", "=zzz", "down", "enter")
        assert "Nothing matches." in tui.screen


async def test_the_whole_party_is_one_pick(campaign):
    async with running(campaign) as app:
        await app.keys("b", "=party", "enter")
        assert "Deploy Night Shift" in app.screen


async def test_one_side_left_standing_leads_to_the_end_of_the_battle(campaign, run):
    run("battle start Duel vex home-guard")
    async with running(campaign, (140, 40)) as app:
        await app.open("duel")
        assert "left standing" not in app.screen
        run("battle do Duel vex hit damage=50")
        await app.until("Only one side is left standing")
        await app.keys("F", "=70")
        assert "70 XP each to Vex" in app.screen
        await app.keys("enter")
        await app.until("This battle has ended")
        await app.keys("escape", "escape", "end")
        assert "▸ Ended battles (1)" in app.screen


async def test_long_spoils_are_not_cut_short_by_the_labels_beside_them(campaign, run):
    gear = [{"name": "potions of cure light wounds", "quantity": 2}, "wand of magic missile (12 charges)"]
    campaign.save(record("npc", "smuggler", gear=gear))
    run("battle start Duel vex smuggler")
    run("battle hit Duel smuggler 50")
    async with running(campaign) as app:
        await app.open("duel")
        await app.keys("F", "down", "down", "space", "down", "down", "down")
        assert "How many: Potion" in app.screen and "Wand of Magic Missile (12 charges left)" in app.screen


async def test_an_individual_who_is_picked_twice_comes_once_as_herself(campaign):
    async with running(campaign) as app:
        await app.keys("b", "=vex", "enter", "=vex", "down", "enter", "enter", "enter")
    assert [each["individual"] for each in campaign.get("battle-1")["units"]] == ["vex"]


async def test_a_partys_play_screen_has_its_members_and_its_own_keys(campaign):
    async with running(campaign) as tui:
        await tui.keys("slash", "=night shift", "enter", "y")
        assert all(each in tui.screen for each in ("Brannoch", "52 of 52", "Purse 340", "z Rest"))
        assert "Attack" not in tui.screen
        await tui.keys("z", "enter")
    assert campaign.get("night-shift")["day"] == 4


async def test_two_guns_of_one_name_each_show_their_rounds(campaign, run):
    campaign.save(record("character", "ann", firearms=[{"firearm": "carbine"}, {"firearm": "carbine"}]))
    run("battle start duel ann")
    run("battle set duel ann firearms.0.ammo=7 firearms.1.ammo=4")
    async with running(campaign) as tui:
        await tui.open("duel")
        assert ("7/30" in tui.screen, "4/30" in tui.screen) == (True, True)
