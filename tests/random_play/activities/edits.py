"""Editing a record. The fields and what can be done to each are read off its form."""

from dataclasses import fields, is_dataclass

from sheets.core.paths import dotted, undotted
from sheets.editing.form_parts import Cell, ChoiceList, EntryList, EntryRow, HullColumn, HullGrid, Notes
from sheets.editing.forms import form_parts
from sheets.systems.kinds import KINDS
from sheets.web.pages.editor import form_values, model_of
from tests.random_play.game import SECRET
from tests.random_play.step import Edit
from tests.random_play.values import any_name, any_value


def edit(game, record_id):
    _do_one(game, "edit", record_id, lambda *_: True)


def change_a_number(game, record_id):
    _do_one(game, "edit", record_id, lambda verb, _, field: verb == "type" and field.is_number)


def rename(game, record_id):
    _do_one(game, "rename", record_id, lambda verb, path, _: verb == "type" and path[-1] == "name")


def reorder(game, record_id):
    _do_one(game, "reorder", record_id, lambda verb, *_: verb == "up")


def refit(game, record_id):
    _do_one(game, "refit", record_id, lambda verb, _, field: verb in ("add", "remove") and _holds_attachments(field))


def change_grip(game, record_id):
    _do_one(game, "change grip", record_id, lambda verb, path, _: verb == "pick" and path[-1] == "grip")


def count_money(game, record_id):
    _do_one(game, "count money", record_id, lambda verb, _, field: verb == "type" and field.is_running_total)


def level_down(game, record_id):
    if game.chance.random() < 0.5:
        _follow_a_guide(game, "level down", record_id, lambda guide: guide.name == "level-down")
    else:
        _do_one(game, "level down", record_id, lambda verb, path, _: verb == "type" and path[-1] == "level", change=-1)


def level_up(game, record_id):
    _follow_a_guide(game, "level up", record_id, lambda guide: guide.name == "level-up")


def follow_a_guide(game, record_id):
    _follow_a_guide(game, "follow a guide", record_id, lambda _: True)


def edit_the_same_field(game, record_id):
    """Two people who look at one sheet often reach for the same thing."""
    latest = next((each for each in reversed(game.steps) if each.subject == record_id and each.edit), None)
    if latest and (owner := game.owner_of(record_id)):
        other = owner if latest.actor == game.gm.name else game.gm
        _do_one(game, "edit", record_id, lambda verb, path, _: (verb, path) == latest.edit, other)


def type_into(game, person, record_id, name, value):
    seen = form_values(person.visit, record_id, [])["seen"]
    words = f"types {value} into {name} of {game.name_of(record_id)}"
    with game.step("edit", person, words, subject=record_id, edit=Edit("type", (name,)), history="edits"):
        person.tap("type", id=record_id, seen=seen, path=name, verb="type", value=str(value))


def _follow_a_guide(game, activity, record_id, is_wanted):
    if guides := list(filter(is_wanted, KINDS[game.now.records[record_id]["kind"]].guidance.guides)):
        person, guide = game.someone_for(record_id), game.chance.choice(guides)
        words = f'follows "{guide.title}" for {game.name_of(record_id)}'
        with game.step(activity, person, words, subject=record_id, history="edits"):
            person.tap("guide", id=record_id, name=guide.name)


def _holds_attachments(field):
    field = field.item if field.type == "array" else field
    return "attachment" in field.refers or any("attachment" in each.refers for each in field.children.values())


def _do_one(game, activity, record_id, is_wanted, person=None, change=None):
    person, record = person or game.someone_for(record_id), game.now.records[record_id]
    visit = person.visit
    model = model_of(visit, visit.visitor.record_to_edit(record_id))
    names = [name for tab in visit.visitor.tabs_of(record["kind"]).values() for name in tab]
    in_use = _entries_in_use(game, record_id)
    game.chance.shuffle(names)
    if activity != "edit" or game.chance.random() < 0.3:
        names.sort(key=lambda name: not any(name == entry[0] for entry in in_use))
    for name in names:
        offers = [each for each in _offers(form_parts(model, [name])) if is_wanted(*each[:2], model.field(each[1]))]
        if offers:
            break
    else:
        return
    weights = [8 if path[:2] in in_use else 1 for _, path, _ in offers]
    verb, path, given = game.chance.choices(offers, weights)[0]
    if verb == "type":
        given = {"value": _typed(game.chance, model.field(path), model.value(path), change)}
    what = f"types {given['value']!r} into" if verb == "type" else f'taps "{verb}" on'
    words = f"{what} {dotted(path)} of {record['name']}"
    seen = form_values(visit, record_id, [])["seen"]
    with game.step(activity, person, words, subject=record_id, edit=Edit(verb, path), history="edits"):
        route = "type" if verb == "type" else "change"
        person.tap(route, id=record_id, seen=seen, path=dotted(path), verb=verb, **given)


def _entries_in_use(game, record_id):
    """People mostly fiddle with what they have just been using, such as the gun that was fired."""
    unit = game.now.units.get((record_id, record_id))
    return {undotted(key)[:2] for key, each in (unit.gauges if unit else {}).items() if each.spent and "." in key}


def _typed(chance, field, now, change):
    if change is not None:
        return str((now or 0) + change)
    if field.name == "secret_notes":
        return f"{SECRET} and {any_name(chance)}"
    if field.is_running_total and chance.random() < 0.6:
        return f"{chance.choice('++-')}{chance.randint(1, 90)}"
    value = any_value(chance, field, now)
    return ", ".join(map(str, value)) if isinstance(value, list) else value if isinstance(value, bool) else str(value)


def _offers(part):
    """Each tap that this part of a form has, as a verb, a path and what else it sends."""
    match part:
        case Cell(applies=True) | Notes():
            yield "pick" if getattr(part, "action", "") == "pick" else "type", part.path, {}
        case ChoiceList():
            verb = "member" if part.takes_several else "select"
            yield from ((verb, part.path, {"at": str(at)}) for at in range(len(part.choices)))
        case EntryList():
            yield "add", part.path, {}
        case EntryRow():
            yield "remove", part.path, {}
            if part.path[-1] > 0:
                yield "up", part.path, {}
        case HullGrid():
            yield "mirror", part.path, {}
        case HullColumn(takes_mounts=True):
            yield "mount", part.path, {}
    if isinstance(part, EntryList | HullGrid):
        yield from (("tool", part.path, {"at": str(tool.number)}) for tool in part.tools)
    if isinstance(part, list):
        for each in part:
            yield from _offers(each)
    elif is_dataclass(part) and not isinstance(part, Cell):
        for each in fields(part):
            yield from _offers(getattr(part, each.name))
