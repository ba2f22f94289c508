"""What people's PDF viewers do to a form."""

from pypdf import PdfWriter
from pypdf.generic import NameObject


def fill(values, source="it.pdf", target="back.pdf", page=None):
    """Each value goes into the first field whose name ends so."""
    writer = PdfWriter(clone_from=source)
    names = [name for name, field in writer.get_fields().items() if "/Kids" not in field]
    named = {next(name for name in names if name.endswith(f".{end}")): value for end, value in values.items()}
    writer.update_page_form_field_values(page, named, auto_regenerate=False)
    writer.write(target)


def with_parents(field):
    yield field
    if "/Parent" in field:
        yield from with_parents(field["/Parent"])


def without_defaults(path):
    _with_each_widget(path, lambda widget: widget.pop("/DV"))


def with_values_as_defaults(path):
    _with_each_widget(path, lambda widget: widget.update({NameObject("/DV"): widget["/V"]}))


def _with_each_widget(path, change):
    writer = PdfWriter(clone_from=path)
    for annotation in (each.get_object() for page in writer.pages for each in page.annotations):
        if annotation["/Subtype"] == "/Widget":
            change(annotation)
    writer.write(path)
