"""A source's filled rows as a rectangle of cells, before anything is known about headers or types."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from explorer.tables.limits import MARGIN_CELLS, MARGIN_ROWS, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from explorer.tables.reader.binary_process import STORED
from explorer.tables.reader.cells import Cells, Indices, Kind, parse
from explorer.tables.reader.options import Question, ReadOptions
from explorer.tables.reader.separators import COMMENT
from explorer.tables.reader.source import Source

CELLS_AT_ONCE = 20_000  # small steps keep memory low and let other visitors' threads run
_MAX_LINE = 2**20
_RULE = re.compile(r"[+|: ]*[-=_]{3}[-=_+|: ]*")


@dataclass(frozen=True, eq=False)
class Grid:
    source: Source
    cells: Cells  # rows × columns
    lengths: Indices  # up to the row's last filled cell
    fields: Indices  # as written, with the empty cells at the end
    lines: Indices  # where the row starts in the file, from 1
    gaps: Indices  # 1 if a blank line is above it


def gather(source: Source, options: ReadOptions) -> Grid:
    """Collect the rows that the options leave open, and stop as soon as they pass a limit."""
    parts, sizes, pending, total, gap = [], [], [""], 0, False  # the first cell stands for all absent ones
    for line, row in _records(source, options):
        fields = len(row)
        while row and not row[-1].strip():
            row.pop()
        if row:
            sizes.append((len(row), fields, line, gap))
            pending += row
        total, gap = total + len(row), not row
        if len(sizes) > MAX_ROWS + MARGIN_ROWS or total > MAX_CELLS + MARGIN_CELLS:
            limit = f"{MAX_ROWS:,} rows" if len(sizes) > MAX_ROWS else f"{MAX_CELLS:,} cells"
            raise Question(f"The table has more than {limit}, which is the limit. Set the last row of data.")
        if len(pending) > CELLS_AT_ONCE:
            parts.append(_parse(pending, source))
            pending = []
    if not sizes:
        raise Question("There is no data in it: every cell is empty.")
    lengths, written, lines, gaps = np.array(sizes, dtype=np.intp).T
    if len(sizes) * lengths.max() > 2 * MAX_CELLS:
        line = lines[lengths.argmax()].item()
        raise Question(f"Line {line:,} has {lengths.max():,} cells, which is too many for so long a table.", line)
    parts.append(_parse(pending, source))
    kinds, units, values, store = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    parts.clear()
    places = np.zeros((len(sizes), lengths.max()), np.int32)
    places[np.arange(lengths.max()) < lengths[:, None]] = np.arange(1, total + 1, dtype=np.int32)
    cells = Cells(kinds[places], units[places], values[places], store, places)
    return Grid(source, cells, lengths, written, lines, gaps * (len(gaps) < 5 or gaps.mean() < 0.7))  # double spacing


def _parse(texts: list[str], source: Source) -> list[np.ndarray]:
    cells = parse(texts)
    if source.split.separator == "\0":  # a stored 1.234 is not ambiguous, and says nothing of typed numbers
        cells.kinds[[text.endswith(STORED) for text in texts]] = Kind.PLAIN
    return [cells.kinds, cells.units, cells.values, cells.store]


def _records(source: Source, options: ReadOptions) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells."""
    if max(map(len, source.lines), default=0) > _MAX_LINE:
        raise Question(f"A line is too long to be a row. The limit is {MAX_COLUMNS:,} columns.")
    first = 1 if options.header is None else options.first_row or options.header
    last, mark = min(options.last_row or source.line_count, source.line_count), source.split.separator or "\0"
    numbered = enumerate(source.lines, 1)
    for number, line in numbered:
        if not (first <= number <= last or number == options.header) or (mark in " |" and _RULE.fullmatch(line)):
            continue
        try:
            row = source.split(line)
            if row and row[-1].endswith("\n") and not COMMENT.match(line):  # a quoted cell runs on
                rest = chain([line + "\n"], (more + "\n" for _, more in numbered))
                row = next(csv.reader(rest, delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error as error:
            message = f"Line {number:,} opens a quotation mark that is not closed, or has a very long cell."
            raise Question(message, number) from error
        yield number, row
    if last > len(source.lines):
        raise Question(source.refusal)
