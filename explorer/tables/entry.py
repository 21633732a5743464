"""Entering text into cells. The reader interprets it, and what is no number stays in its cell as a typo.

Until it is switched, a column follows what is entered: it turns to categories when words are all that it has, and
back once most of it is numbers. The response, which the functions take by position, always stays numbers.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.errors import DataError
from explorer.notation import exact_number
from explorer.tables.edit import Positions, grow, rename_columns, with_columns
from explorer.tables.reader import AmbiguousNumbers, Mark, are_numbers, number_columns, printable
from explorer.tables.reader.notes import quote
from explorer.tables.table import Column, Table


def set_cells(table: Table, rows: Positions, columns: Sequence[int], text: str, response: int) -> Table:
    """Put the same typed text into every cell of a range. Among numbers, 3/2 is 1.5, though a file's may be a date."""
    text, changed = printable(text).strip(), {}
    decimal = _as_decimal(text)
    as_in_file = text if are_numbers([text]) else decimal  # 1,5 says what 1,234 means in a column that turns to numbers
    for index in columns:
        column = table.columns[index]
        if _takes_numbers(column, rows, [decimal], index == response):
            changed[index] = _with_numbers(column, rows, _read_numbers(column.name, [decimal] * len(rows)))
        else:
            as_number = _with_text(column, rows, [as_in_file] * len(rows))
            changed[index] = as_number if as_number.numeric else _with_labels(column, rows, [text] * len(rows))
    return with_columns(table, changed)


def paste(
    table: Table, row: int | None, column: int, block: list[list[str]], response: int, decimal: Mark | None = None
) -> Table:
    """Write rows of text from (row, column) on, growing the table to hold them. Row None is the header.

    Raises AmbiguousNumbers where the same cells in a file would.
    """
    block = [[printable(cell).strip() for cell in line] for line in block]
    width = max(map(len, block))
    if _starts_with_names(table, row, column, block):
        table, block = rename_columns(table, column, block[0]), block[1:]
    top = row or 0
    table = grow(table, top + len(block), column + width)

    changed, numeric = {}, {}
    for offset, index in enumerate(range(column, column + width)):
        # A short row leaves the cells beyond its end alone.
        rows = top + np.flatnonzero([offset < len(line) for line in block])
        texts = [line[offset] for line in block if offset < len(line)]
        if _takes_numbers(table.columns[index], rows, texts, index == response):
            numeric[index] = rows, texts
        else:
            changed[index] = _with_text(table.columns[index], rows, texts)
    read = number_columns([table.names[index] for index in numeric], [texts for _, texts in numeric.values()], decimal)
    for (index, (rows, _)), numbers in zip(numeric.items(), read, strict=True):
        changed[index] = _with_numbers(table.columns[index], rows, numbers)
    return with_columns(table, changed)


def set_numbers(table: Table, row: int, values: Mapping[int, float]) -> Table:
    """Set columns of one row to numbers. The row after the last appends one."""
    table, changed = grow(table, row + 1, 0), {}
    for index, value in values.items():
        column = table.columns[index]
        if not math.isfinite(value):
            raise DataError("A cell can only hold a finite number.")
        if not column.numeric:
            raise DataError(f"{quote(column.name)} holds categories, so the point was not set.")
        changed[index] = _with_numbers(column, np.array([row]), Column(column.name, np.array([float(value)])))
    return with_columns(table, changed)


def set_kind(table: Table, column: int, numeric: bool) -> Table:
    """Switch a column between numbers and categories. Every cell keeps what it says."""
    old = table.columns[column]
    texts = old.texts()
    new = _read_numbers(old.name, texts) if numeric else Column(old.name, np.array(texts, dtype=object))
    return with_columns(table, {column: replace(new, switched=True)})


def _as_decimal(text: str) -> str:
    """A typed number as the grid shows it. Other text is left to the file reader, which knows $5, 5% and NA."""
    try:
        return repr(float(exact_number(text))).removesuffix(".0")
    except (DataError, OverflowError):
        return text


def _starts_with_names(table: Table, row: int | None, column: int, block: list[list[str]]) -> bool:
    """Whether the first line has words and lands on the header, or is all words at the top of empty columns."""
    words = [bool(cell) and not are_numbers([cell]) for cell in block[0]]
    if row != 0:
        return row is None and any(words)
    empty = not any(each.filled.any() for each in table.columns[column : column + len(words)])
    above_numbers = len(block) == 1 or any(cell and are_numbers([cell]) for cell in block[1])
    return empty and all(words) and above_numbers


def _takes_numbers(column: Column, rows: Positions, texts: list[str], is_response: bool) -> bool:
    if not column.numeric:
        return False
    return is_response or column.switched or not np.delete(column.missing, rows).all() or are_numbers(texts)


def _read_numbers(name: str, texts: list[str]) -> Column:
    """The grid shows decimal points, so 1.234 means just that. A 1,234 that nothing settles is a typo."""
    with suppress(AmbiguousNumbers):
        return number_columns([name], [texts])[0]
    (points,), (commas,) = number_columns([name], [texts], "."), number_columns([name], [texts], ",")
    differing = np.flatnonzero(~points.missing & (points.values != commas.values)).tolist()
    unsure = {row: texts[row] for row in differing if "," in texts[row]}
    values = points.values.copy()
    values[list(unsure)] = np.nan
    return Column(name, values, {**points.typos, **unsure})


def _with_numbers(column: Column, rows: Positions, new: Column) -> Column:
    values, written = column.values.copy(), set(rows.tolist())
    values[rows] = new.values
    typos = {row: typo for row, typo in column.typos.items() if row not in written}
    return replace(column, values=values, typos=typos | {int(rows[at]): typo for at, typo in new.typos.items()})


def _with_labels(column: Column, rows: Positions, texts: list[str]) -> Column:
    values = np.array(column.texts(), dtype=object)
    values[rows] = texts
    return replace(column, values=values)


def _with_text(column: Column, rows: Positions, texts: list[str]) -> Column:
    """Codes such as 1, 2, 3 that came as categories stay so, as they read as numbers before too."""
    new = _with_labels(column, rows, texts)
    if column.switched or not are_numbers(texts) or not _mostly_numbers(new.texts()) or _mostly_numbers(column.texts()):
        return new
    return _read_numbers(column.name, new.texts())


def _mostly_numbers(texts: list[str]) -> bool:
    if not are_numbers(texts):
        return False
    column = _read_numbers("", texts)
    return len(column.typos) < max(1, int(np.sum(~column.missing)))
