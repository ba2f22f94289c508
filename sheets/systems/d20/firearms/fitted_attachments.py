"""Works out which of a gun's attachments take effect."""

from dataclasses import dataclass, field
from typing import cast

from sheets.core.sheet import Sheet
from sheets.engine.builder import Builder
from sheets.systems.d20.firearms.attachment import why_it_does_not_fit
from sheets.systems.d20.records import Attachment, Firearm


@dataclass
class FittedAttachments:
    """The records and sheets of the attachments that take effect, each under its type."""

    records: dict[str, Attachment] = field(default_factory=dict)
    sheets: dict[str, Sheet] = field(default_factory=dict)

    def underslung(self, out: Builder) -> Firearm | None:
        attachment = self.records.get("underslung")
        return cast(Firearm, out.campaign.find(attachment["firearm"])) if attachment else None


def fit(gun: Firearm, out: Builder) -> FittedAttachments:
    fitting = FittedAttachments()
    for index, attachment_id in enumerate(gun["attachments"]):
        attachment: Attachment | None = out.linked(attachment_id, f"attachments.{index}", "attachment")
        if attachment is None:
            continue
        sheet = out.campaign.sheet_of(attachment)
        if reason := why_it_does_not_fit(attachment, sheet, gun, fitting.records):
            out.error(f"attachments.{index}", f"{attachment['name']} does not fit: {reason}.")
        else:
            fitting.records[attachment["type"]], fitting.sheets[attachment["type"]] = attachment, sheet
    return fitting
