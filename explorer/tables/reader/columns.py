"""From columns of cells to columns of numbers or of text."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from explorer.tables.reader.cells import FOOTNOTE, MISSING_ONLY_AMONG_NUMBERS, SUFFIX, Cells, Indices, Kind, parse
from explorer.tables.reader.notes import quote
from explorer.tables.reader.options import AmbiguousNumbers, Mark
from explorer.tables.table import Column
from explorer.tables.writer import plain_text

_FEW = 3


def in_one_unit(cells: Cells) -> Cells:
    """170 cm is a number if no bare number stands in its column. A cell in any other unit or currency is a word."""
    if not cells.units.any():
        return cells
    kinds, values, units, bare = (
        cells.kinds.copy(),
        cells.values.copy(),
        cells.units,
        cells.numbers & (cells.units == ""),
    )
    [(unit, uses)] = Counter(units[(units != "") & (units != FOOTNOTE)].tolist()).most_common(1) or [("", 0)]
    suffixed = cells.are(Kind.WORD) & ((units == FOOTNOTE) | ((units == unit) & (uses > 1 and not cells.numbers.any())))
    if not all(text.endswith(" b") for text in cells[suffixed].texts):  # billions, unless other letters are flags too
        stripped = parse([SUFFIX.sub("", text) for text in cells[suffixed].texts])
        kinds[suffixed], values[suffixed] = stripped.kinds, stripped.values
    odd = cells.numbers & ~bare & (units != unit)
    odd |= bare & (abs(values) > 1) & (unit == "%" and uses > bare.sum())  # 70 among 50% and 60%
    kinds[odd], values[odd] = Kind.WORD, np.nan
    return replace(cells, kinds=kinds, values=values)


def holds_numbers(cells: Cells) -> bool:
    """Whether the words among these cells are typos, and not categories or codes."""
    numbers, words = cells.values[cells.numbers], cells[cells.are(Kind.WORD)].texts
    if len(words) > len(numbers) or len(words) <= max(_FEW, len(numbers) / 10):
        return len(words) <= len(numbers)
    # Measurements with a stock phrase such as "<0.5", as against the categories 2, 4 and "more".
    return len(set(words)) <= _FEW and len(np.unique(numbers)) > 10


def number_column(name: str, cells: Cells, decimal: Mark) -> Column:
    """Read each cell by its own decimal mark, and the unsure ones by `decimal`."""
    values = cells.values.copy()
    for kind, factor in ((Kind.UNSURE_POINT, 1e3), (Kind.UNSURE_COMMA, 1e-3)) if decimal == "," else ():
        values[cells.are(kind)] = np.round(values[cells.are(kind)] * factor, 5)
    thousands, stray = (Kind.UNSURE_COMMA, Kind.COMMA) if decimal == "." else (Kind.UNSURE_POINT, Kind.POINT)
    # 1,23 among 1,234 and 5,678 has probably lost a digit.
    wrong = cells.are(Kind.WORD) | np.isinf(values) | (cells.are(stray) & cells.has(thousands))
    values[wrong] = np.nan
    return Column(name, values, dict(zip(np.flatnonzero(wrong).tolist(), cells[wrong].texts, strict=True)))


def decimal_marks(columns: list[tuple[str, Cells]], separator: str, lines: Indices | None = None) -> list[Mark]:
    """Whether each column's 1,234 is about a thousand or about one: by its other cells, the table's, or the form."""
    votes = np.array([[cells.are(Kind.POINT).sum(), cells.are(Kind.COMMA).sum()] for _, cells in columns])
    beside_whole = separator != "," and any(cells.has(Kind.PLAIN) for _, cells in columns)
    marks: list[Mark] = []
    for (name, cells), own in zip(columns, votes, strict=True):
        unsure = np.flatnonzero(cells.kinds >= Kind.UNSURE_POINT)
        for_point, for_comma = own if own.sum() > 1 else votes.sum(axis=0)  # one cell alone may be a typo
        if not len(unsure) or for_point > 4 * for_comma:
            marks.append(".")
        elif for_comma > 4 * for_point and (for_comma > 1 or separator == ";" or not cells.has(Kind.UNSURE_POINT)):
            marks.append(",")
        elif not (for_point or for_comma) and _form_shows_point(cells, cells[unsure].texts, separator, beside_whole):
            marks.append(".")
        else:
            cell, line = cells[unsure[:1]].texts[0], None if lines is None else int(lines[unsure[0]])
            mark, word = (".", "point") if cells.are(Kind.UNSURE_POINT)[unsure[0]] else (",", "comma")
            raise AmbiguousNumbers(
                f"“{cell}” in row {unsure[0] + 1:,} of {quote(name)} is ambiguous: the {word} could separate "
                f"thousands ({cell.replace(mark, '')}) or be the decimal mark, and no other number settles it.",
                line,
            )
    return marks


def _form_shows_point(cells: Cells, unsure: list[str], separator: str, beside_whole: bool) -> bool:
    if cells.has(Kind.UNSURE_COMMA):  # whatever wrote 987 and 1,230 would not have written a decimal's last zero
        padded = cells.has(Kind.PLAIN) and any(text.endswith("0") for text in unsure)
        return separator == "," and padded and not cells.has(Kind.UNSURE_POINT)
    if (beside_whole or cells.units.any()) and all(re.search(r"00(?![\d%])", text) for text in unsure):
        return False  # as round as 120.000
    return separator in (",", "\0") or (separator != ";" and not cells.has(Kind.PLAIN))


def na_spellings(cells: Cells) -> set[str]:
    """The cells such as NA that count as missing in this column of text."""
    found = {text for text in cells[cells.are(Kind.MISSING)].texts if not MISSING_ONLY_AMONG_NUMBERS.fullmatch(text)}
    return found - {"-"} if "-" in found and "+" in cells.texts else found


def text_column(name: str, cells: Cells, missing: set[str]) -> Column:
    texts = cells.texts
    levels = {text: "" if text in missing else plain_text(text) for text in set(texts)}
    return Column(name, np.where(cells.are(Kind.EMPTY), "", np.array([levels[text] for text in texts], object)))
