"""From columns of cells to columns of numbers or of text."""

import re
from collections.abc import Sequence

import numpy as np

from explorer.tables.reader.cells import COMMA, EMPTY, MISSING, PLAIN, POINT, UNSURE_COMMA, UNSURE_POINT, WORD, Cells
from explorer.tables.reader.notes import quote
from explorer.tables.reader.options import AmbiguousNumbers, Mark
from explorer.tables.table import Column
from explorer.tables.writer import plain_text

_FEW = 3
_CATEGORY = re.compile(r"Na|na|(?i:none|nil|missing|unknown|n\.?d\.?)")  # missing only among numbers


def holds_numbers(cells: Cells) -> bool:
    """Whether the words among these cells are typos, and not categories or codes."""
    numbers, words = cells.values[cells.kinds >= PLAIN], cells[cells.kinds == WORD].texts
    if len(words) > len(numbers) or len(words) <= max(_FEW, len(numbers) / 10):
        return len(words) <= len(numbers)
    # Measurements with a stock phrase such as "<0.5", as against the categories 2, 4 and "more".
    return len(set(words)) <= _FEW and len(np.unique(numbers)) > 10


def number_column(name: str, cells: Cells, decimal: Mark) -> Column:
    """Read each cell by its own decimal mark, and the unsure ones by `decimal`."""
    values, kinds = cells.values.copy(), cells.kinds
    for kind, factor in ((UNSURE_POINT, 1e3), (UNSURE_COMMA, 1e-3)) if decimal == "," else ():
        values[kinds == kind] = np.round(values[kinds == kind] * factor, 5)
    thousands, stray = (UNSURE_COMMA, COMMA) if decimal == "." else (UNSURE_POINT, POINT)
    wrong = (kinds == WORD) | np.isinf(values) | ((kinds == stray) & (thousands in kinds))  # as 1,23 beside 1,234
    values[wrong] = np.nan
    texts, same = cells[wrong].texts, dict[str, str]()  # equal typos share one string
    typos = zip(np.flatnonzero(wrong).tolist(), map(same.setdefault, texts, texts), strict=True)
    return Column(name, values, dict(typos))


def text_column(name: str, cells: Cells, keep_na: bool) -> tuple[Column, str]:
    """The column, and an example of its cells such as NA, if it has any."""
    texts = cells.texts
    levels = {text: plain_text(text).replace("\u00a0", " ") for text in set(texts)}
    missing = {text for text in cells[cells.kinds == MISSING].texts if not _CATEGORY.fullmatch(text)}
    missing -= {"-"} if "+" in levels else set()
    levels |= dict.fromkeys([*cells[cells.kinds == EMPTY].texts, *(() if keep_na else missing)], "")
    return Column(name, np.array([levels[text] for text in texts], object)), min(missing, default="")


def decimal_mark(name: str, cells: Cells, table: np.ndarray, separator: str | None, lines: Sequence[int] = ()) -> Mark:
    """Whether 1,234 is about a thousand or about one: by its column, the table's count of kinds, or the form."""
    own, unsure = count_kinds([cells]), np.flatnonzero(cells.kinds >= UNSURE_POINT)
    points, commas = (own if own[POINT] + own[COMMA] > 1 else table)[[POINT, COMMA]]  # one cell alone may be a typo
    if not len(unsure) or points > 4 * commas:
        return "."
    if commas > 4 * points and (commas > 1 or separator == ";" or not own[UNSURE_POINT]):
        return ","
    texts = cells[unsure].texts
    if own[UNSURE_COMMA]:  # whatever wrote 987 and 1,230 would not have written a decimal's last zero
        by_form = separator == "," and own[PLAIN] and not own[UNSURE_POINT] and any(text[-1] == "0" for text in texts)
    else:  # 1.234 is a decimal, unless it stands beside 987 as a thousand would, or is a price as round as 120.000
        priced = (cells.unit or (separator != "," and table[PLAIN])) and all(
            re.search(r"00(?![\d%])", t) for t in texts
        )
        by_form = not priced and (separator in (",", None) or (separator != ";" and not own[PLAIN]))
    if by_form and not (points or commas):
        return "."
    mark, word = (".", "point") if cells.kinds[unsure[0]] == UNSURE_POINT else (",", "comma")
    line = lines[unsure[0]] if lines else None
    raise AmbiguousNumbers(
        f"“{texts[0]}” in {quote(name)}{f', on line {line:,},' if line else ''} is ambiguous: the {word} could "
        f"separate thousands ({texts[0].replace(mark, '')}) or mark decimals. Choose the decimal mark.",
        line,
    )


def count_kinds(columns: Sequence[Cells]) -> np.ndarray:
    return np.asarray(sum(np.bincount(cells.kinds, minlength=UNSURE_COMMA + 1) for cells in columns))
