"""From a column of cells to a column of numbers or of text."""

import numpy as np

from explorer.tables.reader.cells import Cells
from explorer.tables.reader.decimals import Mark
from explorer.tables.reader.spelling import MISSING_ONLY_AMONG_NUMBERS, Kind, is_number, to_floats
from explorer.tables.table import Column
from explorer.tables.writer import plain_text

_FEW = 3


def holds_numbers(cells: Cells) -> bool:
    """Whether the words among these cells are typos, and not categories or codes."""
    numbers, words = is_number(cells.kinds), cells.kinds == Kind.WORD
    if words.sum() > numbers.sum():
        return False
    if words.sum() <= max(_FEW, numbers.sum() / 10):
        return True
    # Measurements with a stock phrase such as "<0.5", as against the categories 2, 4 and "more".
    return len(set(cells[words].texts)) <= _FEW and len(np.unique(cells.values[numbers])) > 10


def number_column(name: str, cells: Cells, decimal: Mark) -> Column:
    """Read each cell by its own decimal mark, and the unsure ones by `decimal`."""
    values = cells.values.copy()
    if decimal == ",":
        values[cells.unsure] = to_floats(cells[cells.unsure].texts, ",")
    wrong = (cells.kinds == Kind.WORD) | np.isinf(values)
    thousands, stray = (Kind.UNSURE_COMMA, Kind.COMMA) if decimal == "." else (Kind.UNSURE_POINT, Kind.POINT)
    if cells.has(thousands):  # 1,23 among 1,234 and 5,678 has probably lost a digit
        wrong |= cells.kinds == stray
    values[wrong] = np.nan
    return Column(name, values, dict(zip(np.flatnonzero(wrong).tolist(), cells[wrong].texts, strict=True)))


def text_column(name: str, cells: Cells) -> Column:
    texts = cells.texts
    levels = {text: plain_text(text) for text in set(texts)}
    for spelling in set(cells[cells.kinds == Kind.MISSING].texts):
        if not MISSING_ONLY_AMONG_NUMBERS.fullmatch(spelling) and not (spelling == "-" and "+" in levels):
            levels[spelling] = ""
    return Column(name, np.array([levels[text] for text in texts], dtype=object))
