"""From a workbook to a grid.

A few kilobytes of workbook can ask calamine for gigabytes: one cell in the far corner will do, or a long
string that every cell shares. It would abort the whole server, so it runs in a process of its own.
"""

import io
import json
import subprocess
import sys
import threading
import zipfile
from collections.abc import Iterator

import numpy as np

from explorer.errors import DataError
from explorer.tables.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, MAX_UNPACKED_BYTES, SUMMARY
from explorer.tables.reader import sheet_process
from explorer.tables.reader.grid import MARGIN_CELLS, MARGIN_ROWS, Grid, gather
from explorer.tables.reader.spelling import Kind

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TIMEOUT = 20  # seconds
_ONE_AT_A_TIME = threading.Lock()  # or several uploads together could exhaust the memory
_TOO_LARGE = f"The workbook is too large, or has a cell far outside its table. The limits are {SUMMARY}."
_UNREADABLE = "This is not a workbook, or it is damaged. Use a CSV, TSV or text file, or an Excel workbook."
_REFUSALS = {
    sheet_process.UNREADABLE: _UNREADABLE,
    sheet_process.LOCKED: "The workbook is protected by a password. Save a copy without one.",
    sheet_process.NO_SUCH_SHEET: "The workbook has no sheet of that name.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def workbook_grid(data: bytes, sheet: str | None) -> tuple[Grid, tuple[str, ...], str]:
    """One sheet's grid, the names of all the sheets, and the name of that one."""
    if data.startswith(_ZIP) and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise DataError(_TOO_LARGE)
    output = io.BytesIO(_run(data, sheet))
    sheets, chosen = json.loads(output.readline())
    stored = bytearray()
    grid = gather(_rows(output, stored), None)
    # A stored 1.234 is never ambiguous, and says nothing of how numbers typed as text are meant.
    grid.cells.kinds[np.flatnonzero(stored)] = Kind.PLAIN
    return grid, tuple(sheets), chosen


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise DataError(_UNREADABLE) from error


def _run(data: bytes, sheet: str | None) -> bytes:
    request = [sheet, MAX_ROWS + MARGIN_ROWS, MAX_CELLS + MARGIN_CELLS, MAX_BYTES]
    command = [sys.executable, "-P", sheet_process.__file__]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(
                command, input=json.dumps(request).encode() + b"\n" + data, capture_output=True, timeout=_TIMEOUT
            )
    except subprocess.TimeoutExpired as error:
        raise DataError(_TOO_LARGE) from error
    except OSError as error:
        raise DataError("The workbook could not be opened just now. Try again, or save it as CSV.") from error
    if done.returncode:
        raise DataError(_REFUSALS.get(done.returncode, _TOO_LARGE))
    return done.stdout


def _rows(output: io.BytesIO, stored: bytearray) -> Iterator[tuple[int, list[str]]]:
    """The rows, while `stored` gains a flag for each of their cells."""
    for line in output:
        number, flags, *cells = line.decode().removesuffix("\n").split(sheet_process.SEPARATOR)
        stored += bytes.fromhex(flags)
        yield int(number), cells
