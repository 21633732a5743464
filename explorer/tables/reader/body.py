"""The rows of data, cut into named columns of cells."""

import re

import numpy as np

from explorer.notation import count
from explorer.tables.limits import check_shape
from explorer.tables.reader.cells import EMPTY, PLAIN, POINT, Cells
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.layout import Layout
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.options import Question

ROW_NAMES = "Row name"
_INDEX_NAME = re.compile(r"|Unnamed: 0(?:\.\d)?|\.\.\.1|row\.?names")
_COMMENT_MARK = re.compile(r"^(?:#+|//)\s*(?!of\b)(?=[^\s#])")


def name_columns(grid: Grid, layout: Layout, notes: list[str]) -> dict[str, int]:
    """Each column's name and position, but for row numbers and columns that are nameless and empty."""
    header, data = _header(grid, layout, notes), layout.data
    labels = [*map(tidy, header), *[""] * len(grid.columns)]
    positions = [at for at, filled in enumerate(grid.kinds[data].any(axis=0)) if filled or labels[at]]
    if header and len(positions) > 1 and _INDEX_NAME.fullmatch(labels[positions[0]]):
        first = grid.columns[positions[0]][data]
        if any(np.array_equal(first.values, start + np.arange(len(data))) for start in (0, 1)):
            notes.append("Left out the first column, which only numbers the rows.")
            del positions[0]
        elif _are_row_names(first, len(positions)):
            labels[positions[0]] = ROW_NAMES
    check_shape(len(layout.kept), len(positions))
    columns = dict(zip(distinct(labels[at] for at in positions), positions, strict=True))
    if not header:
        notes.append("There is no header, so the columns are named V1, V2 and so on.")
    elif renamed := [name for name, at in columns.items() if name != labels[at].removeprefix("'")]:
        notes.append(f"Renamed {count(len(renamed), 'nameless or repeated column')}, such as “{renamed[0]}”.")
    return columns


def _header(grid: Grid, layout: Layout, notes: list[str]) -> list[str]:
    """The labels, with an empty one in front for R's row names. Refuses rows whose cells may have slid across."""
    data, separator, labels = layout.data, grid.source.split.separator, []
    fields, lengths, first = grid.fields[data], grid.lengths[data], grid.columns[0][data]
    if layout.header is not None:
        labels = grid.rows[layout.header].split("\0")
        labels += [""] * (min(grid.fields[layout.header], lengths.max()) - len(labels))
        labels[0] = _COMMENT_MARK.sub("", labels[0].strip()).lstrip("% " if grid.spaced else "")
    if separator == "\0":
        return labels
    split_numbers = separator == "," and first.kinds[0] >= PLAIN and POINT not in grid.kinds  # unquoted decimal commas
    one_longer = labels and np.all(fields == len(labels) + 1) and lengths.max() > len(labels) and not split_numbers
    if one_longer and _are_row_names(first, 0) and len(set(first.texts)) == len(data):
        labels = ["", *labels]
    expected = len(labels) or int(np.bincount(fields).argmax())
    if len(wrong := data[(lengths > expected) | ((fields < expected) & grid.spaced)]):
        line, cells = int(grid.lines[wrong[0]]), count(int(grid.lengths[wrong[0]]), "cell")
        raise Question(
            f"Line {line:,} has {cells}, but {'the header has' if labels else 'most lines have'} {expected:,}. "
            "Quote a cell that holds the separator and write NA for a missing one, or set the header and the rows.",
            line,
        )
    if len(short := grid.lines[data[fields < expected]]):
        notes.append(f"Took the last cells as missing in {count(len(short), 'short row')}, from line {short[0]:,}.")
    return labels


def _are_row_names(cells: Cells, width: int) -> bool:
    """Whether a nameless first column labels the rows: by words, whole numbers or rising times."""
    values = cells.values[cells.kinds >= PLAIN]
    labels = np.all(values == np.rint(values)) or (width > 2 and np.all(values[1:] > values[:-1]))
    return bool(labels) and EMPTY not in cells.kinds
