"""Edits to a table. Each returns a new table that shares the untouched columns, or raises DataError."""

import csv
import io
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import compress, count, islice

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, check_shape
from explorer.tables.reader import decimals
from explorer.tables.reader.cells import Cells
from explorer.tables.reader.columns import holds_numbers, number_column, text_column
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.notes import quote
from explorer.tables.reader.spelling import Kind, is_number
from explorer.tables.table import Column, Table

_BLANK_ROWS = 5
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def blank() -> Table:
    return Table((_empty("x", _BLANK_ROWS), _empty("y", _BLANK_ROWS)))


def set_cells(table: Table, row: int, column: int, block: list[list[str]]) -> Table:
    """Write rows of typed text with their top left at (row, column), growing the table to hold them."""
    _check_index(row, len(table) + 1, "row")
    _check_index(column, len(table.columns) + 1, "column")
    width = max(map(len, block), default=0)
    if not width:
        return table
    if row == 0 and _has_header(table, column, block):
        table = _renamed(_grown(table, 0, column + width), column, block[0])
        block = block[1:]
    columns = list(_grown(table, row + len(block), column + width).columns)
    _check_size(sum(len(cell) for line in block for cell in line))

    typed = [_typed([line[offset] if offset < len(line) else "" for line in block]) for offset in range(width)]
    numeric = [_takes_numbers(columns[column + offset], cells) for offset, cells in enumerate(typed)]
    votes = decimals.votes(compress(typed, numeric))
    for offset, cells in enumerate(typed):
        old = columns[column + offset]
        new = _numbers(old.name, row, cells, votes) if numeric[offset] else text_column("", cells)
        reached = np.flatnonzero([offset < len(line) for line in block])  # a short row leaves the rest alone
        columns[column + offset] = _written(old, row + reached, new.values[reached])
    return Table(tuple(columns))


def paste_cells(table: Table, row: int, column: int, text: str) -> Table:
    """Write clipboard text, which tabs and line ends split into cells. Commas never do."""
    _check_size(len(text))
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    if '"' not in text:
        check_shape(text.count("\n"), 1 + text.count("\t") // (text.count("\n") + 1))
    return set_cells(table, row, column, _clipboard_rows(text))


def set_numbers(table: Table, row: int, values: Mapping[int, float]) -> Table:
    """Set columns of one row to numbers. The row after the last appends one."""
    _check_index(row, len(table) + 1, "row")
    columns = list(_grown(table, row + 1, 0).columns)
    for index, value in values.items():
        _check_index(index, len(columns), "column")
        if not math.isfinite(value):
            raise DataError("A cell can only hold a finite number.")
        if not columns[index].numeric and not _is_empty(columns[index]):
            raise DataError(f"{quote(columns[index].name)} holds text, not numbers.")
        columns[index] = _written(columns[index], np.array([row]), np.array([float(value)]))
    return Table(tuple(columns))


def add_row(table: Table) -> Table:
    return _grown(table, len(table) + 1, 0)


def delete_row(table: Table, row: int) -> Table:
    _check_index(row, len(table), "row")
    return Table(tuple(_without_row(column, row) for column in table.columns))


def add_column(table: Table) -> Table:
    return _grown(table, 0, len(table.columns) + 1)


def rename_column(table: Table, column: int, name: str) -> Table:
    _check_index(column, len(table.columns), "column")
    _check_size(len(name))
    name = tidy(_UNPRINTABLE.sub("", name))
    if not name:
        raise DataError("A column needs a name.")
    if name in table.names[:column] + table.names[column + 1 :]:
        raise DataError(f"Another column is already named {quote(name)}.")
    columns = list(table.columns)
    columns[column] = replace(columns[column], name=name)
    return Table(tuple(columns))


def delete_column(table: Table, column: int) -> Table:
    _check_index(column, len(table.columns), "column")
    if len(table.columns) == 1:
        raise DataError("A table needs at least one column.")
    return Table(table.columns[:column] + table.columns[column + 1 :])


def _check_index(index: int, stop: int, noun: str) -> None:
    if not 0 <= index < stop:
        raise DataError(f"The table has no {noun} {index + 1:,}.")


def _check_size(characters: int) -> None:
    if characters > MAX_BYTES:
        raise DataError(f"That is more than {MAX_BYTES // 2**20} MB of text, which is the limit.")


def _clipboard_rows(text: str) -> list[list[str]]:
    """A spreadsheet quotes a cell that holds a tab or a line end. Any other quotation mark is just text."""
    try:
        return [line or [""] for line in csv.reader(io.StringIO(text + "\n"), delimiter="\t", strict=True)]
    except csv.Error:
        return [line.split("\t") for line in text.split("\n")]


def _typed(texts: list[str]) -> Cells:
    return Cells.of([text if text.isprintable() else _UNPRINTABLE.sub("", text) for text in texts])


def _has_header(table: Table, column: int, block: list[list[str]]) -> bool:
    """Whether a block for empty columns is a row of names above rows with numbers."""
    if len(block) < 2 or not all(map(_is_empty, table.columns[column : column + len(block[0])])):
        return False
    return bool(set(_typed(block[0]).kinds.tolist()) == {Kind.WORD} and is_number(_typed(block[1]).kinds).any())


def _takes_numbers(column: Column, cells: Cells) -> bool:
    return holds_numbers(cells) if _is_empty(column) else column.numeric


def _numbers(name: str, row: int, cells: Cells, votes: tuple[int, int]) -> Column:
    # The grid shows decimal points, so 1.234 means just that unless the block has decimal commas.
    unsure = cells.has(Kind.UNSURE_COMMA) or votes[1] > 0
    mark = decimals.decide(cells, votes, "\t") if unsure else "."
    if mark is None:
        cause = decimals.ambiguity(name, cells, row)
        raise decimals.AmbiguousNumbers(f"{cause} Write it like 1234 or 1.234.")
    column = number_column(name, cells, mark)
    for offset, typo in column.typos.items():
        raise DataError(f"{quote(typo)} is not a number, so it cannot go in row {row + offset + 1:,} of {quote(name)}.")
    return column


def _empty(name: str, rows: int) -> Column:
    return Column(name, np.full(rows, np.nan))


def _is_empty(column: Column) -> bool:
    return bool(column.missing.all()) and not column.typos


def _filler(numeric: bool, rows: int) -> np.ndarray:
    return np.full(rows, np.nan) if numeric else np.full(rows, "", dtype=object)


def _grown(table: Table, rows: int, width: int) -> Table:
    """The table with at least this many rows and columns."""
    rows, width = max(rows, len(table)), max(width, len(table.columns))
    check_shape(rows, width)
    columns = table.columns
    if extra := rows - len(table):
        columns = tuple(replace(c, values=np.concatenate([c.values, _filler(c.numeric, extra)])) for c in columns)
    taken = set(table.names)
    free = (name for number in count(2) if (name := f"x{number}") not in taken)
    return Table(columns + tuple(_empty(name, rows) for name in islice(free, width - len(columns))))


def _renamed(table: Table, start: int, labels: list[str]) -> Table:
    columns, stop = list(table.columns), start + len(labels)
    names = distinct(_typed(labels).texts, taken=table.names[:start] + table.names[stop:])
    columns[start:stop] = [replace(c, name=name) for c, name in zip(columns[start:stop], names, strict=True)]
    return Table(tuple(columns))


def _written(column: Column, rows: np.ndarray, values: np.ndarray) -> Column:
    """An empty column takes the type of the values."""
    numeric = values.dtype.kind == "f"
    result = column.values.copy() if numeric == column.numeric else _filler(numeric, len(column.values))
    result[rows] = values
    fixed = set(rows.tolist())
    return Column(column.name, result, {row: typo for row, typo in column.typos.items() if row not in fixed})


def _without_row(column: Column, row: int) -> Column:
    typos = {at - (at > row): typo for at, typo in column.typos.items() if at != row}
    return Column(column.name, np.delete(column.values, row), typos)
