"""A file's filled rows as cells of text, before anything is known about headers or types."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.errors import DataError
from explorer.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, check_shape
from explorer.tables.reader.cells import Cells, Kinds, classify, is_number

Indices = NDArray[np.intp]

CELLS_AT_ONCE = 20_000  # small steps keep memory low and let other visitors' threads run
MARGIN_ROWS = 1_000  # room for titles and notes around a table at the limits
MARGIN_CELLS = 3 * MAX_ROWS  # and for row names and empty columns


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of any length, laid end to end. One empty cell at the very end stands for all absent ones."""

    cells: Cells
    kinds: Kinds
    starts: Indices
    lengths: Indices  # up to the row's last filled cell
    fields: Indices  # as written, with the empty cells at the end
    lines: Indices  # where the row is in the file, from 1
    delimiter: str | None  # " " for spaces of any kind, "" for one column, None for a workbook

    def __len__(self) -> int:
        return len(self.starts)

    def row(self, row: int) -> tuple[list[str], Kinds]:
        span = slice(self.starts[row], self.starts[row] + self.lengths[row])
        return self.cells[span].tolist(), self.kinds[span]

    def at(self, rows: Indices, column: int) -> Indices:
        """Where one column's cells are in `cells` and `kinds`."""
        return np.where(column < self.lengths[rows], self.starts[rows] + column, -1)

    def count_numbers(self) -> Indices:
        return np.add.reduceat(is_number(self.kinds), self.starts, dtype=np.intp)

    def follows_gap(self, row: int) -> bool:
        return row > 0 and bool(self.lines[row] > self.lines[row - 1] + 1)


def gather(rows: Iterable[tuple[int, list[str]]], delimiter: str | None) -> Grid:
    """Collect (line, cells) pairs, and stop as soon as they pass a limit."""
    cells: list[Cells] = []
    kinds: list[Kinds] = []
    pending: list[str] = []
    sizes: list[tuple[int, int, int]] = []
    total = 0

    def store() -> None:
        stripped = list(map(str.strip, pending))
        cells.append(np.array(stripped, dtype=np.dtypes.StringDType()))
        kinds.append(classify(stripped))
        pending.clear()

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
            store()
    if not sizes:
        raise DataError("There is no data in it: every cell is empty.")
    pending.append("")
    store()
    lengths, written, lines = np.array(sizes, dtype=np.intp).T
    return Grid(
        np.concatenate(cells),
        np.concatenate(kinds),
        lengths.cumsum() - lengths,
        lengths,
        written,
        lines,
        delimiter,
    )


def too_many_rows() -> DataError:
    return DataError(f"The table has more than {MAX_ROWS:,} rows, which is the limit.")


def too_many_cells() -> DataError:
    return DataError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")
