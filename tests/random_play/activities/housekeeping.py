"""Starting battles, making records, looking at pages and restarting the server."""

from dataclasses import replace
from functools import partial

from sheets.formats.chosen_records import choose_counted
from sheets.play.battles import PlayTable, free_battle_name, start_battle
from sheets.play.fight import Fight
from sheets.systems.kinds import KINDS
from tests.random_play.activities import edits
from tests.random_play.activities.mail import text_of_pdf


def start_a_battle(game):
    """A player's unit meets a few foes that she can fight, and perhaps anything else. Gives the battle's id."""
    chance, records = game.chance, game.now.records
    fighters = [key for key, each in records.items() if KINDS[each["kind"]].can_fight]
    party = [key for key in fighters if game.owner_of(key) and records[key]["individual"]]
    others = [key for key in fighters if not game.owner_of(key)]
    if chance.random() < 0.8:
        party = [key for key in party if records[key]["kind"] == "character"]
        foes = [key for key in others if records[key]["kind"] == "npc"]
        vehicles = [key for key in fighters if KINDS[records[key]["kind"]].is_vehicle]
        if chance.random() < 0.4:
            party += [key for key, each in records.items() if each["kind"] == "party"][:1]
        ids = [*party, *foes, *_some(chance, vehicles, chance.randint(0, 1))]
    else:
        kind = KINDS[records[chance.choice(fighters)]["kind"]]
        alike = [key for key in fighters if KINDS[records[key]["kind"]].goes_by_hexes == kind.goes_by_hexes]
        alike = [key for key in alike if KINDS[records[key]["kind"]].system == kind.system]
        ids = [*_some(chance, alike, 3), *_some(chance, party, 1)]
    return start_with(game, ids)


def start_with(game, ids):
    chance, records = game.chance, game.now.records
    designs = {key for key in ids if records[key].get("individual") is False}
    refs = [f"{key}={chance.choice([1, 1, 2])}" if key in designs else key for key in dict.fromkeys(ids)]
    name, started = free_battle_name(game.library), []
    with game.step("start a battle", game.gm, f"starts {name} with {', '.join(refs)}", records_asked_for=1):
        chosen = [replace(each, arrives_hidden=chance.random() < 0.1) for each in choose_counted(game.library, refs)]
        started.append(start_battle(game.library, name, chosen)["id"])
        game.gm.tap("on-screen", id=started[0])
    return started[0] if started else None


def _some(chance, things, most):
    return chance.sample(things, min(most, len(things)))


def reinforce(game, battle_id):
    with game.step("reinforce", game.gm, f"adds to {game.name_of(battle_id)}", subject=battle_id, history="play"):
        game.gm.tap("reinforce", id=battle_id)


def reinforce_in_two_waves(game, battle_id):
    """Some copies lie in wait, and then more of that design come in sight."""
    units, records = game.now.places[battle_id].units.values(), game.now.records
    designs = sorted({each.record_id for each in units if records.get(each.record_id, {}).get("individual") is False})
    if not designs:
        return
    design, table = game.chance.choice(designs), PlayTable(game.library, battle_id, game.gm.name)
    for is_hidden in (True, False):
        words = f"adds {design} to {game.name_of(battle_id)}{', hidden' if is_hidden else ''}"
        with game.step("reinforce", game.gm, words, subject=battle_id, history="play"):
            chosen = [replace(each, arrives_hidden=is_hidden) for each in choose_counted(game.library, [design])]
            table.play(partial(Fight.reinforce, chosen=chosen))


def keep_a_survivor(game, battle_id):
    if copies := [key for key, each in game.now.places[battle_id].units.items() if not each.is_individual]:
        unit_id = game.chance.choice(copies)
        facts = {"subject": battle_id, "history": "play", "records_asked_for": 1}
        with game.step("keep a survivor", game.gm, f"keeps {unit_id} of {game.name_of(battle_id)}", **facts):
            game.gm.tap("keep", id=battle_id, unit=unit_id)


def make_a_record(game, _record_id):
    person = game.chance.choice([game.gm, game.gm, *game.players])
    with game.step("make a record", person, "makes a record", records_asked_for=1):
        person.tap("new-record" if person is game.gm else "new-character")


def build_a_character(game, _record_id):
    """The GM first says at what level, and with how much."""
    with game.step("open the house rules", game.gm, "opens the house rules", records_asked_for=1):
        game.gm.tap("house-rules")
    rules = next(key for key, each in game.now.records.items() if each["kind"] == "house_rules")
    edits.type_into(game, game.gm, rules, "starting_level", game.chance.randint(1, 6))
    edits.type_into(game, game.gm, rules, "starting_money", game.chance.randint(0, 5000))
    person = game.chance.choice(game.players)
    with game.step("build a character", person, "builds a character", records_asked_for=1):
        person.tap("new-character")


def look(game, record_id):
    """Mostly it is a player who looks, whether or not her link reaches the record."""
    chance = game.chance
    if game.now.records[record_id]["kind"] == "battle":
        person = chance.choice([*game.players, *game.players, game.tv, game.gm])
        page, given = ("", {}) if person is game.tv else ("battle", {"whole": chance.choice(["", "yes"])})
    else:
        person = chance.choice([game.someone_for(record_id), game.owner_of(record_id) or chance.choice(game.players)])
        page = chance.choices(["sheet", "edit", "records", "pdf"], [5, 5, 1, 1])[0]
        given = {"tab": chance.choice(list(KINDS[game.now.records[record_id]["kind"]].schema.schema["x-tabs"]))}
    with game.step("look", person, f"opens the {page or 'home'} page for {game.name_of(record_id)}", subject=record_id):
        content = person.open(page, id=record_id, **given)
        if not isinstance(content, str):
            person.receive(text_of_pdf(content.data))


def restart(game, _record_id):
    with game.step("restart", game.gm, "restarts the server"):
        game.start_server()
