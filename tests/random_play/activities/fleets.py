"""A fleet that is one of a kind: its battles, and the repairs and edits between them."""

from tests.random_play.activities import actions, edits, housekeeping, ways_back

refit = actions.named("refit a fleet", "heal", "repair", "resupply", "replace", "name")


def a_remembering_fleet(game):
    """Gives its id."""
    fleets = [key for key, each in game.now.records.items() if each["kind"] == "fleet"]
    if not fleets:
        return None
    fleet = game.chance.choice([key for key in fleets if game.now.records[key]["individual"]] or fleets)
    if not game.now.records[fleet]["individual"]:
        with game.step("make a fleet remember", game.gm, f"makes {game.name_of(fleet)} one of a kind", subject=fleet):
            game.library.update(fleet, lambda record: record | {"individual": True})
    return fleet


def make_a_design_sturdier(game, fleet):
    designs = [game.now.records.get(line.get("design")) for line in game.now.records[fleet]["units"]]
    if fighters := [each for each in designs if each and each["kind"] == "fighter"]:
        fighter = game.chance.choice(fighters)
        edits.type_into(game, game.gm, fighter["id"], "hit_boxes", fighter["hit_boxes"] + 5)


def in_its_battle(activity):
    """The activity takes place in a battle that has the fleet's craft, which is started if there is none."""

    def do(game, fleet):
        battles = [
            key
            for key, battle in game.now.battles.items()
            if not battle["ended"] and any(each.get("craft", {}).get("fleet") == fleet for each in battle["units"])
        ]
        if battle := game.chance.choice(battles) if battles else housekeeping.start_with(game, [fleet]):
            activity(game, battle)

    return do


wound_a_craft = in_its_battle(actions.wound)
fire_from_a_craft = in_its_battle(actions.fire)
undo_in_its_battle = in_its_battle(ways_back.undo)
