"""The reader from end to end: bytes → grid → layout → columns."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from explorer.errors import DataError
from explorer.notation import count
from explorer.tables.limits import MAX_BYTES
from explorer.tables.reader import decimals, notes
from explorer.tables.reader.body import RawColumn, cut_columns
from explorer.tables.reader.cells import Indices
from explorer.tables.reader.columns import holds_numbers, number_column, text_column
from explorer.tables.reader.decimals import Mark
from explorer.tables.reader.footer import find_footer
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.layout import NO_NUMBERS, Layout, find_layout
from explorer.tables.reader.repairs import repair
from explorer.tables.reader.saved import read_saved
from explorer.tables.reader.spelling import is_number
from explorer.tables.reader.text import decode, text_grid
from explorer.tables.reader.workbook import is_workbook, workbook_grid
from explorer.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Reading(Table):
    """A table, with what was done to get it out of its file."""

    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()  # empty unless the file is a workbook
    sheet: str | None = None
    footer_rows: int = 0  # of totals and notes, whether kept or not


def read_table(
    source: str | os.PathLike[str] | bytes,
    *,
    sheet: str | None = None,
    decimal: Mark | None = None,
    keep_footer: bool = False,
) -> Reading:
    """Read delimited or space-aligned text, or a workbook, from a path or from bytes.

    `sheet` defaults to the first one that holds a table. `decimal` settles numbers such as 1,234, which
    raise AmbiguousNumbers when nothing else does. `keep_footer` keeps the totals and notes as rows.
    Anything that cannot be read raises DataError.
    """
    if decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be a point or a comma.")
    data = _load(source)
    if (saved := read_saved(data)) is not None:
        return Reading(saved.columns, [f"{notes.size(saved.columns)}.", *notes.typos(saved.columns)])
    sheets: tuple[str, ...] = ()
    if is_workbook(data):
        grid, sheets, sheet = workbook_grid(data, sheet)
        form = f" from the sheet {notes.quote(sheet)}"
    else:
        text, encoding = decode(data)
        grid, sheet = text_grid(text, decimal), None
        form = notes.text_form(grid.delimiter, encoding)

    grid, done = repair(grid, decimal)
    layout = find_layout(grid)
    footer, totals = find_footer(layout)
    _refuse_prose(layout, footer)
    done += _margin_notes(layout, footer, totals, keep_footer)
    body = np.setdiff1d(np.arange(layout.start, footer), totals[:0] if keep_footer else totals, assume_unique=True)
    raw = cut_columns(layout, body, np.arange(footer if keep_footer else len(grid), len(grid)), done)
    columns = _typed(grid, raw, len(grid) - footer if keep_footer else 0, decimal, done)
    done = [f"{notes.size(columns)}{form}.", *done, *notes.typos(columns)]
    return Reading(columns, done, sheets, sheet, len(grid) - footer + len(totals))


def _load(source: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise DataError(f"The file cannot be opened: {getattr(error, 'strerror', error)}.") from error
    if len(source) > MAX_BYTES:
        raise DataError(f"The file is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
    if not source:
        raise DataError("There is no data in it: it is empty.")
    return bytes(source)


def _margin_notes(layout: Layout, footer: int, totals: Indices, keep_footer: bool) -> list[str]:
    grid, done = layout.pattern.grid, []
    if layout.titles:
        done.append(f"Skipped {count(layout.titles, 'line')} above the table.")
    if layout.units:
        done.append("Skipped the row of units under the header.")
    if layout.header is not None and is_number(grid.row(layout.header)[1]).all():
        done.append("Took the first row as names, although it holds only numbers.")
    for rows, what in ((totals, "totals among"), (np.arange(footer, len(grid)), "totals or notes below")):
        if len(rows):
            opening = notes.quote(" ".join(filter(None, grid.row(rows[0])[0])))
            verb = "Kept" if keep_footer else "Left out"
            done.append(f"{verb} {count(len(rows), 'row')} of {what} the data, starting with {opening}.")
    return done


def _typed(
    grid: Grid, raw: list[RawColumn], footer_rows: int, decimal: Mark | None, done: list[str]
) -> tuple[Column, ...]:
    body = np.arange(len(raw[0].rows) - footer_rows)  # a kept footer has no say in a column's type
    numeric = [column for column in raw if not column.row_names and holds_numbers(column.cells[body])]
    if not any(is_number(column.cells.kinds).any() for column in numeric):
        raise DataError(NO_NUMBERS)
    table_votes = decimals.votes(column.cells for column in numeric)
    guessed = not any(table_votes) and grid.delimiter != ","
    doubted = not any(table_votes) and decimals.look_like_thousands([c.cells for c in numeric], grid.delimiter)
    columns: dict[RawColumn, Column] = {}
    forms: set[str] = set()
    for column in numeric:
        cells = column.cells
        mark = decimal or decimals.decide(cells, table_votes, grid.delimiter)
        if mark is None or (doubted and not decimal and cells.unsure.any()):
            raise decimals.ambiguity(column.name, cells)
        columns[column] = number_column(column.name, cells, mark)
        forms.update(notes.number_forms(cells, mark, guessed))
    done += sorted(forms) + notes.percentages(grid.cells)
    return tuple(columns.get(column) or text_column(column.name, column.cells) for column in raw)


def _refuse_prose(layout: Layout, footer: int) -> None:
    """Sentences with a number in them can line up by chance, but they are mostly words."""
    pattern, grid = layout.pattern, layout.pattern.grid
    lined_up = len(grid) >= 5 and np.all(grid.lengths == pattern.width)
    if lined_up or 2 * pattern.numeric.sum() >= pattern.size:
        return
    headless, spaced = layout.header is None, grid.delimiter == " "
    outnumbered = 2 * (footer - layout.start) < len(grid) - (not headless)
    if (headless and spaced) or (outnumbered and (headless or spaced)):
        raise DataError(NO_NUMBERS)
