"""Whether 1,234 is about a thousand or about one."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from explorer.errors import DataError
from explorer.tables.reader.cells import Cells, Kind, Kinds

Mark = Literal[".", ","]


class AmbiguousNumbers(DataError):
    """Nothing in the data says which mark is the decimal one."""


def votes(columns: Sequence[Kinds]) -> tuple[int, int]:
    """How many cells can only have a decimal point, and how many only a decimal comma."""
    points, commas = (sum(int(np.sum(kinds == k)) for kinds in columns) for k in (Kind.POINT, Kind.COMMA))
    return points, commas


def decide(cells: Cells, kinds: Kinds, table_votes: tuple[int, int], delimiter: str | None) -> Mark | None:
    """The decimal mark for a column's unsure cells: by its other cells, by the table's, or by the form."""
    own, points, commas = votes([kinds]), kinds == Kind.UNSURE_POINT, kinds == Kind.UNSURE_COMMA
    evidence = own if sum(own) > 1 else table_votes  # one cell alone may be a typo
    if evidence[0] > 4 * evidence[1]:
        return "."
    if evidence[1] > 4 * evidence[0] and (evidence[1] > 1 or delimiter == ";" or not points.any()):
        return ","
    if any(evidence) or delimiter == ";":
        return None
    has_whole = bool(np.any(kinds == Kind.PLAIN))
    if not commas.any():  # 1.234 is a decimal, unless it stands beside 987 as a thousand would
        return "." if delimiter in (",", None) or not has_whole else None
    # Whatever wrote 987 and 1,230 would not have written a decimal's last zero.
    padded = has_whole and bool(np.strings.endswith(cells[commas], "0").any())
    return "." if delimiter == "," and padded and not points.any() else None


def ambiguity(name: str, cells: Cells, kinds: Kinds, first_row: int = 0) -> AmbiguousNumbers:
    row = int(np.argmax(kinds >= Kind.UNSURE_POINT))
    mark, word = (".", "point") if kinds[row] == Kind.UNSURE_POINT else (",", "comma")
    cell = str(cells[row])
    return AmbiguousNumbers(
        f"“{cell}” in row {first_row + row + 1:,} of “{name}” is ambiguous: the {word} could separate "
        f"thousands ({cell.replace(mark, '')}) or be the decimal mark, and no other number settles it."
    )
