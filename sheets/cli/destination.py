"""Where a command's document goes: to a file, or to standard output."""

import json
from pathlib import Path

import click

from sheets.cli.chosen_library import note_done
from sheets.cli.output import echo_json, say
from sheets.core.errors import Refusal
from sheets.formats.file_format import Document
from sheets.formats.known_formats import PDF
from sheets.formats.output_files import WouldLoseWork, note_as_sent, write_document
from sheets.library.library import Library


def is_piped(output: Path | None) -> bool:
    return str(output) == "-"


def send(library: Library, document: Document, output: Path, force: bool) -> None:
    """Only JSON and PDFs are piped."""
    if not is_piped(output):
        try:
            told = write_document(library, document, output, force)
        except WouldLoseWork as refusal:
            raise Refusal(f"{refusal} Give another name, or add --force to replace it.") from None
    else:
        if document.data.startswith(PDF.signature):
            click.echo(document.data, nl=False)
        else:
            echo_json(json.loads(document.data))
        told = note_as_sent(document)
    note_done()
    for remark in told:
        say(remark)
