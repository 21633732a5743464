"""The data rows of a grid, cut into named columns of cells."""

import re
from dataclasses import dataclass

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import check_shape
from explorer.tables.reader.cells import Cells, Kind, Kinds
from explorer.tables.reader.grid import MARGIN_CELLS, Grid, Indices
from explorer.tables.reader.layout import NO_NUMBERS, Layout
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.notes import count

_INDEX_NAME = re.compile(r"|Unnamed: 0(?:\.\d)?|\.\.\.1|row\.?names")
_COMMENT_MARK = re.compile(r"^(?:#+|//)\s*(?!of\b)(?=[^\s#])")


@dataclass(frozen=True, eq=False)
class RawColumn:
    name: str
    grid: Grid
    rows: Indices
    position: int
    row_names: bool = False

    @property
    def cells(self) -> Cells:
        return self.grid.cells[self.grid.at(self.rows, self.position)]

    @property
    def kinds(self) -> Kinds:
        return self.grid.kinds[self.grid.at(self.rows, self.position)]


def cut_columns(layout: Layout, footer: int, stop: int, notes: list[str]) -> list[RawColumn]:
    """The columns of the rows up to `stop`. Those from `footer` on need not have the shape of the rest."""
    grid = layout.pattern.grid
    body = _without_asides(layout, np.arange(layout.start, footer), notes)
    if not len(body):
        raise DataError(NO_NUMBERS)
    header = [] if layout.header is None else _header(grid, layout.header, body)
    _check_lengths(layout, body, len(header), notes)
    rows = np.r_[body, footer:stop]
    width = max(len(header), int(grid.lengths[body].max()))
    check_shape(len(rows), max(1, width - MARGIN_CELLS // len(rows)))

    labels = [tidy(label) for label in header] + [""] * (width - len(header))
    positions = [p for p in range(width) if labels[p] or grid.kinds[grid.at(body, p)].any()]
    first = positions[0]
    row_names = bool(header) and len(positions) > 1 and _are_row_names(grid, body, first, labels[first])
    if row_names and _counts(grid.cells[grid.at(body, first)]):
        notes.append("Left out the first column, which only numbers the rows.")
        positions, row_names = positions[1:], False
    elif row_names:
        notes.append("Kept the row names as a column of text.")
        labels[first] = "Row name"
    check_shape(len(rows), len(positions))

    names = distinct(labels[p] for p in positions)
    if not header:
        notes.append("Found no header, so the columns are named V1, V2 and so on.")
    elif renamed := [n for p, n in zip(positions, names, strict=True) if n != labels[p].removeprefix("'")]:
        notes.append(f"Renamed {count(len(renamed), 'nameless or repeated column')}, such as “{renamed[0]}”.")
    return [
        RawColumn(n, grid, rows, p, row_names and p == first) for p, n in zip(positions, names, strict=True)
    ]


def _without_asides(layout: Layout, rows: Indices, notes: list[str]) -> Indices:
    """Drop comment lines and repeats of the header from among the data."""
    grid = layout.pattern.grid
    leading = grid.cells[grid.starts[rows]]
    aside = np.zeros(len(rows), bool)
    for mark in ("#", "//"):
        for index in np.flatnonzero(np.strings.startswith(leading, mark)):
            row = layout.pattern.row(rows[index])
            aside[index] = row.is_comment and not row.is_data
    if layout.header is not None:
        repeats = np.flatnonzero(grid.lengths[rows] == grid.lengths[layout.header])
        cells, kinds = grid.row(layout.header)
        for position, cell in enumerate(cells):
            repeats = repeats[grid.cells[grid.at(rows[repeats], position)] == cell]
        aside[repeats] |= Kind.WORD in kinds
    if aside.any():
        notes.append(
            f"Skipped {count(int(aside.sum()), 'line')} of comments or repeated names among the data."
        )
    return rows[~aside]


def _header(grid: Grid, index: int, body: Indices) -> list[str]:
    """The names, with an empty one in front if R left its row names without any."""
    names, _ = grid.row(index)
    names[0] = _COMMENT_MARK.sub("", names[0])
    fields = int(grid.fields[index])
    if np.all(grid.fields[body] == fields + 1) and np.any(grid.lengths[body] > fields):
        first = grid.at(body, 0)
        if len(set(grid.cells[first].tolist())) == len(body) and np.all(grid.kinds[first] <= Kind.PLAIN):
            return ["", *names]
    return names + [""] * (min(fields, int(grid.lengths[body].max())) - len(names))


def _check_lengths(layout: Layout, rows: Indices, names: int, notes: list[str]) -> None:
    """Refuse rows whose cells may have slid into the wrong columns."""
    grid = layout.pattern.grid
    if grid.delimiter is None:
        return
    expected = names or int(np.bincount(grid.fields[rows]).argmax())
    long = grid.lengths[rows] > expected
    short = grid.fields[rows] < expected
    wrong = long | short if grid.delimiter == " " else long
    if wrong.any():
        row = rows[np.argmax(wrong)]
        advice = (
            "Put quotation marks around text with spaces, and write NA for a missing value."
            if grid.delimiter == " "
            else "A cell that contains the separator needs quotation marks around it."
        )
        raise DataError(
            f"Line {grid.lines[row]:,} has {count(int(grid.lengths[row]), 'cell')}, but "
            f"{'the header has' if names else 'most lines have'} {expected:,}. {advice}"
        )
    if short.any():
        notes.append(
            f"Took the last cells as missing in {count(int(short.sum()), 'short row')}, "
            f"starting at row {np.argmax(short) + 1:,}."
        )


def _are_row_names(grid: Grid, rows: Indices, position: int, label: str) -> bool:
    kinds = grid.kinds[grid.at(rows, position)]
    if not _INDEX_NAME.fullmatch(label) or np.any((kinds == Kind.EMPTY) | (kinds > Kind.PLAIN)):
        return False
    return not np.any(np.strings.find(grid.cells[grid.at(rows, position)][kinds == Kind.PLAIN], ".") >= 0)


def _counts(cells: Cells) -> bool:
    start = 0 if cells[0] == "0" else 1
    return bool(cells.tolist() == [str(number) for number in range(start, start + len(cells))])
