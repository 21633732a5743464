"""Text typed or pasted into the grid, which means what it would in a file."""

import csv
import io
import re

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, check_shape
from explorer.tables.reader import decimals, delimiters
from explorer.tables.reader.cells import Cells
from explorer.tables.reader.columns import holds_numbers, number_column
from explorer.tables.reader.decimals import AmbiguousNumbers, Mark
from explorer.tables.reader.notes import quote
from explorer.tables.table import Column

_PAIR = re.compile(r"[-−+]?\d+,\d+")
_THOUSANDS = re.compile(r"[-−+]?[1-9]\d{0,2},\d{3}")


def split_range(text: str, decimal: Mark | None = None) -> list[list[str]]:
    """Clipboard text as rows of cells. Blank lines and blank cells keep their places."""
    if len(text) > MAX_BYTES:
        raise DataError(f"That is more than {MAX_BYTES // 2**20} MB of text, which is the limit.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    if '"' not in text:
        check_shape(text.count("\n"), 1 + text.count("\t") // (text.count("\n") + 1))
    lines = text.split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    way: str | delimiters.Splitter
    if "\t" in text or len(lines) == 1 or not filled or all(map(_THOUSANDS.fullmatch, filled)):
        way = "\t"
    elif all(map(_PAIR.fullmatch, filled)):
        if decimal is None:
            raise AmbiguousNumbers(
                f"{quote(filled[0])} is ambiguous: the comma could be a decimal mark or separate two columns."
            )
        way = "," if decimal == "." else "\t"
    else:
        way = delimiters.choose(lines, decimal) or "\t"
    if not isinstance(way, str):
        rows = [way(line) or [""] for line in lines]
    else:
        try:
            rows = [row or [""] for row in csv.reader(io.StringIO(text + "\n"), delimiter=way, strict=True)]
        except csv.Error:
            rows = [line.split(way) for line in lines]
    check_shape(len(rows), max(map(len, rows)))
    return rows


def number_columns(names: list[str], texts: list[list[str]], decimal: Mark | None = None) -> list[Column]:
    """Each list of cells as a column of numbers, in which words are typos."""
    typed = [Cells.of(column) for column in texts]
    votes = decimals.votes(typed)
    doubted = not any(votes) and decimals.look_like_thousands(typed, "\t")
    columns = []
    for name, cells in zip(names, typed, strict=True):
        mark = decimal or decimals.decide(cells, votes, "\t")
        if mark is None or (doubted and not decimal and cells.unsure.any()):
            raise decimals.ambiguity(name, cells)
        columns.append(number_column(name, cells, mark))
    return columns


def are_numbers(texts: list[str]) -> bool:
    """Whether these cells are numbers, perhaps with typos, and not categories."""
    return holds_numbers(Cells.of(texts))
