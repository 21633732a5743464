"""The script that opens a workbook or a Stata or SPSS file. It imports nothing of the app, to start fast.

A few kilobytes of such a file can ask for gigabytes, which would abort the server, so this process has a cap.
In: a line of JSON (format, sheet, and the limits on memory, rows, cells and text), then the file.
Out: lines of JSON with fields of a Source, a NUL, and a line for each row until a limit is passed.
"""

import contextlib
import io
import json
import math
import os
import sys
from pathlib import Path
from typing import Any

STORED = "\x1f"  # ends a number that the file stores as one; str.strip removes it
OVER_LIMIT = "limit exceeded"  # as calamine puts it
MEMORY = 350 * 2**20
_CONTROLS_AS_SPACES = dict.fromkeys(range(32), " ")


def _tell(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _cap(allowance: int | None) -> None:
    """The allowance is on top of what the libraries have taken by now."""
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put the data on the disk
        taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() if allowance else 0
        cap = min(MEMORY, taken + (allowance or MEMORY))
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))


def _sheet_rows(
    file: io.BytesIO, wanted: str | None, allowance: int | None, max_rows: int, max_cells: int
) -> list[Any]:
    """The default sheet is the first whose rows mostly have numbers. A cell merged downwards fills its rows."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _cap(allowance)

    def rank(name: str) -> tuple[bool, int]:
        rows = [row for row in book.get_sheet_by_name(name).to_python(nrows=50) if any(cell != "" for cell in row)]
        return sum(not {int, float}.isdisjoint(map(type, row)) for row in rows) > max(1, len(rows) / 2), len(rows)

    book, visible = CalamineWorkbook.from_filelike(file), (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == visible]
    if wanted not in (None, *names):
        _tell(sheets=names, refusal="The workbook has no sheet of that name.")
        return []
    _tell(sheets=names, sheet=wanted)  # now, in case loading a sheet passes the cap
    wanted = wanted or next((name for name in names if len(names) == 1 or rank(name)[0]), None) or max(names, key=rank)
    sheet = book.get_sheet_by_name(wanted)
    last_row, last_column = sheet.end or (-1, 0)
    _tell(sheet=wanted, origin=f" from the sheet “{wanted}”", line_count=last_row + 1)
    rows = sheet.to_python(skip_empty_area=False, nrows=min(max_rows, max_cells // (last_column + 1)))
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left == right <= last_column else ():
            row[left] = rows[top][left]
    return rows


def _dataset_rows(file: io.BytesIO, form: str, allowance: int | None, max_rows: int, max_cells: int) -> list[Any]:
    """A variable becomes text if each of its values has a label, and otherwise keeps its numbers."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's threads would use up the memory
    import numpy as np
    import pyreadstat

    _cap(allowance)
    read: Any = pyreadstat.read_dta if form == "Stata" else pyreadstat.read_sav
    about, notes = read(file, metadataonly=True, output_format="dict")[1], []
    if (about.number_rows or 0) > (max_rows := min(max_rows, max_cells // about.number_columns)):
        raise ValueError(OVER_LIMIT)
    columns = read(io.BytesIO(file.getvalue()), row_limit=max_rows, output_format="dict")[0]
    for name, values in columns.items():
        labels, seen = about.variable_value_labels.get(name, {}), {v for v in values if v is not None and v == v}
        if seen and seen <= labels.keys():
            columns[name] = [labels.get(value) for value in values]
        elif about.readstat_variable_types[name] == "float":  # 3.58, not 3.5799999237060547
            columns[name] = np.array(values, np.float32).astype(str).astype(float).tolist()
        if seen - labels.keys() and (code := max(seen & labels.keys(), default=None)) is not None:
            notes.append(f"Kept the values of “{name}”, as only some have labels: {code} is “{labels[code]}”.")
    texts = [at for at, values in enumerate(columns.values()) if str in map(type, values)]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    _tell(line_count=len(rows), origin=f" from the {form} file", text_columns=texts, notes=notes[:5])
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") + STORED * math.isfinite(cell) if cell == cell else ""
    if isinstance(cell, str):
        return (cell if cell.isprintable() else cell.translate(_CONTROLS_AS_SPACES)).strip()
    return "" if cell is None else str(cell).upper().removesuffix(" 00:00:00")


if __name__ == "__main__":
    form, sheet, *limits, max_text = json.loads(sys.stdin.buffer.readline())
    file = io.BytesIO(sys.stdin.buffer.read())
    try:
        rows = _sheet_rows(file, sheet, *limits) if form == "workbook" else _dataset_rows(file, form, *limits)
    except Exception as error:  # the libraries raise many kinds
        out_of_memory = isinstance(error, MemoryError | ImportError) or "allocate memory" in str(error)
        if not out_of_memory and OVER_LIMIT not in str(error):
            _tell(refusal=f"This {form} file is damaged, or has a password. Save the data as CSV.")
        raise
    sys.stdout.buffer.write(b"\0")
    for row in rows:
        if (max_text := max_text - sum([len(cell) for cell in row if type(cell) is str])) < 0:
            break
        sys.stdout.buffer.write("\0".join(map(_text, row)).rstrip("\0").encode() + b"\n")
