"""The data rows of a grid, cut into named columns of cells."""

import re
from dataclasses import dataclass

import numpy as np

from explorer.errors import DataError
from explorer.notation import count
from explorer.tables.limits import check_shape
from explorer.tables.reader.cells import Cells, Indices
from explorer.tables.reader.grid import MARGIN_CELLS, Grid
from explorer.tables.reader.layout import NO_NUMBERS, Layout
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.spelling import Kind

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
        return self.grid.column(self.rows, self.position)


def cut_columns(layout: Layout, body: Indices, footer: Indices, notes: list[str]) -> list[RawColumn]:
    """The columns of these rows. Those of the footer need not have the shape of the rest."""
    grid = layout.pattern.grid
    body = _without_asides(layout, body, notes)
    if not len(body):
        raise DataError(NO_NUMBERS)
    header = [] if layout.header is None else _header(grid, layout.header, body)
    _check_lengths(layout, body, len(header), notes)
    rows = np.r_[body, footer]
    width = max(len(header), int(grid.lengths[body].max()))
    check_shape(len(rows), max(1, width - MARGIN_CELLS // len(rows)))

    labels = [tidy(label) for label in header] + [""] * (width - len(header))
    positions = [p for p in range(width) if labels[p] or grid.column(body, p).kinds.any()]
    first = positions[0]
    row_names = bool(header) and _are_row_names(grid.column(body, first), labels[first], len(positions))
    if row_names and _counts(grid.column(body, first).values):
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
    return [RawColumn(n, grid, rows, p, row_names and p == first) for p, n in zip(positions, names, strict=True)]


def _without_asides(layout: Layout, rows: Indices, notes: list[str]) -> Indices:
    """Drop comment lines and repeats of the header from among the data."""
    grid = layout.pattern.grid
    leading = grid.cells[grid.starts[rows]].array
    aside = np.zeros(len(rows), bool)
    for mark in ("#", "//"):
        for index in np.flatnonzero(np.strings.startswith(leading, mark)):
            row = layout.pattern.row(rows[index])
            aside[index] = row.is_comment and not row.is_data
    if layout.header is not None:
        cells, kinds = grid.row(layout.header)
        repeats = np.flatnonzero((grid.lengths[rows] == len(cells)) & (leading == cells[0]))
        for position, cell in enumerate(cells):
            repeats = repeats[grid.column(rows[repeats], position).array == cell]
        aside[repeats] |= Kind.WORD in kinds
    if aside.any():
        notes.append(f"Skipped {count(int(aside.sum()), 'line')} of comments or repeated names among the data.")
    return rows[~aside]


def _header(grid: Grid, index: int, body: Indices) -> list[str]:
    """The names, with an empty one in front if R left its row names without any."""
    names, _ = grid.row(index)
    names[0] = _COMMENT_MARK.sub("", names[0])
    fields = int(grid.fields[index])
    one_short = np.all(grid.fields[body] == fields + 1) and np.any(grid.lengths[body] > fields)
    # Unquoted decimal commas also make rows longer than the header.
    split_numbers = grid.delimiter == "," and not grid.cells.has(Kind.POINT) and grid.row(body[0])[1][0] != Kind.WORD
    if one_short and not split_numbers and len(set(grid.column(body, 0).texts)) == len(body):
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


def _are_row_names(cells: Cells, label: str, width: int) -> bool:
    """Whether a nameless first column labels the rows: by words, whole numbers or rising times."""
    if width < 2 or not _INDEX_NAME.fullmatch(label) or cells.has(Kind.EMPTY):
        return False
    values = cells.values[~np.isnan(cells.values)]
    return bool(np.all(values == np.rint(values)) or (width > 2 and np.all(values[1:] > values[:-1])))


def _counts(values: np.ndarray) -> bool:
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))
