"""The rows of data, cut into named columns of cells."""

import re

import numpy as np

from explorer.notation import count
from explorer.tables.limits import check_shape
from explorer.tables.reader.cells import Cells, Indices, Kind
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.options import Question

ROW_NAMES = "Row name"
_INDEX_NAME = re.compile(r"|Unnamed: 0(?:\.\d)?|\.\.\.1|row\.?names")
_COMMENT_MARK = re.compile(r"^(?:#+|//)\s*(?!of\b)(?=[^\s#])")


def header_labels(grid: Grid, header: int | None, data: Indices, notes: list[str]) -> list[str]:
    """The labels, with an empty one in front for R's row names. Refuses rows whose cells may have slid across."""
    separator, fields, lengths = grid.source.split.separator, grid.fields[data], grid.lengths[data]
    labels = [] if header is None else grid.cells[header, : max(grid.lengths[header], lengths.max())].texts
    if header is not None:
        labels = [_COMMENT_MARK.sub("", labels[0]).lstrip("% " * (separator == " ")), *labels[1 : grid.fields[header]]]
    if separator == "\0":
        return labels
    first = grid.cells[data, 0]
    if labels and np.all(fields == len(labels) + 1) and lengths.max() > len(labels) and _are_row_names(first, 0):
        # Unquoted decimal commas also make rows longer than the header.
        split_numbers = separator == "," and first.numbers[0] and not grid.cells.has(Kind.POINT)
        labels = labels if split_numbers or len(set(first.texts)) < len(data) else ["", *labels]
    expected = len(labels) or int(np.bincount(fields).argmax())
    if len(wrong := data[(lengths > expected) | ((fields < expected) & (separator == " "))]):
        raise Question(
            f"Line {grid.lines[wrong[0]]:,} has {count(int(grid.lengths[wrong[0]]), 'cell')}, but "
            f"{'the header has' if labels else 'most lines have'} {expected:,}. Put quotation marks round a cell that "
            "holds the separator and write NA for a missing one, or set the separator, the header and the rows.",
            int(grid.lines[wrong[0]]),
        )
    if len(short := grid.lines[data[fields < expected]]):
        notes.append(f"Took the last cells as missing in {count(len(short), 'short row')}, from line {short[0]:,}.")
    return labels


def name_columns(labels: list[str], data: Cells, notes: list[str]) -> dict[str, int]:
    """Each column's name and position, but for row numbers and columns that are nameless and empty."""
    tidied = [*map(tidy, labels), *[""] * data.kinds.shape[1]]
    positions = [at for at, filled in enumerate(data.kinds.any(axis=0)) if filled or tidied[at]]
    if labels and len(positions) > 1 and _INDEX_NAME.fullmatch(tidied[positions[0]]):
        first = data[:, positions[0]]
        if first.values[0] in (0, 1) and np.array_equal(first.values, first.values[0] + np.arange(len(first.values))):
            notes.append("Left out the first column, which only numbers the rows.")
            del positions[0]
        elif _are_row_names(first, len(positions)):
            notes.append("Kept the row names as a column of text.")
            tidied[positions[0]] = ROW_NAMES
    check_shape(len(data.kinds), len(positions))
    columns = dict(zip(distinct(tidied[at] for at in positions), positions, strict=True))
    if not labels:
        notes.append("There is no header, so the columns are named V1, V2 and so on.")
    elif renamed := [name for name, at in columns.items() if name != tidied[at].removeprefix("'")]:
        notes.append(f"Renamed {count(len(renamed), 'nameless or repeated column')}, such as “{renamed[0]}”.")
    return columns


def _are_row_names(cells: Cells, width: int) -> bool:
    """Whether a nameless first column labels the rows: by words, whole numbers or rising times."""
    values = cells.values[cells.numbers]
    labels = np.all(values == np.rint(values)) or (width > 2 and np.all(values[1:] > values[:-1]))
    return bool(labels) and not cells.has(Kind.EMPTY)
