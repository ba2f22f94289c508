from sheets.editing.workbench import Bench, guide_named
from sheets.systems.d20.compendium.domains import every_domain
from sheets.systems.d20.compendium.entries import built_in_entries, entry_of
from tests.editing.answering import answered, model_of
from tests.making import campaign_with, has, record, sheet, stats
from tests.systems.d20.character.test_usable_spells import caster


def listed(library):
    return {each["ref"]: each["prepared"] for each in library.get("ann")["spells"]}


def follow(library, name, *answers):
    answered(guide_named("character", name).run(Bench(model_of(library, "ann"))), *answers)


def test_a_new_wizard_specializes_fills_her_book_and_prepares(run, library):
    run("new character --name Ann")
    start = "guide ann build method=array best=int class=wizard specialty=evocation prohibited=illusion,necromancy"
    assert "not on offer" in run(f"{start} learn=color_spray").err
    assert "Nothing called for learn=jump" in run(f"{start} learn=shield,sleep,grease,alarm,mount,jump").err
    assert run(f"{start} learn=shield,sleep,magic_missile prepare=light,shield,shield,magic_missile").status == 0
    assert listed(library) == {"shield": 2, "sleep": 0, "magic_missile": 1, "light": 1}
    assert run("show ann --json").json[0]["problems"] == []


def test_a_level_brings_spells_and_takes_them_back(run, library):
    library.save(caster("sorcerer 3", "shield 0", "sleep 0", "grease 0"))
    assert "not on offer" in run("level-up ann learn=jump").err
    assert run("level-up ann learn=web,light").status == 0
    assert list(listed(library))[3:] == ["web", "light"]
    run("level-down ann")
    assert list(listed(library)) == ["shield", "sleep", "grease"]


def test_a_first_level_of_cleric_asks_for_domains(run, library):
    library.save(caster("fighter 1"))
    run("level-up ann class=cleric domain=sun,luck")
    assert library.get("ann")["domains"] == ["sun", "luck"]


def test_preparing_starts_from_yesterday_and_giving_up_changes_nothing(library):
    library.save(caster("cleric 1", "bless 2", domains=["fire", "sun"]))
    follow(library, "prepare", "Drop Bless", "Command", None)
    follow(library, "prepare", "Done")
    assert listed(library) == {"bless": 2}
    follow(library, "prepare", "Burning Hands", "Command", "Bless", "Doom", "Bless", "Done")
    assert listed(library) == {"burning_hands": 1, "command": 1, "doom": 1}
    assert sheet(library.get("ann")).problems == []


def test_a_script_is_told_when_no_slot_is_left(run, library):
    library.save(caster("wizard 1", "shield 2", "sleep 0"))
    assert "No level 1 slot is left for Sleep" in run("guide ann prepare prepare=sleep").err
    assert run("guide ann prepare prepare=clear prepare=sleep").status == 0
    assert listed(library) == {"shield": 0, "sleep": 1}
    assert "sheets guide ann prepare" in run("do ann rest").err


def test_two_classes_prepare_one_spell_apart(run, library):
    library.save(caster("cleric 1, druid 1"))
    run('guide ann prepare prepare=light prepare="light druid 0"')
    assert [each["cast_as"] for each in library.get("ann")["spells"]] == ["cleric", "druid"]
    assert run('do ann spend what="Light (Druid)"').status == 0
    has(run("show ann --json").stats, {"current.spell_slots.druid.0": 2, "current.spell_slots.cleric.0": 3})


def test_the_picker_offers_first_what_she_can_cast(library):
    library.save(caster("wizard 1"))
    options = model_of(library, "ann").options(("spells", 0, "ref"))
    within_reach = [each for each in options if not (each.is_out_of_reach or each.always)]
    assert options[: len(within_reach)] == within_reach
    assert [each.note[:7] for each in (within_reach[0], within_reach[-1])] == ["level 0", "level 1"]
    assert next(each.note for each in options if each.value == "web") == "needs a level 2 slot, and Wizard has none"


def test_a_typed_spell_can_be_linked(run, library):
    library.save(caster("sorcerer 6", {"name": "fireball", "level": 3, "notes": "Blue."}))
    run("guide ann link")
    has(library.get("ann")["spells"][0], {"ref": "fireball", "notes": "Blue.", "level": "<missing>"})


def test_only_a_caster_is_shown_domains_and_a_specialty(library):
    for classes, shown in (("fighter 1", []), ("cleric 1", ["domains"]), ("wizard 1", ["specialty"])):
        library.save(caster(classes))
        model = model_of(library, "ann")
        assert [each for each in ("domains", "specialty", "prohibited_schools") if model.is_shown((each,))] == shown


def test_every_spell_has_a_sound_card_with_its_levels():
    campaign = campaign_with()
    assert [
        ref for ref in built_in_entries("spell") if campaign.derive(entry_of("spell", ref, campaign)).problems
    ] == []
    has(stats(entry_of("spell", "fireball", campaign)), {"level.wizard": 3, "level.sorcerer": 3})


def test_every_domain_has_valid_features():
    for domain in every_domain().values():
        assert domain.summary
        assert sheet(record("class", features=domain.features, class_skills=list(domain.class_skills))).problems == []
