"""The reader from end to end: bytes → lines → grid → layout → columns."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from explorer.errors import DataError
from explorer.notation import count
from explorer.tables.limits import MAX_BYTES, check_shape
from explorer.tables.reader import columns
from explorer.tables.reader.body import ROW_NAMES, header_labels, name_columns
from explorer.tables.reader.cells import Cells, Kind, parse
from explorer.tables.reader.formats import identify
from explorer.tables.reader.grid import Grid, gather
from explorer.tables.reader.header import NO_NUMBERS
from explorer.tables.reader.layout import Layout, find_layout
from explorer.tables.reader.notes import listed, quote, typos
from explorer.tables.reader.options import Mark, ReadOptions, checked
from explorer.tables.reader.saved import read_saved
from explorer.tables.reader.source import Source, open_source
from explorer.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Reading(Table):
    """A table, with what was done to get it out of its file."""

    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()  # empty unless the file is a workbook
    sheet: str | None = None
    footer_rows: int = 0  # of totals and notes, which keep_footer keeps
    na_columns: tuple[str, ...] = ()  # of text, with cells such as NA, which keep_na keeps


def read_table(source: str | os.PathLike[str] | bytes, **options: Any) -> Reading:
    """Read a text file, a workbook, a Stata or SPSS file, or a zip of one of them, from a path or from bytes.

    The keywords are sheet, header, first_row, last_row, separator, decimal, missing, transpose, keep_na and
    keep_footer, as in ReadOptions. What cannot be read, or could be read in two ways, raises DataError.
    """
    given = checked(ReadOptions(**options))
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise DataError(f"The file cannot be opened: {getattr(error, 'strerror', error)}.") from error
    data, form = identify(bytes(source))
    if form in ("Stata", "SPSS"):
        given = replace(given, header=1, first_row=2, last_row=2**31, transpose=False, keep_footer=True)
    saved = read_download(data, given)
    return read_source(open_source(data, form, given), given) if saved is None else saved


def read_download(data: bytes, options: ReadOptions) -> Reading | None:
    """The exact table, if this app wrote the file and the options ask for all of it as it is."""
    as_written = options.header in (None, 1) and options.first_row in (None, 2) and options.separator in (None, ",")
    whole = options.last_row is None or options.last_row >= data.count(b"\n")
    saved = read_saved(data) if as_written and whole and not (options.missing or options.transpose) else None
    return None if saved is None else _reading(saved.columns, "", [])


def read_source(source: Source, options: ReadOptions) -> Reading:
    grid = gather(source, options)
    header, data, footer, kept, question = layout = find_layout(grid, options)
    if question:
        raise question
    notes, cells, lines = [*source.notes, *_layout_notes(grid, layout)], grid.cells, grid.lines[kept]
    if options.transpose:
        chosen = kept if header is None else np.r_[header, kept]
        cells = cells[chosen, np.arange(grid.lengths[chosen].max())[:, None]]
        labels = cells[0].texts
        data = kept = np.arange(1, len(cells.kinds))
        notes.append("Turned the table, so that each line is a column.")
    else:
        labels = header_labels(grid, header, data, notes)
    if not len(data):
        raise DataError(NO_NUMBERS)

    codes, numeric, texts = parse(list(options.missing)).values, {}, {}
    positions = name_columns(labels, cells[data], notes)
    check_shape(len(kept), len(positions))
    for name, position in positions.items():
        column = cells[kept, position]
        if options.missing:
            coded = np.isin(column.texts, options.missing) | (
                np.isin(column.values, codes) & (column.kinds <= Kind.COMMA)
            )
            column.kinds[coded], column.values[coded] = Kind.EMPTY, np.nan
        converted = columns.in_one_unit(column)
        deciding = converted[np.isin(kept, data)] if len(kept) > len(data) else converted  # not a kept footer
        if name != ROW_NAMES and position not in source.text_columns and columns.holds_numbers(deciding):
            numeric[name] = converted
        else:
            texts[name] = column
    if not any(column.numbers.any() for column in numeric.values()):
        raise DataError(NO_NUMBERS)

    separator, made = source.split.separator, {}
    marks = (
        [options.decimal] * len(numeric)
        if options.decimal
        else columns.decimal_marks([*numeric.items()], separator, None if options.transpose else lines)
    )
    for (name, column), mark in zip(numeric.items(), marks, strict=True):
        made[name] = columns.number_column(name, column, mark)
        made[name].values[np.isin(made[name].values, codes)] = np.nan
        notes += _number_notes(name, column, mark, guessed=separator != "," and not cells.has(Kind.POINT))
    na = {name: columns.na_spellings(column) for name, column in texts.items()}
    made |= {name: columns.text_column(name, texts[name], set() if options.keep_na else na[name]) for name in texts}
    if mixed := [name for name, column in texts.items() if name != ROW_NAMES and column.numbers.any()]:
        notes.append(f"Read {listed(mixed)} as text: too many cells are not numbers, or are in different units.")
    if na_columns := tuple(name for name in na if na[name]):
        verdict = "Kept {} as a category" if options.keep_na else "Read {} as missing, though it could be a category,"
        notes.append(f"{verdict.format(quote(min(na[na_columns[0]])))} in {listed(na_columns)}.")
    footer_rows = len(footer if options.keep_footer else np.setdiff1d(footer, kept))
    reading = _reading(tuple(made[name] for name in positions), source.origin, notes)
    return replace(
        reading, sheets=tuple(source.sheets), sheet=source.sheet, footer_rows=footer_rows, na_columns=na_columns
    )


def _reading(table: tuple[Column, ...], origin: str, notes: list[str]) -> Reading:
    size = f"Read {count(len(table[0].values), 'row')} and {count(len(table), 'column')}{origin}."
    return Reading(table, [size, *dict.fromkeys(notes), *typos(table)])


def _layout_notes(grid: Grid, layout: Layout) -> list[str]:
    header, data, footer, kept, _ = layout
    unused = np.setdiff1d(np.arange(len(grid.lines)), [*footer, *([] if header is None else [header])])
    unused, top, notes = np.setdiff1d(unused, data), data[0] if header is None else header, []
    odd_header = header is not None and (grid.cells[top].numbers.any() or grid.cells[top].texts[0].startswith("#"))
    for rows, what in (
        (unused[unused < top], "Skipped {} above the table"),
        (np.array([top] * bool(odd_header)), "Took the names from {} with numbers or a comment mark"),
        (unused[unused > top], "Skipped {} of units, comments or repeated names"),
        (np.setdiff1d(footer, kept), "Left out {} of totals or notes"),
        (np.intersect1d(footer, kept), "Kept {} of totals or notes"),
    ):
        if len(rows):
            opening = quote(" ".join(filter(None, grid.cells[rows[0]].texts)))
            notes.append(f"{what.format(count(len(rows), 'line'))}, at line {grid.lines[rows[0]]:,}: {opening}.")
    return notes


def _number_notes(name: str, cells: Cells, decimal: Mark, guessed: bool) -> list[str]:
    """How a column's numbers were read, wherever someone might have read them otherwise."""
    points, commas = cells.has(Kind.UNSURE_POINT), cells.has(Kind.UNSURE_COMMA)
    marked = np.flatnonzero(cells.numbers & cells.units.astype(bool))
    example = "".join(cells[marked[:1]].texts)
    applies = {
        "Read commas as decimal marks: 1,5 is 1.5.": cells.has(Kind.COMMA) or (commas and decimal == ","),
        "Read commas as thousands separators: 1,234 is 1234.": commas and decimal == ".",
        "Read points as thousands separators: 1.234 is 1234.": points and decimal == ",",
        "Read points as decimal marks: 1.234 is a little over 1.": points and decimal == "." and guessed,
        "Read cells such as NA, ? and - as missing.": cells.has(Kind.MISSING),
        "Read percentages as fractions: 5% is 0.05.": example.endswith("%"),
        f"Read cells such as {quote(example)} in {quote(name)} as plain numbers.": example[-1:] not in "%",
    }
    return [note for note, holds in applies.items() if holds]
