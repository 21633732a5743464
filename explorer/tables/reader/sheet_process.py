"""The script that opens a workbook, with a cap on its memory. It imports nothing of the app, to start fast.

In: a line of JSON (sheet, row limit, cell limit, text limit), then the workbook.
Out: a line of JSON (sheet names, chosen sheet), then a line for each filled row: its number, a byte in hex
for each cell that says whether it is stored as a number, and the cells up to the last filled one.
"""

import contextlib
import datetime
import io
import json
import math
import sys
from collections.abc import Iterator
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

SEPARATOR = "\0"
UNREADABLE, LOCKED, NO_SUCH_SHEET, TOO_LARGE = range(10, 14)

_MEMORY = 350 * 2**20
_CONTROLS_AS_SPACES = dict.fromkeys(range(32), " ")


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the data on the disk
        with contextlib.suppress(ValueError):  # macOS has no such cap
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def _first_table(workbook: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """The first sheet whose rows mostly have numbers, unlike a cover sheet; failing that, the longest."""
    heights = {}
    for name in names:
        sheet = workbook.get_sheet_by_name(name)
        if len(names) == 1:
            return sheet
        rows = [row for row in sheet.to_python(nrows=50) if any(cell != "" for cell in row)]
        if sum(any(type(cell) in (int, float) for cell in row) for row in rows) > max(1, len(rows) / 2):
            return sheet
        heights[name] = sheet.height
    return workbook.get_sheet_by_name(max(heights, key=heights.__getitem__))


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """A cell merged down a column gives its value to each of its rows."""
    if not sheet.end:
        return
    merged = {(top, left): bottom for (top, left), (bottom, right) in sheet.merged_cell_ranges or () if left == right}
    columns = {left for _, left in merged}
    carried: dict[int, tuple[int, Any]] = {}
    for index, row in enumerate(sheet.iter_rows()):
        for column in columns:
            if 0 <= (at := column - (sheet.end[1] + 1 - len(row))) < len(row):
                if (index, column) in merged:
                    carried[column] = merged[index, column], row[at]
                elif index <= carried.get(column, (-1,))[0]:
                    row[at] = carried[column][1]
        yield row


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, str):
        return (cell if cell.isprintable() else cell.translate(_CONTROLS_AS_SPACES)).strip()
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell)


def main() -> int:
    _cap_memory()
    wanted, max_rows, max_cells, max_text = json.loads(sys.stdin.buffer.readline())
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    if not names:
        return UNREADABLE
    if wanted is not None and wanted not in names:
        return NO_SUCH_SHEET
    sheet = _first_table(workbook, names) if wanted is None else workbook.get_sheet_by_name(wanted)
    if sheet.height > max_rows or sheet.height * sheet.width > max_cells:
        return TOO_LARGE

    write = sys.stdout.buffer.write
    write(json.dumps([names, sheet.name]).encode() + b"\n")
    for number, row in enumerate(_rows(sheet), 1):
        stored = bytes([type(cell) is float and math.isfinite(cell) for cell in row])
        line = SEPARATOR.join(map(_text, row)).rstrip(SEPARATOR)
        max_text -= sum([len(cell) for cell in row if type(cell) is str])
        if max_text < 0:
            return TOO_LARGE
        if line:
            flags = stored[: line.count(SEPARATOR) + 1].hex()
            write(f"{number}{SEPARATOR}{flags}{SEPARATOR}{line}\n".encode())
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except PasswordError:
        sys.exit(LOCKED)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE)
