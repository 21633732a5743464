"""The reader from end to end: bytes → lines → grid → layout → columns."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from explorer import progress
from explorer.errors import DataError
from explorer.notation import count
from explorer.tables.limits import MAX_BYTES
from explorer.tables.reader.body import ROW_NAMES, name_columns
from explorer.tables.reader.cells import (
    COMMA,
    MISSING,
    PLAIN,
    POINT,
    UNSURE_COMMA,
    UNSURE_POINT,
    Cells,
    is_number,
    parse,
)
from explorer.tables.reader.columns import count_kinds, decimal_mark, holds_numbers, number_column, text_column
from explorer.tables.reader.formats import identify
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.layout import NO_NUMBERS, Layout, find_layout
from explorer.tables.reader.notes import listed, quote, typos
from explorer.tables.reader.options import Mark, ReadOptions, checked
from explorer.tables.reader.saved import read_saved
from explorer.tables.reader.source import Source, open_source, turned
from explorer.tables.table import Column, Table


@dataclass(frozen=True, eq=False)
class Reading(Table):
    """A table, with what was done to get it out of its file."""

    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()  # empty unless the file is a workbook
    sheet: str | None = None
    footer_rows: int = 0  # of totals and notes, which keep_footer keeps
    na_columns: tuple[str, ...] = ()  # of text, with cells such as NA, which keep_na keeps
    skipped: frozenset[int] = frozenset()  # the filled lines that gave no row


def read_table(source: str | os.PathLike[str] | bytes, **options: Any) -> Reading:
    """Read a text file, a workbook, a Stata or SPSS file, or a zip of one of them.

    Parameters
    ----------
    source : path or bytes
    **options
        sheet, header, first_row, last_row, separator, decimal, missing, transpose, keep_na and keep_footer, as in
        docs/data.md. They are needed only where the file could be read in two ways.

    Returns
    -------
    Reading
        With `frame`, a DataFrame of rows × columns, and `notes` on what was left out or changed.

    Raises
    ------
    DataError
        If the file cannot be read, or could be read in two ways. It names the cause and the line.

    Examples
    --------
    >>> read_table(b"dose;gain\\n1;5,5\\n2;7\\n").frame["gain"].tolist()
    [5.5, 7.0]
    """
    given = checked(ReadOptions(**options))
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise DataError(f"The file cannot be opened: {getattr(error, 'strerror', error)}.") from error
    data, form = identify(bytes(source))
    saved = read_download(data, given)
    return read_source(open_source(data, form, given), given) if saved is None else saved


def read_download(data: bytes, options: ReadOptions) -> Reading | None:
    """The exact table, if this app wrote the file and the options ask for all of it as it is."""
    as_written = options.header in (None, 1) and options.first_row in (None, 2) and options.separator in (None, ",")
    whole = options.last_row is None or options.last_row >= data.count(b"\n")
    saved = read_saved(data) if as_written and whole and not (options.missing or options.transpose) else None
    return None if saved is None else Reading(saved.columns, _report(saved.columns, "", []))


def read_source(source: Source, given: ReadOptions) -> Reading:
    options = given
    if options.transpose or (source.separator is None and not source.sheets):  # names above nothing but data
        source = turned(source, options)[0] if options.transpose else source
        options = replace(options, header=1, first_row=2, last_row=source.line_count + 1, keep_footer=True)
    grid = Grid(source, options)
    layout = find_layout(grid, options)
    if grid.questions:
        raise grid.questions[0]
    notes = [*source.notes, *_layout_notes(grid, layout)]
    positions = name_columns(grid, layout, notes)
    cells = {name: grid.columns[at][layout.kept] for name, at in positions.items()}
    undeclared = {name: at for name, at in positions.items() if name != ROW_NAMES and at not in source.text_columns}
    numeric = [name for name, at in undeclared.items() if holds_numbers(grid.columns[at][layout.data])]
    kinds = count_kinds([cells[name] for name in numeric])
    if not numeric or not kinds[PLAIN:].any():
        raise DataError(NO_NUMBERS)

    made, with_na, codes = dict[str, Column](), dict[str, str](), parse(options.missing).values
    lines = [] if options.transpose else grid.lines[layout.kept].tolist()
    for name, column in cells.items():
        progress.report(0.8 + 0.2 * len(made) / len(cells))
        if name in numeric:
            mark = options.decimal or decimal_mark(name, column, kinds, source.separator, lines)
            made[name] = number_column(name, column, mark)
            made[name].values[np.isin(made[name].values, codes)] = np.nan
            notes += _number_notes(name, column, mark, guessed=source.separator != "," and not kinds[POINT])
        else:
            made[name], spelling = text_column(name, column, options.keep_na)
            with_na |= {name: spelling} if spelling else {}
    if mixed := [name for name in undeclared if name not in numeric and _has_numbers(cells[name])]:
        notes.append(f"Read {listed(mixed)} as text: too many cells are not numbers, or are in different units.")
    if with_na:
        verdict = "Kept {} as a category" if options.keep_na else "Read {} as missing, though it could be a category,"
        notes.append(f"{verdict.format(quote(next(iter(with_na.values()))))} in {listed([*with_na])}.")
    footer_rows = len(layout.footer) - (0 if given.keep_footer else len(layout.kept) - len(layout.data))
    table = tuple(made.values())
    notes = _report(table, source.origin, notes)
    skipped = frozenset(() if given.transpose else np.delete(grid.lines, layout.kept).tolist())
    return Reading(table, notes, tuple(source.sheets), source.sheet, footer_rows, tuple(with_na), skipped)


def _has_numbers(cells: Cells) -> bool:
    return bool(cells.kinds.max() >= PLAIN) or is_number(cells[:1].texts[0])  # which may be a word for its unit


def _report(table: tuple[Column, ...], origin: str, notes: list[str]) -> list[str]:
    size = f"Read {count(len(table[0].values), 'row')} and {count(len(table), 'column')}{origin}."
    return [size, *dict.fromkeys(notes), *typos(table)]


def _layout_notes(grid: Grid, layout: Layout) -> list[str]:
    header, data, footer, kept = layout
    top = data[0] if header is None else header
    unused = np.delete(np.arange(len(grid.rows)), np.r_[top, data, footer])
    odd_header = np.array([top] if header is not None and (grid.data[top] or grid.comment[top]) else [])
    done = {
        "Skipped {} above the table": unused[unused < top],
        "Took the names from {} with numbers or a comment mark": odd_header,
        "Skipped {} of units, comments or repeated names": unused[unused > top],
        "Left out {} of totals or notes": footer[~np.isin(footer, kept)],
    }
    return [
        f"{what.format(count(len(rows), 'line'))}, at line {grid.lines[rows[0]]:,}: {grid.opening(rows[0])}."
        for what, rows in done.items()
        if len(rows)
    ]


def _number_notes(name: str, cells: Cells, decimal: Mark, guessed: bool) -> list[str]:
    """How a column's numbers were read, wherever someone might have read them otherwise."""
    points, commas = UNSURE_POINT in cells.kinds, UNSURE_COMMA in cells.kinds
    applies = {
        "Read commas as decimal marks: 1,5 is 1.5.": COMMA in cells.kinds or (commas and decimal == ","),
        "Read commas as thousands separators: 1,234 is 1234.": commas and decimal == ".",
        "Read points as thousands separators: 1.234 is 1234.": points and decimal == ",",
        "Read points as decimal marks: 1.234 is a little over 1.": points and decimal == "." and guessed,
        "Read cells such as NA, ? and - as missing.": MISSING in cells.kinds,
        "Read percentages as fractions: 5% is 0.05.": cells.unit == "%",
        f"Read the numbers in {quote(name)} without their units or marks.": cells.unit not in ("", "%"),
    }
    return [note for note, holds in applies.items() if holds]
