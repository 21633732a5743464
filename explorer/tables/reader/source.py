"""A text file, a sheet or a Stata or SPSS file as numbered lines, with the way to split them into cells."""

import json
import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.errors import DataError
from explorer.tables.limits import MARGIN_CELLS, MARGIN_ROWS, MAX_BYTES, MAX_CELLS, MAX_ROWS, SUMMARY
from explorer.tables.reader import binary_process, formats
from explorer.tables.reader.options import ReadOptions
from explorer.tables.reader.separators import Splitter, choose, unwrap

TOO_LARGE = f"The table is too large, or a cell lies far outside it. The limits are {SUMMARY}."
_MAX_LINES = 2**20 + 1  # a spreadsheet may write out every one of its empty rows
_SEP_LINE = re.compile(r'"?sep=([^"\n])"?[,;\t ]*', re.IGNORECASE)
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", " ": "spaces", "|": "bars"}
_TIMEOUT = 20  # seconds
_ONE_AT_A_TIME = threading.Lock()  # or several uploads together could exhaust the memory


@dataclass(frozen=True, eq=False)
class Source:
    lines: list[str]
    split: Splitter
    line_count: int = 1  # more than the lines, if the refusal cut them short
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
    elif separator != "":
        lines = unwrap(lines) or lines
    split = choose(lines, separator, options.decimal)
    origin = f", separated by {_SEPARATORS.get(split.separator, split.separator)}" if split.separator else ""
    origin += "" if encoding.lower().startswith(("ascii", "utf-8")) else f", in {encoding}"
    return Source(lines, split, text.count("\n") + 1, origin)


def _open_binary(data: bytes, form: str, sheet: str | None) -> Source:
    request = json.dumps([form, sheet, MAX_ROWS + MARGIN_ROWS, MAX_CELLS + MARGIN_CELLS, MAX_BYTES], default=str)
    command = [sys.executable, "-P", binary_process.__file__]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(command, input=f"{request}\n".encode() + data, capture_output=True, timeout=_TIMEOUT)
    except (subprocess.TimeoutExpired, OSError) as error:
        raise DataError("The file took too long or could not be opened. Try again, or save it as CSV.") from error
    told, _, rows = done.stdout.partition(b"\0")
    fields = {name: value for line in told.splitlines() for name, value in json.loads(line).items()}
    if done.returncode and not fields.get("sheets"):
        raise DataError(fields.get("refusal", TOO_LARGE))
    lines = rows.decode(errors="replace").split("\n")[:-1]
    inner = unwrap(lines)
    return Source(inner or lines, choose(inner, None, None) if inner else Splitter("\0"), **fields)
