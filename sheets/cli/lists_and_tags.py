"""Commands that list, search and tag."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import click

from sheets.cli.chosen_library import library_option, open_library
from sheets.cli.options import complete_ref, completing, json_option
from sheets.cli.output import echo_columns, echo_json, say
from sheets.core.errors import Refusal
from sheets.core.words import counted, squash
from sheets.library.finding.figures import Figure
from sheets.library.finding.folders import GROUPINGS, folders_of
from sheets.library.finding.query import Query, SortOrder, in_quotes, parse
from sheets.library.finding.search import find
from sheets.library.finding.tags import retag
from sheets.library.library import Library
from sheets.library.lookup import stored_id
from sheets.library.storage.index import Summary
from sheets.systems.kinds import KINDS, kind_named

_WIDEST_FIGURE = 40
_NO_RECORDS = "No records yet. `sheets samples` adds a campaign, and `sheets new KIND` makes a record."


class _TakesExclusions(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click would read -tag:heavy as a row of short options. A space in front hides the dash from it."""
        with_values = {name for each in self.params if not getattr(each, "is_flag", True) for name in each.opts}

        def is_exclusion(before: str, word: str) -> bool:
            return word.startswith("-") and not word.startswith("--") and word != "-h" and before not in with_values

        words = [f" {word}" if is_exclusion(before, word) else word for before, word in pairwise(["", *args])]
        return super().parse_args(ctx, words)


@click.command("list", cls=_TakesExclusions)
@click.argument("words", nargs=-1, metavar="[QUERY]...")
@click.option("--kind", shell_complete=completing(KINDS.keys), help="Only this kind, such as fighter.")
@click.option("--sort", "orders", multiple=True, metavar="KEY", help="By this field or stat. -KEY is highest first.")
@click.option("--group", "grouping", type=click.Choice(GROUPINGS), help="Put the records under headings.")
@json_option
@library_option
def list_records(
    words: tuple[str, ...], kind: str | None, orders: tuple[str, ...], grouping: str | None, as_json: bool
) -> None:
    """List the records in the library, or search them.

    A query has plain words, kind:KIND, tag:TAG, and comparisons of any field or stat with = != < <= > >= or a colon.
    A leading - excludes. Put quotes around a term with < or > in it, or the shell takes it for a file's name.

    \b
      sheets list kind:firearm "clip>=30" -tag:raiders
      sheets list kind:fighter --sort -bpv
      sheets list --group tag
    """
    library = open_library()
    columns: list[str] = []
    figures: dict[str, Sequence[Figure | None]] = {}
    if words or orders:
        words = (f"kind:{kind_named(kind).name}", *words) if kind else words
        columns, hits = find(library, _query(library, words, orders), say)
        summaries, figures = [hit.summary for hit in hits], {hit.summary.id: hit.figures for hit in hits}
    else:
        listing = library.listing([kind_named(kind).name] if kind else KINDS)
        summaries = listing.summaries
        for fault in listing.faults:
            say(fault)
    groups = (
        [(each.title, each.summaries) for each in folders_of(summaries, grouping)] if grouping else [("", summaries)]
    )
    rows = [(title, each, figures.get(each.id, ())) for title, members in groups for each in members]
    if as_json:
        echo_json([_as_json(title, each, dict(zip(columns, shown, strict=True))) for title, each, shown in rows])
    elif rows:
        table = [[each.id, each.kind, each.name, *map(_cell, shown)] for _, each, shown in rows]
        if grouping:
            titles = pairwise(["", *(title for title, _, _ in rows)])
            table = [[title if title != above else "", *row] for (above, title), row in zip(titles, table, strict=True)]
        heading = [*([""] if grouping else []), "id", "kind", "name", *columns]
        echo_columns([heading, *table] if columns else table)
    else:
        say("Nothing matches." if words and not library.is_empty else _NO_RECORDS)


def _query(library: Library, words: Sequence[str], orders: Sequence[str] = ()) -> Query:
    def as_typed(word: str) -> str:
        """A shell takes the quotes off tag:"night watch"."""
        key, _, value = word.partition(":")
        name = key.strip().removeprefix("-").casefold()
        if " " not in value or name not in ("tag", "kind"):
            return word
        known = KINDS if name == "kind" else {tag for each in library.listing().summaries for tag in each.tags}
        return f"{key}:{in_quotes(value)}" if squash(value) in map(squash, known) else word

    query, first = parse(" ".join(map(as_typed, words))), tuple(map(SortOrder.parse, orders))
    if not all(order.key for order in first):
        raise Refusal("--sort needs a field or a stat, such as bpv or -bpv.")
    return replace(query, orders=first + query.orders)


def _cell(figure: Figure | None) -> str:
    text = " ".join(figure.text.split()) if figure else ""
    return text if len(text) <= _WIDEST_FIGURE else f"{text[: _WIDEST_FIGURE - 1]}…"


def _as_json(group: str, summary: Summary, figures: dict[str, Figure | None]) -> dict[str, object]:
    def plain(figure: Figure) -> dict[str, object]:
        number = figure.number
        return {
            "key": figure.key,
            "text": figure.text,
            "number": number if number is None or number % 1 else int(number),
        }

    entry: dict[str, object] = {"id": summary.id, "kind": summary.kind, "name": summary.name}
    entry |= {"group": group} if group else {}
    return entry | ({"figures": {key: each and plain(each) for key, each in figures.items()}} if figures else {})


@click.command()
@click.argument("refs", nargs=-1, metavar="[REF]...", shell_complete=complete_ref)
@click.option("--where", metavar="QUERY", help="Also every record that `sheets list QUERY` finds.")
@click.option("--add", multiple=True, metavar="TAG", help="A tag to add. It may be given several times.")
@click.option("--remove", multiple=True, metavar="TAG", help="A tag to remove. It may be given several times.")
@library_option
def tag(refs: tuple[str, ...], where: str | None, add: tuple[str, ...], remove: tuple[str, ...]) -> None:
    """Add and remove tags: on all of the records, or on none.

    \b
      sheets tag vex brannoch --add tonight
      sheets tag --where "kind:firearm clip>=30" --add raiders
    """
    if not (refs or where) or (where is not None and not where.strip()):
        raise click.UsageError("Name one or more records, or give --where and a query.")
    if not (add or remove):
        raise click.UsageError("Give --add or --remove, and a tag.")
    library = open_library()
    record_ids = [stored_id(library, ref) for ref in refs]
    if where:
        record_ids += [hit.summary.id for hit in find(library, _query(library, [where]), say)[1]]
    if not record_ids:
        raise Refusal("Nothing matches, so no tags were changed.")
    changed = retag(library, record_ids, add, remove)
    same = len(set(record_ids)) - changed
    say(f"Changed the tags of {counted(changed, 'record')}." + (f" {same:,} needed no change." if same else ""))
