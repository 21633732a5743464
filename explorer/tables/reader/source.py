"""A text file, a sheet or a Stata or SPSS file as numbered lines, with the way to split them into cells."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from explorer.errors import DataError
from explorer.tables.limits import MARGIN_CELLS, MARGIN_ROWS, MAX_BYTES, MAX_CELLS, MAX_ROWS, SUMMARY, check_shape
from explorer.tables.reader import binary_process, formats
from explorer.tables.reader.options import Question, ReadOptions
from explorer.tables.reader.separators import COMMENT, Splitter, choose, unwrap

TOO_LARGE = f"The table is too large, or a cell lies far outside it. The limits are {SUMMARY}."
_MAX_LINES = 2**20 + 1  # a spreadsheet may write out every one of its empty rows
_MAX_LINE = 2**20
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*', re.IGNORECASE)
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "bars"}
_RULE = re.compile(r"[+|: ]*[-=_]{3}[-=_+|: ]*")
_TIMEOUT = 20  # seconds

# The bytes that the process for a workbook, Stata or SPSS file may take, if fewer than its own cap. Past them, reading
# raises MemoryError.
ALLOWANCE: ContextVar[int | None] = ContextVar("allowance", default=None)


@dataclass(frozen=True, eq=False)
class Source:
    lines: list[str]
    split: Splitter
    line_count: int = 1  # more than the lines, if the refusal cut them short
    separator: str | None = None  # of the file as it was written; None for all but text
    origin: str = ""  # ends the sentence "Read 3 rows and 2 columns"
    sheets: Sequence[str] = ()
    sheet: str | None = None
    refusal: str = TOO_LARGE
    text_columns: Sequence[int] = ()  # as a Stata or SPSS file declares them
    notes: Sequence[str] = ()


def open_source(data: bytes, form: str, options: ReadOptions) -> Source:
    if form != "text":
        return _open_binary(data, form, options.sheet)
    text, encoding = formats.decode(data)
    lines, separator = text.split("\n", _MAX_LINES)[:_MAX_LINES], options.separator
    if declared := _SEP_LINE.fullmatch(lines[0]):
        lines[0], separator = "", declared[1] if separator is None else separator
    lines = lines if separator == "" else unwrap(lines) or lines
    split = choose(lines, separator, options.decimal)
    origin = f", separated by {_SEPARATORS.get(split.separator, split.separator)}" if split.separator else ""
    origin += "" if encoding.lower().startswith(("ascii", "utf-8")) else f", in {encoding}"
    return Source(lines, split, text.count("\n") + 1, split.separator, origin)


def _open_binary(data: bytes, form: str, sheet: str | None) -> Source:
    limits = ALLOWANCE.get(), MAX_ROWS + MARGIN_ROWS, MAX_CELLS + MARGIN_CELLS, MAX_BYTES
    request = json.dumps([form, sheet, *limits], default=str)
    command = [sys.executable, "-P", binary_process.__file__]
    try:
        done = subprocess.run(command, input=f"{request}\n".encode() + data, capture_output=True, timeout=_TIMEOUT)
    except (subprocess.TimeoutExpired, OSError) as error:
        raise DataError("The file took too long or could not be opened. Try again, or save it as CSV.") from error
    told, _, rows = done.stdout.partition(b"\0")
    fields = {name: value for line in told.splitlines() for name, value in json.loads(line).items()}
    if done.returncode and ALLOWANCE.get() and "refusal" not in fields and not _beyond_any_cap(done.stderr):
        raise MemoryError
    if done.returncode and not fields.get("sheets"):
        raise DataError(fields.get("refusal", TOO_LARGE))
    lines = rows.decode(errors="replace").split("\n")[:-1]
    inner = choose(lines, None, None) if lines and not re.search(b"[\0\x1f]", rows) else None  # a CSV in one column
    return Source(lines, inner if inner and inner.separator in (",", ";") else Splitter("\0"), **fields)


def _beyond_any_cap(complaint: bytes) -> bool:
    asked = re.search(rb"allocation of (\d+) bytes", complaint)  # as Rust puts it
    return int(asked[1]) > binary_process.MEMORY if asked else binary_process.OVER_LIMIT.encode() in complaint


def filled_rows(source: Source, options: ReadOptions) -> Iterator[tuple[int, int, list[str]]]:
    """The first line, the number of fields and the cells of each row that the options leave open, within the limits."""
    if max(map(len, source.lines), default=0) > _MAX_LINE:
        raise Question(f"A line is too long to be a row. The limits are {SUMMARY}.")
    first = 1 if options.header is None else options.first_row or options.header
    last, mark = min(options.last_row or source.line_count, source.line_count), source.split.separator or "\0"
    rows, cells, numbered = 0, 0, enumerate(source.lines, 1)
    for number, line in numbered:
        if not (first <= number <= last or number == options.header) or (mark in " |" and _RULE.fullmatch(line)):
            continue
        try:
            row = source.split(line)
            if row and row[-1].endswith("\n") and not COMMENT.match(line):  # a quoted cell runs on
                rest = chain([line + "\n"], (more + "\n" for _, more in numbered))
                row = next(csv.reader(rest, delimiter=mark, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise Question(f"Line {number:,} opens a quotation mark that is not closed.", number) from error
        fields = len(row)
        while row and not row[-1].strip():
            row.pop()
        if row:
            rows, cells = rows + 1, cells + len(row)
            if rows > MAX_ROWS + MARGIN_ROWS or cells > MAX_CELLS + MARGIN_CELLS:
                raise Question(f"The table has too many rows or cells. The limits are {SUMMARY}. Set the last row.")
            yield number, fields, row
    if last > len(source.lines) or not rows:
        raise Question(source.refusal if last > len(source.lines) else "There is no data in it: every cell is empty.")


def turned(source: Source, options: ReadOptions) -> tuple[Source, Sequence[int]]:
    """The source with each chosen line as a column, and those lines. Short ones at either end are titles or notes."""
    lines, _, rows = zip(*filled_rows(source, replace(options, header=options.header or 0)), strict=True)
    longest = max(map(len, rows))
    long = [at for at, row in enumerate(rows) if 2 * len(row) > longest]
    chosen = slice(0 if options.header or options.first_row else long[0], None if options.last_row else long[-1] + 1)
    check_shape(max(map(len, rows[chosen])) - 1, len(rows[chosen]))
    columns = ["\0".join(column) for column in zip_longest(*rows[chosen], fillvalue="") if "".join(column).strip()]
    notes = ["Turned the table, so that each line is a column."]
    return replace(source, lines=columns, split=Splitter("\0"), line_count=len(columns), notes=notes), lines[chosen]
