"""The sentences that say what the reader did."""

from collections.abc import Sequence

import numpy as np

from explorer.notation import count
from explorer.tables.reader.cells import Cells
from explorer.tables.reader.spelling import Kind, is_number
from explorer.tables.table import Column

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "bars"}
_TYPOS_SHOWN = 5


def quote(text: str, length: int = 40) -> str:
    return f"“{text if len(text) <= length else text[: length - 1] + '…'}”"


def size(columns: Sequence[Column]) -> str:
    return f"Read {count(len(columns[0].values), 'row')} and {count(len(columns), 'column')}"


def text_form(delimiter: str | None, encoding: str) -> str:
    separated = f", separated by {_SEPARATORS.get(delimiter, quote(delimiter))}" if delimiter else ""
    return separated if encoding.lower().startswith(("ascii", "utf-8")) else f"{separated}, in {encoding}"


def number_forms(cells: Cells, decimal: str, guessed: bool) -> list[str]:
    """How a column's numbers were read, wherever someone might have read them otherwise."""
    points, commas = cells.has(Kind.UNSURE_POINT), cells.has(Kind.UNSURE_COMMA)
    applies = {
        "Read commas as decimal marks: 1,5 is 1.5.": cells.has(Kind.COMMA) or (commas and decimal == ","),
        "Read commas as thousands separators: 1,234 is 1234.": commas and decimal == ".",
        "Read points as thousands separators: 1.234 is 1234.": points and decimal == ",",
        "Read points as decimal marks: 1.234 is a little over 1.": points and decimal == "." and guessed,
        "Read cells such as NA, ? and - as missing.": cells.has(Kind.MISSING),
    }
    return [note for note, holds in applies.items() if holds]


def percentages(cells: Cells) -> list[str]:
    found = np.any(np.strings.endswith(cells.array, "%") & is_number(cells.kinds))
    return ["Read percentages as fractions: 5% is 0.05."] if found else []


def typos(columns: Sequence[Column]) -> list[str]:
    shown = [(column, row) for column in columns for row in sorted(column.typos)[:_TYPOS_SHOWN]][:_TYPOS_SHOWN]
    notes = [
        f"{quote(column.typos[row])} in row {row + 1:,} of {quote(column.name)} is not a number, "
        "so it counts as missing."
        for column, row in shown
    ]
    if more := sum(len(column.typos) for column in columns) - len(shown):
        notes.append(f"The same goes for {count(more, 'more cell')}.")
    return notes
