"""Which row holds the names, and where the data starts."""

import re

import numpy as np

from explorer.tables.reader.cells import EMPTY, PLAIN, POINT, UNIT
from explorer.tables.reader.grid import Grid

_SET = "Set the header and the first row of data."
_MOST_HEADER_ROWS = 5
_UNIT = re.compile(rf"[(\[<].*[)\]>]|[%$€£].?|USD|EUR|{UNIT}")
_SENTENCE = re.compile(  # by a joining word, its punctuation, or one capital at its start
    r".*(?: (?:an|and|are|at|by|for|from|in|is|of|on|the|to|was|were|with) .*|[a-z]{4}[.:]|: .*| \d{4}\b.*)"
    r"|\W*(?:[A-Z][a-z]+|A [a-z]{3,})(?:,? (?:[a-z]{2,}|\d+))+"
)


def find_header(grid: Grid, begin: int = 0) -> tuple[int | None, int]:
    """Searches from the row `begin` on. If it asks a question, the answer is only a proposal."""
    first = begin + int(np.argmax((grid.data if grid.data.any() else grid.numbers * ~grid.comment)[begin:]))
    above, below = begin + np.flatnonzero(grid.names[begin:first]), first + 1
    if not len(above) and grid.data[below + 1 :].any() and grid.names[below] and not grid.is_excused(below):
        if grid.words[below] == 1 and not grid.follows_gap(below) and not _SENTENCE.match(grid.text(first)):
            grid.ask(below, f"could be the header or a row of data. {_SET}")
        return below, below + 1  # under a title with a number in it
    if grid.data[below:].any() and _numbers_are_names(grid, first, len(above) > 0 and not _is_title(grid, above[-1])):
        return first, below
    if len(above) and not any(grid.prose[row] and not gives_units(grid, row) for row in range(above[-1] + 1, first)):
        return _among_names(grid, int(above[-1]))
    return _without_names(grid, first)


def gives_units(grid: Grid, row: int) -> bool:
    if row + 1 >= len(grid.rows) or grid.numbers[row]:
        return False
    words, only_dashes = grid.words_in(row), not grid.rows[row].strip("-\0 ")
    return only_dashes or sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words) / 2


def _is_title(grid: Grid, row: int) -> bool:
    """Whether it is punctuated as a line of text, unlike the row below."""
    pause = f"{grid.source.split.separator} "
    return bool(grid.remark[row] or (pause.strip() and pause in grid.text(row) and pause not in grid.text(row + 1)))


def _among_names(grid: Grid, last: int) -> tuple[int | None, int]:
    """The last row of words above the numbers is the header, unless the row above it could be as well."""
    top = last
    for row in reversed(range(max(0, last - _MOST_HEADER_ROWS), last)):
        apart = grid.follows_gap(row + 1) or (grid.spaced and _SENTENCE.fullmatch(grid.text(row)))
        needs_header = grid.is_excused(row + 1) or gives_units(grid, row + 1)
        if grid.data[row] or grid.comment[row] or _is_title(grid, row) or (apart and not needs_header):
            break
        if grid.names[row] and grid.words[row] >= grid.words[last] and grid.lengths[row] >= grid.lengths[last]:
            top = row
    start = top + 1 + gives_units(grid, top + 1)
    for row in range(start, last + 1):
        if not grid.is_a_case(row):
            grid.ask(row, f"could be the header, a second row of names, or data. {_SET}")
            return top, last + 1
    if grid.spaced and _SENTENCE.fullmatch(grid.text(top)) and (grid.width > 2 or grid.names[:top].any()):
        grid.ask(top, f"could be the columns' names or a line of text. {_SET}")
        return None, start
    return top, start


def _without_names(grid: Grid, first: int) -> tuple[int | None, int]:
    """With no row of words above the data, the line just above it may still name the columns."""
    could_be_data = (grid.fields >= grid.width) & ~grid.comment & ~grid.remark
    while first and could_be_data[first - 1] and not grid.follows_gap(first) and grid.is_excused(first - 1):
        first -= 1
    row, text = first - 1, grid.text(first - 1)
    fits = first and grid.lengths[row] == grid.width and grid.words[row] >= max(1, grid.numbers[row])
    if not first or grid.comment[row]:
        sentence = (grid.spaced or grid.width == 1 or _is_title(grid, row)) and _SENTENCE.fullmatch(text)
        prose = sentence or text[0] == "@" or (grid.width == 1 and len(text.split()) > 3)
        return row if fits and not grid.numbers[row] and not prose else None, first
    above_row_numbers = grid.spaced and (grid.width, grid.lengths[row]) == (2, 1) and text[0] in ' "'  # as R prints
    if above_row_numbers or (fits and not _is_title(grid, row)):
        return row, first
    several = grid.filled[row] > 1 and not grid.numbers[row] and not grid.follows_gap(first)
    if several or grid.names[:first].any() or np.sum(~grid.comment[:first]) == grid.size > 1:
        grid.ask(row, f"may hold names, but not one for each of the {grid.size} columns. {_SET}")
    return None, first


def _numbers_are_names(grid: Grid, row: int, under_names: bool) -> bool:
    """Whether a row of numbers is a header: land,2019,2020 or dose,1,2,5 or the ,0,1,2 that pandas writes."""
    numbers = grid.kinds[row] >= PLAIN
    values, below = np.vsplit(np.column_stack([c.values[row : row + 50] for c in grid.columns])[:, numbers], [1])
    steps, whole = np.diff(values[0]), grid.kinds[row].max() == PLAIN and np.all(values == np.rint(values))
    ordered = np.all(steps > 0) or np.all(steps < 0)
    even = ordered and len(set(steps)) == 1 and not np.array_equal(np.diff(below[0]), steps)
    alike = np.mean(abs(below - 1950) < 250) > 0.5 if len(steps) else np.any(abs(below - 4000) < 3500)
    years = whole and ordered and grid.filled[row] > 1 and np.all(abs(values - 1950) <= 150) and not alike
    counts = whole and len(steps) and values[0, 0] in (0, 1) and np.all(steps == 1)
    no_corner = grid.kinds[row, 0] == EMPTY != grid.kinds[row + 1, 0]
    fractions = len(steps) > 1 and values[0, 0] == 0 and np.all(grid.kinds[row + 1, numbers] >= POINT)
    if under_names:
        firm, doubtful = years and grid.follows_gap(row), years and even and len(steps) > 1
    else:
        firm = years or (ordered and not grid.is_excused(row)) or (counts and (no_corner or fractions))
        doubtful = not grid.is_excused(row) or (even and len(steps) > 2 and values.max() > 9)
    if doubtful and not firm:
        grid.ask(row, f"could be the header or a row of data. {_SET}")
    return bool(firm or doubtful)
