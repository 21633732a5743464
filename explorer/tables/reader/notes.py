"""The sentences that say what the reader did."""

from collections.abc import Sequence

import numpy as np

from explorer.tables.reader.cells import Cells, Kind, Kinds, is_number
from explorer.tables.table import Column

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "bars"}
_TYPOS_SHOWN = 5


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def quote(text: str, length: int = 40) -> str:
    return f"“{text if len(text) <= length else text[: length - 1] + '…'}”"


def size(columns: Sequence[Column]) -> str:
    return f"Read {count(len(columns[0].values), 'row')} and {count(len(columns), 'column')}"


def text_form(delimiter: str | None, encoding: str) -> str:
    separated = f", separated by {_SEPARATORS.get(delimiter, quote(delimiter))}" if delimiter else ""
    return separated if encoding.lower().startswith(("ascii", "utf-8")) else f"{separated}, in {encoding}"


def number_forms(cells: Cells, kinds: Kinds, decimal: str, guessed: bool) -> list[str]:
    """How a column's numbers were read, wherever someone might have read them otherwise."""
    points, commas = Kind.UNSURE_POINT in kinds, Kind.UNSURE_COMMA in kinds
    applies = {
        "Read commas as decimal marks: 1,5 is 1.5.": Kind.COMMA in kinds or (commas and decimal == ","),
        "Read commas as thousands separators: 1,234 is 1234.": commas and decimal == ".",
        "Read points as thousands separators: 1.234 is 1234.": points and decimal == ",",
        "Read points as decimal marks: 1.234 is a little over 1.": points and decimal == "." and guessed,
        "Read percentages as fractions: 5% is 0.05.": np.any(
            np.strings.endswith(cells, "%") & is_number(kinds)
        ),
        "Read cells such as NA, ? and - as missing.": Kind.MISSING in kinds,
    }
    return [note for note, holds in applies.items() if holds]


def typos(columns: Sequence[Column]) -> list[str]:
    shown = [(column, row) for column in columns for row in sorted(column.typos)[:_TYPOS_SHOWN]][
        :_TYPOS_SHOWN
    ]
    notes = [
        f"{quote(column.typos[row])} in row {row + 1:,} of {quote(column.name)} is not a number, "
        "so it counts as missing."
        for column, row in shown
    ]
    if more := sum(len(column.typos) for column in columns) - len(shown):
        notes.append(f"The same goes for {count(more, 'more cell')}.")
    return notes
