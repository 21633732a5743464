"""What the user can tell the reader, and the questions that ask for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

from explorer.errors import DataError

Mark = Literal[".", ","]


class Question(DataError):
    """A question or a refusal, with the line of the file that it is about."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class AmbiguousNumbers(Question):
    """Nothing in the data says which mark is the decimal one."""


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader. The header and the rows are line numbers, from 1."""

    sheet: str | None = None
    header: int | None = None  # 0 for none
    first_row: int | None = None
    last_row: int | None = None
    separator: str | None = None  # " " for runs of spaces or aligned columns, "" for one column
    decimal: Mark | None = None
    missing: tuple[str, ...] = ()
    transpose: bool = False
    keep_na: bool = False
    keep_footer: bool = False


def checked(options: ReadOptions) -> ReadOptions:
    """The options with their missing-value codes as texts, or DataError if they make no sense."""
    header, first, last, separator = options.header, options.first_row, options.last_row, options.separator
    for name, line, least in (("header", header, 0), ("first row", first, 1), ("last row", last, 1)):
        if line is not None and (isinstance(line, bool) or not isinstance(line, Integral) or line < least):
            raise DataError(f"The {name} must be a line number, from 1{'' if least else ', or 0 for no header'}.")
    if header and header >= (first or last or header + 1):
        raise DataError("The header must be above the rows of data.")
    if first and last and first > last:
        raise DataError("The first row of data cannot be below the last.")
    if separator is not None and (not isinstance(separator, str) or separator[1:] or separator in ('"', "\r", "\n")):
        raise DataError("The separator must be one character, other than a quotation mark or a line end.")
    if options.decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be a point or a comma.")
    given: object = options.missing
    codes = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return replace(options, missing=tuple(str(code).strip() for code in codes if code is not None))
