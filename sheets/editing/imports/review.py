"""Shows a file's rows and stat blocks as they will come in, and takes corrections until the user imports them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sheets.core.errors import Refusal, describe
from sheets.core.progress import Progress
from sheets.core.words import listed
from sheets.editing.imports import corrections as asking
from sheets.editing.imports.clashes import adding
from sheets.editing.imports.entries import (
    Corrections,
    ImportContents,
    ImportEntry,
    read_with_corrections,
    repeats_among,
)
from sheets.editing.imports.layout import PreviewPosition, preview_of, text_tools
from sheets.editing.imports.requests import ChangeColumn, ChangeKind, MendCell, OpenEntry, PreviewTool
from sheets.editing.imports.source import ImportSource
from sheets.engine.kinds import ReadBlock
from sheets.engine.questions import Decide, Flow, Option, Paragraph, Work, WriteText
from sheets.formats import stat_blocks
from sheets.formats.file_format import Contents
from sheets.formats.namesakes import Namesakes
from sheets.formats.tables.row_reader import ReadRow
from sheets.formats.tables.rows import bundle_of_rows
from sheets.library.library import Library
from sheets.library.sharing.bundle import Bundle
from sheets.library.sharing.import_plan import OnClash
from sheets.library.sharing.import_report import ImportReport

GIVING_UP = "giving up"
_SKIP_OR_KEEP = "skip or keep"


class Review:
    """Whatever is refused or given up along the way leads back to the preview, with every correction kept."""

    def __init__(self, library: Library, source: ImportSource, contents: Contents) -> None:
        self._library, self._source, self._contents = library, source, contents
        self._corrections, self._place = Corrections(), PreviewPosition()
        self._parsed: ImportContents
        self._has_work_to_lose = False

    def run(self) -> Flow[ImportReport | None]:
        if not (yield from self._reading_with(self._corrections, self._contents)):
            return None
        while True:
            campaign = self._library.campaign()
            picked = yield preview_of(self._source, self._parsed, self._corrections, self._place, campaign)
            self._place.fault = ""
            if not picked:
                if not self._has_work_to_lose or (yield from _giving_up()):
                    return None
                continue
            self._place.request = picked.option.value
            try:
                if picked.option.value is not PreviewTool.IMPORT:
                    yield from self._doing(picked.option.value)
                elif report := (yield from self._importing()):
                    return report
            except (Refusal, OSError) as error:
                self._place.fault = describe(error)

    def _doing(self, request: object) -> Flow[None]:
        corrected, entries = None, {each.key: each for each in self._parsed.entries}
        match request:
            case PreviewTool.NEXT_PAGE | PreviewTool.PREVIOUS_PAGE:
                self._place.page += 1 if request is PreviewTool.NEXT_PAGE else -1
            case PreviewTool.NARROW_OR_WIDEN:
                self._place.page, self._place.shows_only_doubtful = 0, not self._place.shows_only_doubtful
            case PreviewTool.READ_AGAIN:
                if contents := (yield Work("Reading", lambda _: self._source.read())):
                    yield from self._reading_with(self._corrections, contents)
            case PreviewTool.CHANGE_THE_TEXT:
                yield from self._changing_the_text()
            case ChangeKind():
                table = self._parsed.found.tables[request.table]
                corrected = yield from asking.choosing_a_kind(self._corrections, table)
            case ChangeColumn():
                corrected = yield from asking.changing_a_column(self._corrections, self._parsed, request)
            case MendCell():
                corrected = yield from asking.mending(self._corrections, self._parsed, entries[request.key], request)
            case OpenEntry():
                yield from self._opening(entries[request.key])
        if corrected and (yield from self._reading_with(corrected, self._contents)):
            self._has_work_to_lose = True

    def _reading_with(self, corrections: Corrections, contents: Contents) -> Flow[bool]:
        """It first asks whatever the tables leave open. If the user gives up, things stay as they were."""
        if not (contents.grids or contents.blocks):
            raise Refusal("It no longer has a table or a stat block.")
        while parsed := (yield Work("Reading", self._job(corrections, contents))):
            if table := next((each for each in parsed.found.tables if not each.kind), None):
                settled = yield from asking.choosing_a_kind(corrections, table)
            elif parsed.found.unsettled:
                settled = yield from asking.choosing_a_field(corrections, *parsed.found.unsettled[0])
            else:
                self._corrections, self._contents, self._parsed = corrections, contents, parsed
                return True
            if not settled:
                break
            corrections = settled
        return False

    def _job(self, corrections: Corrections, contents: Contents) -> Callable[[Progress], ImportContents]:
        return partial(read_with_corrections, self._library, contents, corrections)

    def _changing_the_text(self) -> Flow[None]:
        text: str | None = self._source.editable_text
        faults = (f"{each.name}: {fault}" for each in self._parsed.blocks for fault in each.faults)
        about = next(faults, "")
        while text := (yield WriteText("Change the text", str, text or "", about)):
            source = replace(self._source, content=text.encode(errors="replace"))
            try:
                if (yield from self._reading_with(self._corrections, source.read())):
                    self._source, self._has_work_to_lose = source, True
                    return
            except Refusal as refusal:
                about = str(refusal)

    def _opening(self, entry: ImportEntry) -> Flow[None]:
        what = "row" if isinstance(entry.outcome, ReadRow) else "block"
        is_skipped = entry.key in self._corrections.skipped
        toggle = Option(_SKIP_OR_KEEP, f"Keep this {what}" if is_skipped else f"Skip this {what}")
        told: list[Paragraph] = [("warning", each) for each in (*entry.faults, *entry.warnings)]
        told += [("plain", each) for each in dict.fromkeys(entry.plain_readings)]
        if isinstance(entry.outcome, ReadBlock):
            sheet = self._library.campaign().derive(entry.outcome.record | {"id": ""})
            told = [("title", sheet.caption), ("plain", sheet.summary), *told]
        options = [toggle, *(asking.cell_options(entry) or text_tools(self._source))]
        answer = yield Decide.of_paragraphs(entry.name, told or [("plain", "Pick a cell to change it.")], options)
        if answer is toggle:
            self._corrections = replace(self._corrections, skipped=self._corrections.skipped ^ {entry.key})
            self._has_work_to_lose = True
        elif answer:
            yield from self._doing(answer.value)

    def _importing(self) -> Flow[ImportReport | None]:
        # The library may have changed while the preview was open.
        if not (yield from self._reading_with(self._corrections, self._contents)):
            return None
        parsed, skipped = self._parsed, self._corrections.skipped
        entries = [each for each in parsed.entries if each.key not in skipped]
        left_out = [f"{each.name}: You skipped it." for each in parsed.entries if each.key in skipped]
        left_out += [each.why_left_out for each in entries if each.faults]
        repeats = repeats_among(entries)
        left_out += [f"{each.name}: It repeats an earlier one." for each in entries if each.key in repeats]
        entries = [each for each in entries if each.key not in repeats]
        skipped |= repeats
        on_clash: OnClash = "refuse"
        choice = ""
        if known := [each for each in entries if each.namesakes]:
            if not (answer := (yield _question_about(known, entries))):
                return None
            choice = answer.value
        if choice in ("skip", "replace", "merge"):
            dropped = {e.key: e for e in known if choice == "skip" or len(e.namesakes) > 1}
            left_out += [f"{each.name}: {_already_there(each)}" for each in dropped.values()]
            skipped |= dropped.keys()
        if choice in ("replace", "merge"):
            on_clash = "replace" if choice == "replace" else "merge"
            by_name = replace(self._corrections, choices=replace(self._corrections.choices, matches_names=True))
            if not (parsed := (yield Work("Reading", self._job(by_name, self._contents)))):
                return None
        outcomes = [each.outcome for each in parsed.entries if each.key not in skipped]
        blocks = stat_blocks.bundle_of([e for e in outcomes if isinstance(e, ReadBlock)], self._contents.remarks)
        rows = bundle_of_rows(parsed.found, [each for each in outcomes if isinstance(each, ReadRow)])
        bundles: list[Bundle] = [
            blocks if on_clash == "refuse" else Namesakes(self._library).as_next_versions(blocks),
            replace(rows, left_out=left_out).read_from(self._source.path),
        ]
        bundles = [replace(each, wants_copies=choice == "keep both") for each in bundles]
        return (yield from adding(self._library, bundles, self._source.title, on_clash))


def _already_there(entry: ImportEntry) -> str:
    if len(entry.namesakes) == 1:
        return "The library has it already."
    return f"The library has {len(entry.namesakes)} of that name already."


def _question_about(known: Sequence[ImportEntry], entries: Sequence[ImportEntry]) -> Decide:
    them = "it" if len(known) == 1 else "them"
    options = [Option("skip", f"Skip {them}", "keeps what you have")]
    # Replacing would also overwrite the records that other rows name by id, which this question does not list.
    has_ids = any("id" in each.record for each in entries if each.record)
    if not has_ids and any(len(each.namesakes) == 1 for each in known):
        options.append(Option("replace", "Replace mine", "it stays in its history"))
        if all(isinstance(each.outcome, ReadRow) for each in known):
            options.append(Option("merge", "Merge", "asks about each difference"))
    options.append(Option("keep both", "Keep both", "as separate records"))
    message = f"The library already has {listed((each.name for each in known), most=8)}."
    return Decide("Already in the library", message, options)


def _giving_up() -> Flow[bool]:
    options = [Option(False, "Back to the preview"), Option(True, "Give it up")]
    message = "Nothing has been added, and your corrections would be lost."
    answer = yield Decide("Give up this import?", message, options, key=GIVING_UP)
    return bool(answer and answer.value)
