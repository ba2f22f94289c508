"""Imports a file: shows how it differs from the library, and asks only what cannot be worked out."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from textual.dom import DOMNode

from sheets.core.progress import Progress
from sheets.core.words import capitalised, counted, listed
from sheets.engine.questions import Option
from sheets.formats.declaring import Contents
from sheets.formats.reading import bundles_in, open_file
from sheets.library.library import Library
from sheets.library.merging.differences import conflict_sides, conflict_title
from sheets.library.merging.three_way import Conflict
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.house_rules import rule_differences
from sheets.library.sharing.import_report import Clash, Report
from sheets.library.sharing.importing import Plan, import_bundles
from sheets.library.sharing.reconciling import Versions
from sheets.terminal.lines import Span
from sheets.tui.dialogs import Question
from sheets.tui.flows import ask
from sheets.tui.long_question import LongQuestion
from sheets.tui.progress import with_progress

_MOST_SHOWN = 200


class _Answers:
    def __init__(self) -> None:
        self.given: list[tuple[str, Conflict, bool]] = []
        self.for_the_rest: bool | None = None

    def file_wins(self, record_id: str, conflict: Conflict) -> bool | None:
        answers = (wins for *asked, wins in self.given if asked == [record_id, conflict])
        return next(answers, self.for_the_rest)


async def import_path(node: DOMNode, library: Library, path: Path) -> str | None:
    """Gives the id of a record that came in."""
    if not (bundles := await _bundles(node, library, path)):
        return None
    plan, answers = Plan(), _Answers()

    def job(plan: Plan, progress: Progress) -> Report:
        return import_bundles(library, bundles, plan, progress)

    while True:
        try:
            report = await with_progress(node, "Importing", partial(job, plan))
            break
        except Clash as clash:
            if plan.on_clash == "refuse":
                if not (answer := await ask(node, _question_about(clash.clashes))):
                    return None
                plan = Plan(answer.value, answers.file_wins)
            if plan.on_clash == "merge" and not await _settle(node, clash.clashes, answers):
                return None
    if report is None:
        return None
    await _offer_house_rules(node, library, report)
    node.app.notify(str(report), timeout=12)
    return next((record["id"] for record in reversed(report.merged + report.replaced + report.added)), None)


async def _bundles(node: DOMNode, library: Library, path: Path) -> list[Bundle]:
    """Empty if the user gives up."""
    if not (contents := await with_progress(node, "Reading", partial(_opened, path))):
        return []
    if not contents.grids:
        return bundles_in(contents, path)
    from sheets.tui.table_import import reviewed  # Not needed for the first frame.

    bundle = await reviewed(node, library, path, contents.grids)
    return [bundle] if bundle else []


def _opened(path: Path, progress: Progress) -> Contents:
    contents = open_file(path)
    progress(1, 1)  # It stops here if she has cancelled meanwhile.
    return contents


def _question_about(clashes: Sequence[Versions]) -> LongQuestion:
    conflicts = sum(len(each.conflicts) for each in clashes)
    options = [
        Option("merge", "Merge", f"asks about {counted(conflicts, 'conflict')}" if conflicts else "keeps every change"),
        Option("keep_both", "Keep both", "as separate records"),
        Option("replace", "Replace mine", "it stays in its history"),
    ]
    return LongQuestion("Different versions", [span for each in clashes[:_MOST_SHOWN] for span in _told(each)], options)


def _told(versions: Versions) -> Iterator[Span]:
    yield Span(versions.mine["name"], "title")
    for heading, lines in versions.told():
        yield Span(f"{heading}: {listed(lines, most=_MOST_SHOWN)}." if lines else f"{heading}.")
    for conflict in versions.conflicts:
        yield Span(f"Conflict: {versions.conflict_told(conflict, with_path=False)}.", "warning")


async def _settle(node: DOMNode, clashes: Sequence[Versions], answers: _Answers) -> bool:
    """False if the user gives up."""
    conflicts = ((each.mine, conflict) for each in clashes for conflict in each.conflicts)
    unsettled = [(mine, conflict) for mine, conflict in conflicts if answers.file_wins(mine["id"], conflict) is None]
    for number, (mine, conflict) in enumerate(unsettled, 1):
        here, there = conflict_sides(mine["kind"], conflict)
        options = [Option((False, False), "Keep mine"), Option((True, False), "Take the file's")]
        if number < len(unsettled):
            options += [Option((False, True), "Keep mine for all"), Option((True, True), "Take the file's for all")]
        title = capitalised(conflict_title(mine["kind"], conflict))
        text = [Span(f"{mine['name']} · {title}", "title"), Span(f"Mine: {here}"), Span(f"The file's: {there}")]
        if not (answer := await ask(node, LongQuestion(f"Conflict {number} of {len(unsettled)}", text, options))):
            return False
        file_wins, is_for_all = answer.value
        if is_for_all:
            answers.for_the_rest = file_wins
            break
        answers.given.append((mine["id"], conflict, file_wins))
    return True


async def _offer_house_rules(node: DOMNode, library: Library, report: Report) -> None:
    if theirs := report.declined_rules:
        message = f"The file came with other house rules: {rule_differences(library.house_rules(), theirs)}."
        options = [Option(False, "Keep mine"), Option(True, "Play by the file's")]
        if (answer := await ask(node, Question("House rules", message, options))) and answer.value:
            import_bundles(library, [Bundle([theirs])])
            report.remarks.append("The library now plays by the file's house rules.")
