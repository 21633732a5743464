"""Where the data ends and the totals and notes below it begin."""

import re

import numpy as np

from explorer.tables.reader import totals
from explorer.tables.reader.cells import Indices
from explorer.tables.reader.grid import MARGIN_ROWS
from explorer.tables.reader.layout import Layout
from explorer.tables.reader.rows import Row
from explorer.tables.reader.spelling import Kind

_TOTALS_WITHIN = 30  # rows of the end
_MOST_STATISTICS = 8  # rows under a total, such as Spread and Correlation, that can have any label
_STATISTIC = re.compile(r"(?i:min(?:imum)?|max(?:imum)?|median|count|n|sd|st\w*\.? ?dev\w*\.?|variance|all):?")


def find_footer(layout: Layout) -> tuple[int, Indices]:
    """The footer's first row, and the rows of totals above it."""
    start = _start(layout, _second_table(layout))
    found = totals.among(layout.pattern, np.arange(layout.start, start))
    if len(found) == 1 and found[0] > layout.start and start - found[0] <= _MOST_STATISTICS:
        return int(found[0]), found[:0]
    return start, found


def _second_table(layout: Layout) -> int:
    """Where a different header follows a blank line, or one of totals closes the table. Otherwise, the end."""
    pattern, grid = layout.pattern, layout.pattern.grid
    wordy = np.flatnonzero(grid.count_numbers() == 0)
    for index in map(int, wordy[wordy > layout.start + 1][:MARGIN_ROWS]):
        row = pattern.row(index)
        if row.words < 2 or not row.is_header or row.is_remark or row.is_comment:
            continue
        if layout.header is not None and row.cells == grid.row(layout.header)[0]:
            continue
        if grid.follows_gap(index) and not grid.follows_gap(index - 1) and len(set(row.in_number_columns)) > 1:
            return index
        if len(grid) - index == 2 and any(map(totals.MENTION.search, row.in_number_columns)):
            return index
    return len(grid)


def _start(layout: Layout, end: int) -> int:
    start = end
    for index in range(end - 1, max(layout.start, end - MARGIN_ROWS), -1):
        row = layout.pattern.row(index)
        if _is_note(row) or (end - index <= _TOTALS_WITHIN and totals.is_labelled(row, layout.start)):
            start = index
        elif not _may_follow_note(row):
            if totals.adds_up(row, layout.start):
                start = index
            break
    return start


def _is_note(row: Row) -> bool:
    grid = row.pattern.grid
    if row.is_remark or (row.is_comment and not row.is_data):
        return True
    if row.kinds[row.first] != Kind.WORD or (row.words == 1 and row.mistyped):
        return False
    if row.starts_with_word_for_number and _STATISTIC.fullmatch(row.cells[row.first]):
        return True
    if grid.follows_gap(row.index) and not grid.follows_gap(row.index - 1):
        return row.words > 0 or not row.is_full
    if row.pattern.size == 1:
        return " " in row.cells[row.first]
    misshapen = grid.fields[row.index] != grid.fields[row.index - 1] or len(row.cells) > row.pattern.width
    if row.numbers:
        return row.words > row.numbers or (row.starts_with_word_for_number and bool(misshapen))
    return row.words > 1 or (row.filled == 1 and (row.words == 1 or grid.fields[row.index] < row.pattern.width))


def _may_follow_note(row: Row) -> bool:
    """Such a row is part of the footer if a note or a total comes before it, and data otherwise."""
    return not row.is_data or bool(_STATISTIC.fullmatch(row.cells[row.first]))
