"""Edits to a table's shape. Each returns a new table that shares the untouched columns, or raises DataError."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from explorer.errors import DataError
from explorer.tables.limits import check_shape
from explorer.tables.reader import printable
from explorer.tables.reader.names import distinct, tidy
from explorer.tables.reader.notes import quote
from explorer.tables.table import Column, Table

Positions = NDArray[np.intp]

_BLANK_ROWS = 5


def blank() -> Table:
    return Table((_empty("x", _BLANK_ROWS), _empty("y", _BLANK_ROWS)))


def add_rows(table: Table, ids: Sequence[int]) -> Table:
    if not len(ids):
        return table
    check_shape(len(table) + len(ids), len(table.columns))
    columns = (
        replace(column, values=np.append(column.values, [np.nan if column.numeric else ""] * len(ids)))
        for column in table.columns
    )
    return Table(tuple(columns), row_ids=np.append(table.row_ids, ids), column_ids=table.column_ids)


def add_columns(table: Table, ids: Sequence[int]) -> Table:
    check_shape(len(table), len(table.columns) + len(ids))
    taken = set(table.names)
    free = (name for number in count(2) if (name := f"x{number}") not in taken)
    added = (_empty(name, len(table)) for name in islice(free, len(ids)))
    return Table((*table.columns, *added), row_ids=table.row_ids, column_ids=(*table.column_ids, *ids))


def grow(table: Table, rows: int, columns: int) -> Table:
    """The table with at least this many rows and columns."""
    return add_columns(add_rows(table, new_ids(rows - len(table))), new_ids(columns - len(table.columns)))


def delete_rows(table: Table, rows: Positions) -> Table:
    kept = np.ones(len(table), dtype=bool)
    kept[rows] = False
    moved = np.cumsum(kept) - 1
    columns = (
        replace(c, values=c.values[kept], typos={int(moved[row]): typo for row, typo in c.typos.items() if kept[row]})
        for c in table.columns
    )
    return Table(tuple(columns), row_ids=table.row_ids[kept], column_ids=table.column_ids)


def delete_columns(table: Table, columns: Sequence[int]) -> Table:
    kept = [index for index in range(len(table.columns)) if index not in columns]
    if not any(table.columns[index].numeric for index in kept):
        raise DataError("Nothing was deleted: a table needs at least one column of numbers.")
    ids = tuple(table.column_ids[index] for index in kept)
    return Table(tuple(table.columns[index] for index in kept), row_ids=table.row_ids, column_ids=ids)


def rename_column(table: Table, column: int, name: str) -> Table:
    name, old = tidy(printable(name)), table.columns[column]
    if not name:
        raise DataError(f"{quote(old.name)} was not renamed: a column needs a name.")
    if name != old.name and name in table.names:
        raise DataError(f"{quote(old.name)} was not renamed {quote(name)}: another column had that name.")
    return with_columns(table, {column: replace(old, name=name)})


def rename_columns(table: Table, start: int, labels: list[str]) -> Table:
    """Name neighbouring columns as a file's header would. An empty label leaves the name as it is."""
    stop = start + len(labels)
    table = grow(table, 0, stop)
    wanted = [label.strip() or name for label, name in zip(labels, table.names[start:], strict=False)]
    names = distinct(wanted, taken=table.names[:start] + table.names[stop:])
    return with_columns(table, {at: replace(table.columns[at], name=name) for at, name in enumerate(names, start)})


def with_columns(table: Table, changed: dict[int, Column]) -> Table:
    columns = tuple(changed.get(index, column) for index, column in enumerate(table.columns))
    return Table(columns, row_ids=table.row_ids, column_ids=table.column_ids)


def new_ids(amount: int) -> range:
    """Ids that nothing else has, and that a double holds exactly."""
    first = secrets.randbits(50)
    return range(first, first + amount)


def _empty(name: str, rows: int) -> Column:
    return Column(name, np.full(rows, np.nan))
