"""Where the data ends and the totals and notes below it begin."""

import re

import numpy as np

from explorer.tables.reader.columns import number_column
from explorer.tables.reader.grid import MARGIN_ROWS, Grid
from explorer.tables.reader.layout import Layout
from explorer.tables.reader.rows import Row
from explorer.tables.reader.spelling import Kind, is_number

_TOTAL = re.compile(
    r"(?i:(?:grand |sub-?|column )?(?:totals?|sums?|means?|averages?)|avg\.?|totale?s?|totaal|totalt"
    r"|gesamt\w*|insgesamt|summe|summa|somme|som[am]?|suma|razem|celkem|toplam|mittelwert|moyenne|média"
    r"|promedio|итого|всего|合計|合计|总计|총계|합계|Σ)(?:\s*[:(=].*|\s+[^A-Z].*)?"
)
_TOTALS_WITHIN = 30  # rows of the end
_STATISTIC = re.compile(r"(?i:min(?:imum)?|max(?:imum)?|median|count|n|sd|st\w*\.? ?dev\w*\.?|variance|all):?")


def footer_start(layout: Layout) -> int:
    grid = layout.pattern.grid
    start = len(grid)
    for index in range(len(grid) - 1, max(layout.start, len(grid) - MARGIN_ROWS), -1):
        row = layout.pattern.row(index)
        if _is_note(row) or (len(grid) - index <= _TOTALS_WITHIN and _is_total(row, layout.start)):
            start = index
        elif not _may_follow_note(row):
            if _adds_up(row, layout.start):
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


def _is_total(row: Row, start: int) -> bool:
    """Whether it is labelled as a total, with a label that is not one of its column's categories."""
    grid = row.pattern.grid
    words = np.flatnonzero(row.kinds == Kind.WORD)
    if not len(words) or not _TOTAL.fullmatch(label := row.cells[words[0]]):
        return False
    return label not in grid.column(np.arange(start, row.index), int(words[0])).texts


def _adds_up(row: Row, start: int) -> bool:
    """Whether each of its numbers is the sum of those above, in a table too large for that to be chance."""
    columns = np.flatnonzero(is_number(row.kinds)).tolist()
    labelled = len(columns) < row.pattern.size
    if row.index - start < (3 if labelled and len(columns) > 1 else 6) or not (labelled or len(columns) > 1):
        return False
    return all(_is_sum(row.pattern.grid, start, row.index, column) for column in columns)


def _is_sum(grid: Grid, start: int, last: int, column: int) -> bool:
    cells = grid.column(np.arange(start, last + 1), column)
    values = number_column("", cells, "," if cells.has(Kind.COMMA) else ".").values
    with np.errstate(over="ignore", invalid="ignore"):
        parts, total = np.nan_to_num(values[:-1]), values[-1]
        return bool(total and np.count_nonzero(parts) > 2 and abs(parts.sum() - total) <= 1e-9 * abs(total))
