"""Decides which records are attached to each page, so that a page that is cut out takes only its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sheets.core.paths import Record
from sheets.core.words import listed
from sheets.engine.chosen import Chosen
from sheets.engine.references import references
from sheets.formats.pdf.attached_records import page_file_name
from sheets.library.ancestry import digest
from sheets.library.sharing.bundle import bundle_bytes
from sheets.library.sharing.linked_people import linked_at
from sheets.library.sharing.outgoing_copies import Departure
from sheets.library.sharing.privacy import NOT_NEEDED, NOT_PRINTED
from sheets.systems.kinds import KINDS, PEOPLE


class Cargo:
    def __init__(self, departure: Departure, chosen: Sequence[Chosen]) -> None:
        self.departure = departure
        self._people = {each.record["id"] for each in chosen if each.record["kind"] in PEOPLE}
        self._pages: dict[int, dict[int, Record]] = defaultdict(dict)
        self._printed: set[str] = set()
        self._names_not_carried: dict[str, str] = {}

    @property
    def records(self) -> list[Record]:
        return list({copy["id"]: copy for copies in self._pages.values() for copy in copies.values()}.values())

    @property
    def printed(self) -> list[Record]:
        return [each for each in self.records if each["id"] in self._printed]

    @property
    def parts(self) -> list[Record]:
        """The attached records that have no sheet of their own."""
        return [each for each in self.records if each["id"] not in self._printed]

    @property
    def remarks(self) -> list[str]:
        names = listed(name for record_id, name in self._names_not_carried.items() if record_id not in self._printed)
        return [f"A card is only a summary, so the PDF does not carry the records of {names}."] if names else []

    def load(self, chosen: Chosen, pages: range) -> None:
        """Notes print last, so only a sheet's last page carries them. A link is kept if that person is printed too."""
        self._printed.add(chosen.record["id"])
        self._names_not_carried |= (staying := _individuals_on_cards(chosen))
        for people in [(), self._people] if self._people else [()]:
            whole = self.departure.copy_of(chosen, NOT_PRINTED, people)
            has_earlier_pages = len(pages) > 1 and chosen.record["notes"]
            earlier = self.departure.copy_of(chosen, NOT_NEEDED, people) if has_earlier_pages else whole
            needed = self.departure.needed_by(chosen, people, staying)
            for page in pages:
                self._pages[page] |= {id(copy): copy for copy in (whole if page == pages[-1] else earlier, *needed)}

    def files(self, page_count: int) -> tuple[list[tuple[str, bytes]], str]:
        """A name and contents for each page, and the mark in those names that tells this printing from any other."""
        contents = [bundle_bytes(self._pages[page].values()) for page in range(page_count)]
        printing = digest([each.decode() for each in contents])[:12]
        return [(page_file_name(printing, number, data), data) for number, data in enumerate(contents, 1)], printing


def _individuals_on_cards(chosen: Chosen) -> dict[str, str]:
    """Their names, by id. A card or a party's row shows little of a record, so the record is not attached."""
    if not chosen.campaign.catalog.kinds[chosen.record["kind"]].shows_units_in_brief:
        return {}
    linked = (linked_at(chosen.record, path, chosen.campaign) for path, _ in references(chosen.record))
    return {each["id"]: each["name"] for each in linked if each and each.get("individual")}


def printed_with(chosen: Chosen) -> dict[str, Chosen]:
    """The records whose sheets follow this one's, such as a fleet's designs."""
    schema = KINDS[chosen.record["kind"]].schema
    paths = (path for path, _ in references(chosen.record) if "x-printed" in schema.at(path).schema)
    linked = filter(None, (linked_at(chosen.record, path, chosen.campaign) for path in paths))
    return {record["id"]: replace(chosen, record=record) for record in linked}
