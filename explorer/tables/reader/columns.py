"""From a column of cells to a column of numbers or of text."""

import numpy as np

from explorer.tables.reader.cells import MISSING_ONLY_AMONG_NUMBERS, Cells, Kind, Kinds, is_number, to_floats
from explorer.tables.reader.decimals import Mark
from explorer.tables.table import Column
from explorer.tables.writer import plain_text

_FEW = 3


def holds_numbers(cells: Cells, kinds: Kinds) -> bool:
    """Whether the words among these cells are typos, and not categories or codes."""
    numbers, words = is_number(kinds), kinds == Kind.WORD
    if words.sum() > numbers.sum():
        return False
    if words.sum() <= max(_FEW, numbers.sum() / 10):
        return True
    # Measurements with a stock phrase such as "<0.5", as against the categories 2, 4 and "more".
    return len(set(cells[words].tolist())) <= _FEW and len(set(cells[numbers].tolist())) > 10


def number_column(name: str, cells: Cells, kinds: Kinds, decimal: Mark) -> Column:
    """Read each cell by its own decimal mark, and the unsure ones by `decimal`."""
    commas = (kinds == Kind.COMMA) | ((kinds >= Kind.UNSURE_POINT) & (decimal == ","))
    points = is_number(kinds) & ~commas
    values = np.full(len(cells), np.nan)
    values[points] = to_floats(cells[points].tolist(), ".")
    values[commas] = to_floats(cells[commas].tolist(), ",")

    wrong = (kinds == Kind.WORD) | np.isinf(values)
    thousands, stray = (Kind.UNSURE_COMMA, Kind.COMMA) if decimal == "." else (Kind.UNSURE_POINT, Kind.POINT)
    if np.any(kinds == thousands):  # 1,23 among 1,234 and 5,678 has probably lost a digit
        wrong |= kinds == stray
    values[wrong] = np.nan
    return Column(name, values, dict(zip(np.flatnonzero(wrong).tolist(), cells[wrong].tolist(), strict=True)))


def text_column(name: str, cells: Cells, kinds: Kinds) -> Column:
    texts: list[str] = cells.tolist()
    levels = {text: plain_text(text) for text in set(texts)}
    for spelling in set(cells[kinds == Kind.MISSING].tolist()):
        if not MISSING_ONLY_AMONG_NUMBERS.fullmatch(spelling) and not (spelling == "-" and "+" in levels):
            levels[spelling] = ""
    return Column(name, np.array([levels[text] for text in texts], dtype=object))
