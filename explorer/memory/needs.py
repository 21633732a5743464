"""How many bytes each kind of work takes at its peak. The factors are measured, and rounded up."""

import io
import re
import zipfile
from contextlib import suppress

from explorer.tables.limits import MARGIN_CELLS, MAX_BYTES, MAX_CELLS, MAX_PREDICTORS, MAX_ROWS
from explorer.tables.reader.formats import form_of
from explorer.tables.table import Table

MB = 10**6
DEAREST_READING = 370 * MB
_MOST_CELLS = MAX_CELLS + MARGIN_CELLS
_MOST_LINES = 2**20
_SEPARATORS = b",;\t| \n"
_SAMPLE = 20_000  # bytes
_WORD = re.compile(rb"[^-+.\d\r\"%s][^%s]*" % (_SEPARATORS, _SEPARATORS))


def fitting(rows: int, predictors: int) -> int:
    """For the paths and the dearest view."""
    predictors = min(predictors, MAX_PREDICTORS)
    cells = min(rows * (predictors + 2), _MOST_CELLS)
    folds = min(2100 * predictors * min(rows, predictors), 180 * MB)  # are solved together
    return 2 * MB + max(60 * cells, 30 * cells + folds)


DEAREST_FIT = fitting(MAX_CELLS // MAX_PREDICTORS, MAX_PREDICTORS)


def reading(content: bytes) -> int:
    """Judged without opening the file. Some workbooks and Stata or SPSS files need more, up to DEAREST_READING."""
    form, size = form_of(content), len(content)
    if form == "text":
        need = _text(content)
    elif form != "workbook":
        need = 50 * MB + 40 * size
    else:
        need = 12 * MB + 15 * size
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(content)) as archive:  # the reader names the fault
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            is_workbook = "[Content_Types].xml" in sizes or "content.xml" in sizes
            need = 12 * MB + (3 if is_workbook else 30) * sum(sizes.values())
    return min(need, DEAREST_READING)


def _text(content: bytes) -> int:
    cells = min(sum(map(content.count, _SEPARATORS)), _MOST_CELLS)
    sample = content[len(content) // 2 :][:_SAMPLE]
    words = min(cells, len(_WORD.findall(sample)) * len(content) // max(1, len(sample)))
    text = min(len(content), MAX_BYTES) * (4 if content.isascii() else 8)
    lines = min(content.count(b"\n"), _MOST_LINES)
    return MB + text + 55 * cells + 70 * words + 80 * lines + 150 * min(lines, MAX_ROWS)


def unpacking(cells: int, text_size: int) -> int:
    return min(MB + 30 * cells + 10 * text_size, DEAREST_READING)


def saving(table: Table) -> int:
    """For packing it, or writing it as CSV."""
    return MB + 35 * table.size + 3 * table.text_size


def editing(table: Table, columns: int, pasted: str = "") -> int:
    """For an edit that writes to this many columns."""
    written = len(table) * min(columns, len(table.columns))
    return MB + 60 * len(table) + 30 * written + (3 * _text(pasted.encode(errors="replace")) // 2 if pasted else 0)
