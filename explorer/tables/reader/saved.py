"""The exact reading of a file that `write_csv` made, where nothing has to be guessed or tidied."""

import codecs
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.limits import MAX_COLUMNS, check_shape
from explorer.tables.reader.grid import CELLS_AT_ONCE
from explorer.tables.table import Column, Table
from explorer.tables.writer import plain_text

_QUOTED = r'(?:"[^"]*+")++'
_HEADER = re.compile(rf"{_QUOTED}(?:,{_QUOTED}){{0,{MAX_COLUMNS - 1}}}+\r\n")
_FIELD = re.compile(rf'({_QUOTED}|[^",\r\n]*+)(?:,|\r?\n)')
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?")


def read_saved(data: bytes) -> Table | None:
    """The table, or None if anything else wrote or changed the file."""
    if not data.startswith(codecs.BOM_UTF8 + b'"'):
        return None
    text = data.decode("utf-8-sig", errors="replace")
    header = _HEADER.match(text)
    if not header or text.endswith("\r\n", header.end()):
        return None
    names = [_unquoted(field) for field in _FIELD.findall(header[0])]
    if len({name for name in names if name.strip()}) < len(names):
        return None
    cells = _fields(text, header.end(), len(names))
    if cells is None:
        return None
    return Table(tuple(_column(name, cells[index :: len(names)]) for index, name in enumerate(names)))


def _fields(text: str, position: int, width: int) -> NDArray[Any] | None:
    """Every field, still in its quotes."""
    field = rf'(?:{_QUOTED}|[^",\r\n]*+)'
    rows = re.compile(rf"(?:{field}(?:,{field}){{{width - 1}}}\n){{1,{CELLS_AT_ONCE // width}}}+")
    blocks = [np.array([], dtype=np.dtypes.StringDType())]
    count = 0
    while block := rows.match(text, position):
        fields = _FIELD.findall(block[0]) if '"' in block[0] else block[0][:-1].replace("\n", ",").split(",")
        blocks.append(np.array(fields, dtype=np.dtypes.StringDType()))
        position, count = block.end(), count + len(fields)
        check_shape(count // width, width)
    return np.concatenate(blocks) if position == len(text) else None


def _column(name: str, cells: NDArray[Any]) -> Column:
    fields: list[str] = cells.tolist()
    if fields and all(field.startswith('"') for field in fields):
        levels = {field: _unquoted(field) for field in set(fields)}
        return Column(name, np.array([levels[field] for field in fields], dtype=object))
    values = np.array([float(field) if _NUMBER.fullmatch(field) else np.nan for field in fields])
    values[np.isinf(values)] = np.nan
    typos = {row: _unquoted(fields[row]) for row in np.flatnonzero(np.isnan(values) & (cells != "")).tolist()}
    return Column(name, values, {row: typo for row, typo in typos.items() if typo})


def _unquoted(field: str) -> str:
    return plain_text(field[1:-1].replace('""', '"') if field.startswith('"') else field)
