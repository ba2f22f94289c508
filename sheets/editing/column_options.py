"""A table's column as an option. It is apart from its flow, which loads the spreadsheet code."""

from dataclasses import dataclass

from sheets.engine.questions import Option


@dataclass(frozen=True, kw_only=True)
class ColumnOption(Option):
    """It has the parts of its label, for a front end that lines them up."""

    heading: str
    target: str
    samples: tuple[str, ...]
    is_extra: bool
    is_left_out: bool
