"""A file's filled rows as cells of text, before anything is known about headers or types."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_shape
from explorer.tables.reader.cells import Cells, Indices
from explorer.tables.reader.spelling import Kinds, is_number

CELLS_AT_ONCE = 20_000  # small steps keep memory low and let other visitors' threads run
MARGIN_ROWS = 1_000  # room for titles and notes around a table at the limits
MARGIN_CELLS = 3 * MAX_ROWS  # and for row names and empty columns


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of any length, laid end to end. One empty cell at the very end stands for all absent ones."""

    cells: Cells
    starts: Indices
    lengths: Indices  # up to the row's last filled cell
    fields: Indices  # as written, with the empty cells at the end
    lines: Indices  # where the row is in the file, from 1
    delimiter: str | None  # " " for spaces of any kind, "" for one column, None for a workbook

    def __len__(self) -> int:
        return len(self.starts)

    def row(self, row: int) -> tuple[list[str], Kinds]:
        span = slice(self.starts[row], self.starts[row] + self.lengths[row])
        return self.cells.store[span].tolist(), self.cells.kinds[span]

    def column(self, rows: Indices, position: int) -> Cells:
        return self.cells[np.where(position < self.lengths[rows], self.starts[rows] + position, -1)]

    def count_numbers(self) -> Indices:
        return np.add.reduceat(is_number(self.cells.kinds), self.starts, dtype=np.intp)

    def follows_gap(self, row: int) -> bool:
        return row > 0 and bool(self.lines[row] > self.lines[row - 1] + 1)


def gather(rows: Iterable[tuple[int, list[str]]], delimiter: str | None) -> Grid:
    """Collect (line, cells) pairs, and stop as soon as they pass a limit."""
    parts: list[Cells] = []
    pending: list[str] = []
    sizes: list[tuple[int, int, int]] = []
    total = 0
    for line, row in rows:
        fields = len(row)
        while row and not row[-1].strip():
            row.pop()
        if not row:
            continue
        sizes.append((len(row), fields, line))
        pending += row
        total += len(row)
        if len(row) > MAX_COLUMNS + 1:
            check_shape(1, len(row))
        if len(sizes) > MAX_ROWS + MARGIN_ROWS:
            raise too_many_rows()
        if total > MAX_CELLS + MARGIN_CELLS:
            raise too_many_cells()
        if len(pending) > CELLS_AT_ONCE:
            parts.append(Cells.of(pending))
            pending.clear()
    if not sizes:
        raise DataError("There is no data in it: every cell is empty.")
    parts.append(Cells.of([*pending, ""]))
    lengths, written, lines = np.array(sizes, dtype=np.intp).T.copy()
    return Grid(Cells.join(parts), lengths.cumsum() - lengths, lengths, written, lines, delimiter)


def too_many_rows() -> DataError:
    return DataError(f"The table has more than {MAX_ROWS:,} rows, which is the limit.")


def too_many_cells() -> DataError:
    return DataError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")
