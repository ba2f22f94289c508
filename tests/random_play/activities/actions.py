"""Play, on a record's own sheet or in a battle. Actions and their inputs are read off their declarations."""

import re
from contextlib import contextmanager
from typing import NamedTuple

from sheets.core.panels import Panel
from sheets.engine.questions import Write
from sheets.play.fight import Fight
from sheets.systems.battle.combatant import Combatant
from sheets.systems.battle.current_sheet import sheet_in_play
from sheets.systems.battle.panels import panels_of
from sheets.systems.kinds import KINDS
from tests.random_play.answers import answer_for, taking
from tests.random_play.person import Person
from tests.random_play.step import SIZING_UP, TURNING_COAT, Deed
from tests.random_play.values import any_value


class Seat(NamedTuple):
    """A person, with the fight and the unit as that person's page has them."""

    person: Person
    place: str
    fight: Fight | None = None
    unit: Combatant | None = None

    @property
    def actions(self):
        return self.person.visit.visitor.actions(self.fight, self.unit)


def any_action(game, place):
    if seat := _seat(game, place):
        _fill_in(game, "any action", seat, game.chance.choice(seat.actions))


def table_action(game, place):
    seat = Seat(game.gm, place, _fight_for(game.gm, place))
    _fill_in(game, "table action", seat, game.chance.choice(seat.actions))


def named(activity, *names, by_gm=False, among=lambda _unit: True):
    """An activity that is one of these actions, by any unit that has it."""

    def do(game, place):
        for _ in range(3):
            seat = _seat(game, place, by_gm, among)
            if actions := [each for each in (seat.actions if seat else ()) if each.name in names]:
                _fill_in(game, activity, seat, game.chance.choice(actions))
                return

    return do


wound = named("wound", "hit")
rest = named("rest", "rest", "heal", "reload", "repair", "resupply")
repair = named("repair", "heal", "resupply", among=lambda unit: unit.is_vehicle)
loot = named("loot", "loot", "xp")
board = named("board", "board", "alight")
grapple = named("grapple", "grapple", "auction", "grapple-act")
_hide_or_reveal = named("hide", "hide", "reveal", by_gm=True)


def bring_round(game, place):
    """A blow leaves a d20 creature dying, and it is then healed."""
    seat = _seat(game, place, by_gm=True, among=lambda unit: unit.can_act and "stable" in unit.gauges)
    if seat and "stable" in seat.unit.gauges:
        blow = {"damage": max(seat.unit.strength_left, 0) + 2}
        _act(game, "wound", seat, Deed("hit", seat.unit.id, blow), asks=False)
        _act(game, "bring round", seat, Deed("heal", seat.unit.id, {"amount": 10}), asks=False)


def fill_in_and_wound(game, place):
    """The GM gives a Neg or Heresies character health by hand, as for one whose sheet has none, and deals a blow."""
    keys = {"health", "guts"}
    seat = _seat(game, place, by_gm=True, among=lambda unit: keys & unit.gauges.keys())
    for key in keys & seat.unit.gauges.keys() if seat else ():
        _correct(game, "correct a value", seat, key)
        _act(game, "wound", seat, Deed("hit", seat.unit.id, {"damage": 9}), asks=False)


def wound_a_member(game, party):
    if members := [each for each in game.now.records[party]["members"] if each in game.now.records]:
        wound(game, game.chance.choice(members))


_TREASURE = (
    "Potion of Cure Light Wounds",
    "Wand of Magic Missile",
    "Scroll of Bless",
    "Boots of Speed",
    "Frag grenade",
    "Cloak of Resistance +2",
    "+1 flaming burst longsword",
)


def hand_over(game, place):
    """Mostly one thing or a little money, since a careless pick of both is nearly always refused."""
    seat, chance = _seat(game, place, among=lambda unit: unit.is_individual and not unit.is_vehicle), game.chance
    name = chance.choice(["give", "give", "give", "take", "take", "sell", "drop"])
    if not (action := next((each for each in (seat.actions if seat else ()) if each.name == name), None)):
        return
    fields = action.form.children
    inputs = {"to": chance.choice(list(fields["to"].choices)[:4] or [""])} if "to" in fields else {}
    if "money" in fields and chance.random() < 0.3:
        inputs["money"] = chance.choice([1, 2.5, 30, 300])
    else:
        inputs |= {"item": any_value(chance, fields["item"]), "quantity": chance.choice([1, 1, 1, 2, 20])}
    _act(game, "hand over", seat, Deed(name, seat.unit.id, inputs), asks=chance.random() < 0.5)


def hand_over_among_members(game, party):
    if members := [each for each in game.now.records[party]["members"] if each in game.now.records]:
        hand_over(game, game.chance.choice([party, *members]))


def use_an_item(game, place):
    """A character who is one of a kind may find it first."""
    seat = _seat(game, place)
    if seat and seat.unit.sheet.kind == "character" and seat.unit.is_individual and game.chance.random() < 0.5:
        found = Deed("loot", seat.unit.id, {"item": game.chance.choice(_TREASURE)})
        _act(game, "find an item", seat, found, asks=False)
    _press(game, "use an item", place, lambda control: control.panel is Panel.ITEMS)


def cast_or_use(game, place):
    _press(game, "cast or use", place, lambda control: control.action == "spend")


def become_a_barbarian_and_rage(game, place):
    """No sample character has a feature whose duration goes by a score that it raises."""

    def answering(game, question):
        wanted = [each for each in getattr(question, "options", ()) if each.label == "Barbarian"]
        return taking(game, question, wanted[0]) if wanted else answer_for(game, question)

    words = f"gives {game.name_of(place)} a level of barbarian"
    with game.step("level up", game.gm, words, subject=place, history="edits"):
        game.gm.tap("guide", id=place, name="level-up", answering=answering)
    _press(game, "cast or use", place, lambda control: control.action == "spend" and control.label == "Rage")


def reload_the_first_gun(game, place):
    if seat := _seat(game, place):
        _act(game, "reload", seat, Deed("reload", seat.unit.id, {"weapon": "firearms.0"}), asks=False)


def cast_one_of(game, place, gauge_keys):
    """The keys are those of prepared spells. Each ends in the spell's id, as its button's choice does."""
    ends = tuple(f".{key.rpartition('.')[2]}" for key in gauge_keys)
    _press(game, "cast or use", place, lambda control: str(control.values.get("what")).endswith(ends))


@contextmanager
def drained_now_and_then(game, place):
    """Half of the time, negative levels take away a caster's best slots for as long as the block lasts."""
    seat = _seat(game, place, by_gm=True) if game.chance.random() < 0.5 else None
    if seat:
        _act(game, "drain", seat, Deed("condition", place, {"add": "negative_level", "amount": 3}), asks=False)
    yield
    if seat:
        _act(game, "drain", seat, Deed("condition", place, {"remove": "negative_level"}), asks=False)


def hide(game, place):
    """The players' phones then draw the battle again."""
    _hide_or_reveal(game, place)
    for player in game.players:
        _glance(game, player, place)


def change_sides_in_secret(game, place):
    played = [each for each in game.now.places[place].units.values() if _has_a_player(game, each)]
    if not (played and (seat := _seat(game, place, by_gm=True))):
        return
    player = game.owner_of(game.chance.choice(played).record_id)
    deed = Deed("side", seat.unit.id, {"side": game.chance.choice(["Party", "Spies", ""]), "secretly": True})
    words = f"has {seat.unit.name} join {deed.inputs['side'] or 'no side'} in secret, while {player.name} looks on"
    with game.step(TURNING_COAT, game.gm, words, subject=place, deed=deed, history="play"):
        player.open("battle", id=place)
        game.gm.tap("act", id=place, unit=deed.unit_id, action=deed.name, values=deed.inputs, asks=False)
        player.open("battle", id=place)


def _glance(game, person, place):
    page = "" if person is game.tv else "battle"
    with game.step("look", person, f"opens the {page or 'home'} page for {game.name_of(place)}", subject=place):
        person.open(page, id=place)


def size_up_the_foes(game, place):
    """A player opens one attack against each foe on foot, and thinks better of it."""
    seat = _seat(game, place, among=lambda unit: _has_a_player(game, unit) and unit.can_act)
    attacks = [each for each in (seat.actions if seat else ()) if each.name in ("attack", "fire")]
    if not attacks or seat.person is game.gm:
        return
    name, units = game.chance.choice(attacks).name, game.now.places[place].units
    foes = {each.record_id: key for key, each in units.items() if _is_a_foe_on_foot(game, each)}
    words = f"opens {name} for {seat.unit.name} against {', '.join(foes.values())}"
    with game.step(SIZING_UP, seat.person, words, subject=place):
        for foe in foes.values():
            given = {"id": place, "unit": seat.unit.id, "action": name, "values": {"target": foe}, "asks": True}
            seat.person.tap("act", answering=lambda *_: None, **given)


def _is_a_foe_on_foot(game, unit):
    is_an_npc = game.now.records.get(unit.record_id, {}).get("kind") == "npc"
    return is_an_npc and unit.can_act and not (unit.is_hidden or unit.is_aboard or unit.is_individual)


def fire_from_a_vehicle(game, place):
    _press(
        game, "fire from a vehicle", place, lambda control: control.panel is Panel.ATTACKS, lambda unit: unit.is_vehicle
    )


def attack(game, place):
    _press(game, "attack", place, lambda control: control.panel is Panel.ATTACKS)


def fire(game, place):
    _press(game, "fire", place, lambda control: control.panel is Panel.ATTACKS and control.action != "attack")


def press_a_button(game, place):
    _press(game, "press a button", place, lambda control: control.panel is not Panel.ATTACKS)


def pass_the_turn(game, place):
    battle, seat = game.now.records[place], Seat(game.gm, place)
    holder = game.now.places[place].units.get(battle["turn"])
    if holder and holder.is_individual and not holder.is_hidden:
        seat = seat._replace(person=game.someone_for(holder.record_id))
    elif holder and holder.is_hidden and game.chance.random() < 0.5:  # A player may be shown the next turn early.
        seat = seat._replace(person=game.chance.choice(game.players))
    _act(game, "pass the turn", seat, Deed("next" if battle["turn"] else "initiative", "", {}), asks=False)
    units = game.now.places[place].units
    if any(each.is_hidden for each in units.values()):
        holder = units.get(game.now.records[place]["turn"])
        if (holder and holder.is_hidden) or game.chance.random() < 0.3:
            _glance(game, game.chance.choice([*game.players, game.tv]), place)


def delay(game, place):
    if turn := game.now.records[place]["turn"]:
        holder = game.now.places[place].units.get(turn)
        if seat := _seat(game, place, among=lambda unit: unit is holder):
            _act(game, "delay", seat, Deed("delay", turn, {}), asks=False)


def step_in(game, place):
    delays = [each.deed for each in game.steps[-20:] if each.activity == "delay" and each.subject == place]
    delayer = game.now.places[place].units.get(delays[-1].unit_id) if delays else None
    if seat := _seat(game, place, among=lambda unit: unit is delayer):
        _act(game, "step in", seat, Deed("step-in", seat.unit.id, {}), asks=False)


def correct_a_value(game, place):
    if seat := _seat(game, place):
        _correct(game, "correct a value", seat, game.chance.choice(list(seat.unit.gauges)))


def correct_a_count(game, place):
    if seat := _seat(game, place, by_gm=True):
        _correct(game, "correct a count", seat, "initiative")


def _correct(game, activity, seat, key):
    def answering(game, question):
        if not isinstance(question, Write):
            return answer_for(game, question)
        game.steps[-1].answers.append(text := str(game.chance.randint(0, 25)))
        return {"value": text}

    _act(game, activity, seat, Deed("correct", seat.unit.id, {"key": key}), answering=answering)


def _fight_for(person, place):
    visitor = person.visit.visitor
    return visitor.fight(visitor.table(place))


def _seat(game, place, by_gm=False, among=lambda _unit: True):
    record = game.now.records[place]
    if record["kind"] != "battle":
        if not KINDS[record["kind"]].is_played:
            return None
        person, unit_id = game.someone_for(place), place
    elif units := {key: each for key, each in game.now.places[place].units.items() if among(each)}:
        unit_id = game.chance.choices(list(units), [_interest_in(game, each, by_gm) for each in units.values()])[0]
        is_played = _has_a_player(game, units[unit_id]) and not by_gm
        person = game.someone_for(units[unit_id].record_id) if is_played else game.gm
    else:
        return None
    fight = _fight_for(person, place)
    return Seat(person, place, fight, fight.units[unit_id])


def _interest_in(game, unit, by_gm):
    """Attention goes to those who are on their feet and in the thick of it. The GM's goes more to the foes."""
    is_in_the_thick = any(unit.name in line for step in game.steps[-8:] if step.deed for line in step.told)
    is_theirs = _has_a_player(game, unit) != by_gm
    return (5 if unit.can_act else 1) * (3 if is_in_the_thick else 1) * (5 if is_theirs else 1)


def _has_a_player(game, unit):
    return unit.is_individual and not unit.is_hidden and game.owner_of(unit.record_id) is not None


def _press(game, activity, place, is_wanted, among=lambda _unit: True):
    """Presses a button of the play screen, and takes its dialog as it opens."""
    if not (seat := _seat(game, place, among=among)):
        return
    panels = [[each for each in found if each.action and is_wanted(each)] for _, found in panels_of(seat.unit)]
    if not (panels := list(filter(None, panels))):
        return
    control = game.chance.choice(game.chance.choice(panels))
    deed = Deed(
        control.action, seat.unit.id, dict(control.values), _bonus_shown(seat.unit, control), _rounds_shown(control)
    )
    _act(game, activity, seat, deed, control.asks)


def _rounds_shown(control):
    found = re.match(r"[^.]*(?:for|[Ll]asts) (\d+) rounds", control.note) if control.action == "spend" else None
    return int(found[1]) if found else None


def _bonus_shown(unit, control):
    """The sheet's figure for a button that reads as a bonus. A gun with no single shot shows only a base for it."""
    if not (control.stat and re.match(r"[+-]\d+(?!\d| base)", control.figure)):
        return None
    stat = sheet_in_play(unit).stats.get(control.stat.key)
    if not stat or stat.key.startswith("modifiers."):  # The sheet has the modifier, and only the button has the check.
        stat = control.stat
    # A figure that damage has moved, such as a fighter's Reflex, is shown as it now stands.
    return unit.marks().get(stat.key, stat.value.amount) if isinstance(stat.value.amount, int) else None


def _fill_in(game, activity, seat, action):
    chance, inputs = game.chance, {}
    for name, field in action.form.children.items():
        if field.required or chance.random() < min(0.6, 2 / len(action.inputs)):
            inputs[name] = any_value(chance, field)
    if "target" in action.inputs and seat.place in game.now.battles and chance.random() < 0.1:
        # The refusal must not tell a player whether she has guessed a hidden unit's id, or list it among the choices.
        inputs["target"] = chance.choice(["nobody", *game.now.places[seat.place].units])
    asks = chance.random() < 0.7
    if asks and action.rolls and chance.random() < 0.4:
        # More hits than misses, since more comes of them.
        inputs |= {"dice": [max(chance.randint(1, 20), chance.randint(1, 20))], "roll_rest": True}
    _act(game, activity, seat, Deed(action.name, seat.unit.id if seat.unit else "", inputs), asks)


def _act(game, activity, seat, deed, asks=True, answering=answer_for):
    who = seat.unit.name if seat.unit else "the table"
    where = f" in {game.name_of(seat.place)}" if seat.place in game.now.battles else ""
    inputs = "".join(f" {name}={value}" for name, value in deed.inputs.items())
    words = f"has {who}{where} do {deed.name}{inputs}"
    with game.step(activity, seat.person, words, subject=seat.place, deed=deed, history="play"):
        given = {"id": seat.place, "unit": deed.unit_id, "action": deed.name, "values": deed.inputs, "asks": asks}
        if seat.fight and seat.place in game.now.battles:
            is_from_an_old_page = game.chance.random() < 0.03
            given["turn"] = "0.passed" if is_from_an_old_page else seat.person.visit.visitor.turn_in(seat.fight)
        seat.person.tap("act", answering=answering, **given)
