"""Adds records to the library, and asks about those of which it has another version."""

from collections.abc import Iterator, Sequence
from functools import partial

from sheets.core.words import capitalised, counted, listed
from sheets.engine.questions import Decide, Flow, Option, Paragraph, Work
from sheets.library.library import Library
from sheets.library.merging.three_way import Conflict
from sheets.library.sharing.arrived_versions import ArrivedVersions
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.house_rules import rule_differences
from sheets.library.sharing.import_plan import OnClash, Plan
from sheets.library.sharing.import_report import Clash, ImportReport
from sheets.library.sharing.imports import import_bundles

_MOST_SHOWN = 200


def adding(
    library: Library, bundles: Sequence[Bundle], title: str, on_clash: OnClash = "refuse"
) -> Flow[ImportReport | None]:
    """Gives the report, or None if the user gives up."""
    choices = _ImportChoices(on_clash)
    while True:
        try:
            report: ImportReport | None = yield Work(
                "Importing", partial(import_bundles, library, bundles, choices.plan, title=title)
            )
        except Clash as clash:
            if not (yield from choices.settling(clash)):
                return None
        else:
            return report


class _ImportChoices:
    """An import is tried with `plan`, and again after each clash that the user settles."""

    def __init__(self, on_clash: OnClash) -> None:
        self.plan = Plan(on_clash, self._file_wins)
        self._given: list[tuple[str, Conflict, bool]] = []
        self._for_the_rest: bool | None = None

    def _file_wins(self, record_id: str, conflict: Conflict) -> bool | None:
        answers = (wins for *asked, wins in self._given if asked == [record_id, conflict])
        return next(answers, self._for_the_rest)

    def settling(self, clash: Clash) -> Flow[bool]:
        """Asks how to settle the clash. Gives False if the user gives up."""
        if self.plan.on_clash == "refuse":
            if not (answer := (yield _question_about(clash.clashes))):
                return False
            self.plan = Plan(answer.value, self._file_wins)
        conflicts = ((each, conflict) for each in clash.clashes for conflict in each.conflicts)
        unsettled = [
            (clashing, each) for clashing, each in conflicts if self._file_wins(clashing.mine["id"], each) is None
        ]
        for number, (versions, conflict) in enumerate(unsettled if self.plan.on_clash == "merge" else (), 1):
            options = [Option((False, False), "Keep mine"), Option((True, False), "Take the file's")]
            if number < len(unsettled):
                options += [Option((False, True), "Keep mine for all"), Option((True, True), "Take the file's for all")]
            told = list(_conflict_told(versions, conflict))
            if not (answer := (yield Decide.of_paragraphs(f"Conflict {number} of {len(unsettled)}", told, options))):
                return False
            file_wins, is_for_all = answer.value
            if is_for_all:
                self._for_the_rest = file_wins
                break
            self._given.append((versions.mine["id"], conflict, file_wins))
        return True


def _question_about(clashes: Sequence[ArrivedVersions]) -> Decide:
    conflicts = sum(len(each.conflicts) for each in clashes)
    options = [
        Option("merge", "Merge", f"asks about {counted(conflicts, 'conflict')}" if conflicts else "keeps every change"),
        Option("keep_both", "Keep both", "as separate records"),
        Option("replace", "Replace mine", "it stays in its history"),
    ]
    told = [paragraph for each in clashes[:_MOST_SHOWN] for paragraph in _told(each)]
    return Decide.of_paragraphs("Different versions", told, options)


def _told(versions: ArrivedVersions) -> Iterator[Paragraph]:
    yield "title", versions.mine["name"]
    for heading, lines in versions.told():
        yield "plain", f"{heading}: {listed(lines, most=_MOST_SHOWN)}." if lines else f"{heading}."
    for conflict in versions.conflicts:
        yield "warning", f"Conflict: {versions.conflict_told(conflict, with_path=False)}."


def _conflict_told(versions: ArrivedVersions, conflict: Conflict) -> Iterator[Paragraph]:
    name = versions.mine["name"]
    here, there = versions.sides_of(conflict)
    yield "title", f"{name} · {capitalised(versions.title_of(conflict))}"
    yield "plain", f"Mine: {here}"
    yield "plain", f"The file's: {there}"
    if conflict.with_both_changes is not None and conflict.path[0] != "state":
        yield "plain", f"When it left: {conflict.base}"


def offering_house_rules(library: Library, report: ImportReport) -> Flow[None]:
    if theirs := report.declined_rules:
        message = f"The file came with other house rules: {rule_differences(library.house_rules(), theirs)}."
        options = [Option(False, "Keep mine"), Option(True, "Play by the file's")]
        if (answer := (yield Decide("House rules", message, options))) and answer.value:
            import_bundles(library, [Bundle([theirs])], title="house rules")
            report.remarks.append("The library now plays by the file's house rules.")
