"""A record's form. Each edit is made to the version that the visitor saw, and merged into what is stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from sheets.core.errors import Malformed, Refusal
from sheets.core.paths import Path, Record, dotted, entries_along, undotted, with_value
from sheets.core.sheet import Sheet
from sheets.editing.done import Done
from sheets.editing.draft import Draft
from sheets.editing.edits import Edits
from sheets.editing.entry_summaries import name_of_entry, summary_of
from sheets.editing.followed_lists import followed_list
from sheets.editing.form_parts import Part
from sheets.editing.forms import action_for, columns_of, form_parts
from sheets.editing.moved_stats import moved_in_words
from sheets.editing.record_model import RecordModel
from sheets.editing.typed_field import TypedField
from sheets.engine.questions import Flow
from sheets.library.ancestry import digest
from sheets.library.records import clean_record
from sheets.systems.kinds import KINDS
from sheets.web.conversations import WebFlow
from sheets.web.replies import NoticeButton, Page, Reply, address
from sheets.web.visit import BadRequest, Visit

_LONGEST_PATH = 200
_CHANGED = "It was changed meanwhile, and this page was out of date. Look at it, and then try again."


def model_of(visit: Visit, record: Record) -> RecordModel:
    draft = visit.session.drafts.get(record["id"]) or Draft(visit.library, record)
    visit.session.drafts[record["id"]], draft.record = draft, record
    model = RecordModel(draft, lambda _: None)
    if record["id"] in visit.session.unmirrored:
        model.is_mirrored = False
    return model


def _digest_of_followed(model: RecordModel) -> str:
    """A digest of the lists that the form shows from a design, such as a gun's unchanged attachments."""
    links = model.schema.links(model.sheet.filled)
    return digest([used for path, _, used in links if followed_list(model.schema, model.values, path)])


def form_values(visit: Visit, record_id: str, names: list[str]) -> dict[str, Any]:
    model = model_of(visit, visit.visitor.record_to_edit(record_id))
    seen = f"{visit.session.versions.show(model.values)}.{_digest_of_followed(model)}"
    parts: list[Part] = form_parts(model, names)
    shown = {"parts": parts, "sheet": model.sheet, "summary_of": partial(summary_of, model)}
    # The form adds each warning that it draws to `advice_at_fields`, so that the page can leave it out elsewhere.
    return {"record_id": record_id, "seen": seen, "advice_at_fields": [], **shown}


def editor_page(visit: Visit) -> Page:
    record = visit.visitor.record_to_edit(visit.text("id"))
    kind, tabs = KINDS[record["kind"]], visit.visitor.tabs_of(record["kind"])
    tab = visit.text("tab") if visit.text("tab") in tabs else next(iter(tabs))
    values = form_values(visit, record["id"], tabs[tab])
    tab_of = {name: title for title, names in tabs.items() for name in names}
    advice = [
        (each, tab_of.get(each.path.partition(".")[0], tab))
        for each in (*values["sheet"].problems, *values["sheet"].hints)
    ]
    return Page("editor.html", record["name"], values | {"kind": kind, "tabs": tabs, "tab": tab, "advice": advice})


def _model_as_seen(visit: Visit) -> tuple[RecordModel, Path]:
    record = visit.visitor.record_to_edit(visit.text("id"))
    seen, _, followed_seen = visit.text("seen").partition(".")
    path = undotted(visit.text("path")[:_LONGEST_PATH])
    if not path or not any(path[0] in names for names in visit.visitor.tabs_of(record["kind"]).values()):
        raise BadRequest
    earlier, is_stale = visit.session.versions.get(seen), seen != digest(record)
    if is_stale and earlier and (earlier["id"], earlier["kind"]) == (record["id"], record["kind"]):
        record = earlier
    elif is_stale and any(isinstance(step, int) for step in path):
        raise Refusal(_CHANGED)
    elif is_stale and "was" in visit.given and _is_on_the_form(model_of(visit, record), path):
        # The version is forgotten, as after a restart. The text that was typed over still shows any conflict.
        with suppress(Refusal):
            record = clean_record(with_value(record, path, visit.text("was")))
    model = model_of(visit, record)
    if not _is_on_the_form(model, path):
        raise BadRequest
    if followed_list(model.schema, model.values, path) and followed_seen != _digest_of_followed(model):
        raise Refusal(_CHANGED)
    return model, path


def _is_on_the_form(model: RecordModel, path: Path) -> bool:
    try:
        model.field(path)
    except (KeyError, TypeError):
        return False
    return True


def _effects(before: Sheet, after: Sheet) -> list[str]:
    moved = moved_in_words(before, after)
    return [moved] if moved else []


def what_moved(before: Sheet, model: RecordModel) -> list[str]:
    """The stats that moved and any new problems. A guide tells both, since it covers the page."""
    problems = [each.message for each in model.sheet.problems if each not in before.problems]
    return [*_effects(before, model.sheet), *problems[:2], *model.draft.take_notices()]


def _reply_to_edit(before: Sheet, model: RecordModel) -> Reply:
    return Reply(model.draft.take_notices(), effects=_effects(before, model.sheet))


def type_in(visit: Visit) -> Reply:
    model, path = _model_as_seen(visit)
    as_seen, before, field = model.values, model.sheet, model.field(path)
    if run := visit.text("run")[:_LONGEST_PATH]:
        before = visit.session.before_steps[run] = visit.session.before_steps.get(run) or before
    try:
        if action_for(field) == "type" and (field.type != "object" or field.is_growing_amount):
            TypedField(model, path, run).save(visit.text("value"))
        elif field.type == "boolean":
            model.set(path, visit.given.get("value") is True)
        else:
            raise BadRequest
    except Malformed as error:
        raise Refusal(f"{field.title}: {error.faults[0].reason}") from None
    if model.values is not as_seen:
        # A sum is added to the latest version, whose lists may not be in the order that the page has.
        has_caught_up = field.is_running_total and not entries_along(path)
        typed = with_value(as_seen, path, model.value(path)) if has_caught_up else model.draft.as_last_edited
        visit.session.versions.type_over(as_seen, typed)
    return _reply_to_edit(before, model)


def edit(visit: Visit) -> Reply:
    """Handles any tap on a form, other than typing."""
    model, path = _model_as_seen(visit)
    edits, field, before = Edits(model), model.field(path), model.sheet
    flows: dict[str, Callable[[], Flow[Done | None]]] = {
        "pick": lambda: edits.pick(path),
        "up": lambda: edits.reorder(path, -1),
    }
    if field.type == "array":
        flows["add"] = lambda: edits.add(path)
    if model.can_open(path):
        flows["open"] = lambda: edits.open_link(path)
    if "x-mirror" in field.schema:
        flows["mirror"] = lambda: edits.toggle_mirror(path)
    if len(path) == 2 and model.field(path[:1]).widget == "hull":
        flows["mount"] = lambda: edits.mount(path)
    if flow := flows.get(verb := visit.text("verb")):
        return visit.start(_finishing(visit, model, flow()))
    if verb == "remove" and isinstance(path[-1], int) and model.value(path) is not None:
        return _remove(model, path)
    if verb == "member" and field.type == "array":
        edits.toggle_member(path, list(field.item.choices)[visit.place("at", len(field.item.choices))])
    elif verb == "select":
        model.set(path, list(field.choices)[visit.place("at", len(field.choices))])
    elif verb == "tool":
        model.use(model.tools[visit.place("at", len(model.tools))])
    else:
        raise BadRequest
    return _reply_to_edit(before, model)


def _remove(model: RecordModel, path: Path) -> Reply:
    before, name = model.sheet, name_of_entry(model, path)
    model.set(path, None)
    undo = NoticeButton("Undo", address("undo", id=model.values["id"], change=model.draft.last_change_id))
    return Reply([f"Removed {name}.", *model.draft.take_notices()], offer=undo, effects=_effects(before, model.sheet))


def _finishing(visit: Visit, model: RecordModel, flow: Flow[Done | None]) -> WebFlow:
    before, was_mirrored = model.sheet, model.is_mirrored
    if not (done := (yield from flow)):
        return None
    if model.is_mirrored and not was_mirrored:
        visit.session.unmirrored.discard(model.values["id"])
    elif was_mirrored and not model.is_mirrored:
        visit.session.unmirrored.add(model.values["id"])
    focus = done.go_to
    if focus and isinstance(focus[-1], int):
        focus = (*focus, *columns_of(model.field(focus[:-1]))[:1])
    if done.type_in and action_for(model.field(focus)) == "type":
        model.set(focus, done.type_in)
    go_to = address("edit", id=done.open_record, back=model.values["id"]) if done.open_record else ""
    return replace(_reply_to_edit(before, model), go_to=go_to, focus=_control_to_focus(model, focus, done))


def _control_to_focus(model: RecordModel, focus: Path, done: Done) -> str:
    """The id of the control to focus. An entry that was only moved, or that its pick filled in, stays folded."""
    if not (entry := next(reversed(entries_along(focus)), ())):
        return dotted(focus)
    is_whole = focus == entry or model.field(focus).refers or model.is_name_of_pick(focus)
    return f"{dotted(entry)}:row" if done.shifted or (is_whole and not done.expand) else dotted(focus)


def undo_edit(visit: Visit) -> Reply:
    model = model_of(visit, visit.visitor.record_to_edit(visit.text("id")))
    before, is_redo = model.sheet, visit.text("way") == "redo"
    if change_id := visit.text("change"):
        if not model.draft.undo_change(change_id):
            raise Refusal("That has been undone already.")
    elif not (model.draft.redo() if is_redo else model.draft.undo()):
        raise Refusal(f"There is nothing to {'redo' if is_redo else 'undo'}.")
    model.saved()
    effects = ["Redone." if is_redo else "Undone.", *_effects(before, model.sheet)]
    return Reply(model.draft.take_notices(), effects=effects)
