"""Grids that hold a table in an awkward shape. Each repair says what it did."""

import re

import numpy as np

from explorer.tables.reader.cells import Cells
from explorer.tables.reader.grid import Grid, gather
from explorer.tables.reader.notes import quote
from explorer.tables.reader.spelling import FOOTNOTES, SUFFIX, Kind, is_number
from explorer.tables.reader.text import text_grid

_YEAR = re.compile(r"(?:19|20)\d\d")


def repair(grid: Grid, decimal: str | None) -> tuple[Grid, list[str]]:
    done: list[str] = []
    if lines := _unsplit_lines(grid):
        grid = text_grid(lines, decimal)
        done.append("Split the rows, which were each in one cell.")
    if _lies_sideways(grid):
        columns = zip(*(grid.row(index)[0] for index in range(len(grid))), strict=True)
        grid = gather(enumerate(map(list, columns), 1), grid.delimiter)
        done.append("Turned the table, which had a variable in each row.")
    return grid, done + _drop_suffixes(grid)


def _unsplit_lines(grid: Grid) -> str:
    """A CSV that a spreadsheet opened with the wrong separator, so that all of it is in one column."""
    if len(grid) < 3 or grid.lengths.max() > 1 or grid.cells.kinds[0] != Kind.WORD:
        return ""
    header, *rows = grid.cells.texts[:-1]
    for separator in ",;\t":
        counts = [(line.count(separator), line.count(f"{separator} ")) for line in (header, *rows[:50])]
        if counts[0][0] and counts.count(counts[0]) > 0.8 * len(counts):
            return "\n".join([header, *rows])
    return ""


def _lies_sideways(grid: Grid) -> bool:
    """As textbooks print it: x and its values, above y and its values."""
    if not 2 <= len(grid) <= 3 or grid.lengths.min() != grid.lengths.max() or grid.lengths[0] < len(grid) + 2:
        return False
    kinds = grid.cells.kinds[:-1].reshape(len(grid), -1)
    by_year = len(grid) > 2 and _YEAR.fullmatch(grid.row(0)[0][1])  # a header, above two cases
    return bool(np.all(kinds[:, 0] == Kind.WORD) and is_number(kinds[:, 1:]).all() and not by_year)


def _drop_suffixes(grid: Grid) -> list[str]:
    """Read 170 cm as 170 where most of a column ends that way. A cell in another unit stays a typo."""
    samples = {
        position: (cell, suffix[1])
        for row in (len(grid) - 1, len(grid) // 2, 3 * len(grid) // 4)
        for position, cell in enumerate(grid.row(row)[0])
        if (suffix := SUFFIX.search(cell))
    }
    done = []
    for position, (sample, unit) in samples.items():
        ending = re.compile(rf"(?<=\d) ?{re.escape(unit) if unit else FOOTNOTES}$")
        cells = grid.column(np.arange(len(grid)), position)
        words = cells[cells.kinds == Kind.WORD]
        bare = Cells.of([ending.sub("", text) for text in words.texts])
        mended = is_number(bare.kinds)
        if mended.sum() > max(1, np.sum(cells.kinds >= Kind.WORD) / 2):
            grid.cells.replace(words[mended], bare[mended])
            done.append(f"Read cells such as {quote(sample)} as numbers.")
    return done
