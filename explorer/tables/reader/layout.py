"""Which rows of a grid are titles, the header, the data and the notes below it."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.errors import DataError
from explorer.tables.reader.grid import MARGIN_ROWS, Grid
from explorer.tables.reader.rows import Pattern, Row
from explorer.tables.reader.spelling import UNIT, Kind, is_number, to_floats

_METADATA_ROWS = 60
_UNIT = re.compile(rf"[(\[<].*[)\]>]|[%$€£].?|{UNIT}")
_NO_NAME = re.compile(r"[<>{]|DN[FS]$|(?i:absent|excused|skipped)$")
NO_NUMBERS = "This is not a table with a column of numbers. Use one row for each case, under a row of names."


@dataclass(frozen=True, eq=False)
class Layout:
    pattern: Pattern
    header: int | None
    units: bool  # a row of units follows the header
    start: int  # the first row of data

    @property
    def titles(self) -> int:
        return self.start if self.header is None else self.header


def find_layout(grid: Grid) -> Layout:
    pattern = Pattern.of(grid)
    if pattern is None:
        raise DataError(NO_NUMBERS)
    rows = [pattern.row(index) for index in range(min(len(grid), _METADATA_ROWS))]
    while not any(row.is_data for row in rows[-_METADATA_ROWS:]) and len(rows) < min(len(grid), MARGIN_ROWS):
        rows += map(pattern.row, range(len(rows), min(len(grid), len(rows) + _METADATA_ROWS)))
    first = _first_data(grid, rows)
    header = next((row for row in reversed(rows[:first]) if row.is_header), None)
    if header and not _labels_outrank(grid, header, rows[first]):
        return _under_header(pattern, rows, header)

    start = first
    while start and not grid.follows_gap(start) and _could_be_data(rows[start - 1]):
        start -= 1
    if start + 1 < len(grid) and _labels(rows[start], pattern.row(start + 1)):
        return Layout(pattern, start, False, start + 1)
    if start and _is_odd_header(grid, rows[start - 1]):
        return Layout(pattern, start - 1, False, start)
    return Layout(pattern, None, False, start)


def _first_data(grid: Grid, rows: list[Row]) -> int:
    """The first full row of numbers, other than lines such as "Year,2024" above the header."""
    data = [row.index for row in rows if row.is_data] or [row.index for row in rows if row.numbers]
    if not data:
        raise DataError(NO_NUMBERS)
    for above, below in pairwise(data):
        header = rows[below - 1]
        preamble = rows[data[0] : above + 1]
        if not header.is_header or len(preamble) > len(grid) - below:
            continue
        earlier = [row.cells for row in rows[: data[0]] if row.is_header]
        labels = [row.cells[row.first] for row in preamble if row.kinds[row.first] == Kind.WORD]
        if any(grid.follows_gap(index) for index in range(above + 1, below)):
            metadata = len(labels) == len(preamble) and header.cells not in earlier
        else:  # or else the header is a row with a typo in a table that has none
            wordy = header.words > 1 or (len(preamble) == 1 and " " in "".join(labels))
            metadata = wordy and not (earlier or header.numbers or header.mistyped) and len(preamble) <= 3
        if metadata:
            return below
    return data[0]


def _could_be_data(row: Row) -> bool:
    if row.is_comment or row.is_remark:
        return False
    return row.words == 0 or (row.numbers > 0 and row.is_full)


def _labels_outrank(grid: Grid, header: Row, below: Row) -> bool:
    """Whether what passes for a header is a title, set apart above a header that has numbers in it."""
    return grid.follows_gap(below.index) and below.words > 0 and below.index + 1 < len(grid) and header.is_title


def _under_header(pattern: Pattern, rows: list[Row], header: Row) -> Layout:
    """The last row of words may be units, or data with a typo, under the real header."""
    index = header.index
    while index and rows[index - 1].is_header and not pattern.grid.follows_gap(index):
        above, row = rows[index - 1], rows[index]
        if _gives_units(row) and (not above.is_title or (above.filled == row.filled and not above.is_remark)):
            return Layout(pattern, index - 1, True, index + 1)
        if above.is_title:
            break
        if row.words > 1 and not row.mistyped and not _excuses(row, above):
            break
        index -= 1
    units = index + 2 < len(pattern.grid) and _gives_units(pattern.row(index + 1))
    return Layout(pattern, index, units, index + 1 + units)


def _excuses(row: Row, above: Row) -> bool:
    """Whether its words stand in for missing numbers, as absent,absent or DNF,<5 do, under names for them all."""
    words, names = row.in_number_columns, above.in_number_columns
    unlike_names = len(set(words)) < len(words) or all(_NO_NAME.match(word) for word in words)
    return unlike_names and len(set(names) - {""}) == len(words)


def _gives_units(row: Row) -> bool:
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in row.in_number_columns)
    return not row.numbers and units > row.words / 2


def _labels(row: Row, below: Row) -> bool:
    """Whether a first row that has numbers is a header: id,2019,2020 or the ,0,1,2 that pandas writes."""
    if row.words:
        return not row.mistyped
    numbers = [cell for cell, number in zip(row.cells, is_number(row.kinds), strict=True) if number]
    if not numbers or not all(cell.isdecimal() and len(cell) <= 4 for cell in numbers):
        return False
    values = to_floats(numbers, ".")
    if len(values) == 1:  # a lone year, beside a name and above nothing of its size
        grid = row.pattern.grid
        rest = grid.column(np.arange(below.index, len(grid)), int(np.argmax(is_number(row.kinds)))).values
        return row.filled > 1 and 1900 <= values[0] <= 2100 and not np.any((rest > 500) & (rest < 8000))
    steps = np.diff(values)
    if np.all((values >= 1800) & (values <= 2100)) and (np.all(steps > 0) or np.all(steps < 0)):
        under = below.in_number_columns
        return not any(cell.isdecimal() and len(cell) == 4 and "1700" < cell < "2200" for cell in under[:2])
    if values[0] > 1 or np.any(steps != 1):
        return False
    no_corner = row.first < len(below.cells) and below.first < row.first
    fractions = len(values) > 2 and values[0] == 0 and bool(np.all(below.kinds >= Kind.POINT))
    return no_corner or fractions


def _is_odd_header(grid: Grid, row: Row) -> bool:
    """One like name,100m, or the lone name that R writes above row numbers and values."""
    if row.words and row.filled == row.pattern.size == len(row.cells) and not row.is_comment:
        return True
    if grid.delimiter != " " or len(row.cells) != 1 or row.is_comment or row.pattern.width != 2:
        return False
    rows = np.arange(row.index + 1, len(grid))
    return np.array_equal(grid.column(rows, 0).values, np.arange(len(rows)) + 1)
