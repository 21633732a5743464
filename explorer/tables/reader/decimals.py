"""Whether 1,234 is about a thousand or about one."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np

from explorer.errors import DataError
from explorer.tables.reader.cells import Cells
from explorer.tables.reader.spelling import Kind

Mark = Literal[".", ","]


class AmbiguousNumbers(DataError):
    """Nothing in the data says which mark is the decimal one."""


def votes(columns: Iterable[Cells]) -> tuple[int, int]:
    """How many cells can only have a decimal point, and how many only a decimal comma."""
    counts = sum((np.bincount(cells.kinds, minlength=len(Kind)) for cells in columns), np.zeros(len(Kind)))
    return int(counts[Kind.POINT]), int(counts[Kind.COMMA])


def decide(cells: Cells, table_votes: tuple[int, int], delimiter: str | None) -> Mark | None:
    """The decimal mark for a column's unsure cells: by its other cells, by the table's, or by the form."""
    own, points, commas = votes([cells]), cells.has(Kind.UNSURE_POINT), cells.has(Kind.UNSURE_COMMA)
    if not (points or commas):
        return "."
    evidence = own if sum(own) > 1 else table_votes  # one cell alone may be a typo
    if evidence[0] > 4 * evidence[1]:
        return "."
    if evidence[1] > 4 * evidence[0] and (evidence[1] > 1 or delimiter == ";" or not points):
        return ","
    if any(evidence) or delimiter == ";":
        return None
    has_whole = cells.has(Kind.PLAIN)
    if not commas:  # 1.234 is a decimal, unless it stands beside 987 as a thousand would
        return "." if delimiter in (",", None) or not has_whole else None
    # Whatever wrote 987 and 1,230 would not have written a decimal's last zero.
    padded = has_whole and any(text.endswith("0") for text in cells[cells.unsure].texts)
    return "." if delimiter == "," and padded and not points else None


def look_like_thousands(columns: list[Cells], delimiter: str | None) -> bool:
    """Whether every unsure number is as round as 120.000, where a program would not have padded a decimal so."""
    unsure = [cells[cells.unsure] for cells in columns if cells.unsure.any()]
    if not unsure or any(cells.has(Kind.UNSURE_COMMA) for cells in unsure):
        return False
    if not all(re.search(r"00(?![\d%])", text) for cells in unsure for text in cells.texts):
        return False
    priced = not unsure[0].texts[0].strip("-−+").replace(".", "").isdecimal()
    return priced or (delimiter != "," and any(cells.has(Kind.PLAIN) for cells in columns))


def ambiguity(name: str, cells: Cells, first_row: int = 0) -> AmbiguousNumbers:
    row = int(np.argmax(cells.unsure))
    mark, word = (".", "point") if cells.kinds[row] == Kind.UNSURE_POINT else (",", "comma")
    cell = cells[np.array([row])].texts[0]
    return AmbiguousNumbers(
        f"“{cell}” in row {first_row + row + 1:,} of “{name}” is ambiguous: the {word} could separate "
        f"thousands ({cell.replace(mark, '')}) or be the decimal mark, and no other number settles it."
    )
