"""A capital ship as one grid: a column for each section and a row for each component."""

from collections.abc import Iterator

from sheets.core.fields import Field
from sheets.core.paths import Path
from sheets.core.words import in_sentence
from sheets.terminal.lines import Line, Span, gap
from sheets.tui.form.cells import Cells, fitted, tick_box
from sheets.tui.form.record_model import RecordModel

_LABEL_WIDTH = 12


def hull_grid(model: RecordModel, cells: Cells, path: Path, width: int) -> Iterator[Line]:
    hull = model.field(path)
    parts = next(iter(hull.children.values())).children
    values = [name for name, part in parts.items() if part.is_scalar]
    lists = [name for name in parts if name not in values]
    mirrored = model.is_mirrored
    yield [Span(f"{tick_box(mirrored)} Mirror left to right", "plain", cells.slot("mirror", path, in_turn=False))]

    even = min((width - _LABEL_WIDTH) // len(hull.children) - 1, 7)
    copied = hull.schema["x-mirror"].values() if mirrored else ()
    columns = []
    for name, section in hull.children.items():
        size = max(even, *(len(cells.text((*path, name, part))) for part in values))
        column = [Span(fitted(_head(section, even), size + 1, "right"), "label")]
        for part in values:
            in_turn = name not in copied and parts[part].type == "integer"
            column.append(cells.cell((*path, name, part), size, "right", in_turn))
        columns.append(column)
    for column, name in zip(columns, hull.children, strict=True):
        armed = sum(len(model.value((*path, name, each))) for each in lists)
        slot = cells.slot("arm", (*path, name), in_turn=name not in copied and name != "center")
        role = cells.role((*path, name, lists[0]), "action")
        column.append(Span(fitted(str(armed or "+"), len(column[-1].text), "right"), role, slot))
    labels = [*(parts[part].title for part in values), "Weapons"]
    yield [gap(_LABEL_WIDTH), *(each[0] for each in columns)]
    for row, label in enumerate(labels, 1):
        yield [Span(fitted(label, _LABEL_WIDTH), "label"), *(span for each in columns for span in (gap(1), each[row]))]


def _head(section: Field, width: int) -> str:
    first, _, second = section.title.partition(" ")
    return f"{first} {second[:1].upper()}".strip() if width >= len("Front L") else str(section.schema["x-short"])


def armed_lists(model: RecordModel, path: Path) -> Iterator[tuple[str, Path]]:
    """The weapon lists that have something in them. A mirrored pair shows once."""
    hull = model.field(path)
    pairs = hull.schema["x-mirror"] if model.is_mirrored else {}
    for name, section in hull.children.items():
        for list_name, field in section.children.items():
            if field.type == "array" and name not in pairs.values() and model.value((*path, name, list_name)):
                sides = f"{section.title} and right" if name in pairs else section.title
                yield f"{sides}: {in_sentence(field.title)}", (*path, name, list_name)
