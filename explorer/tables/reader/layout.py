"""Which rows of a grid are the header, the data and the footer: as the options say, or by firm evidence."""

import re
from typing import NamedTuple

import numpy as np

from explorer.tables.limits import MARGIN_ROWS
from explorer.tables.reader.cells import PLAIN, WORD, is_number
from explorer.tables.reader.footer import without_footer
from explorer.tables.reader.grid import Grid
from explorer.tables.reader.header import find_header, gives_units
from explorer.tables.reader.options import AmbiguousNumbers, Question, ReadOptions
from explorer.tables.reader.separators import PAIR

NO_NUMBERS = "This is not a table with a column of numbers. Use one row for each case, under a row of names."
_TWO_WORDS = re.compile(r" *[^\W\d]\w*[ ;]+\w+ *")
_ABRIDGED = re.compile(r"\s*\.{2,3}\s+\.{2,3}\s|# \S+ (?:with )?[\d,]+ more rows|.*omitted \d+ rows \]")  # pandas and R


class Layout(NamedTuple):
    """If the grid has questions, this is only a proposal."""

    header: int | None
    data: np.ndarray
    footer: np.ndarray  # totals and notes, among the data or below it
    kept: np.ndarray  # the rows that the table gets


@np.errstate(all="ignore")  # a cell may be as large as 1e999
def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    if options.header and options.header not in grid.lines:
        raise Question(f"Line {options.header:,} cannot be the header: no row starts on it.", options.header)
    if not grid.numeric.any():
        raise Question(NO_NUMBERS)
    header, start = _top(grid, options)
    repeated = grid.rows[header] if header is not None and WORD in grid.kinds[header] else None
    repeats = np.array([row == repeated for row in grid.rows])
    own = body = start + np.flatnonzero(~(grid.comment | repeats)[start:])
    if not options.last_row and (breaks := _breaks(grid, start, repeats)):
        cause = "repeats the header" if repeats[breaks[0]] else "is text among the data"
        grid.ask(breaks[0], f"{cause}, so the file may hold several tables. Set the header and the rows to read.")
        largest = np.add.reduceat(grid.data, [start, *breaks], dtype=int).argmax()
        if largest and not (repeats[start:].any() or options.header is not None or options.first_row):
            header, start = find_header(grid, breaks[largest - 1])
        own = body[(body >= start) & (body < next((row for row in breaks if row > start), len(repeats)))]
    if not len(own) or not len(data := without_footer(grid, own, options)):
        raise Question(NO_NUMBERS)
    kept = np.r_[data, body[body > data[-1]]] if options.last_row else data
    return Layout(header, data, body[~np.isin(body, data)], body[body >= start] if options.keep_footer else kept)


def _top(grid: Grid, options: ReadOptions) -> tuple[int | None, int]:
    """The header and the first row of data."""
    header, start = find_header(grid)
    if options.header is None and not options.first_row:
        _question_shape(grid, header, start, options)
        return header, start
    grid.questions.clear()
    if options.header:
        units = not options.first_row and gives_units(grid, grid.start)
        return int(np.searchsorted(grid.lines, options.header)), grid.start + units
    if options.header == 0:
        start -= int(header is not None and grid.data[header])  # a header of numbers is data after all
        return None, grid.start if options.first_row else start
    if grid.start > start and grid.names[grid.start - 1]:
        header = grid.start - 1
    return header if header is not None and header < grid.start else None, grid.start


def _breaks(grid: Grid, start: int, repeats: np.ndarray) -> list[int]:
    """The rows of text or of names that stand between rows of data."""
    data, breaks = start + np.flatnonzero(grid.data[start:]), []
    rising = np.diff(grid.columns[0].values[data]) > 0
    wordy = np.flatnonzero(repeats | grid.names | ((grid.numbers == 0) & ~grid.comment & (grid.labels != "")))
    for row in wordy[(wordy > data[0]) & (wordy < data[-1])][:MARGIN_ROWS].tolist() if len(data) else ():
        before, words = np.searchsorted(data, row) - 1, grid.words[row]
        apart = any(map(grid.follows_gap, range(data[before] + 1, row + 1)[:5]))
        if repeats[row]:  # a new page of one table, unless a gap or a first column that starts again shows otherwise
            is_break = not rising[before] and (apart or (before > 1 and rising[:before].all()))
        elif grid.names[row]:
            is_break = not grid.is_excused(row) if apart else words > 1 and not grid.is_a_case(row)
        else:
            title = (grid.prose[row] or grid.filled[row] == 1 < grid.size) and (apart or words or grid.fields[row] == 1)
            is_break = title and not (words and grid.is_excused(row))
        if is_break:
            breaks.append(row)
    return breaks


def _question_shape(grid: Grid, header: int | None, start: int, options: ReadOptions) -> None:
    """Ask if the file may be something other than one whole table with a case in each row."""
    data, top, others = np.flatnonzero(grid.data), start if header is None else header, grid.questions
    mostly_words = 2 * grid.numeric.sum() < grid.size and (len(grid.rows) < 5 or np.any(grid.lengths != grid.width))
    labelled = len(data) > 1 and all(grid.labels[data]) and grid.numeric[1:].all()
    two_words = (options.separator, grid.source.separator) == (None, "") and _TWO_WORDS.fullmatch(grid.text(top))
    grid.questions, lines = [], (grid.text(row).strip() for row in range(start, len(grid.rows)))
    if line := next((at for at, line in enumerate(grid.source.lines[:100], 1) if _ABRIDGED.match(line)), 0):
        grid.questions = [Question(f"Line {line} shows that this is a printout of part of a table. Save it all.", line)]
    elif grid.spaced and mostly_words and (header is None or 2 * len(data) < len(grid.rows) - 1):
        grid.questions = [Question(NO_NUMBERS)]
    elif labelled and grid.width > len(data) + 1 and (header is None or (grid.data[header] and len(data) == 2)):
        grid.ask(data[0], "may be a variable with its values, and not a case. Turn the table, or set its header.")
    elif np.sum((np.sum(grid.kinds[:top] >= PLAIN, axis=1) > 1) & ~(grid.remark | grid.comment)[:top]) > 2:
        grid.ask(top, "starts a table, but the lines above may hold another. Set the rows to read.")
    elif two_words and not options.decimal and all(PAIR.fullmatch(grid.rows[row].strip()) for row in data):
        grid.ask(start, "is ambiguous: the comma could be a decimal mark or separate two columns.", AmbiguousNumbers)
    elif header is None and options.separator is None and grid.width > 1 and all(map(_is_one_number, lines)):
        grid.ask(start, "could be one number or several columns. Set the separator.")
    grid.questions += others


def _is_one_number(line: str) -> bool:
    """Whether it reads as 1,200 or 170 cm do. A bare 1,2 without a header is two numbers."""
    return is_number(line) and not PAIR.fullmatch(line)
