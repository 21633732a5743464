"""Text from the grid, read as it would be in a file."""

import csv
import re

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, check_shape
from explorer.tables.reader.cells import is_number, parse
from explorer.tables.reader.columns import count_kinds, decimal_mark, holds_numbers, number_column
from explorer.tables.reader.options import AmbiguousNumbers, Mark
from explorer.tables.reader.separators import PAIR, Splitter, choose
from explorer.tables.table import Column

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def split_range(text: str, decimal: Mark | None = None) -> list[list[str]]:
    """Clipboard text as rows of cells. Blank lines and blank cells keep their places."""
    if len(text) > MAX_BYTES:
        raise DataError(f"That is more than {MAX_BYTES // 2**20} MB of text, which is the limit.")
    text = printable(text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    check_shape(text.count("\n"), 1 + text.count("\t") // (text.count("\n") + 1))
    lines = text.split("\n")
    filled = [line.strip() for line in lines if line.strip()]
    pairs = filled and all(map(PAIR.fullmatch, filled))
    if "\t" in text or len(lines) == 1 or (not pairs and all(map(is_number, filled))):  # as $1,200 is, whole
        split = Splitter("\t")
    elif not pairs:
        split = choose(lines, None, decimal)
    elif decimal:
        split = Splitter("," if decimal == "." else "")
    else:
        raise AmbiguousNumbers(
            f"“{filled[0]}” is ambiguous: the comma could be a decimal mark or separate two columns."
        )
    mark = split.separator or "\t"
    try:
        quoted = csv.reader((line + "\n" for line in lines), delimiter=mark, strict=True)
        rows = [row or [""] for row in (map(split, lines) if mark == " " else quoted)]
    except csv.Error:  # a quotation mark that no spreadsheet wrote is just text
        rows = [line.split(mark) for line in lines]
    check_shape(len(rows), max(map(len, rows)))
    return rows


def number_columns(names: list[str], texts: list[list[str]], decimal: Mark | None = None) -> list[Column]:
    """Each list of cells as a column of numbers, in which words are typos."""
    columns = [parse([printable(text) for text in column]) for column in texts]
    kinds, named = count_kinds(columns), zip(names, columns, strict=True)
    return [number_column(name, cells, decimal or decimal_mark(name, cells, kinds, "\t")) for name, cells in named]


def are_numbers(texts: list[str]) -> bool:
    """Whether these cells are numbers, perhaps with typos, and not categories."""
    return holds_numbers(parse([printable(text) for text in texts]))


def printable(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)
