"""From the bytes of a text file to a grid."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile

import chardet

from explorer.errors import DataError
from explorer.tables.limits import MAX_COLUMNS, MAX_PREDICTORS
from explorer.tables.reader import delimiters
from explorer.tables.reader.grid import MARGIN_ROWS, Grid, gather, too_many_rows

_EXPECTED = "Use a CSV, TSV or text file, or an Excel workbook."
_NOT_TABLES = {
    "a PDF": re.compile(r"%PDF-"),
    "JSON": re.compile(r'\{\s*["}]|\[\s*[\[{"\]]|\[[-+.,\deE\s]*\]\s*$'),
    "HTML or XML": re.compile(r"<(?:[!?]|(?i:html|head|body|meta|table|div|svg|style|p|h1)\b|\w+>\s*<)"),
    "rich text": re.compile(r"\{\\rtf"),
}
_NUMBERS_AS_SPACES = bytes.maketrans(b'0123456789.,;-"\t\r\n\x1a', b" " * 19)
_CONTROL = bytes([*range(9), *range(14, 26), *range(28, 32)])
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*', re.IGNORECASE)
_RULE = re.compile(r"[+|: ]*[-=_]{3}[-=_+|: ]*")
_ABRIDGED = re.compile(  # by pandas, a tibble and R
    r"\.\.[\s\S]{0,5000}\n\[\d+ rows x \d+ columns\]|\n# \S+ (?:with )?[\d,]+ more rows|omitted \d+ rows \]"
)
_MAX_LINES = 2**20 + 1  # a spreadsheet may write out every one of its empty rows
_MAX_LINE = 2**20


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    encoding = chardet.detect(
        data.translate(_NUMBERS_AS_SPACES),  # chardet judges by letter pairs, which numbers would drown
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["cp874", "tis-620"],  # Thai would claim any file with a lone £ or µ
        max_bytes=len(data),
    )["encoding"]
    text = data.decode(encoding, errors="replace").strip("\ufeff\x1a\0") if encoding else "\0"
    encoded = text.encode()
    if len(encoded.translate(None, _CONTROL)) < len(encoded):
        raise DataError(f"This is not a table: it does not hold text. {_EXPECTED}")
    return text, str(encoding)


def text_grid(text: str, decimal: str | None) -> Grid:
    lines = _lines(text)
    if declared := _SEP_LINE.fullmatch(lines[0]):
        lines[0] = ""
    for number, comment in enumerate(takewhile(delimiters.COMMENT.match, lines[:MARGIN_ROWS])):
        if comment.count('"') % 2:  # a stray quote would swallow the table
            lines[number] = comment.replace('"', "")
    way = declared[1] if declared else delimiters.choose(lines, decimal)
    if way == "|" or not isinstance(way, str):
        lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    if isinstance(way, str):
        return gather(_records(lines, way or "\0"), way)
    return gather(((number, way(line)) for number, line in enumerate(lines, 1) if line), " ")


def _lines(text: str) -> list[str]:
    opening = text[:10_000].lstrip()
    for form, pattern in _NOT_TABLES.items():
        if pattern.match(opening):
            raise DataError(f"This is {form}, not a table. {_EXPECTED}")
    if _ABRIDGED.search(text[-10_000:]):
        raise DataError("This is a printout of part of a table. Save all of it, with to_csv or write.csv.")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    lines = text.split("\n")
    if max(map(len, lines)) > _MAX_LINE:
        raise DataError(
            f"A line is too long to be a row. The limit is {MAX_COLUMNS:,} columns, "
            f"of which {MAX_PREDICTORS} can be predictors."
        )
    return lines


def _records(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # a line break in a cell, or a stray quote that swallows rows
                spanned = [line + "\n" for line in lines[done : reader.line_num]]
                next(csv.reader(spanned, delimiter=delimiter, skipinitialspace=True, strict=True))
            if any(row):
                yield done + 1, row
            done = reader.line_num
    except csv.Error as error:
        raise DataError(
            f"Line {done + 1:,} opens a quotation mark that is not closed, or has a very long cell."
        ) from error
