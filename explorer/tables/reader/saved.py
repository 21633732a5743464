"""The exact reading of a file that `write_csv` made, where nothing has to be guessed or tidied."""

import codecs
import re

import numpy as np

from explorer.tables.limits import MAX_COLUMNS, check_shape
from explorer.tables.table import Column, Table
from explorer.tables.writer import plain_text

_CELLS_AT_ONCE = 20_000  # as Python strings, all would take several times the memory
_QUOTED = r'(?:"[^"]*+")++'
_HEADER = re.compile(rf"{_QUOTED}(?:,{_QUOTED}){{0,{MAX_COLUMNS - 1}}}+\r\n")
_FIELD = re.compile(rf'({_QUOTED}|[^",\r\n]*+)(?:,|\r?\n)')
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]+)?")


def read_saved(data: bytes) -> Table | None:
    """The table, or None if anything else wrote or changed the file."""
    text = data.decode("utf-8-sig", errors="replace") if data.startswith(codecs.BOM_UTF8 + b'"') else ""
    if not (header := _HEADER.match(text)):
        return None
    names = [_unquoted(field) for field in _FIELD.findall(header[0])]
    width, field = len(names), rf'(?:{_QUOTED}|[^",\r\n]*+)'
    rows = re.compile(rf"(?:{field}(?:,{field}){{{width - 1}}}\n){{1,{_CELLS_AT_ONCE // width}}}+")
    blocks: list[np.ndarray] = []
    position = header.end()
    while block := rows.match(text, position):
        blocks.append(np.array(_FIELD.findall(block[0]), np.dtypes.StringDType()).reshape(-1, width))
        position = block.end()
        check_shape(sum(map(len, blocks)), width)
    if position < len(text) or len({name for name in names if name.strip()}) < width:
        return None
    columns = ([field for block in blocks for field in block[:, at].tolist()] for at in range(width))
    return Table(tuple(map(_column, names, columns)))


def _column(name: str, fields: list[str]) -> Column:
    if fields and all(field.startswith('"') for field in fields):
        levels = {field: _unquoted(field) for field in set(fields)}
        return Column(name, np.array([levels[field] for field in fields], dtype=object))
    values = np.array([float(field) if _NUMBER.fullmatch(field) else np.nan for field in fields])
    values[np.isinf(values)] = np.nan
    return Column(
        name, values, {r: t for r in np.flatnonzero(np.isnan(values)).tolist() if (t := _unquoted(fields[r]))}
    )


def _unquoted(field: str) -> str:
    return plain_text(field[1:-1].replace('""', '"') if field.startswith('"') else field)
